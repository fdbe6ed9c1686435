fn small() { resize(320, 180); step(1); }
fn at(point) { pixel(camera.to_screen(point)) }

fn test_the_picture_follows_projection_times_view_times_model() {
    let model = translation(vec3(1, 2, 2)) * rotation_z(1) * scaling(2);
    spawn(sphere(0.1).transformed(translation(vec3(0.4, 0, 0))), #{ matrix: model, color: "magenta", unlit: true });
    small();
    let clip = camera.projection_matrix * camera.view_matrix * model * vec3(0.4, 0, 0);
    let point = vec2((clip.x + 1) * 160, (1 - clip.y) * 90);
    assert_eq(pixel(point), "magenta");
    assert_near(camera.to_screen(model * vec3(0.4, 0, 0)), point, 0.01);
}

fn test_shear_moves_the_top_right_and_the_bottom_left() {
    small();
    let gold = |c| c.r > c.b + 0.3;
    assert(gold.call(at(vec3(-0.45, 1.3, 0.7))) && !gold.call(at(vec3(-0.45, 0.1, 0.7))));
    assert(gold.call(at(vec3(-2.2, 0.1, 0.7))) && !gold.call(at(vec3(-2.2, 1.3, 0.7))));
}

fn test_culling_chooses_the_side_that_is_drawn() {
    let cards = [];
    for cull in ["back", "front", "none"] {
        for yaw in [0, PI] {
            let pos = vec3(cards.len() - 2.5, 1, 3);
            cards.push(spawn(quad(0.5, 0.5), #{ pos: pos, yaw: yaw, cull: cull, color: "blue", unlit: true }));
        }
    }
    small();
    assert_eq(cards.map(|card| at(card.pos) == color("blue")), [true, false, false, true, true, true]);
}

fn test_a_mirroring_matrix_still_shows_the_front() {
    spawn(quad(1, 1), #{ matrix: translation(vec3(0, 1, 3)) * scaling(vec3(-1, 1, 1)), color: "blue", unlit: true });
    small();
    assert_eq(at(vec3(0, 1, 3)), "blue");
}

fn test_every_depth_test_on_a_ball_inside_a_box() {
    hidden.unlit = true;
    for test in ["always", "greater", "greater_equal", "not_equal", "less", "less_equal", "equal", "never"] {
        hidden.depth_test = test;
        small();
        let shows = test in ["always", "greater", "greater_equal", "not_equal"];
        assert((at(casing.pos) == color("cyan")) == shows, test);
    }
}

fn test_an_extra_camera_takes_orthographic_and_off_centre_matrices() {
    let view = spawn(extra_camera(), #{ view_matrix: look_at(vec3(3.9, 0.7, 9), casing.pos, UP) });
    hidden.unlit = true;
    view.projection_matrix = orthographic(-1, 3, -1, 1, 0.1, 100);
    small();
    assert_eq(pixel(80, 90), "cyan");
    view.projection_matrix = frustum(-0.3, 0.1, -0.1, 0.1, 1, 100);
    small();
    assert_eq(pixel(240, 90), "cyan");
    assert(view.ray(vec2(240, 90)).hit(sphere_at(casing.pos, 0.01)) != ());
}

fn test_bad_matrices_are_named() {
    assert_error(|| camera.view_matrix = scaling(0), "inverse");
    assert_error(|| mat4([1, 2, 3]), "16 numbers");
    assert_error(|| perspective(1, 1, 0, 100), "near");
    assert_error(|| frustum(-1, 1, -1, 1, 0, 100), "near");
}
