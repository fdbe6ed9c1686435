import "support/pixels";

fn redness(c) { c.r - max(c.g, c.b) }
fn in_puddle(point) { vec3(point.x, 0.01 - point.y, point.z) }
fn in_glass(point) { vec3(point.x, point.y, 2 * glass.pos.z - point.z) }

fn test_the_ball_shows_in_both_mirrors() {
    small();
    let images = [in_puddle(ball.pos), in_glass(ball.pos)];
    let with_ball = images.map(|point| redness(seen(point)));
    ball.visible = false;
    for (point, i) in images { assert_above(with_ball[i], redness(seen(point)) + 0.15); }
}

fn test_the_reflection_stays_inside_the_puddle() {
    small();
    let outside = [vec3(-2.2, 0, 2.6), vec3(2.3, 0, 2.6), vec3(0.3, 0, 3.3)];
    let dry = outside.map(|point| seen(point));
    spawn(plane(200), #{ pos: vec3(0, 2.8, 0), pitch: PI, color: "lime", unlit: true, casts_shadow: false });
    assert_above(seen(1, 0, 2.3).g, 0.75);
    for (point, i) in outside { assert_color(seen(point), dry[i]); }
}

fn test_the_reflection_blends_with_what_lies_under_it() {
    empty_stage();
    sky.background = "blue";
    view(vec3(0, 4, 4), vec3(0, 0, 0));
    spawn(plane(10), #{ color: "red", unlit: true });
    spawn(disk(1), #{ pos: vec3(0, 0.005, 0), color: "transparent", mirror: 0.25 });
    assert_near(linear(seen(0, 0, 0).b), 0.25, 0.02);
    assert_near(linear(seen(0, 0, 0).r), 0.75, 0.02);
}

fn test_a_puddle_level_with_the_ground_does_not_flicker() {
    empty_stage();
    sky.background = "blue";
    view(vec3(1, 3, 4), vec3(0, 0, 0));
    spawn(disk(2), #{ mirror: 1 });
    spawn(plane(40), #{ color: "red", unlit: true });
    for c in colors_along(vec3(-1.3, 0, -1.2), vec3(1.3, 0, 1.2), 60) { assert_color(c, "blue"); }
}

fn test_what_is_behind_a_mirror_is_not_reflected() {
    empty_stage();
    spawn(quad(4, 4), #{ mirror: 1 });
    spawn(sphere(0.5), #{ pos: vec3(0, 0, -1), color: "red", unlit: true });
    assert_color(seen(0, 0, 0), "black");
}

fn test_a_tilted_and_scaled_mirror_obeys_the_law_of_reflection() {
    empty_stage();
    let frame = spawn(group(), #{ yaw: deg(45), scale: vec3(2, 3, 1) });
    spawn(quad(1, 1), #{ parent: frame, mirror: 1 });
    spawn(sphere(0.3), #{ pos: vec3(3, 0.8, 0), color: "red", unlit: true });
    assert_color(seen(0, 0.8, -3), "red");
    assert_color(seen(0, -0.8, -3), "black");
}

fn test_a_reflection_is_lit_and_shadowed_like_the_real_thing() {
    empty_stage();
    sun.direction = vec3(1, -1, 0);
    view(vec3(0, 3, 7), vec3(0, 0, -2));
    spawn(plane(20), #{ lighting: "lambert" });
    spawn(quad(12, 6), #{ pos: vec3(0, 3, -2), mirror: 1, casts_shadow: false });
    spawn(cube(1, 1, 2), #{ pos: vec3(-2, 2, 1) });
    for kind in ["soft", "planar"] {
        graphics.shadows = kind;
        assert_below(light(0, 0, 1), light(2, 0, 1) - 0.2);
        for x in [0, 2] { assert_color(seen(x, 0, -5), seen(x, 0, 1)); }
    }
}

fn test_shadows_can_be_kept_off_the_puddle() {
    small();
    let wet = vec3(0.3, 0, 2);
    let dry = vec3(0.3, 0, 3.3);
    let roof = spawn(cube(1, 0.1, 3), #{ pos: vec3(0.3, 0, 2.6) - sun.direction * 12 });
    for kind in ["soft", "planar"] {
        graphics.shadows = kind;
        roof.visible = false;
        puddle.receives_shadow = false;
        let open = [light(wet), light(dry)];
        roof.visible = true;
        assert_near(light(wet), open[0], 0.01);
        assert_below(light(dry), open[1] - 0.08);
        puddle.receives_shadow = true;
        assert_below(light(wet), open[0] - 0.02);
    }
}

fn test_blended_things_show_in_a_mirror_and_in_front_of_it() {
    empty_stage();
    spawn(quad(8, 4), #{ mirror: 1 });
    spawn(quad(0.6, 0.6), #{ pos: vec3(1, 0, 2), color: rgba(1, 0, 0, 0.5), unlit: true, two_sided: true });
    for z in [2, -2] { assert_near(linear(seen(1, 0, z).r), 0.5, 0.03); }
}
