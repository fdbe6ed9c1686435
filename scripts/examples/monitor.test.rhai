import "support/pixels";

// The colour on the monitor, from -1 to 1 rightwards and upwards.
fn shown(x, y) { seen(screen.to_world(vec3(x * 1.8, y * 1.125, 0))) }

fn test_the_monitor_shows_the_present_step_upright_and_not_mirrored() {
    small();
    for trial in [["red", -0.25, 0.15], ["lime", 0.25, 0.15], ["blue", -0.25, -0.15]] {
        spawn(quad(0.2, 0.2), #{ parent: spy, pos: vec3(trial[1], trial[2], -1), color: trial[0], unlit: true });
    }
    assert_color(shown(-0.43, 0.41), "red");
    assert_color(shown(0.43, 0.41), "lime");
    assert_color(shown(-0.43, -0.41), "blue");
}

fn test_colours_survive_the_trip_through_the_texture() {
    small();
    let card = spawn(quad(2, 2), #{ parent: spy, pos: vec3(0, 0, -0.5), unlit: true });
    for name in ["slategray", "#101820"] {
        card.color = name;
        assert_color(shown(0, 0), name);
    }
}

fn test_a_camera_can_film_its_own_monitor() {
    small();
    spawn(quad(0.2, 0.2), #{ parent: spy, pos: vec3(0.4, -0.25, -1), color: "lime", unlit: true });
    spy.pos = screen.to_world(vec3(0, 0, 5));
    spy.look_at(screen.world_pos);
    assert_color(shown(0.69, -0.69), "lime");
}

fn test_the_feed_can_be_shown_on_the_hud() {
    small();
    spawn(quad(2, 1), #{ parent: spy, pos: vec3(0, 0.5, -0.5), color: "slateblue", unlit: true });
    every(1.0 / 60, || image(feed, 0, 0, #{ width: 80 }));
    step(2);
    assert_color(pixel(40, 10), "slateblue");
    assert_below(pixel(40, 45).b - pixel(40, 45).g, 0.2);
}
