// Run these with `sandlot test scripts/circuits`. Each starts a fresh game, on the title screen.
// The numbers are written out, not taken from the game's constants, so that a changed rule fails a test.

import "test_helpers";

// ---- The title

fn test_the_title_shows_the_controls_and_escape_quits() {
    step();
    for words in ["Circuits", "Workbench", "Turn a board", "Gamepad", "0 of 5 goals"] {
        assert(hud_text().contains(words), words);
    }
    tap("escape");
    assert(has_quit());
}

fn test_back_leaves_a_mode_for_the_title_and_then_quits() {
    go_to_boards();
    tap("pad_back");
    assert_eq(mode, "title");
    assert(!has_quit());
    step();
    tap("pad_back");
    assert(has_quit());
}

fn test_the_menu_takes_clicks_in_a_window_of_any_shape() {
    resize(480, 600);
    step();
    click(100, 263);
    step(2);
    assert_eq(mode, "bench");
    assert_eq(goal.name, "First light");
}

// ---- The boards

fn test_a_table_on_grass_inside_a_sky_sphere_holds_four_labelled_boards() {
    go_to_boards();
    let top = find("table").bounds;
    assert_near(top.min.y, find("grass").pos.y, 0.001);
    assert_near(find("sky").bounds.size, vec3(48, 48, 48), 0.01);
    assert_eq(tagged("board").map(|board| board.name), ["Wire", "NOT", "AND", "OR"]);
    for board in tagged("board") {
        assert_near(on_board(board.name, "base")[0].bounds.min.y, top.max.y, 0.001);
        assert_eq(on_board(board.name, "label")[0].data.words, board.name);
    }
}

fn test_each_board_has_its_displays_wires_block_and_bulb() {
    go_to_boards();
    for (name, i) in ["Wire", "NOT", "AND", "OR"] {
        let counts = ["display", "wire", "block", "bulb"].map(|tag| on_board(name, tag).len());
        assert_eq(counts, [[1, 1, 0, 1], [1, 2, 1, 1], [2, 3, 1, 1], [2, 3, 1, 1]][i]);
    }
}

fn test_the_blocks_have_the_standard_shapes() {
    // Seen from above: the middle of the back, the centre, a shoulder and the nose.
    let probes = [vec2(-0.1, 0), vec2(0, 0), vec2(0.05, 0.075), vec2(0.11, 0.022)];
    let wanted = #{
        NOT: [true, true, false, true], AND: [true, true, true, true],
        OR: [false, true, false, true], XOR: [true, true, false, true],
    };
    for kind in wanted.keys() {
        let block = spawn(gate_shapes[kind], #{ pos: vec3(0, 5, 0) });
        let covered = probes.map(|at| {
            camera.set(#{ pos: raised(at, 6), pitch: deg(-90) });
            camera.pick()?.entity == block
        });
        assert(covered == wanted[kind], `${kind} ${covered}`);
        block.despawn();
    }
}

fn test_each_bulb_follows_its_gate() {
    go_to_boards();
    try_every_board();
}

fn test_clicking_a_display_flips_its_digit_and_no_other() {
    go_to_boards();
    click_display("AND", 1);
    assert_eq(on_board("AND", "digit").map(|digit| digit.texture), [digits[0], digits[1]]);
    assert_eq(on_board("OR", "digit").map(|digit| digit.texture), [digits[0], digits[0]]);
    assert(sounds().len() > 0);
}

fn test_a_lit_bulb_is_brighter() {
    resize(320, 180);
    go_to_boards();
    let spot = camera.to_screen(on_board("OR", "glass")[0].to_world(vec3(0, 0.17, 0)));
    let dark = pixel(spot);
    click_display("OR", 0);
    assert(pixel(spot).r > dark.r + 0.25);
}

fn test_a_drag_from_a_display_does_not_flip_it() {
    go_to_boards();
    point_at(on_board("Wire", "digit")[0].world_pos);
    drag_by(6, 0);
    assert(!is_lit("Wire"));
}

fn test_y_turns_only_the_board_under_the_mouse_and_picking_still_works() {
    go_to_boards();
    for turn in 1..=4 {
        point_at(find("AND").pos);
        tap("y");
        step(30);
        assert_near(find("AND").yaw, turn * deg(90), 0.0001);
        assert_eq(try_board("AND"), [false, false, false, true]);
    }
    place_mouse(5, 5);
    tap("y");
    step(30);
    for name in ["Wire", "NOT", "OR"] { assert_eq(find(name).yaw, 0); }
}

fn test_a_display_can_be_clicked_through_the_halo_of_a_bulb() {
    go_to_boards();
    tap("c");
    step(40);
    let digit = on_board("NOT", "digit")[0].world_pos;
    let beside_bulb = on_board("NOT", "bulb")[0].to_world(vec3(0, 0.35, 0));
    camera.pos = lerp(digit, beside_bulb, 0.8 / 0.3);
    camera.look_at(digit);
    step();
    click_display("NOT", 0);
    assert(!is_lit("NOT"));
}

fn test_a_second_y_in_mid_turn_still_ends_square() {
    go_to_boards();
    point_at(find("OR").pos);
    tap("y");
    step(8);
    tap("y");
    step(30);
    assert_near(find("OR").yaw, PI, 0.0001);
}

fn test_pointing_at_a_board_explains_it() {
    go_to_boards();
    point_at(find("AND").pos);
    step();
    assert(hud_text().contains("both inputs are 1"));
}

// ---- Materials

fn test_wires_are_gouraud_and_everything_else_is_per_pixel_and_all_is_textured() {
    for open in [|| go_to_boards(), || { tap("escape"); go_to_free_play(); place_wired("XOR", 0, 0, [0, 1]); }] {
        open.call();
        for entity in entities().filter(|entity| entity.shape != ()) {
            assert_eq(entity.shading, if entity.has_tag("wire") { "gouraud" } else { "pixel" });
            assert(entity.texture != ());
        }
    }
}

fn test_sky_table_labels_displays_and_unlit_bulbs_are_matte_and_the_rest_blinn_phong() {
    go_to_boards();
    let matte = [find("sky")] + find("table").children + tagged("label");
    for display in tagged("display") { matte += display.children.filter(|piece| !piece.has_tag("pin")); }
    for name in ["Wire", "AND", "OR"] { matte += on_board(name, "glass"); }
    for entity in entities().filter(|entity| entity.shape != ()) {
        assert_eq(entity.lighting, if entity in matte { "lambert" } else { "blinn_phong" });
    }
}

// ---- The camera

fn test_the_camera_flies_along_a_cubic_bezier_and_then_orbits() {
    tap("enter");
    assert_near(camera.pos, FLIGHT.controls[0], 0.001);
    step(121);
    let c = FLIGHT.controls;
    assert_near(camera.pos, (c[0] + c[1] * 3 + c[2] * 3 + c[3]) / 8, 0.01);
    assert(!camera.has_rig);
    step(125);
    assert_near(camera.pos, c[3], 0.001);
    assert(camera.has_rig);
}

fn test_only_a_left_drag_orbits_and_it_stays_above_the_table() {
    go_to_boards();
    let start = camera.pos;
    move_mouse(100, 0);
    step();
    assert_near(camera.pos, start, 0.0001);
    drag_by(200, -2000);
    assert_near(camera.yaw, -1, 0.001);
    assert_near(camera.pos.distance(TABLE_CENTER), start.distance(TABLE_CENTER), 0.001);
    scroll(50);
    step();
    assert(camera.pos.y > 1.1);
}

fn test_c_walks_with_wasd_at_a_fixed_eye_height_and_goes_back() {
    go_to_boards();
    tap("c");
    for (key, i) in ["s", "d", "w", "a"] {
        let start = camera.pos;
        hold(key, 60);
        assert_near(camera.pos - start, quat(i * deg(90), 0, 0) * vec3(0, 0, 2.2), 0.001);
        assert_near(camera.pos.y, 1.7, 0.0001);
    }
    tap("c");
    assert(camera.has_rig && !walking);
}

fn test_a_walker_turns_on_a_left_drag_alone_and_can_flip_displays() {
    go_to_boards();
    tap("c");
    step(40);
    move_mouse(100, 0);
    step();
    assert_near(camera.yaw, 0, 0.0001);
    drag_by(40, 0);
    assert_near(camera.yaw, -0.2, 0.0001);
    click_display("OR", 1);
    assert(is_lit("OR"));
}

fn test_a_walker_cannot_pass_through_the_table_or_leave_the_sky() {
    go_to_boards();
    tap("c");
    for side in 0..4 {
        let way = quat(side * deg(90), 0, 0) * vec3(0, 0, 1);
        camera.set(#{ pos: way * 3, yaw: side * deg(90) });
        hold("w", 60);
        assert_near(camera.pos, way * [1.7, 1.9][side % 2] + vec3(0, 1.7, 0), 0.001);
        hold("s", 240);
        assert_near(camera.pos, way * 9.5 + vec3(0, 1.7, 0), 0.001);
    }
}

fn test_o_and_p_choose_the_projection_and_picking_works_in_both() {
    go_to_boards();
    tap("o");
    assert_eq(camera.projection, "orthographic");
    try_every_board();
    tap("p");
    assert_eq(camera.projection, "perspective");
}

fn test_h_shows_debug_text() {
    go_to_boards();
    assert(!hud_text().contains("fps"));
    tap("h");
    assert(hud_text().contains("fps") && hud_text().contains("orbit · perspective"));
    step();
    tap("h");
    assert(!hud_text().contains("fps"));
}

// ---- The workbench. In free play, parts 0 to 2 are the displays, and 3 and 4 the bulbs.

fn test_the_truth_table_follows_each_gate_as_it_is_wired() {
    go_to_free_play();
    let wanted = #{
        NOT: [1, 1, 1, 1, 0, 0, 0, 0], AND: [0, 0, 0, 0, 0, 0, 1, 1],
        OR: [0, 0, 1, 1, 1, 1, 1, 1], XOR: [0, 0, 1, 1, 1, 1, 0, 0],
    };
    for kind in wanted.keys() {
        wire(place_wired(kind, 0, 0, if kind == "NOT" { [0] } else { [0, 1] }), 3, 0);
        assert_eq(bulb_column(0), wanted[kind]);
        tap("r");
        assert_eq(parts.len(), 5);
    }
}

fn test_a_display_on_the_bench_flips_and_the_bulb_follows() {
    go_to_free_play();
    wire(0, 3, 0);
    assert_eq(parts[3].value, 1);
    click_on_mat("mouse_left", parts[0].at);
    assert_eq(parts[3].value, 0);
    assert_eq(tagged("live").len(), 0);
}

fn test_a_wire_can_be_drawn_from_either_end_but_not_between_two_outputs() {
    go_to_free_play();
    drag(output_pin(parts[0]), output_pin(parts[1]));
    assert_eq(tagged("wire").len(), 0);
    drag(input_pin(parts[4], 0), output_pin(parts[1]));
    assert_eq(parts[4].from, [1]);
}

fn test_a_wire_can_be_replaced_moved_dropped_and_removed() {
    go_to_free_play();
    wire(0, 3, 0);
    wire(1, 3, 0);
    assert_eq(parts[3].from, [1]);
    drag(input_pin(parts[3], 0), input_pin(parts[4], 0));
    assert_eq(parts[3].from + parts[4].from, [LOOSE, 1]);
    drag(input_pin(parts[4], 0), vec2(0, 0));
    assert_eq(tagged("wire").len(), 0);
    wire(0, 3, 0);
    wire(0, 4, 0);
    click_on_mat("mouse_right", input_pin(parts[3], 0));
    assert_eq(tagged("wire").len(), 1);
    click_on_mat("mouse_right", output_pin(parts[0]));
    assert_eq(tagged("wire").len(), 0);
}

fn test_a_gate_snaps_moves_with_its_wires_and_needs_room() {
    go_to_free_play();
    let gate = place_wired("AND", 0.01, 0.11, [0, 1]);
    assert_near(parts[gate].at, vec2(0, 0.1), 0.0001);
    place("OR", 0.1, 0.1);
    place("OR", 1.5, 0);
    assert_eq(gate_count(), 1);
    drag(parts[gate].at, vec2(0.3, -0.4));
    assert_near(parts[gate].at, vec2(0.3, -0.4), 0.0001);
    assert_eq(parts[gate].from, [0, 1]);
}

fn test_removing_a_gate_takes_its_wires_and_leaves_the_others() {
    go_to_free_play();
    let first = place_wired("NOT", 0, -0.4, [0]);
    wire(first, 3, 0);
    wire(place_wired("NOT", 0, 0.4, [2]), 4, 0);
    click_on_mat("mouse_right", parts[first].at);
    assert_eq(parts[3].from, [LOOSE]);
    assert_eq(bulb_column(1), [1, 0, 1, 0, 1, 0, 1, 0]);
    drag(parts[5].at, vec2(0, 1.1));
    click_on_mat("mouse_right", parts[0].at);
    assert_eq(parts.len(), 5);
}

fn test_a_loop_that_never_settles_blinks_and_does_not_hang() {
    go_to_free_play();
    let gate = place("NOT", 0, 0);
    wire(gate, gate, 0);
    wire(gate, 3, 0);
    assert(hud_text().contains("never settles"));
    assert_eq(bulb_column(0)[0], UNKNOWN);
    let before = parts[3].value;
    step(18);
    assert_eq(parts[3].value, 1 - before);
    assert_eq(parts[3].value, parts[gate].value);
    click_on_mat("mouse_right", parts[gate].at);
    assert(!oscillating);
}

fn test_a_loop_can_remember() {
    go_to_free_play();
    click_on_mat("mouse_left", parts[0].at);
    let gate = place_wired("OR", 0, 0, [0]);
    wire(gate, gate, 1);
    wire(gate, 3, 0);
    assert_eq(parts[3].value, 0);
    for flip in 0..2 { click_on_mat("mouse_left", parts[0].at); }
    assert_eq([parts[0].value, parts[3].value], [0, 1]);
    assert_eq(bulb_column(0), [UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, 1, 1, 1, 1]);
}

fn test_a_mat_full_of_one_loop_does_not_hang() {
    go_to_free_play();
    for i in 0..15 { place("NOT", (i % 3 - 1) * 0.5, (i / 3 - 2) * 0.3); }
    for i in 0..15 { wire(5 + (i + 1) % 15, 5 + i, 0); }
    assert_eq(tagged("wire").len(), 15);
    assert(oscillating);
}

fn test_goals_open_in_order_and_a_wrong_circuit_does_not_solve_one() {
    go_to_bench();
    tap("right");
    assert_eq(goal.name, "Free play");
    step();
    tap("left");
    step(40);
    wire(0, 1, 0);
    next_goal("Two keys");
    wire(place_wired("OR", 0, 0, [0, 1]), 2, 0);
    assert(hud_text().contains("Rows right: 2 of 4"));
    tap("enter");
    assert_eq(goal.name, "Two keys");
    assert_eq(saved("best", #{}).keys(), ["First light"]);
}

fn test_progress_the_fewest_gates_and_the_circuits_are_saved() {
    go_to_bench();
    wire(0, 1, 0);
    next_goal("Two keys");
    wire(place_wired("AND", 0, 0, [0, 1]), 2, 0);
    place("NOT", 0, 0.5);
    restart();
    step(2);
    assert(hud_text().contains("2 of 5 goals"));
    go_to_bench();
    assert_eq(goal.name, "All quiet");
    tap("left");
    step();
    assert(solved && hud_text().contains("Gates 2 · best 1"));
}

// ---- Whole games

fn test_every_mode_and_goal_by_keys_and_mouse() {
    tap("enter");
    step(250);
    try_every_board();
    for key in ["o", "p", "c"] { tap(key); }
    hold("w", 40);
    assert_eq(try_board("Wire"), [false, true]);
    tap("escape");

    go_to_bench();
    wire(0, 1, 0);
    next_goal("Two keys");
    wire(place_wired("AND", 0, 0, [0, 1]), 2, 0);
    next_goal("All quiet");
    wire(place_wired("NOT", 0.3, 0, [place_wired("OR", -0.3, 0, [0, 1])]), 2, 0);
    next_goal("Stair light");
    let either = place_wired("OR", -0.4, -0.35, [0, 1]);
    let not_both = place_wired("NOT", 0.05, 0.35, [place_wired("AND", -0.45, 0.35, [0, 1])]);
    wire(place_wired("AND", 0.55, 0, [either, not_both]), 2, 0);
    next_goal("Half adder");
    wire(place_wired("XOR", 0, -0.3, [0, 1]), 2, 0);
    assert(!solved);
    wire(place_wired("AND", 0, 0.3, [0, 1]), 3, 0);
    next_goal("Free play");
    for each in GOALS.extract(0, 5) { assert_eq(best[each.name], each.fewest); }

    tap("escape");
    step();
    assert(hud_text().contains("5 of 5 goals"));
    tap("escape");
    assert(has_quit());
}

fn test_the_boards_and_the_bench_by_pad() {
    for i in 0..2 {
        tap("pad_a");
        step(2);
    }
    steer_to(on_board("OR", "digit")[0].world_pos);
    tap("pad_a");
    step();
    assert(is_lit("OR"));
    tap("pad_y");
    hold("pad_right_stick_left", 30);
    assert_near(find("OR").yaw, deg(90), 0.001);
    assert(camera.yaw > 0.3);
    tap("pad_x");
    let start = camera.pos;
    hold("pad_left_stick_down", 30);
    assert_near(camera.pos.distance(start), 1.1, 0.01);
    tap("pad_b");

    tap("pad_down");
    tap("pad_a");
    step(40);
    pad_drag(output_pin(parts[0]), input_pin(parts[1], 0));
    tap("pad_start");
    step(40);
    pad_drag(in_tray("AND"), vec2(0, 0));
    for input in 0..2 { pad_drag(output_pin(parts[input]), input_pin(parts[3], input)); }
    pad_drag(output_pin(parts[3]), input_pin(parts[2], 0));
    assert(solved);
    tap("pad_x");
    assert(!solved);
}
