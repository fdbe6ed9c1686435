// One scene through four cameras: a perspective view, and orthographic views from the top, front and side.
spawn(cube(8, 0.2, 8), #{ pos: vec3(0, -0.1, 0), texture: checker_texture("#cfd6c4", "#b3bfa6", 8) });
let tower = spawn(cube(1.5, 3, 1.5), #{ pos: vec3(-2, 1.5, -2), color: "tomato" });
let ball = spawn(sphere(0.9), #{ pos: vec3(2, 0.9, 0), color: "dodgerblue" });
spawn(cone(0.9, 2), #{ pos: vec3(-0.3, 1, 2.2), color: "gold" });

camera.set(#{ viewport: [0, 0, 0.7, 1], pos: vec3(4, 5, 11), fov: deg(45), near: 0.5, far: 100 });
camera.orbit(vec3(0, 0.5, 0));

let top = plan(0, 9, #{ pos: vec3(0, 20, 0), pitch: deg(-90) });
let front = plan(1, 5, #{ pos: vec3(0, 1.5, 20) });
let side = plan(2, 5, #{ pos: vec3(20, 1.5, 0), yaw: deg(90) });

// An orthographic view, `metres` high, in one of three rows on the right.
fn plan(row, metres, place) {
    let view = #{ projection: "orthographic", view_height: metres, viewport: [0.7, row / 3.0, 0.3, 1 / 3.0] };
    spawn(extra_camera(), view + place)
}

fn draw() {
    let size = screen_size();
    text("Perspective", 12, 8, #{ size: 24, outline: 2 });
    for (name, row) in ["Top", "Front", "Side"] {
        let corner = size * vec2(0.7, row / 3.0);
        rect(corner.x, corner.y, size.x * 0.3, size.y / 3, #{ thickness: 2 });
        text(name, corner.x + 10, corner.y + 8, #{ size: 24, outline: 2 });
    }
}
