// What the tests use to play the game.

// ---- Helpers, which use the keys and the mouse alone

fn go_to_boards() {
    tap("enter");
    step();
    tap("space");
    step();
}

fn go_to_bench() {
    tap("down");
    tap("enter");
    step(40);
}

fn go_to_free_play() {
    tap("up");
    tap("enter");
    step(40);
}

fn point_at(pos) {
    let spot = camera.to_screen(pos);
    place_mouse(spot.x, spot.y);
}

fn drag_by(dx, dy) {
    press("mouse_left");
    step();
    move_mouse(dx, dy);
    step();
    release("mouse_left");
    step();
}

fn hold(key, steps) {
    press(key);
    step(steps);
    release(key);
}

fn on_board(name, tag) {
    tagged(tag).filter(|entity| holder(entity, "board").name == name)
}

fn click_display(name, index) {
    point_at(on_board(name, "digit")[index].world_pos);
    click();
    step();
}

fn is_lit(name) {
    on_board(name, "glass")[0].lighting == "blinn_phong"
}

// Clicks a board through 00, 01, 10 and 11, or 0 and 1, and back to the start. Returns what its bulb did.
fn try_board(name) {
    let clicks = if on_board(name, "display").len() == 1 { [[0], [0]] } else { [[1], [0, 1], [1], [0, 1]] };
    let seen = [];
    for indices in clicks {
        seen.push(is_lit(name));
        for index in indices { click_display(name, index); }
    }
    seen
}

fn try_every_board() {
    assert_eq(try_board("Wire"), [false, true]);
    assert_eq(try_board("NOT"), [true, false]);
    assert_eq(try_board("AND"), [false, false, false, true]);
    assert_eq(try_board("OR"), [false, true, true, true]);
}

fn point_on_mat(at) {
    point_at(bench.to_world(raised(at, PIN_HEIGHT)));
}

fn drag(from, to) {
    point_on_mat(from);
    press("mouse_left");
    step();
    point_on_mat(to);
    step();
    release("mouse_left");
    step();
}

fn in_tray(kind) {
    tray_parts().find(|part| part.kind == kind).at
}

// Returns the new gate's index.
fn place(kind, x, z) {
    drag(in_tray(kind), vec2(x, z));
    parts.len() - 1
}

fn wire(from, to, input) {
    drag(output_pin(parts[from]), input_pin(parts[to], input));
}

fn place_wired(kind, x, z, sources) {
    let gate = place(kind, x, z);
    for (source, input) in sources { wire(source, gate, input); }
    gate
}

fn click_on_mat(button, at) {
    point_on_mat(at);
    tap(button);
    step();
}

fn bulb_column(bulb) {
    table.map(|row| row.outputs[bulb])
}

fn next_goal(name) {
    assert(hud_text().contains("Solved"), goal.name);
    tap("enter");
    step(40);
    assert_eq(goal.name, name);
}

// ---- Helpers for the pad

// Steers the pointer to a point of the world with the left stick.
fn steer_to(pos) {
    let spot = camera.to_screen(pos);
    for i in 0..300 {
        let way = spot - pointer;
        if using_pad && way.length() < 4 { return; }
        let push = way.normalize() * clamp(way.length() / 30, 0.5, 1);
        let keys = [
            if push.x < 0 { "pad_left_stick_left" } else { "pad_left_stick_right" },
            if push.y < 0 { "pad_left_stick_up" } else { "pad_left_stick_down" },
        ];
        press(keys[0], push.x.abs());
        press(keys[1], push.y.abs());
        step();
        for key in keys { release(key); }
    }
    assert(false, "the pointer never arrived");
}

fn pad_drag(from, to) {
    steer_to(bench.to_world(raised(from, PIN_HEIGHT)));
    press("pad_a");
    step();
    steer_to(bench.to_world(raised(to, PIN_HEIGHT)));
    release("pad_a");
    step();
}
