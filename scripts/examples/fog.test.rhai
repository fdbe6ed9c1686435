import "support/pixels";

fn foggy_stage() {
    empty_stage();
    view(vec3(0, 0, 0), vec3(0, 0, -1));
    fog.start = 10;
    fog.end = 30;
    fog.color = "white";
}

fn card(distance, properties) {
    spawn(quad(1, 1), #{ pos: vec3(0, 0, -distance), scale: distance / 5.0, color: "black", unlit: true } + properties)
}

fn test_the_ground_fades_into_the_horizon_with_no_line() {
    small();
    for e in entities().extract(2) { e.despawn(); }
    for c in colors_along(vec3(20, 0, -60), vec3(20, 2, -60), 6) { assert_near(c, sky.horizon, 0.03); }
    assert_below(light(3, 0, 0), 0.6);
}

fn test_fog_thickens_from_start_to_end() {
    foggy_stage();
    let levels = [9, 15, 20, 25, 31].map(|distance| {
        let e = card(distance, #{});
        let level = light(e.pos);
        e.despawn();
        level
    });
    assert_eq(levels[0], 0);
    for i in 1..5 { assert_above(levels[i], levels[i - 1] + 0.03); }
    assert_eq(levels[4], 1);
}

fn test_fog_does_not_change_as_the_camera_turns() {
    foggy_stage();
    let e = card(20, #{});
    let ahead = seen(e.pos);
    camera.yaw = deg(30);
    assert_color(seen(e.pos), ahead);
}

fn test_added_light_fades_to_nothing_in_fog() {
    foggy_stage();
    fog.color = "gray";
    sky.background = "gray";
    assert_color(seen(card(40, #{ color: "red", blend: "add" }).pos), "gray");
}

fn test_fog_takes_the_background_when_there_is_no_sky() {
    foggy_stage();
    fog.color = ();
    sky.background = "teal";
    assert_color(seen(card(40, #{}).pos), "teal");
}

fn test_a_thing_lost_in_fog_leaves_no_outline_against_the_sky() {
    small();
    for e in entities() { e.despawn(); }
    let point = vec3(0, 20, -60);
    let behind = seen(point);
    spawn(cube(10), #{ pos: point });
    assert_color(seen(point), behind);
}

fn test_shadows_fade_with_the_ground() {
    foggy_stage();
    sun.direction = vec3(1, -1, 0);
    view(vec3(0, 30, 30), vec3(0, 0, 0));
    spawn(plane(100));
    spawn(cube(6), #{ pos: vec3(-8, 8, 0) });
    for kind in ["soft", "planar"] {
        graphics.shadows = kind;
        assert_color(seen(0, 0, 0), "white");
    }
}
