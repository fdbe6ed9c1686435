import "support/pixels";

fn from_above() {
    small();
    stage.lighting = "lambert";
    view(vec3(0, 14, 4), vec3(0, 0, 0));
}

fn test_the_shadow_lies_on_the_side_away_from_the_sun() {
    from_above();
    assert_below(light(3.2, 0, 0.3), light(1.2, 0, -0.9) - 0.15);
}

fn test_overlapping_shadows_darken_the_floor_once() {
    from_above();
    let once = seen(3.2, 0, 0.3);
    spawn(sphere(0.5), #{ pos: vec3(3.2, 0, 0.3) - sun.direction * 6 });
    assert_color(seen(3.2, 0, 0.3), once);
}

fn test_no_shadow_hangs_past_the_edge_of_the_stage() {
    from_above();
    spawn(plane(30), #{ pos: vec3(0, -0.5, 0), lighting: "lambert" });
    assert_color(seen(4.5, 0, 0.95), seen(4.5, 0, -2));
    entities()[-1].despawn();
    assert_color(seen(4.5, 0, 0.95), seen(4.5, 0, -0.95));
}

fn test_planar_and_soft_shadows_are_about_as_dark() {
    from_above();
    let planar = seen(3.2, 0, 0.3);
    tap("space");
    assert_near(seen(3.2, 0, 0.3), planar, 0.08);
}

fn test_the_floor_can_be_at_any_height() {
    from_above();
    for e in entities() { e.pos.y -= 2; }
    graphics.shadow_floor = -2;
    assert_below(light(3.2, -2, 0.3), light(1.2, -2, -0.9) - 0.15);
}

fn test_what_is_under_the_floor_casts_nothing_on_it() {
    from_above();
    let open = seen(0, 0, 2.5);
    spawn(sphere(0.5), #{ pos: vec3(0, 0, 2.5) + sun.direction * 2 });
    assert_color(seen(0, 0, 2.5), open);
}

fn test_a_cut_out_casts_a_shadow_with_holes() {
    from_above();
    let open = seen(0, 0, 2.8);
    let half = pixel_texture([["red", "transparent"]]);
    spawn(plane(1.6, 1), #{ pos: vec3(0, 0, 2.8) - sun.direction * 4, texture: half });
    assert_below(light(-0.4, 0, 2.8), luma(open) - 0.15);
    assert_color(seen(0.4, 0, 2.8), open);
}

fn test_a_sun_that_has_set_or_is_off_casts_nothing() {
    from_above();
    sun.direction = vec3(0.9, 1, 0.45);
    assert_below(spread([light(3.2, 0, 0.3), light(1.2, 0, -0.7), light(0, 0, 3)]), 0.01);
    sun.set(#{ direction: vec3(0.9, -1, 0.45), visible: false });
    assert_near(light(3.2, 0, 0.3), light(0, 0, 3), 0.01);
}

fn test_a_rug_receives_shadows_but_not_its_own() {
    from_above();
    let shade = seen(3.2, 0, 0.3);
    let open = seen(3.2, 0, -1.2);
    spawn(plane(1, 3), #{ pos: vec3(3.2, 0.01, 0), color: stage.color, lighting: "lambert" });
    assert_color(seen(3.2, 0, 0.3), shade);
    assert_color(seen(3.2, 0, -1.2), open);
}
