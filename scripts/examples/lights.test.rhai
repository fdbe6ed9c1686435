import "support/pixels";

// A white wall through the origin, facing the camera, in the dark.
fn dark_wall() {
    empty_stage();
    sun.visible = false;
    ambient.intensity = 0;
    spawn(quad(12, 8), #{ lighting: "lambert" });
}

fn amount(x, y) { linear(seen(x, y, 0).g) }

fn test_each_key_takes_light_away_until_none_is_left() {
    small();
    let before = luma(average_color(0, 130, 320, 50)) + light(1.2, 0, 0.5);
    for key in ["4", "3", "2", "1"] {
        tap(key);
        let now = luma(average_color(0, 130, 320, 50)) + light(1.2, 0, 0.5);
        assert_below(now, before - 0.01);
        before = now;
    }
    assert_below(before, 0.01);
}

fn test_the_pool_of_light_follows_the_arm() {
    small();
    let start = bulb.world_pos * vec3(1, 0, 1);
    let lit = seen(start).r;
    arm.pos.x -= 3;
    assert_below(seen(start).r, lit - 0.15);
}

fn test_attenuation_follows_the_formula() {
    dark_wall();
    let lamp = spawn(point_light(), #{ pos: vec3(0, 0, 2), attenuation: vec3(1, 0.5, 0.25) });
    assert_near(amount(0, 0), 1.0 / 3, 0.015);
    assert_near(amount(1.5, 0), 0.8 / (1 + 1.25 + 1.5625), 0.015);
    lamp.intensity = 2;
    assert_near(amount(0, 0), 2.0 / 3, 0.02);
}

fn test_light_ends_at_its_range() {
    dark_wall();
    spawn(point_light(), #{ pos: vec3(0, 0, 1), range: 3 });
    assert_above(light(2, 0, 0), 0.1);
    assert_below(light(2.9, 0, 0), 0.01);
}

fn test_a_spot_ends_at_its_cutoff_and_the_exponent_narrows_it() {
    dark_wall();
    let lamp = spawn(spot_light(), #{ pos: vec3(0, 0, 3), cutoff: deg(30), softness: 0, attenuation: vec3(1, 0, 0) });
    lamp.exponent = 0;
    assert_near(amount(3 * tan(deg(28)), 0), cos(deg(28)), 0.03);
    assert_below(amount(3 * tan(deg(32)), 0), 0.005);
    lamp.exponent = 10;
    assert_near(amount(3 * tan(deg(20)), 0), pow(cos(deg(20)), 11), 0.03);
    lamp.set(#{ exponent: 0, softness: 0.5 });
    assert_below(amount(3 * tan(deg(28)), 0), 0.3);
    assert_above(amount(3 * tan(deg(10)), 0), 0.9);
}

fn test_a_spot_turns_with_its_parent() {
    dark_wall();
    let hand = spawn(group(), #{ pos: vec3(0, 0, 3), yaw: deg(30) });
    spawn(spot_light(), #{ parent: hand, cutoff: deg(15) });
    assert_above(light(-1.73, 0, 0), 0.5);
    assert_below(light(0, 0, 0), 0.01);
}

fn test_four_spots_cast_their_own_shadows() {
    dark_wall();
    for x in [-3, -1, 1, 3] {
        spawn(spot_light(), #{ pos: vec3(x, 2, 3), direction: vec3(0, -2, -3), cutoff: deg(15) });
        spawn(sphere(0.15), #{ pos: vec3(x, 1, 1.5) });
    }
    for x in [-3, -1, 1, 3] {
        assert_below(light(x, 0, 0), 0.02);
        assert_above(light(x, -0.6, 0), 0.3);
    }
    for e in entities() { if e.pos.y == 2 { e.shadows = false; } }
    assert_above(light(1, 0, 0), 0.3);
}

fn test_a_wide_or_grazing_spot_leaves_no_acne() {
    dark_wall();
    let lamp = spawn(spot_light());
    for trial in [[vec3(0, 0, 1), vec3(0, 0, -1), 85], [vec3(-5, 0, 0.4), vec3(1, 0, -0.1), 40]] {
        lamp.set(#{ pos: trial[0], direction: trial[1], cutoff: deg(trial[2]), intensity: 2, shadows: false });
        let clean = lights_along(vec3(-3.5, -1, 0), vec3(3.5, 1, 0), 60);
        lamp.shadows = true;
        for (level, i) in lights_along(vec3(-3.5, -1, 0), vec3(3.5, 1, 0), 60) { assert_near(level, clean[i], 0.02); }
    }
}

fn test_ambient_light_is_dimmer_below_unless_made_even() {
    empty_stage();
    sun.visible = false;
    ambient.color = "white";
    ambient.intensity = 0.5;
    spawn(sphere(1));
    assert_above(light(0, 0.8, 0.6), light(0, -0.8, 0.6) + 0.05);
    ambient.below = 1;
    for y in [-0.8, 0.8] { assert_near(linear(seen(0, y, 0.6).g), 0.5, 0.02); }
}
