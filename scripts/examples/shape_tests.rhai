// Collisions by hand, with no physics: volumes are plain values, and a contact says how to part two of them.
const SPEED = 4;
const RADIUS = 0.5;
const PEN = box_at(vec3(0, RADIUS, 0), vec3(11, 0, 7)); // Where the ball's centre may go.
const LASER = ray(vec3(-6, RADIUS, 2), vec3(1, 0, -0.1));

spawn(cube(12, 0.4, 8), #{ pos: vec3(0, -0.2, 0), color: "#d9d2c0" });
spawn(sphere(0.15), #{ pos: LASER.origin, color: "red", unlit: true });
let beam = spawn(cube(0.04, 0.04, 1), #{ forward: LASER.direction, color: "red", unlit: true });
let ball = spawn(sphere(RADIUS), #{ pos: vec3(1, RADIUS, 1.5), color: "gold" });

let block = spawn(cube(2, 1.2, 2), #{ pos: vec3(-3.5, 0.6, -1), color: "steelblue" });
let plank = spawn(cube(3.5, 1, 0.4), #{ pos: vec3(0, 0.5, -1.2), spin: vec3(0, 0.6, 0), color: "tomato" });
let dome = spawn(sphere(1.2), #{ pos: vec3(3.8, RADIUS, 0.5), color: "mediumseagreen" });

camera.set(#{ pos: vec3(0, 8, 9), fov: deg(42) });
camera.look_at(vec3(0, 0, 0.3));
bind_axis("across", ["a", "left"], ["d", "right"]);
bind_axis("along", ["w", "up"], ["s", "down"]);

fn obstacles() { [block.bounds, plank.oriented_bounds, sphere_at(dome.pos, 1.2)] }

fn update(dt) {
    ball.pos += vec3(axis("across"), 0, axis("along")).normalize() * SPEED * dt;
    ball.emission = "black";
    for obstacle in obstacles() {
        let contact = sphere_at(ball.pos, RADIUS).contact(obstacle);
        if contact == () { continue; }
        ball.pos += contact.normal * contact.depth;
        ball.emission = "#840";
        debug_line(contact.point, contact.point + contact.normal * 2, "black");
    }
    ball.pos = PEN.clamp(ball.pos);

    let reach = 12;
    for volume in obstacles() + [sphere_at(ball.pos, RADIUS)] { reach = min(reach, LASER.hit(volume)?.distance ?? reach); }
    beam.set(#{ pos: LASER.at(reach / 2.0), scale: vec3(1, 1, reach) });
}

fn draw() {
    for obstacle in obstacles() { debug_volume(obstacle, "white"); }
    text("WASD moves the ball", 0, 14, #{ anchor: "top", size: 26, outline: 2 });
}
