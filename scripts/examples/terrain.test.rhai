fn from_above() {
    camera.stop_rig();
    camera.set(#{ projection: "orthographic", view_height: 32, pos: vec3(0, 30, 0), yaw: 0, pitch: deg(-90) });
    resize(180, 180);
    step(1);
}

fn test_the_shore_is_where_the_height_crosses_zero() {
    from_above();
    for x in -15..=15 {
        for z in -15..=15 {
            if abs(height(x, z)) < 0.2 { continue; }
            let seen = pixel(camera.to_screen(vec3(x, 0, z)));
            assert((seen.b > 2 * seen.r) == (height(x, z) < 0), `${seen} at ${x}, ${z}`);
        }
    }
}

fn test_a_slope_towards_the_sun_is_brighter() {
    land.set(#{ shader: (), shape: height_field([[1, 6, 11, 6, 1], [1, 6, 11, 6, 1]], 6) });
    sun.direction = vec3(-1, -1, 0);
    from_above();
    assert(pixel(camera.to_screen(vec3(9, 0, 0))).r > pixel(camera.to_screen(vec3(-9, 0, 0))).r + 0.2);
}

fn test_a_ramp_has_the_area_and_bounds_of_its_slope() {
    let ramp = height_field([[0, 3, 6], [0, 3, 6]], 4);
    assert_near(ramp.area, 40, 0.001);
    assert_eq(ramp.bounds.min, vec3(-4, 0, -2));
    assert_eq(ramp.bounds.max, vec3(4, 6, 2));
    assert_eq(land.shape.triangles, 2 * CELLS * CELLS);
}

fn test_bad_rows_are_named() {
    assert_error(|| height_field([[1, 2], [1]], 1), "row 1");
    assert_error(|| height_field([[1, 2], [1, 2]], 0), "spacing");
}
