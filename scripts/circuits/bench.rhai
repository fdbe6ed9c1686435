// The workbench: the mat, the tray of gates, and the circuit on the mat with its truth table.

import "circuit";
import "goals";
import "editing";

const MAT_SIZE = vec2(2.45, 1.6);       // before BENCH_SCALE, like every length on the bench
const BENCH_SCALE = 1.25;
const TRAY_Z = 1.02;
const TRAY_SPACING = 0.52;
const BENCH_EYE = vec3(0.5, 4.35, 1.6);  // to the right, which leaves room for the truth table
const BENCH_FOCUS = vec3(0.5, 0.8, 0.1);
const BLINK_TIME = 0.3;                 // seconds between the sweeps of a circuit that oscillates

let goal_number = 0;
let goal = GOALS[0];
let bench = ();
let parts = [];
let shown_parts = ();
let table = [];
let oscillating = false;
let solved = false;

fn open_bench(number) {
    reset_view();
    camera.glide(0.6);
    camera.pos = BENCH_EYE;
    camera.look_at(BENCH_FOCUS);
    focus_distance = BENCH_EYE.distance(BENCH_FOCUS);

    mode = "bench";
    goal_number = number;
    goal = GOALS[number];
    build_bench();
    start_editing();
    parts = saved(goal.name, bare_circuit(goal));
    shown_parts = ();
    rework();
    solved = meets_goal();
    every(BLINK_TIME, blink);
}

fn build_bench() {
    bench = spawn(group(), #{ pos: vec3(0, TABLE_SIZE.y + 0.05, -0.22), scale: BENCH_SCALE });
    build_base(bench, MAT_SIZE, #{ texture: mat_picture(), mapping: "planar", texture_scale: 5 });
    if goal.gates.is_empty() { return; }

    let tray = spawn(group(), #{ parent: bench, pos: vec3(0, 0, TRAY_Z) });
    build_base(tray, vec2(goal.gates.len() * TRAY_SPACING + 0.1, 0.36), #{ color: "#2c3038" });
    for part in tray_parts() { spawn_part(part, bench); }
}

// One square of a cutting mat.
fn mat_picture() {
    let rows = [];
    for y in 0..24 {
        let row = [color("#36806a")];
        row.pad(24, color(if y == 0 { "#36806a" } else { "#1b5444" }));
        rows.push(row);
    }
    pixel_texture(rows).sampled(#{ filter: "linear" })
}

fn tray_parts() {
    let middle = (goal.gates.len() - 1) / 2.0;
    goal.gates.map(|kind, i| new_part(kind, vec2((i - middle) * TRAY_SPACING, TRAY_Z), ""))
}

fn update_bench() {
    choose_projection();
    update_editing();
    if action_pressed("next") { change_goal(1); }
    if action_pressed("previous") { change_goal(-1); }
    if solved && (key_pressed("enter") || key_pressed("pad_start")) { change_goal(1); }
}

// Goes to the next goal that is open, in either direction.
fn change_goal(direction) {
    let number = goal_number;
    loop {
        number = (number + direction + GOALS.len()) % GOALS.len();
        if is_open(number) { break; }
    }
    choose_goal(number);
}

fn choose_goal(number) {
    play("blip");
    scene(open_bench, number);
}

fn rework() {
    oscillating = !parts.settle();
    table = truth_table(parts);
    show_bench();
}

fn show_bench() {
    shown_parts?.despawn();
    shown_parts = spawn_circuit(parts, bench);
}

// A circuit that never settles runs slowly enough to watch.
fn blink() {
    if !oscillating { return; }
    oscillating = parts.sweep();
    show_bench();
}

// Call this when the player has finished a change.
fn commit() {
    rework();
    save(goal.name, parts);
    let was_solved = solved;
    solved = meets_goal();
    if solved { record_solution(goal, gate_count()); }
    if solved && !was_solved { celebrate(); }
}

fn meets_goal() {
    goal.wants != () && table.map(|row| row.outputs) == goal.wants
}

fn gate_count() {
    parts.filter(|part| is_gate(part)).len()
}

fn celebrate() {
    play("win");
    rumble(0.5, 0.2);
    for color in GATE_COLORS.values() {
        spawn(particles(#{
            burst: 30, colors: [color, color, color, with_alpha(color, 0)], round: false, size: 0.04, spin: [-8, 8],
            life: [1, 1.5], speed: [1.5, 3], direction: vec3(0, 1, 0), spread: 0.9, gravity: vec3(0, -3, 0), drag: 1,
        }), #{ pos: bench.pos });
    }
}
