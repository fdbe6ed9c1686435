// Things that explain a scene: text in the world, billboards and debug lines.
spawn(disk(7), #{ color: "#56675a" });

// A label is a shape, so it can be fixed to a sign...
let post = spawn(cylinder(0.06, 2), #{ pos: vec3(-3.2, 1, 0), yaw: deg(35), color: "saddlebrown" });
let sign = spawn(label(" Fixed sign ", 0.45, #{ background: "darkgreen" }), #{ parent: post, pos: vec3(0, 0.8, 0.08) });

// ...or turn to face the camera.
let ball = spawn(sphere(0.6), #{ pos: vec3(0, 0.6, 0), color: "tomato" });
let caption = spawn(label("Billboard", 0.45, #{ outline: 5 }), #{ pos: vec3(0, 2.5, 0), billboard: "full" });

// An upright billboard turns about Y alone, which suits plants.
let leaf = load_texture("builtin:assets/leaf.png");
let plant = spawn(quad(2, 2), #{ pos: vec3(3.2, 1, 0), texture: leaf, billboard: "upright" });
spawn(label("Upright", 0.45, #{ outline: 5 }), #{ pos: vec3(3.2, 2.5, 0), billboard: "full" });

camera.set(#{ pos: vec3(1.5, 3.2, 7.5), fov: deg(42) });
camera.orbit(vec3(0, 1.1, 0));

fn draw() {
    debug_volume(ball.bounds, "yellow");
    debug_line(ball.pos, ball.pos + ball.right * 1.5, "red");
    debug_line(ball.pos, ball.pos + ball.up * 1.5, "lime");
    debug_line(ball.pos, ball.pos - ball.forward * 1.5, "deepskyblue");
}
