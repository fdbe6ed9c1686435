fn small() { resize(480, 360); step(1); }

fn drag(from, by) {
    place_mouse(from.x, from.y);
    press("mouse_left");
    step(1);
    move_mouse(by.x, by.y);
    step(1);
    release("mouse_left");
    step(1);
}

fn test_a_slider_follows_a_drag_beyond_its_end_and_leaves_the_camera_still() {
    small();
    let knob = pixel(136, 70);
    let view = camera.pos;
    drag(vec2(136, 70), vec2(200, 70));
    assert_eq(size, 1.5);
    assert_eq(hue, 0.05);
    assert_near(camera.pos, view, 0.0001);
    step(1);
    assert(knob.r > 0.8 && pixel(136, 70).r < 0.4);
    assert_eq(pixel(236, 70), knob);
}

fn test_a_drag_that_starts_elsewhere_turns_the_camera_and_moves_no_slider() {
    small();
    let view = camera.pos;
    drag(vec2(400, 70), vec2(-300, 0));
    assert_eq(size, 1);
    assert(camera.pos.distance(view) > 1);
}

fn test_a_toggle_flips_once_for_each_click() {
    small();
    let on = pixel(44, 193);
    click(60, 193);
    step(3);
    assert(!spinning);
    assert(pixel(44, 193).r > on.r + 0.4); // The knob has moved to the left.
    click(110, 193); // Its label counts too.
    step(3);
    assert(spinning);
}

fn test_a_button_lights_up_under_the_pointer_and_fires_when_clicked() {
    size = 0.5;
    small();
    let resting = pixel(50, 300);
    place_mouse(136, 300);
    step(1);
    assert(pixel(50, 300).g > resting.g);
    assert_eq(size, 0.5);
    click();
    step(1);
    assert_eq(size, 1);
}

fn test_sliding_off_a_button_cancels_the_click() {
    size = 0.5;
    small();
    drag(vec2(136, 300), vec2(300, 0));
    assert_eq(size, 0.5);
}

fn test_an_anchored_button_is_clicked_where_it_is_drawn_unless_clipped_away() {
    let style = #{ anchor: "bottom_right", width: 100, height: 40 };
    every(1.0 / 60, || {
        clip(430, 0, 50, 360);
        if button("", 0, 0, style) { hue += 0.25; }
        clip();
    });
    small();
    click(460, 340);
    step(2);
    assert_near(hue, 0.3, 0.001);
    click(400, 340);
    step(2);
    assert_near(hue, 0.3, 0.001);
}

fn test_a_backward_range_is_named() {
    assert_error(|| slider(1, 2, 0, 0, 0), "min");
}
