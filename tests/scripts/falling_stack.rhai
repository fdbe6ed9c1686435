// A stack that topples, among every other kind of physics, for checking that a rewind is exact.

spawn(blocks(grid(20, 20, 1).rows()), #{ pos: vec3(-10, -1, -10), solid: true });
for i in 0..12 { spawn(cube(1), #{ pos: vec3(i * 0.13, 0.6 + i * 1.1, random(-0.1, 0.1)), yaw: random(), mass: 1 + i % 3 }); }
let paddle = spawn(cube(3, 0.5, 0.2), #{ pos: vec3(4, 0.6, 0), mass: 5 });
hinge(paddle, (), paddle.pos, vec3(0, 1, 0), #{ motor: 2 });
spawn(cube(1), #{ pos: vec3(0, 0.5, -4), vel: vec3(0, 0, 1), solid: true });
let walker = spawn(capsule(0.3, 1.8), #{ pos: vec3(-4, 1, 0) });
walker.character();
walker.walk(vec3(1.5, 0, 0));

let events = 0;
let zone = spawn(cube(4), #{ trigger: true });
zone.on_touch(|other| events += 1);
zone.on_leave(|other| events += 100);

fn update(dt) {
    if frame() % 45 != 20 { return; }
    let shot = spawn(sphere(0.3), #{ pos: vec3(0, 2, 8), vel: vec3(random(-2, 2), 0, -40), mass: 2 });
    after(1, || shot.despawn());
}

// Floats print with every digit, so equal text means equal bits.
fn state() { `${events} ${entities().map(|e| [e.pos, e.yaw, e.pitch, e.roll, e.vel, e.spin, e.contacts.len()])}` }
