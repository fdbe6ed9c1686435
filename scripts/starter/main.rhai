// Collect every gem on the island. WASD walks and Space jumps.
// Keep the game running while you edit this file: each save shows at once. Try a number or a colour first.

const SPEED = 6;
const JUMP = 6.5;
const GEMS = 8;
const RADIUS = 9;
const START = vec3(0, 0.8, 3);

let score = 0;
let clock = 0.0;

// The island
spawn(plane(600), #{ pos: vec3(0, -1, 0), color: "#3d9ad1", material: "matte" });
spawn(cylinder(RADIUS + 0.8, 1, 64), #{ pos: vec3(0, -0.9, 0), color: "#ecd9a0", material: "matte", solid: true });
spawn(cylinder(RADIUS, 1, 64), #{ pos: vec3(0, -0.5, 0), color: "#7cb85c", material: "matte", solid: true });
spawn(cube(2.4, 1.2, 2.4), #{ pos: vec3(0, 0.6, -1.5), yaw: 0.5, color: "#d9d2c0", solid: true });
for angle in [1.2, 2.0, 2.8, 3.6, 4.3, 5.1] { plant_tree(on_circle(angle, RADIUS - 1.3), random(0.9, 1.3)); }
fog.start = 25;
fog.end = 110;

// The player
let hero = spawn(capsule(0.4, 1.4), #{ pos: START, color: "tomato" });
spawn(cube(0.5, 0.16, 0.2), #{ parent: hero, pos: vec3(0, 0.3, -0.32), color: "#223" });
hero.character(#{ jump: JUMP });

camera.fov = deg(50);
camera.follow(hero, #{ from: vec3(0, 4.5, 11), turns: false, avoid_walls: false });

bind_axis("across", ["a", "left", "pad_left_stick_left"], ["d", "right", "pad_left_stick_right"]);
bind_axis("along", ["w", "up", "pad_left_stick_up"], ["s", "down", "pad_left_stick_down"]);
bind("jump", ["space", "pad_a"]);
bind("again", ["enter", "pad_start"]);

// The gems: one on the rock, and the rest in a ring
place_gem(vec3(0, 2, -1.5));
for i in 1..GEMS { place_gem(on_circle(TAU * (i + 0.3) / (GEMS - 1), RADIUS * 0.6) + vec3(0, 0.8, 0)); }

fn on_circle(angle, radius) {
    vec3(sin(angle), 0, cos(angle)) * radius
}

fn plant_tree(pos, size) {
    let trunk = spawn(cylinder(0.2, 2), #{ pos: pos, scale: size, color: "#7a5636", solid: true });
    for tier in 0..3 {
        let leaves = cone(1.1 - 0.25 * tier, 1.3, 8);
        spawn(leaves, #{ parent: trunk, pos: vec3(0, 1.5 + 0.65 * tier, 0), color: "#3f8f55", shading: "flat" });
    }
}

fn place_gem(pos) {
    let gem = spawn(sphere(0.4, 4, 2), #{
        pos: pos, spin: vec3(0, 2, 0), color: "gold", emission: "#6b4a00", shading: "flat", trigger: true, tag: "gem",
    });
    gem.on_touch(|other| if other == hero { collect(gem) });
}

fn collect(gem) {
    let sparks = #{ burst: 30, life: 0.5, speed: [2, 4], spread: PI, size: 0.2, colors: ["gold", "transparent"] };
    spawn(particles(sparks), #{ pos: gem.pos });
    gem.despawn();
    score += 1;
    play(if has_won() { "win" } else { "coin" });
    if has_won() { save("best", min(clock, saved("best", clock))); }
}

fn has_won() {
    tagged("gem").is_empty()
}

// Sandlot calls this 60 times a second.
fn update(dt) {
    let way = vec3(axis("across"), 0, axis("along")).normalize();
    hero.walk(way * SPEED);
    if way.length() > 0 { hero.forward = way; }
    if action_pressed("jump") && hero.jump() { play("jump"); }
    if hero.pos.y < -4 { hero.set(#{ pos: START, vel: vec3(0, 0, 0) }); }

    if !has_won() {
        clock += dt;
    } else if action_pressed("again") {
        restart();
    }
}

fn draw() {
    text(`Gems ${score} / ${GEMS}`, 20, 16, #{ size: 32, outline: 2 });
    text(`${fixed(clock, 1)} s`, -20, 16, #{ anchor: "top_right", size: 32, outline: 2 });
    let hint = "WASD walks, Space jumps";
    if has_won() {
        text("You win!", 0, -120, #{ anchor: "center", size: 72, color: "gold", outline: 4 });
        hint = `Best: ${fixed(saved("best", clock), 1)} s. Enter plays again`;
    }
    text(hint, 0, -20, #{ anchor: "bottom", size: 24, outline: 2 });
}
