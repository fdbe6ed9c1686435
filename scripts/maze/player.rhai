// The player: a character whose origin is their eyes.

const EYE_HEIGHT = 1.6;
const BODY_HEIGHT = 1.75;
const BODY_RADIUS = 0.2;
const WALK_SPEED = 3.0;
const SPRINT_FACTOR = 1.8;
const JUMP_SPEED = 5.0;         // under a gravity of 10 this rises 1.25 m: one block, but not two
const MOUSE_SENSITIVITY = 0.003;
const START_PITCH = deg(-6);
const STRIDE = 1.1;             // metres from one footstep to the next

let player = spawn(group(), #{ name: "player" });
let walked = 0.0;               // metres
let footstep = tone(140, 0.06, #{ wave: "triangle", to: 60 });

player.character(#{ radius: BODY_RADIUS, height: BODY_HEIGHT, eye: EYE_HEIGHT, jump: JUMP_SPEED, slope: deg(55) });
bind("jump", ["space", "pad_a"]);

fn start_player() {
    let eyes = ground_at(level.start) + vec3(0, EYE_HEIGHT, 0);
    player.set(#{ pos: eyes, vel: vec3(0, 0, 0), yaw: open_heading(), pitch: START_PITCH });
    player.first_person(#{ speed: WALK_SPEED, sprint: SPRINT_FACTOR, sensitivity: MOUSE_SENSITIVITY });
    window.capture_mouse = true;
}

fn release_player() {
    player.stop_rig();
    player.walk(vec3(0, 0, 0));
    window.capture_mouse = false;
}

// The compass point with the longest clear view from the start, so that nobody begins facing a wall.
fn open_heading() {
    let best = #{ yaw: 0.0, cells: 0 };
    for quarter in 0..4 {
        let way = [vec2(0, -1), vec2(-1, 0), vec2(0, 1), vec2(1, 0)][quarter];
        let cells = 0;
        while is_below_eyes(level.start + way * (cells + 1)) { cells += 1; }
        if cells > best.cells { best = #{ yaw: quarter * deg(90), cells: cells }; }
    }
    best.yaw
}

fn is_below_eyes(cell) {
    level.heights.contains(cell.x, cell.y) && ground_at(cell).y < ground_at(level.start).y + EYE_HEIGHT
}

fn update_player(dt) {
    if key_pressed("tab") { window.capture_mouse = !window.capture_mouse; }
    if action_pressed("jump") && player.vel.y == JUMP_SPEED { play("jump", #{ volume: 0.3 }); }
    if !player.on_ground { return; }

    let before = walked;
    walked += ground_speed() * dt;
    if floor(walked / STRIDE) > floor(before / STRIDE) {
        play(footstep, #{ volume: 0.35, pitch: 1 + noise(walked) / 4 });
    }
}

fn ground_speed() { vec2(player.vel.x, player.vel.z).length() }
fn feet() { player.pos - vec3(0, EYE_HEIGHT, 0) }
fn player_cell() { cell_of(player.pos) }

// Brings back a player whom a change to the land has buried, or left outside it.
fn settle_player() {
    let ground = ground_at(player_cell());
    let is_outside = !level.heights.contains(player.pos.x, player.pos.z);
    if is_outside || feet().y < ground.y - 0.1 { player.pos = ground + vec3(0, EYE_HEIGHT, 0); }
}
