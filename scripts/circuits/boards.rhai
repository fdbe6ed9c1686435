// The four boards on the table: click a display to flip it, and turn the board under the pointer.

import "circuit";

const BOARD_SIZE = vec2(1.3, 0.86);
const BOARD_SPACING = vec2(1.56, 1.38);     // room for any two to stand either way round
const TURN_TIME = 0.35;
const BOARDS = [
    #{ name: "Wire", color: "#1d5c48", lesson: "The bulb shows the input as it is." },
    #{ name: "NOT", color: "#5c2830", lesson: "The bulb lights when the input is 0." },
    #{ name: "AND", color: "#1c3c68", lesson: "The bulb lights when both inputs are 1." },
    #{ name: "OR", color: "#54401c", lesson: "The bulb lights when either input is 1, or both." },
];

let hovered_board = ();
let hovered_display = ();

fn open_boards() {
    mode = "boards";
    hovered_board = ();
    lay_out_boards();
    start_flight();
}

fn lay_out_boards() {
    for (plan, i) in BOARDS {
        let parts = board_parts(plan.name);
        let board = spawn(group(), #{
            name: plan.name, tag: "board",
            pos: raised(vec2(i % 2 - 0.5, i / 2 - 0.5) * BOARD_SPACING, TABLE_SIZE.y + 0.04),
            data: #{ parts: parts, table: truth_table(parts), lesson: plan.lesson, turns: 0, shown: () },
        });
        build_base(board, BOARD_SIZE, #{ color: plan.color });
        print_on(board, plan.name, 0.15, vec3(0.03, 0.002, 0.27), INK);
        show_board(board);
    }
}

// Displays, then the gate, then the bulb, each wired to what comes before it.
fn board_parts(name) {
    let rows = if INPUTS[if name == "Wire" { "bulb" } else { name }] == 2 { [-0.22, 0.12] } else { [-0.05] };
    let parts = rows.map(|z| new_part("display", vec2(-0.5, z), ""));
    if name != "Wire" {
        let sources = parts.map(|part, i| i);
        parts.push(new_part(name, vec2(0.03, -0.05), "") + #{ from: sources });
    }
    let last = parts.len() - 1;
    parts + [new_part("bulb", vec2(0.5, -0.05), "") + #{ from: [last] }]
}

fn show_board(board) {
    let parts = board.data.parts;
    parts.settle();
    board.data.shown?.despawn();
    board.data.parts = parts;
    board.data.shown = spawn_circuit(parts, board);
}

fn update_boards(dt) {
    if flying() {
        if action_pressed("choose") || mouse_released("left") { flight.skip(); }
        return;
    }
    update_view(dt);

    let picked = pointed_at(tagged("display") + tagged("block") + tagged("glass") + tagged("base"));
    hovered_board = holder(picked, "board");
    hovered_display = holder(picked, "display");
    if hovered_display != () && clicked() { flip_display(hovered_board, hovered_display.data.index); }
    if hovered_board != () && action_pressed("turn") { turn_board(hovered_board); }
}

// The nearest of these under the pointer, or (). `camera.pick` would stop at the halo of a bulb.
// Each box is tested in its own space, so it turns with its board.
fn pointed_at(things) {
    let sight = camera.ray(pointer);
    let nearest = #{ thing: (), distance: camera.far };
    for thing in things {
        let hit = thing.to_local(sight).hit(thing.local_bounds);
        if hit != () && hit.distance < nearest.distance { nearest = #{ thing: thing, distance: hit.distance }; }
    }
    nearest.thing
}

// The entity itself or the nearest above it that has this tag, or ().
fn holder(entity, tag) {
    while entity != () && !entity.has_tag(tag) { entity = entity.parent; }
    entity
}

fn flip_display(board, index) {
    let was_lit = board.data.parts[-1].value;
    board.data.parts[index].value = 1 - board.data.parts[index].value;
    show_board(board);
    play_flip(board.data.parts[index].value);
    if board.data.parts[-1].value > was_lit { play("blip", #{ volume: 0.5 }); }
}

// Counting the turns, not adding to `yaw`, keeps it square when Y is pressed again in mid-turn.
fn turn_board(board) {
    board.data.turns += 1;
    board.tween(#{ yaw: board.data.turns * deg(90) }, TURN_TIME);
    play(tone(160, TURN_TIME, #{ wave: "triangle", to: 260 }), #{ volume: 0.4 });
}
