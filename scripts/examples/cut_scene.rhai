// A cut-scene made of tweens. Space skips it and then plays it again, S slows it, and P pauses it.
const SLOW = 0.25;
const BAR = 0.11; // The share of the screen that each black bar covers.

sky.top = "#1b2350";
sky.horizon = "#e08a62";
sky.ground = "#2a2238";
sun.set(#{ direction: vec3(-0.6, -0.5, -0.7), color: "#ffd2a6", intensity: 0.6 });
let stone = #{ texture: load_texture("builtin:assets/bricks.png"), mapping: "box", texture_scale: 0.5 };
spawn(disk(14), stone + #{ texture: load_texture("builtin:assets/cobbles.png") });
for x in [-3.5, 3.5] { spawn(cube(4, 4, 1), stone + #{ pos: vec3(x, 2, 0) }); }
spawn(cylinder(0.5, 0.8), #{ pos: vec3(0, 0.4, -3), color: "ivory" });

let gate = spawn(cube(3, 3.6, 0.3), #{ pos: vec3(0, 1.8, 0), color: "#5a3d2b" });
let gem = spawn(sphere(0.45, 4, 2), #{ pos: vec3(0, 1.3, -3), color: "slategray", shading: "flat", spin: vec3(0, 1.5, 0) });
let glow = spawn(point_light(), #{ parent: gem, pos: vec3(0, 1, 0), color: "aqua", intensity: 0, range: 9 });
let hero = spawn(capsule(0.4, 1.5), #{ pos: vec3(-5, 0.75, 5), color: "tomato" });
camera.set(#{ pos: vec3(0, 4, 13), pitch: deg(-10) });

let caption = "";
let bars = 1;
let paused = false;

let intro = sequence([
    || caption = "At last, the gate.",
    || hero.tween(#{ pos: vec3(-1.1, 0.75, 2) }, 2),
    || camera.tween(#{ pos: vec3(0.8, 2.6, 7), yaw: deg(6) }, 4),
    2,
    || caption = "It opens by itself...",
    || gate.tween(#{ pos: vec3(0, -1.85, 0) }, 1.5, #{ ease: "bounce" }),
    || play("explosion", #{ pitch: 0.5, volume: 0.5 }),
    1.5,
    || caption = "The gem wakes.",
    || gem.tween(#{ pos: vec3(0, 2.2, -3), scale: vec3(1.4, 2, 1.4), color: "aqua" }, 1, #{ ease: "back" }),
    || glow.tween(#{ intensity: 3 }, 1),
    || play("power_up"),
    2.5,
    || caption = "",
    || during(0.5, |t| bars = 1 - t),
    0.5,
]);

fn update(dt) {
    if key_pressed("space") {
        if intro.alive { intro.skip(); } else { restart(); }
    }
    if key_pressed("p") { paused = !paused; }
    physics.time_scale = if paused { 0 } else if key_down("s") { SLOW } else { 1 };
}

fn draw() {
    let size = screen_size();
    for side in ["top", "bottom"] { rect(0, 0, size.x, size.y * BAR * bars, #{ anchor: side, color: "black" }); }
    text(caption, 0, -20, #{ anchor: "bottom", size: 32 });
    let help = if intro.alive { "Space: skip    Hold S: slow    P: pause" } else { "Space: play again" };
    text(help, 0, 22, #{ anchor: "top", size: 26, outline: 2 });
}
