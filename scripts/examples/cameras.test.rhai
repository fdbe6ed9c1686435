fn small() { resize(320, 180); step(1); }
fn is_blue(c) { c.b > 0.5 && c.r < 0.3 }

// The main camera alone, at the origin, facing a magenta square 2 m wide and 5 m away.
fn stage() {
    for e in entities() { e.despawn(); }
    camera.stop_rig();
    camera.set(#{ viewport: [0, 0, 1, 1], pos: vec3(0, 0, 0), yaw: 0, pitch: 0 });
    spawn(quad(2, 2), #{ pos: vec3(0, 0, -5), color: "magenta", unlit: true })
}

fn square_width() {
    small();
    let count = 0;
    for x in 0..320 { if pixel(x, 90).r > pixel(x, 90).g + 0.5 { count += 1; } }
    count
}

fn test_each_view_shows_the_ball_where_it_says() {
    small();
    for view in [camera, top, front, side] {
        let at = view.to_screen(ball.pos);
        assert(is_blue(pixel(at)), `${pixel(at)} at ${at}`);
        assert(view.ray(at).hit(sphere_at(ball.pos, 0.01)) != ());
    }
    assert(top.to_screen(ball.pos).x > 224 && top.to_screen(ball.pos).y < 60);
    assert(side.to_screen(ball.pos).y > 120);
}

fn test_field_of_view_sets_the_size() {
    stage();
    for fov in [deg(40), deg(90)] {
        camera.fov = fov;
        assert_near(square_width(), 180 / (5 * tan(fov / 2)), 1.5);
    }
}

fn test_orthographic_size_ignores_distance() {
    let square = stage();
    camera.set(#{ projection: "orthographic", view_height: 6 });
    assert_near(square_width(), 60, 1);
    square.pos.z = -50;
    assert_near(square_width(), 60, 1);
    assert_near(camera.ray(vec2(10, 10)).direction, camera.forward, 0.0001);
}

fn test_near_and_far_cut_the_view() {
    stage();
    for kind in ["perspective", "orthographic"] {
        camera.set(#{ projection: kind, near: 4.9, far: 5.1 });
        assert(square_width() > 30);
        camera.set(#{ near: 1, far: 4.9 });
        assert_eq(square_width(), 0);
        camera.set(#{ far: 100, near: 5.1 });
        assert_eq(square_width(), 0);
    }
}

fn test_a_newer_camera_draws_over_an_older_until_it_is_hidden() {
    stage();
    let inset = spawn(extra_camera(), #{ viewport: [0.45, 0.4, 0.1, 0.2], yaw: PI });
    assert_near(square_width(), 87 - 32, 1.5);
    inset.visible = false;
    assert_near(square_width(), 87, 1.5);
}

fn test_bad_values_are_named() {
    assert_error(|| camera.fov = 60, "deg(60)");
    assert_error(|| camera.near = 0, "near");
    assert_error(|| camera.viewport = [0, 0, 640, 360], "fractions");
    assert_error(|| camera.projection = "ortho", "orthographic");
    assert_error(|| ball.fov = 1, "not a camera");
}

fn test_near_beyond_far_is_an_error() {
    assert_error(|| { camera.near = 200; step(1); }, "far");
}
