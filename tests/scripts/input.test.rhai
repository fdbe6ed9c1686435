let seen = [];
let mouse = #{};

fn update(dt) {
    seen.push([key_pressed("a"), key_down("a"), key_released("a")]);
    mouse = #{ pos: mouse_pos(), delta: mouse_delta(), wheel: mouse_wheel(), clicked: mouse_pressed("left") };
}

fn test_a_key_is_pressed_once_held_and_released_once() {
    press("a");
    step(2);
    release("a");
    step(2);
    assert_eq(seen, [[true, true, false], [false, true, false], [false, false, true], [false, false, false]]);
}

fn test_a_tap_within_one_step_is_not_lost() {
    tap("a");
    step();
    assert(seen[0][0] && seen[0][2]);
    assert_eq(seen[1], [false, false, false]);
}

fn test_pressing_a_held_key_is_not_a_second_press() {
    press("a");
    step();
    press("a");
    step();
    assert_eq(seen[1], [false, true, false]);
}

fn test_a_modifier_means_either_side() {
    press("right_shift");
    step();
    assert_eq(["shift", "right_shift", "left_shift", "ctrl"].map(|key| key_down(key)), [true, true, false, false]);
}

fn test_mouse_buttons_are_keys_too() {
    press("mouse_right");
    step();
    assert_eq([mouse_down("right"), key_down("mouse_right"), mouse_down("left")], [true, true, false]);
}

fn test_movement_and_scrolling_add_up_within_a_step_and_then_clear() {
    place_mouse(100, 100);
    for i in 0..2 { move_mouse(5, -2); scroll(1); }
    step();
    assert_eq([mouse.pos, mouse.delta, mouse.wheel], [vec2(110, 96), vec2(10, -4), 2]);
    step();
    assert_eq([mouse.pos, mouse.delta, mouse.wheel], [vec2(110, 96), vec2(0, 0), 0]);
}

fn test_a_click_arrives_with_its_position() {
    click(30, 40);
    assert_eq([mouse.clicked, mouse.pos, mouse.delta], [true, vec2(30, 40), vec2(0, 0)]);
}

fn test_a_new_size_arrives_with_the_next_step() {
    resize(640, 480);
    assert_eq(screen_size(), vec2(1280, 720));
    step();
    assert_eq(screen_size(), vec2(640, 480));
}

fn test_an_unknown_key_or_button_is_an_error() {
    assert_error(|| key_down("spcae"), "`space`");
    assert_error(|| mouse_down("lefft"), "`left`");
}
