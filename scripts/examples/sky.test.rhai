import "support/pixels";

fn only_sky() {
    small();
    for e in entities() { e.visible = false; }
    view(vec3(0, 0, 0), vec3(0, 0, -1));
}

fn test_the_sun_in_the_picture_is_where_the_light_comes_from() {
    only_sky();
    for key in ["3", "4"] {
        tap(key);
        assert_above(light(-sun.direction), 0.93);
        assert_below(light(-sun.direction * vec3(-1, 1, 1)), 0.8);
    }
}

fn test_the_panorama_agrees_with_the_cube_map_all_round() {
    only_sky();
    camera.fov = deg(90);
    for way in [vec3(0, 0, -1), vec3(1, 0, 0), vec3(0, 0, 1), vec3(-1, 0, 0), vec3(0, 1, 0.01), vec3(0, -1, 0.01)] {
        camera.look_at(way);
        let patches = [];
        for texture in [box, panorama] {
            sky.texture = texture;
            for x in [20, 90, 155, 220, 290] {
                for y in [35, 85, 150] { patches.push(average_color(x, y, 10, 10)); }
            }
        }
        for i in 0..15 { assert_near(patches[i], patches[i + 15], 0.04); }
    }
}

fn test_the_panorama_has_no_seam_behind() {
    only_sky();
    camera.look_at(vec3(0.004, 0.3, 1));
    for x in 155..165 { assert_near(pixel(x, 90), pixel(x + 1, 90), 0.02); }
}

fn test_the_sky_is_infinitely_far_away() {
    only_sky();
    let before = pixel(200, 60);
    camera.pos = vec3(5000, 300, -2000);
    camera.far = 5;
    assert_color(pixel(200, 60), before);
}

fn test_the_plain_sky_runs_from_horizon_to_top() {
    only_sky();
    tap("2");
    assert_near(seen(0, 0, -1), color("salmon"), 0.05);
    camera.look_at(vec3(0, 1, -0.01));
    assert_color(seen(0, 1, 0), "midnightblue");
    tap("1");
    assert_above(seen(0, 1, 0).b, seen(0, 1, 0).r + 0.3);
}

fn test_sky_sun_and_ambient_light_switch_off_separately() {
    only_sky();
    sky.background = "maroon";
    spawn(cube(1), #{ pos: vec3(0, 0, -3) });
    sun.direction = vec3(0, 0, -1);
    let full = light(0, 0, -2.5);
    tap("5");
    assert_color(pixel(20, 100), "maroon");
    assert_near(light(0, 0, -2.5), full, 0.01);
    sun.visible = false;
    assert_below(light(0, 0, -2.5), full - 0.2);
    assert_above(light(0, 0, -2.5), 0.1);
    ambient.intensity = 0;
    assert_color(seen(0, 0, -2.5), "black");
}

fn test_msaa_smooths_edges() {
    empty_stage();
    spawn(quad(3, 3), #{ unlit: true, roll: 0.1 });
    let greys = || {
        let count = 0;
        for x in 120..200 {
            for y in 136..152 { if abs(pixel(x, y).g - 0.5) < 0.45 { count += 1; } }
        }
        count
    };
    graphics.msaa = 1;
    assert_eq(greys.call(), 0);
    for samples in [2, 4, 16] {
        graphics.msaa = samples;
        assert_above(greys.call(), 30);
    }
}
