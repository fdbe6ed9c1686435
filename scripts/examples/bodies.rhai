// Rigid bodies: a pyramid of crates, a wrecking ball and a windmill. Space lets the ball go, and a click throws one.
const ROWS = 5;
const THROW_SPEED = 25;
const PIVOT = vec3(-1, 6.9, 0);
const AXLE = vec3(0, 0, 1);

spawn(cube(60, 1, 30), #{ pos: vec3(0, -0.5, 0), color: "#d9d2c0", solid: true });
for row in 0..ROWS {
    for i in 0..ROWS - row {
        let pos = vec3(1.05 * (i + row / 2.0) - 1, 0.5 + row, 0);
        spawn(cube(1), #{ pos: pos, color: hsv(random(0, 0.14), 0.7, 0.95), mass: 2, tag: "crate" });
    }
}

// The ball swings on a hinge, and a weld holds it up until it is let go.
spawn(arch(PIVOT.y, 0.15), #{ pos: vec3(PIVOT.x, 0, 0), yaw: deg(90), color: "slategray" });
let wrecker = spawn(sphere(0.8), #{ pos: PIVOT - vec3(5, 0, 0), material: "steel", mass: 300 });
spawn(cube(5, 0.1, 0.1), #{ parent: wrecker, pos: vec3(2.5, 0, 0), color: "dimgray" });
hinge(wrecker, (), PIVOT, AXLE);
let latch = weld(wrecker, ());

// Solid children are pieces of their parent's body, so both sails turn as one.
let mill = spawn(group(), #{ pos: vec3(7, 2.3, 0), mass: 20 });
for i in 0..2 { spawn(cube(4, 0.25, 1), #{ parent: mill, roll: i * PI / 2, color: "steelblue", solid: true }); }
spawn(cylinder(0.2, 2.5), #{ pos: vec3(7, 1.25, -0.8), color: "slategray" });
hinge(mill, (), mill.pos, AXLE, #{ motor: -1.5 });

camera.set(#{ pos: vec3(4.5, 5.5, 14), fov: deg(42) });
camera.look_at(vec3(0.8, 3.3, 0));

fn throw_ball() {
    let aim = camera.ray(mouse_pos());
    let ball = spawn(sphere(0.3), #{ pos: aim.origin, vel: aim.direction * THROW_SPEED, color: "gold", mass: 3, bounce: 0.5 });
    after(10, || ball.despawn());
}

fn update(dt) {
    if key_pressed("space") { latch.despawn(); }
    if mouse_pressed("left") { throw_ball(); }
    if key_pressed("r") { restart(); }
}

fn draw() { text("Space swings, a click throws, R rebuilds", 0, 14, #{ anchor: "top", size: 26, outline: 2 }); }
