// A top-down shooter: hold out against a thousand enemies.
// No script loop visits them all. The crowd functions steer them, part them and find those that are hit.

const ENEMIES = 1000;      // alive at once
const SURVIVE = 45;        // seconds to win
const ARENA = 30;          // from the middle to the fence, which holds only the player
const SPEED = 7;           // the player's, in metres a second
const ENEMY_SPEED = 1.8;
const SPACING = 0.9;       // between enemies
const HEALTH = 5;
const MERCY = 1.0;         // seconds of safety after a bite
const RELOAD = 0.08;       // seconds between shots
const BULLET_SPEED = 30;
const BULLET_LIFE = 0.7;
const BLAST = 1.1;         // the radius that a bullet clears
const NOVA = 8;            // the radius that a nova clears
const NOVA_TIME = 5;       // seconds to charge one

window.title = "Shooter";
sky.visible = false;
sky.background = "#070912";
graphics.shadows = "off";
bind_axis("x", ["a", "left", "pad_left_stick_left"], ["d", "right", "pad_left_stick_right"]);
bind_axis("z", ["w", "up", "pad_left_stick_up"], ["s", "down", "pad_left_stick_down"]);
bind("fire", ["mouse_left", "pad_right_trigger"]);
bind("nova", ["space", "pad_a"]);
bind("restart", ["r", "pad_start"]);

let state = "playing";     // or "won" or "lost"
let health = HEALTH;
let kills = 0;
let seconds = 0.0;
let next_shot = 0.0;       // these three are times on that clock
let next_nova = 0.0;
let safe_until = 0.0;

let field = box_at(vec3(0, 0, 0), ARENA * 2 - 1);
let dart = slab([vec2(0, -0.5), vec2(-0.35, 0.35), vec2(0, 0.15), vec2(0.35, 0.35)], 0.25);
let bolt = cube(0.15, 0.15, 1);
let player = spawn(dart, #{ scale: 2, color: "white", emission: "#1fb8d0" });
spawn(torus(0.55, 0.025), #{ parent: player, color: "cyan", unlit: true });
camera.follow(player, #{ from: vec3(0, 22, 8), turns: false, lag: 0.15 });

build_arena();
for i in 0..ENEMIES { spawn_enemy(random(13, 32)); }

fn build_arena() {
    let tiles = checker_texture("#151b33", "#11162a", ARENA);
    spawn(plane(ARENA * 2), #{ pos: vec3(0, -0.3, 0), texture: tiles, unlit: true });
    for side in 0..4 {
        let turn = quat(side * PI / 2, 0, 0);
        let look = #{ pos: turn * vec3(0, 0, ARENA), rotation: turn, color: "dodgerblue", unlit: true };
        spawn(cube(ARENA * 2, 0.5, 0.25), look);
    }
}

// `quat(yaw, 0, 0) * v` turns v about the vertical.
fn spawn_enemy(distance) {
    let pos = player.pos + quat(random(0, TAU), 0, 0) * vec3(0, 0, distance);
    spawn(dart, #{ pos: pos, color: hsv(random(0.8, 1), 0.75, 1), emission: "#301020", tag: "enemy" });
}

fn sparks(pos, count) {
    let look = #{ burst: count, speed: [2, 9], spread: PI, life: 0.4, size: 0.5, blend: "add" };
    spawn(particles(look + #{ colors: ["white", "orange", "transparent"] }), #{ pos: pos });
}

// Each enemy that dies is replaced by one far away.
fn blast(pos, radius) {
    let victims = inside("enemy", sphere_at(pos, radius));
    kills += victims.len();
    despawn_all(victims);
    for victim in victims { spawn_enemy(random(32, 38)); }
    sparks(pos, 8);
}

fn shock_wave(radius, tint) {
    blast(player.pos, radius);
    let ring = spawn(torus(1, 0.04), #{ pos: player.pos, color: tint, unlit: true });
    let end = #{ scale: radius, color: with_alpha(tint, 0.1) };
    ring.tween(end, 0.35, #{ ease: "out", then: || ring.despawn() });
}

// The right stick aims, or else the pointer. With a pad plugged in, the pointer counts only while it fires.
fn steer(dt) {
    let wish = axes("x", "z");
    player.pos = field.clamp(player.pos + vec3(wish.x, 0, wish.y) * SPEED * dt);
    let push = stick("right");
    let pointed = camera.ray(mouse_pos()).hit(plane_at(player.pos, vec3(0, 1, 0)));
    if push.length() > 0 {
        player.forward = vec3(push.x, 0, push.y);
    } else if pointed != () && (pads().is_empty() || mouse_down("left")) {
        player.look_at(pointed.point);
    }
}

fn shoot() {
    next_shot = seconds + RELOAD;
    let bullet = spawn(bolt, #{ pos: player.pos, color: "yellow", unlit: true, tag: "bullet" });
    bullet.yaw = player.yaw + random(-0.08, 0.08);
    bullet.vel = bullet.forward * BULLET_SPEED;
    after(BULLET_LIFE, || bullet.despawn());
    play("shoot", #{ volume: 0.2, pitch: random(0.9, 1.1) });
}

fn nova() {
    next_nova = seconds + NOVA_TIME;
    shock_wave(NOVA, "cyan");
    play("explosion");
}

// The loop is over the few bullets, and not the many enemies.
fn land_shots() {
    for bullet in tagged("bullet") {
        if inside("enemy", sphere_at(bullet.pos, 0.6)).is_empty() { continue; }
        blast(bullet.pos, BLAST);
        bullet.despawn();
        play("blip", #{ volume: 0.15, pitch: random(0.5, 0.8) });
    }
}

fn take_bites() {
    if seconds < safe_until || inside("enemy", sphere_at(player.pos, 0.9)).is_empty() { return; }
    health -= 1;
    safe_until = seconds + MERCY;
    shock_wave(3, "red");
    play("hit");
    rumble(0.6, 0.2);
}

fn finish(outcome, sound) {
    state = outcome;
    play(sound);
    sparks(player.pos, 150);
    player.visible = outcome == "won";
    set_all("enemy", #{ vel: vec3(0, 0, 0), spin: vec3(0, 4, 0) });
    if outcome == "won" { during(1.5, |t| despawn_all(inside("enemy", sphere_at(player.pos, t * ARENA * 3)))); }
}

fn update(dt) {
    if action_pressed("restart") { restart(); }
    if state != "playing" { return; }
    seconds += dt;
    steer(dt);
    if action_down("fire") && seconds >= next_shot { shoot(); }
    if action_pressed("nova") && seconds >= next_nova { nova(); }
    head_for("enemy", player.pos, ENEMY_SPEED);
    keep_apart("enemy", SPACING);
    land_shots();
    take_bites();
    if health == 0 { finish("lost", "lose"); } else if seconds >= SURVIVE { finish("won", "win"); }
}

fn bar(name, share, y, tint) {
    text(name, 28, y - 4, #{ size: 18 });
    rect(100, y, 180, 14, #{ color: with_alpha("white", 0.15) });
    rect(100, y, 180 * clamp(share, 0, 1), 14, #{ color: tint });
}

fn draw() {
    rect(16, 16, 280, 68, #{ color: with_alpha("black", 0.7), radius: 10 });
    bar("Health", health.to_float() / HEALTH, 30, "tomato");
    bar("Nova", 1 - (next_nova - seconds) / NOVA_TIME, 56, if seconds >= next_nova { "cyan" } else { "steelblue" });
    text(`Survive ${ceil(SURVIVE - seconds).to_int()} s`, 0, 16, #{ anchor: "top", size: 32, outline: 3 });
    text(`Kills ${kills}`, -20, 16, #{ anchor: "top_right", size: 32, color: "gold", outline: 3 });
    text("WASD move    Mouse aim and fire    Space nova    R restart", 0, -16, #{ anchor: "bottom", outline: 3 });
    if state == "playing" { return; }
    rect(0, -130, 520, 130, #{ anchor: "center", color: with_alpha("black", 0.75), radius: 16 });
    text(if state == "won" { "You survived!" } else { "Overrun" }, 0, -150, #{ anchor: "center", size: 52 });
    text("R plays again", 0, -95, #{ anchor: "center" });
}
