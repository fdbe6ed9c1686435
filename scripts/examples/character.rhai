// A character: climb the stairs or the ramp, ride the ferry and take the gem. WASD walks and Space jumps.
const SPEED = 4;
const START = vec3(-5, 0.8, 3);

fn ledge(size, pos, color) { spawn(cube(size.x, size.y, size.z), #{ pos: pos, color: color, solid: true }) }

ledge(vec3(20, 1, 12), vec3(0, -0.5, 0), "#8fbf6a");
ledge(vec3(3, 1.5, 3), vec3(-5, 0.75, -2), "#d9d2c0");
ledge(vec3(3, 3, 3), vec3(6, 1, -2), "#d9d2c0");
for i in 0..5 { ledge(vec3(2, 1.25 - i * 0.25, 0.5), vec3(-5, 0.625 - i * 0.125, i * 0.5 - 0.25), "tan"); }
let wedge = extrusion([vec2(-3, 0), vec2(0, 0), vec2(0, 1.5)], 2);
spawn(wedge, #{ pos: vec3(-6.5, 0, -2), color: "tan", solid: true });
for i in 0..3 { spawn(cube(0.8), #{ pos: vec3(i * 1.3, 0.4, 2.5), yaw: i, color: "peru", mass: 10 }); }

let ferry = ledge(vec3(2, 0.3, 2), vec3(-2.5, 1.35, -2), "steelblue");
let gem = spawn(sphere(0.4, 4, 2), #{ pos: vec3(6, 3.3, -2), spin: vec3(0, 2, 0), material: "ruby", shading: "flat", trigger: true });
gem.on_touch(|other| { play("win"); gem.despawn(); });

let hero = spawn(capsule(0.35, 1.6), #{ pos: START, color: "gold" });
spawn(cube(0.45, 0.15, 0.2), #{ parent: hero, pos: vec3(0, 0.4, -0.28), color: "#223" });
hero.character();

camera.fov = deg(45);
camera.follow(hero, #{ from: vec3(0, 5, 11), turns: false });
bind_axis("across", ["a", "pad_left_stick_left"], ["d", "pad_left_stick_right"]);
bind_axis("along", ["w", "pad_left_stick_up"], ["s", "pad_left_stick_down"]);
bind("jump", ["space", "pad_a"]);

fn update(dt) {
    let way = vec3(axis("across"), 0, axis("along")).normalize();
    hero.walk(way * SPEED);
    if way.length() > 0 { hero.forward = way; }
    if action_pressed("jump") && hero.jump() { play("jump"); }
    if hero.pos.y < -10 { hero.set(#{ pos: START, vel: vec3(0, 0, 0) }); }

    ferry.pos.x = 0.5 - 3 * cos(time() * PI / 4);
}

fn draw() {
    text(if gem.alive { "WASD walks, Space jumps" } else { "You have the gem!" }, 0, 14, #{ anchor: "top", size: 26, outline: 2 });
}
