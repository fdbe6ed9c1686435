// A third-person platformer: cross the islands to the flag, and take the coins on the way.

const SPEED = 6.5;       // metres a second
const GRIP = 55;         // how fast the hero reaches that speed, in m/s²
const JUMP = 10;         // take-off speed
const GRAVITY = 25;
const SPRING = 18;       // the speed at which a spring throws
const LATE_JUMP = 0.1;   // seconds after leaving an edge in which a jump still counts
const EARLY_JUMP = 0.1;  // and the same before landing
const LIVES = 3;
const ABYSS = -10;       // the height at which a fall costs a life

window.title = "Platformer";
physics.gravity.y = -GRAVITY;
sky.top = "#2f7fe0";
sky.horizon = "#9fd0fa";
sun.direction = vec3(-0.3, -1, -0.35);
fog.start = 35;
fog.end = 120;

bind_axis("across", ["a", "left", "pad_left_stick_left"], ["d", "right", "pad_left_stick_right"]);
bind_axis("ahead", ["s", "down", "pad_left_stick_down"], ["w", "up", "pad_left_stick_up"]);
bind("jump", ["space", "pad_a"]);
bind("restart", ["r", "pad_start"]);

let state = "playing";   // or "won" or "lost"
let lives = LIVES;
let coins = 0;
let seconds = 0.0;
let airborne = 0.0;      // seconds since the hero last stood on something
let jump_wish = 0.0;     // seconds for which the last press of jump still counts
let checkpoint = vec3(0, 0.6, 1);
let grass = checker_texture("#6cc24a", "#5db33f");

let hero = spawn(capsule(0.4, 1.2), #{ pos: checkpoint, color: "tomato" });
spawn(sphere(0.3), #{ parent: hero, pos: vec3(0, 0.25, -0.2), scale: vec3(1, 0.6, 1), color: "lightcyan" });
spawn(cube(0.5, 0.5, 0.25), #{ parent: hero, pos: vec3(0, 0.05, 0.4), color: "wheat" });
hero.character();
camera.pos = hero.pos + vec3(1.6, 4.4, 7.5);
camera.orbit(hero, #{ offset: vec3(0, 1.2, 0), min_distance: 4, max_distance: 16, max_pitch: deg(-5) });

// The level, from start to finish. Each place is the middle of a top face.
let islands = [
    island(vec3(0, 0, 0), 3.5), island(vec3(-2, 1, -8), 2), island(vec3(0, 1, -24), 2.5),
    island(vec3(0, 2, -37), 2.5), island(vec3(0, 7, -44), 2), island(vec3(8, 11, -50), 3.5),
];
let ferries = [
    ferry(vec3(-2, 1, -12.5), vec3(0, 1, -19), 5), ferry(vec3(-4, 1.5, -30.5), vec3(4, 1.5, -30.5), 6),
    ferry(vec3(4.5, 6.5, -45), vec3(4.5, 11, -45), 5),
];
let spring = spawn(cylinder(0.7, 0.25), #{ pos: vec3(0, 2.12, -38.2), color: "deeppink", trigger: true });
when_reached(spring, bounce);
let goal = flag(vec3(8, 11, -50));
for at in [[-0.6, 1, -2], [-2, 2, -8], [-1, 2, -16], [0, 2, -24], [0, 2.5, -30.5], [0, 8, -44], [4.5, 10, -45]] {
    coin(vec3(at[0], at[1], at[2]));
}
let all_coins = tagged("coin").len();
clouds(45);

fn island(pos, radius) {
    let top = spawn(cylinder(radius, 0.5), #{
        pos: pos - vec3(0, 0.25, 0), texture: grass, mapping: "planar", texture_scale: 0.5, material: "matte",
        solid: true, tag: "island",
    });
    spawn(cone(radius * 0.95, radius * 1.4, 7), #{
        parent: top, pos: vec3(0, -0.25 - radius * 0.7, 0), pitch: PI, color: "#b98455", shading: "flat",
    });
    if radius > 2 { tree(pos + vec3(radius - 0.7, 0, 0)); }
    top
}

fn tree(pos) {
    spawn(cylinder(0.15, 1), #{ pos: pos + vec3(0, 0.5, 0), color: "sienna", solid: true });
    for i in 0..3 { spawn(cone(0.85 - i * 0.2, 1, 7), #{ pos: pos + vec3(0, 1.4 + i * 0.5, 0), color: "seagreen" }); }
}

// A solid that moves carries whoever stands on it.
fn ferry(from, to, period) {
    let deck = spawn(cube(3, 0.4, 3), #{ pos: from - vec3(0, 0.2, 0), color: "darkorange", solid: true });
    spawn(plane(2.4), #{ parent: deck, pos: vec3(0, 0.21, 0), color: "moccasin" });
    deck.tween(#{ pos: to - vec3(0, 0.2, 0) }, period / 2.0, #{ repeat: "bounce" });
    deck
}

fn coin(pos) {
    let disc = cylinder(0.4, 0.1).transformed(rotation_x(deg(90)));
    let piece = spawn(disc, #{
        pos: pos, spin: vec3(0, 3, 0), color: "gold", emission: "#8a6a00", trigger: true, tag: "coin",
    });
    when_reached(piece, || {
        coins += 1;
        play("coin", #{ pitch: 1 + coins * 0.04 });
        sparkle(pos, "gold", 20);
        piece.despawn();
    });
}

fn flag(pos) {
    let pole = spawn(cylinder(0.07, 4), #{ pos: pos + vec3(0, 2, 0), color: "white" });
    spawn(extrusion([vec2(0, 0.9), vec2(1.6, 1.45), vec2(0, 2)], 0.05), #{ parent: pole, color: "crimson" });
    let zone = spawn(cylinder(1, 2), #{ pos: pos + vec3(0, 1, 0), color: "#ffe04a70", unlit: true, trigger: true });
    when_reached(zone, || finish("won", "win"));
    zone
}

fn clouds(count) {
    let puff = merge([-1, 0, 1].map(|x| sphere(1.3 - abs(x) * 0.4, 12).transformed(translation(vec3(x * 1.3, 0, 0)))));
    for i in 0..count {
        spawn(puff, #{
            pos: vec3(random(-60, 60), random(-24, -14), random(-110, 10)), scale: vec3(2.5, 1.2, 2) * random(0.7, 1.5),
            color: "#8893a0", emission: "#c4cedb", material: "matte", casts_shadow: false, receives_shadow: false,
        });
    }
}

// A trigger also reports platforms, so check who has come.
fn when_reached(zone, action) { zone.on_touch(|other| if other == hero { action.call() }); }

fn sparkle(pos, tint, count) {
    let look = #{ burst: count, speed: [2, 6], spread: PI, life: 0.6, size: 0.25, colors: [tint, "transparent"] };
    spawn(particles(look), #{ pos: pos });
}

fn bounce() {
    hero.vel.y = SPRING;
    play("power_up");
    spring.scale = vec3(1.3, 1, 1.3);
    spring.tween(#{ scale: 1 }, 0.5, #{ ease: "elastic" });
}

fn finish(outcome, sound) {
    if state != "playing" { return; }
    state = outcome;
    play(sound);
    hero.walk(vec3(0, 0, 0));
    if outcome == "won" { sparkle(goal.pos + vec3(0, 2, 0), "hotpink", 150); } else { camera.stop_rig(); }
}

// The controls are relative to the camera.
fn run(dt) {
    let push = axes("across", "ahead");
    let wish = quat(camera.yaw, 0, 0) * vec3(push.x, 0, -push.y);
    hero.walk(move_toward(vec3(hero.vel.x, 0, hero.vel.z), wish * SPEED, GRIP * dt));
    hero.turn_to(wish, 15 * dt);
}

// `hero.jump()` works only on the ground. Setting `vel.y` can forgive a press that is a little early or late.
fn leap(dt) {
    airborne = if hero.on_ground { 0.0 } else { airborne + dt };
    jump_wish = if action_pressed("jump") { EARLY_JUMP } else { jump_wish - dt };
    if jump_wish > 0 && airborne < LATE_JUMP && hero.vel.y < JUMP / 2.0 {
        hero.vel.y = JUMP;
        jump_wish = 0.0;
        airborne = LATE_JUMP;
        play("jump");
    }
}

fn fall() {
    lives -= 1;
    if lives == 0 { return finish("lost", "lose"); }
    play("hit");
    camera.glide(0.5);
    hero.set(#{ pos: checkpoint, vel: vec3(0, 0, 0) });
}

fn update(dt) {
    if action_pressed("restart") { restart(); }
    if state != "playing" { return; }
    seconds += dt;
    run(dt);
    leap(dt);
    if hero.on_ground && hero.ground.has_tag("island") { checkpoint = hero.ground.pos + vec3(0, 0.9, 0); }
    if hero.pos.y < ABYSS { fall(); }
}

fn draw() {
    text(`Coins ${coins} / ${all_coins}`, 20, 16, #{ size: 30, color: "gold", outline: 2 });
    text(`${fixed(seconds, 1)} s`, 0, 16, #{ anchor: "top", size: 30, outline: 2 });
    text(`Lives ${lives}`, -20, 16, #{ anchor: "top_right", size: 30, color: "lightpink", outline: 2 });
    text("WASD run    Space jump    Drag to look    R restart", 0, -16, #{ anchor: "bottom", outline: 2 });
    if state == "playing" { return; }
    let title = if state == "won" { "You made it!" } else { "Out of lives" };
    rect(0, -130, 520, 130, #{ anchor: "center", color: with_alpha("black", 0.6), radius: 16 });
    text(title, 0, -150, #{ anchor: "center", size: 52 });
    text("R plays again", 0, -95, #{ anchor: "center" });
}
