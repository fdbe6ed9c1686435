// Gamepads, actions, key labels and typed text.
const NAN = 0.0 / 0.0;

bind("jump", ["space", "pad_a"]);
bind_axis("steer", ["a", "pad_left_stick_left"], ["d", "pad_left_stick_right"]);

let jump = "";
let steered = 0;
let written = "";

// Records each step of the action as a letter: pressed, held, released, both pressed and released, or idle.
fn update(dt) {
    jump += switch [action_pressed("jump"), action_down("jump"), action_released("jump")] {
        [true, true, false] => "P",
        [false, true, false] => "h",
        [false, false, true] => "R",
        [true, true, true] => "B",
        [false, false, false] => ".",
        _ => "?",
    };
    steered += axis("steer") * dt;
    written += typed();
}

fn test_with_no_pad_everything_reads_zero() {
    assert_eq([pads(), pad_name(1), stick("left"), key_value("pad_a"), key_down("pad3_a")], [[], (), vec2(0, 0), 0, false]);
    rumble(1, 1);
    rumble(1, 1, 2);
    step();
}

fn test_a_button_is_pressed_once_held_and_released_once() {
    press("pad_a");
    step(2);
    release("pad_a");
    step(2);
    tap("pad_a");
    step();
    assert_eq(jump, "PhR.B.");
}

fn test_pads_have_numbers_and_a_name_without_one_means_any() {
    press("pad3_b");
    press("pad1_right_stick_up");
    step();
    assert_eq([pads(), pad_name(2), type_of(pad_name(3))], [[1, 3], (), "string"]);
    assert_eq(["pad_b", "pad1_b", "pad3_b"].map(|name| key_down(name)), [true, false, true]);
    assert_eq([stick("right"), stick("right", 1), stick("right", 3)], [vec2(0, -1), vec2(0, -1), vec2(0, 0)]);
}

fn test_a_stick_rises_from_zero_past_its_dead_zone() {
    for pair in [[0.15, 0], [0.2, 0], [0.6, 0.5], [1, 1]] {
        press("pad_left_stick_right", pair[0]);
        step();
        assert_near(stick("left"), vec2(pair[1], 0), 0.005);
        assert_near(axis("steer"), pair[1], 0.005);
    }
}

fn test_the_dead_zone_is_round_and_a_corner_is_no_longer_than_one() {
    press("pad_left_stick_right");
    press("pad_left_stick_down", 0.1);
    step();
    assert_near(stick("left"), vec2(1, 0.1).normalize(), 0.005);
    press("pad_left_stick_down");
    step();
    assert_near(stick("left").length(), 1, 0.0001);
}

fn test_the_dead_zone_can_be_changed() {
    press("pad_right_trigger", 0.4);
    step();
    for pair in [[0, 0.4], [0.2, 0.25], [1, 0]] {
        gamepads.dead_zone = pair[0];
        assert_near(key_value("pad_right_trigger"), pair[1], 0.005);
    }
}

fn test_a_trigger_that_trembles_at_half_way_is_pressed_once() {
    bind("jump", "pad_left_trigger");
    for amount in [0.45, 0.55, 0.45, 0.55, 0.3] { press("pad_left_trigger", amount); step(); }
    assert_eq(jump, ".PhhR");
}

fn test_an_action_lasts_from_its_first_control_to_its_last() {
    press("space");
    step();
    press("pad_a");
    step();
    release("space");
    step();
    release("pad_a");
    step();
    assert_eq(jump, "PhhR");
}

fn test_an_action_on_either_shift_lasts_until_both_are_up() {
    bind("jump", "shift");
    press("left_shift");
    step();
    press("right_shift");
    step();
    release("left_shift");
    step();
    release("right_shift");
    step();
    assert_eq(jump, "PhhR");
}

fn test_an_axis_takes_the_strongest_control_each_way() {
    press("d");
    press("pad_left_stick_right", 0.6);
    step();
    assert_eq(axis("steer"), 1);
    press("a");
    step();
    assert_eq(axis("steer"), 0);
    release("d");
    step();
    assert_near(axis("steer"), -0.5, 0.005);
}

fn test_binding_again_replaces_the_controls() {
    bind("jump", "mouse_left");
    tap("space");
    click();
    assert_eq([jump, axis("jump")], [".B", 1]);
}

fn test_keys_have_labels() {
    assert_eq(["w", "space", "left_shift", "f1", ";"].map(|key| key_label(key)), ["W", "Space", "Left Shift", "F1", ";"]);
}

fn test_every_control_that_can_be_bound_has_a_label() {
    assert(key_label("mouse_left") != "" && key_label("pad_a").contains("A"));
}

fn test_typed_text_arrives_once_and_presses_no_key() {
    type_text("Zo");
    type_text("ë a");
    step(3);
    assert_eq([written, typed(), steered], ["Zoë a", "", 0]);
}

fn test_bad_values_are_named() {
    assert_error(|| key_down("pad_strat"), "`pad_start`");
    assert_error(|| key_down("pad9_a"), "pad9_a");
    assert_error(|| stick("lef"), "`left`");
    assert_error(|| stick("left", 0), "from 1 to 8");
    assert_error(|| action_down("jmup"), "`jump`");
    assert_error(|| axis("throttle"), "nothing is bound to `throttle`");
    assert_error(|| bind("go", ["w", "spcae"]), "`space`");
    assert_error(|| rumble(NAN, 1), "NaN");
    assert_error(|| rumble(2, 1), "2");
    assert_error(|| rumble(1, -1), "-1");
    assert_error(|| gamepads.dead_zone = NAN, "NaN");
    assert_error(|| key_label(""), "no key");
}

fn act() {
    press("pad_left_stick_right", frame() % 10 / 10.0);
    if frame() % 7 < 3 { press("pad2_a"); } else { release("pad2_a"); }
    type_text(`${frame() % 10}`);
    step();
}

fn test_pads_actions_and_text_rewind_exactly() {
    let states = [];
    for i in 0..60 { act(); states.push(`${jump} ${steered} ${written}`); }
    for back in 1..12 {
        rewind(back);
        for i in 60 - back..60 { act(); assert_eq(`${jump} ${steered} ${written}`, states[i]); }
    }
}

fn test_a_button_held_through_a_rewind_is_pressed_afresh_as_a_key_is() {
    for control in ["space", "pad_a"] {
        restart_with([]);
        step(2);
        press(control);
        step(2);
        rewind(3);
        step(2);
        assert_eq([control, jump], [control, ".Ph"]);
        release(control);
    }
}
