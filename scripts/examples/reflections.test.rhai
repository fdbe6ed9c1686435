import "support/pixels";

fn room() { cube_map(["red", "cyan", "lime", "magenta", "blue", "yellow"].map(|name| checker_texture(name, name, 8))) }

fn test_both_balls_show_the_sky_above_and_the_ground_below() {
    small();
    for ball in [cubed, balled] {
        assert_above(seen(ball.pos + vec3(0, 0.7, 0.97)).b, 0.5);
        assert_below(light(ball.pos + vec3(0, -0.7, 0.97)), 0.25);
    }
}

fn test_the_sphere_map_agrees_with_the_cube_map() {
    empty_stage();
    view(vec3(0, 0, 40), vec3(0, 0, 0));
    camera.fov = deg(4);
    sun.visible = false;
    let ball = spawn(sphere(1.2), #{ reflection: dusk, reflectivity: 1 });
    let expected = colors_along(vec3(-0.9, 0.4, 0), vec3(0.9, 0.4, 0), 7);
    ball.reflection = photo;
    for (c, i) in colors_along(vec3(-0.9, 0.4, 0), vec3(0.9, 0.4, 0), 7) { assert_near(c, expected[i], 0.08); }
}

fn test_a_cube_map_reflects_each_wall_and_stays_put_in_the_world() {
    empty_stage();
    sun.visible = false;
    spawn(sphere(1), #{ reflection: room(), reflectivity: 1, yaw: 1 });
    assert_color(seen(0, 0, 1), "yellow");
    assert_color(seen(0.65, 0, 0.76), "red");
    assert_color(seen(-0.65, 0, 0.76), "cyan");
    assert_color(seen(0, 0.65, 0.76), "lime");
    assert_color(seen(0, -0.65, 0.76), "magenta");
    view(vec3(6, 0, 0), vec3(0, 0, 0));
    assert_color(seen(1, 0, 0), "red");
}

fn test_a_sphere_map_turns_with_the_camera() {
    empty_stage();
    sun.visible = false;
    spawn(sphere(1), #{ reflection: pixel_texture([["red", "lime"], ["blue", "white"]]), reflectivity: 1 });
    for from in [vec3(0, 0, 6), vec3(-6, 0, 0)] {
        view(from, vec3(0, 0, 0));
        assert_color(pixel(145, 75), "red");
        assert_color(pixel(175, 75), "lime");
        assert_color(pixel(145, 105), "blue");
    }
}

fn test_reflectivity_is_the_share_of_reflected_light() {
    empty_stage();
    sun.visible = false;
    ambient.intensity = 0;
    spawn(sphere(1), #{ reflection: room(), reflectivity: 0.25 });
    assert_near(linear(seen(0, 0, 1).r), 0.25, 0.02);
}
