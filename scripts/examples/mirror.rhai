// Any flat shape is a mirror with one property: here a puddle, and a looking glass on a wall.
camera.pos = vec3(2.6, 2.7, 6.5);
camera.fov = deg(42);
camera.orbit(vec3(0, 0.7, 0));
sun.direction = vec3(0.8, -1, -0.35);

let ground = spawn(plane(40), #{ texture: load_texture("builtin:assets/cobbles.png"), texture_scale: 16 });
spawn(cube(8, 3.2, 0.3), #{
    pos: vec3(0, 1.6, -2.2), texture: load_texture("builtin:assets/bricks.png"), mapping: "box", texture_scale: 0.6,
});
let ball = spawn(sphere(0.5), #{ pos: vec3(-0.7, 0.9, 0.3), color: "red", material: "plastic" });
spawn(cone(0.45, 1.4), #{ pos: vec3(1.4, 0.7, -0.2), color: "gold" });

// The puddle's own colour is see-through, so the cobbles show under the reflection.
let shore = [];
for i in 0..64 {
    let angle = i * TAU / 64;
    shore.push(vec2(1.4 + 0.2 * sin(angle * 3) + 0.12 * cos(angle * 5), 0).rotated(angle) * vec2(1.5, 1));
}
let puddle = spawn(extrusion(shore, 0), #{
    pos: vec3(0.3, 0.005, 1.5), pitch: deg(-90), color: with_alpha("steelblue", 0.3),
    mirror: 0.6, receives_shadow: false,
});

spawn(cube(3.2, 2.2, 0.08), #{ pos: vec3(-0.8, 1.4, -2.03), material: "brass" });
let glass = spawn(quad(3, 2), #{ pos: vec3(-0.8, 1.4, -1.98), mirror: 0.95 });

fn update(dt) { ball.pos.y = 0.9 + sin(time() * 2) * 0.3; }
