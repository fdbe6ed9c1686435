fn point_at(place) {
    let at = camera.to_screen(place);
    place_mouse(at.x, at.y);
    step(1);
}

fn drag_to(thing, x, z) {
    point_at(thing.pos);
    press("mouse_left");
    step(1);
    point_at(vec3(x, 0.5, z));
    release("mouse_left");
    step(2);
}

fn test_the_laser_ends_on_a_crate_in_its_way() {
    turret.spin = vec3(0, 0, 0);
    step(1);
    assert(!spark.visible);
    drag_to(crates[0], 0, -2);
    assert(spark.visible);
    assert_near(spark.pos, vec3(0, 0.4, -1.5), 0.001);
}

fn test_the_pad_counts_crates_on_and_off() {
    drag_to(crates[0], pad.pos.x, pad.pos.z);
    assert(hud_text().contains("On the pad: 1"));
    assert_eq(pad.emission, "green");
    drag_to(crates[0], -4, 0);
    assert(hud_text().contains("On the pad: 0"));
    assert_eq(pad.emission, "black");
}

fn test_a_crate_cannot_be_dragged_into_the_turret() {
    let start = crates[0].pos;
    drag_to(crates[0], 0.5, 0);
    assert_near(crates[0].pos, start, 0.001);
}

fn test_only_crates_can_be_dragged() {
    drag_to(turret, 1, 1);
    assert_eq(turret.pos, vec3(0, 0.4, 0));
}
