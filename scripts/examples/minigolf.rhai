// Minigolf: three holes, with a ball that is a rigid body.

const BALL = 0.12;        // radius
const CUP = 0.24;         // radius
const MAX_SPEED = 11;     // of a putt at full power, in metres a second
const CHARGE_TIME = 1.5;  // seconds from no power to full
const AIM_SPEED = 1.0;    // radians a second
const ROLL_DRAG = 0.9;    // the m/s² that the felt takes from a rolling ball
const AIR_DRAG = 0.3;     // and the share of its speed that it loses in a second
const DROP_SPEED = 3;     // a faster ball runs over the cup
const WALL_BOUNCE = 0.8;
const MAX_STROKES = 6;    // on one hole

// Each outline is the corners of the green, as [x, z]. The tee is at the origin.
const HOLES = [
    #{ name: "Dog leg", par: 2, cup: vec3(4.5, 0, -6), build: dog_leg,
       outline: [[-1.2, 1], [1.2, 1], [1.2, -4.8], [6, -4.8], [6, -7.2], [1.2, -7.2], [-1.2, -4.8]] },
    #{ name: "The hill", par: 2, cup: vec3(0.8, 0, -9), build: hill,
       outline: [[-1.2, 1], [1.2, 1], [1.2, -7], [2.2, -8], [2.2, -10.5], [-2.2, -10.5], [-2.2, -8], [-1.2, -7]] },
    #{ name: "Windmill", par: 3, cup: vec3(0, 0, -8.5), build: windmill,
       outline: [[-1.5, 1], [1.5, 1], [1.5, -9], [0.6, -10], [-0.6, -10], [-1.5, -9]] },
];

window.title = "Minigolf";
sun.direction = vec3(-0.6, -1, -0.5);
fog.start = 18;
fog.end = 60;
bind_axis("aim", ["a", "left", "pad_left_stick_left"], ["d", "right", "pad_left_stick_right"]);
bind("putt", ["space", "pad_a"]);
bind("restart", ["r", "pad_start"]);

let state = "aiming";     // or "rolling", "sunk", "won" or "lost"
let hole = 0;
let strokes = HOLES.map(|h| 0);
let charge = 0.0;         // seconds for which the putt has been held
let lie = vec3(0, 0, 0);  // where the last putt was played from
let felt = checker_texture("#3fb559", "#37a650");

// With no friction the ball takes no spin, so it comes off a wall at the angle that a player expects.
let ball = spawn(sphere(BALL), #{ color: "white", emission: "#444", mass: 0.05, friction: 0 });
ball.set(#{ roll_drag: ROLL_DRAG, drag: AIR_DRAG });
ball.on_touch(|other| if other.has_tag("wall") { play("blip", #{ pitch: 0.5, volume: 0.5 }) });
let aim = spawn(group()); // sits on the ball, and faces the way of the putt
for i in 1..7 { spawn(sphere(0.035), #{ parent: aim, pos: vec3(0, 0, -0.3 * i), color: "yellow", unlit: true }); }
// A ghost of the ball, drawn only where a wall hides it.
spawn(sphere(BALL * 1.03), #{ parent: aim, color: "#ffffffa0", unlit: true, depth_test: "greater" });
camera.follow(aim, #{ from: vec3(0, 1.5, 3.8), offset: vec3(0, 1.1, 0), avoid_walls: false });
park();
scene(load_hole, 0);

fn park() {
    spawn(plane(200), #{ pos: vec3(0, -0.2, 0), color: "#93b565", material: "matte" });
    for i in 0..50 {
        let at = vec2(random(11, 22), 0).rotated(random(0, TAU));
        let trunk = spawn(cylinder(0.15, 1), #{ pos: vec3(at.x + 1, 0.3, at.y - 5), color: "sienna" });
        spawn(cone(1, 3, 8), #{ parent: trunk, pos: vec3(0, 2, 0), color: hsv(random(0.28, 0.4), 0.6, 0.55) });
    }
}

fn load_hole(number) {
    hole = number;
    let corners = HOLES[hole].outline.map(|c| vec3(c[0], 0, c[1]));
    green(slab(corners.map(|c| vec2(c.x, c.z)), 0), vec3(0, 0, 0));
    for i in 0..corners.len() { wall(corners[i - 1], corners[i]); } // Index -1 is the last.
    flag(HOLES[hole].cup);
    HOLES[hole].build.call();
    ball.set(#{ pos: vec3(0, BALL, 0), vel: vec3(0, 0, 0), visible: true });
    aim.yaw = 0;
    state = "aiming";
}

fn green(shape, pos) {
    spawn(shape, #{ pos: pos, texture: felt, mapping: "planar", texture_scale: 0.8, material: "matte", solid: true })
}

fn wall(from, to) {
    let rail = spawn(cube(0.2, 0.7, from.distance(to)), #{
        pos: lerp(from, to, 0.5) - vec3(0, 0.05, 0), color: "#d9a066", solid: true, bounce: WALL_BOUNCE, tag: "wall",
    });
    rail.forward = to - from;
    spawn(cylinder(0.14, 0.8), #{ pos: from, color: "#a86b38" });
}

fn flag(pos) {
    spawn(disk(CUP), #{ pos: pos + vec3(0, 0.005, 0), color: "#101810", unlit: true });
    spawn(torus(CUP, 0.015), #{ pos: pos, color: "white" });
    let pole = spawn(cylinder(0.02, 1.5), #{ pos: pos + vec3(0, 0.75, 0), color: "white" });
    spawn(extrusion([vec2(0, 0.35), vec2(0.6, 0.55), vec2(0, 0.75)], 0.02), #{ parent: pole, color: "red" });
}

fn dog_leg() {
    let look = #{ pos: vec3(3, 0.2, -5.3), color: "crimson", solid: true, bounce: 1, tag: "wall" };
    spawn(cylinder(0.25, 0.4), look);
}

fn hill() {
    let profile = [vec2(-2, 0), vec2(2, 0), vec2(0.3, 0.4), vec2(-0.3, 0.4)];
    let mound = green(extrusion(profile, 2.4).transformed(rotation_y(deg(90))), vec3(0, 0, -4));
    mound.set(#{ texture: checker_texture("#8fd14f", "#80c444"), shading: "flat" });
    let side = extrusion(profile.map(|p| p + vec2(0, if p.y > 0 { 0.3 } else { 0.29 })), 0.21);
    let wood = #{ yaw: deg(90), color: "#d9a066", solid: true, bounce: WALL_BOUNCE, tag: "wall" };
    for x in [-1.2, 1.2] { spawn(side, wood + #{ pos: vec3(x, 0, -4) }); } // `+` merges two maps.
}

// The sails are solid, so they bat the ball away from the tunnel.
fn windmill() {
    let stone = #{ color: "ivory", solid: true, bounce: 0.5, tag: "wall" };
    for x in [-0.9, 0.9] { spawn(cube(1, 0.6, 1), stone + #{ pos: vec3(x, 0.3, -5) }); }
    spawn(cube(1.4, 1.1, 1), stone + #{ pos: vec3(0, 1.15, -5) });
    spawn(cone(1.15, 0.8, 4), #{ pos: vec3(0, 2.1, -5), yaw: deg(45), color: "firebrick" });
    let hub = spawn(sphere(0.14), #{ pos: vec3(0, 1.35, -4.35), spin: vec3(0, 0, 1), color: "gold" });
    for turn in [0, deg(90)] { spawn(cube(0.4, 2.6, 0.08), stone + #{ parent: hub, roll: turn, color: "tomato" }); }
}

// Rises from 0 to 1 and falls again, for as long as the putt is held.
fn power() { 1 - abs(charge / CHARGE_TIME % 2 - 1) }

fn take_aim(dt) {
    aim.yaw -= axis("aim") * AIM_SPEED * dt;
    if action_down("putt") { charge += dt; }
    if !action_released("putt") { return; }
    ball.vel = aim.forward * power() * MAX_SPEED;
    play("click", #{ pitch: 0.8 + power() });
    lie = ball.pos;
    strokes[hole] += 1;
    charge = 0.0;
    state = "rolling";
}

fn roll() {
    let speed = ball.vel.length();
    if ball.pos.distance(HOLES[hole].cup) < CUP + BALL / 4 && speed < DROP_SPEED { return sink(); }
    if ball.pos.y < -1 { return out_of_bounds(); }
    if ball.asleep { come_to_rest(); }
}

fn out_of_bounds() {
    strokes[hole] += 1;
    play("hit");
    ball.pos = lie;
    come_to_rest();
}

fn come_to_rest() {
    ball.vel = vec3(0, 0, 0);
    charge = 0.0;
    aim.forward = (HOLES[hole].cup - ball.pos) * vec3(1, 0, 1);
    state = if strokes[hole] < MAX_STROKES { "aiming" } else { "lost" };
    if state == "lost" { play("lose"); }
}

fn sink() {
    state = "sunk";
    ball.set(#{ vel: vec3(0, 0, 0), visible: false });
    spawn(sphere(BALL), #{ pos: ball.pos, color: "white" }).tween(#{ pos: HOLES[hole].cup - vec3(0, BALL, 0) }, 0.25);
    play("coin");
    let confetti = #{ burst: 80, speed: [2, 5], spread: 0.5, gravity: vec3(0, -6, 0), life: 1.3, size: 0.07 };
    spawn(particles(confetti + #{ colors: ["gold", "hotpink", "cyan"], round: false }), #{ pos: HOLES[hole].cup });
    after(1.5, || if hole + 1 < HOLES.len() { scene(load_hole, hole + 1) } else { state = "won"; play("win") });
}

fn update(dt) {
    if action_pressed("restart") { restart(); }
    if state == "aiming" && ball.vel.length() > 0.1 { state = "rolling"; } // A sail has knocked it.
    if state == "aiming" { take_aim(dt); } else if state == "rolling" { roll(); }
    aim.pos = ball.pos;
    aim.visible = state == "aiming";
}

fn banner(title, note) {
    rect(0, -130, 560, 130, #{ anchor: "center", color: with_alpha("black", 0.6), radius: 16 });
    text(title, 0, -150, #{ anchor: "center", size: 48 });
    text(note, 0, -95, #{ anchor: "center" });
}

fn draw() {
    rect(16, 16, 290, 24 + 30 * HOLES.len(), #{ color: with_alpha("black", 0.55), radius: 10 });
    for (h, i) in HOLES {
        let ink = if i == hole { "gold" } else { "white" };
        text(`${i + 1}. ${h.name}`, 30, 30 + 30 * i, #{ color: ink });
        text(`${strokes[i]} / par ${h.par}`, 292, 30 + 30 * i, #{ color: ink, align: "right" });
    }
    rect(0, -50, 308, 24, #{ anchor: "bottom", color: with_alpha("black", 0.55), radius: 6 });
    rect(150 * power() - 150, -54, 300 * power(), 16, #{ anchor: "bottom", color: mix("yellow", "red", power()) });
    text("A and D aim    Hold Space, and let go to putt    R restart", 0, -16, #{ anchor: "bottom", outline: 2 });
    let total = strokes.sum();
    switch state {
        "sunk" => banner(if strokes[hole] == 1 { "Hole in one!" } else { `In for ${strokes[hole]}` }, HOLES[hole].name),
        "won" => banner(`Round in ${total}`, `Par is ${HOLES.map(|h| h.par).sum()}. R plays again`),
        "lost" => banner("Out of strokes", `A hole allows ${MAX_STROKES}. R plays again`),
    }
}
