import "support/pixels";

fn quarters() { pixel_texture([["red", "lime"], ["blue", "white"]]) }

fn mapped(shape, mapping) {
    empty_stage();
    spawn(shape, #{ texture: quarters(), mapping: mapping, unlit: true })
}

fn test_planar_mapping_makes_upright_stripes_on_a_ball() {
    small();
    let ball = find("planar");
    ball.set(#{ unlit: true, yaw: 0 });
    let point = vec3(0.12, 0.38, 0.635);
    view(ball.pos + vec3(0, 0, 6), ball.pos);
    let above = seen(ball.pos + point);
    assert_color(seen(ball.pos + point * vec3(1, -1, 1)), above);
    assert_above(abs(light(ball.pos + point * vec3(-1, 1, 1)) - luma(above)), 0.2);
}

fn test_planar_mapping_is_upright_from_above_and_repeats_each_metre() {
    mapped(plane(4), "planar").set(#{ pitch: deg(90) });
    for x in [-1, 0, 1] {
        assert_color(seen(x + 0.25, 0.75, 0), "red");
        assert_color(seen(x + 0.75, 0.75, 0), "lime");
        assert_color(seen(x + 0.25, 0.25, 0), "blue");
    }
}

fn test_box_mapping_is_upright_on_every_side() {
    let box = mapped(cube(2), "box");
    for turn in 0..4 {
        box.yaw = turn * PI / 2;
        assert_color(seen(0.25, 0.75, 1), "red");
        assert_color(seen(0.75, 0.75, 1), "lime");
        assert_color(seen(-0.75, -0.75, 1), "blue");
    }
}

fn test_box_mapping_keeps_a_repeat_to_the_metre_on_a_scaled_entity() {
    mapped(cube(1), "box").set(#{ scale: vec3(4, 2, 2) });
    for x in [-1, 0, 1] {
        assert_color(seen(x + 0.25, 0.75, 1), "red");
        assert_color(seen(x + 0.75, 0.75, 1), "lime");
    }
}

fn test_round_mappings_wrap_once_with_the_middle_in_front() {
    for mapping in ["spherical", "cylindrical"] {
        mapped(cube(2), mapping);
        assert_color(seen(-0.5, 0.4, 1), "red");
        assert_color(seen(0.5, 0.4, 1), "lime");
        assert_color(seen(-0.5, -0.4, 1), "blue");
    }
}

fn test_round_mappings_leave_no_seam() {
    for mapping in ["spherical", "cylindrical"] {
        let ball = mapped(sphere(2), mapping);
        ball.texture = gradient_texture(["black", "black", "white", "black", "black"], "right");
        ball.yaw = PI + 0.013;
        assert_below(highest(lights_along(vec3(-0.2, 0.2, 2), vec3(0.2, 0.2, 2), 40)), 0.1);
    }
}
