import "support/pixels";

// Where a point's shadow lands on level ground.
fn shadow_of(point, height) { point + sun.direction * ((height - point.y) / sun.direction.y) }

fn bare_ground(direction) {
    empty_stage();
    sun.direction = direction;
    spawn(plane(140), #{ lighting: "lambert" });
}

fn test_a_die_and_a_far_cloud_both_cast_shadows_away_from_the_sun() {
    resize(640, 360);
    step(1);
    let shade = shadow_of(die.pos + vec3(0, 0.02, 0), 0.75);
    assert_below(light(shade), light(shade + vec3(-0.1, 0, 0.05)) - 0.15);

    let far = vec3(-15, 0, -30);
    let open = light(far);
    spawn(cube(14, 0.1, 30), #{ pos: far - sun.direction * 30 });
    assert_below(light(far), open - 0.08);
}

fn test_shadows_reach_across_a_field_of_140_metres() {
    bare_ground(vec3(1, -1, 0));
    view(vec3(0, 25, 70), vec3(0, 0, 0));
    for z in [35, 0, -60] { spawn(cube(8), #{ pos: vec3(0, 4, z) }); }
    for z in [35, 0, -60] { assert_below(light(9, 0, z), light(-9, 0, z) - 0.2); }
}

fn test_open_ground_has_no_acne_at_any_height_of_the_sun() {
    bare_ground(vec3(0, -1, 0));
    spawn(cube(1), #{ pos: vec3(0, 0.5, 12) });
    view(vec3(0, 2, 6), vec3(0, 0, 0));
    for height in [90, 40, 10, 3] {
        sun.direction = vec3(cos(deg(height)), -sin(deg(height)), 0);
        assert_below(spread(lights_along(vec3(-1, 0, 3), vec3(8, 0, -40), 200)), 0.012);
    }
}

fn test_a_ball_does_not_shadow_its_own_lit_side() {
    bare_ground(vec3(1, -0.4, -0.3));
    let ball = spawn(sphere(1), #{ pos: vec3(0, 1, 0), receives_shadow: false });
    view(vec3(0, 1, 4), ball.pos);
    let clean = lights_along(vec3(-0.9, 1.3, 0), vec3(0.9, 0.8, 0), 80);
    ball.receives_shadow = true;
    for (level, i) in lights_along(vec3(-0.9, 1.3, 0), vec3(0.9, 0.8, 0), 80) { assert_near(level, clean[i], 0.03); }
}

fn test_a_shadow_touches_its_caster_at_any_scale_and_with_a_low_sun() {
    bare_ground(vec3(0, -1, 0));
    let board = spawn(cube(0.1, 1, 1));
    for size in [0.05, 1.0, 8.0] {
        board.set(#{ scale: size, pos: vec3(-0.05, 0.5, 0) * size });
        view(vec3(3, 5, 3) * size, vec3(0, 0, 0));
        for height in [45, 8] {
            sun.direction = vec3(cos(deg(height)), -sin(deg(height)), 0);
            let shade = light(0.5 * size, 0, 0);
            let open = light(0.5 * size, 0, size);
            assert_below(shade, open - 0.05);
            assert_below(light(0.06 * size, 0, 0), lerp(shade, open, 0.25));
        }
    }
}

fn test_a_spot_shadow_touches_its_caster() {
    bare_ground(vec3(0, -1, 0));
    sun.visible = false;
    spawn(cube(0.05, 1, 1), #{ pos: vec3(-0.025, 0.5, 0) });
    spawn(spot_light(), #{ pos: vec3(-6, 1.5, 0), direction: vec3(6, -1.5, 0), intensity: 4 });
    view(vec3(2, 3, 2), vec3(0, 0, 0));
    assert_below(light(0.5, 0, 0), light(0.5, 0, 1) - 0.1);
    assert_near(light(0.04, 0, 0), light(0.5, 0, 0), 0.04);
}

fn test_edges_are_soft() {
    bare_ground(vec3(0, -1, 0));
    graphics.msaa = 1;
    resize(640, 360);
    step(1);
    // Set after the step, in which the example's `update` turns the sun.
    sun.direction = vec3(1, -1, 0.3);
    spawn(cube(1), #{ pos: vec3(-1.5, 1, 0) });
    view(vec3(0.5, 2, 0.31), vec3(0.5, 0, 0.3));
    let edge = lights_along(vec3(0.4, 0, 0.4), vec3(0.6, 0, 0.4), 45);
    let shade = edge[0];
    let open = edge[-1];
    let between = edge.filter(|level| level > shade + 0.02 && level < open - 0.02);
    assert_above(between.len(), 1);
}

// Sliding an orthographic camera by whole pixels must slide the picture and change nothing else.
fn test_edges_do_not_shimmer_as_the_camera_moves() {
    bare_ground(vec3(1, -1, 0.3));
    spawn(cube(1), #{ pos: vec3(-1.5, 1, 0), yaw: 0.4 });
    camera.set(#{ projection: "orthographic", view_height: 3.6, yaw: 0, pitch: deg(-90) });
    let first = ();
    for shift in [0, 1, 7, 20] {
        camera.pos = vec3(shift * 0.02, 20, 0);
        let row = [];
        for x in 100..220 { row.push(luma(pixel(x - shift, 110))); }
        if first == () { first = row; }
        assert_above(spread(row), 0.2);
        for (level, i) in row { assert_near(level, first[i], 0.012); }
    }
}

fn test_a_caster_far_behind_the_camera_still_casts() {
    bare_ground(vec3(0, -1, -1));
    view(vec3(0, 2, 6), vec3(0, 0, 0));
    spawn(cube(2), #{ pos: vec3(0, 100, 100) });
    assert_below(light(0, 0, 0), light(2.5, 0, 0) - 0.2);
}

fn test_shadows_can_be_switched_off_at_every_level() {
    bare_ground(vec3(1, -1, 0));
    let ground = entities()[0];
    let box = spawn(cube(1), #{ pos: vec3(-1, 1, 0) });
    view(vec3(0, 4, 4), vec3(0, 0, 0));
    let open = light(2, 0, 0);
    assert_below(light(0, 0, 0), open - 0.2);
    for trial in [[box, "casts_shadow"], [ground, "receives_shadow"], [sun, "shadows"]] {
        let change = #{};
        change[trial[1]] = false;
        trial[0].set(change);
        assert_near(light(0, 0, 0), open, 0.01);
        change[trial[1]] = true;
        trial[0].set(change);
    }
    graphics.shadows = "off";
    assert_near(light(0, 0, 0), open, 0.01);
}
