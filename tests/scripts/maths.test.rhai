import "modules/samples";

const X = vec3(1, 0, 0);
const Y = vec3(0, 1, 0);
const Z = vec3(0, 0, 1);
const ZERO = vec3(0, 0, 0);
const CLOSE = 0.001;

fn test_vector_operators_work_by_component() {
    let v = vec3(2, 4, 6);
    assert_eq([v + X, v - X, -v], [vec3(3, 4, 6), vec3(1, 4, 6), vec3(-2, -4, -6)]);
    assert_eq([0.5 * v, v / 2, v * v, v / v], [vec3(1, 2, 3), vec3(1, 2, 3), vec3(4, 16, 36), vec3(1, 1, 1)]);
    v += Y;
    v *= 2;
    assert(v == vec3(4, 10, 12) && v != X && v in [X, vec3(4, 10, 12)]);
}

fn test_lengths_and_angles() {
    assert_eq([vec3(2, 3, 6).length(), vec2(3, 4).length(), vec3(1, 3, 4).distance(X)], [7, 5, 5]);
    assert_eq([(Y * 9).normalize(), ZERO.normalize(), X.cross(Y)], [Y, ZERO, Z]);
    assert_near(X.angle_to(X + Y), deg(45), CLOSE);
    assert_near(vec2(1, 0).angle_to(vec2(0, -1)), deg(90), CLOSE);
    assert_near(vec2(1, 0).rotated(deg(90)), vec2(0, 1), CLOSE);
}

fn test_reflection_keeps_length_and_reverses_the_normal_part() {
    for i in 0..50 {
        let v = any_point(5);
        let normal = any_direction();
        assert_near(v.reflect(normal), v - normal * 2 * v.dot(normal), CLOSE);
    }
}

fn test_number_helpers() {
    assert_eq([clamp(5, 0, 3), clamp(-1.5, 0, 1), lerp(10, 20, 0.25), pow(2, -1)], [3, 0, 12.5, 0.5]);
    assert_eq([type_of(clamp(5, 0, 3)), fixed(PI, 2), fixed(2, 1)], [type_of(1), "3.14", "2.0"]);
    assert_eq([move_toward(0, 10, 3), move_toward(0, -2, 3), move_toward(ZERO, X * 4, 1)], [3, -2, X]);
    for turns in -3..=3 { assert_near(wrap_angle(-2 + turns * TAU), -2, CLOSE); }
}

fn test_rotations_are_right_handed_and_apply_from_the_right() {
    assert_near(quat(Y * 5, deg(90)) * X, -Z, CLOSE);
    assert_near(quat(X, deg(90)) * quat(Y, deg(90)) * X, Y, CLOSE);
    assert_near(translation(X) * scaling(2) * X, X * 3, CLOSE);
    assert_near(rotation(quat(1, 0.5, 0.25)), rotation_y(1) * rotation_x(0.5) * rotation_z(0.25), CLOSE);
}

fn test_inverses_undo() {
    for i in 0..50 {
        let turn = any_turn();
        let size = any_size();
        let point = any_point(5);
        let m = translation(any_point(5)) * rotation(turn) * scaling(size);
        assert_near(turn.inverse() * (turn * point), point, CLOSE);
        assert_near(m.inverse() * m, mat4(), CLOSE);
        assert_near(m.determinant(), size.x * size.y * size.z, CLOSE);
        assert_near(m.transform_direction(point), turn * (point * size), CLOSE);
    }
}

fn test_quat_between_handles_any_two_directions() {
    for i in 0..60 {
        let from = any_direction();
        let to = [any_direction(), from, -from][i % 3];
        assert_near(quat_between(from * 3, to * 2) * from, to, CLOSE);
    }
}

fn test_slerp_turns_evenly_by_the_short_way() {
    assert_near(quat().slerp(quat(Y, deg(280)), 0.25) * X, quat(Y, deg(-20)) * X, CLOSE);
    assert_near(quat().angle_to(quat(Y, deg(280))), deg(80), CLOSE);
}

fn test_matrices_are_written_row_by_row() {
    let m = mat4([1, 0, 0, 7,  0, 1, 0, 8,  0, 0, 1, 9,  0, 0, 0, 1]);
    assert_eq(m, translation(vec3(7, 8, 9)));
    assert_eq([m.at(1, 3), m.transpose().at(3, 1), m.at(3, 1)], [8, 8, 0]);
}

fn test_projections_map_the_view_to_the_clip_cube() {
    assert_near(perspective(deg(90), 2, 1, 10) * vec3(2, 1, -1), vec3(1, 1, -1), CLOSE);
    assert_near(perspective(deg(90), 2, 1, 10), frustum(-2, 2, -1, 1, 1, 10), CLOSE);
    assert_near(orthographic(0, 8, 0, 4, 1, 10) * vec3(0, 4, -10), vec3(-1, 1, 1), CLOSE);
    assert_near(look_at(X * 5, ZERO, Y) * Y, vec3(0, 1, -5), CLOSE);
}

fn test_what_has_no_answer_is_an_error() {
    assert_error(|| scaling(0).inverse(), "inverse");
    assert_error(|| quat(ZERO, 1), "zero length");
    assert_error(|| mat4([1, 2, 3]), "16");
}

fn test_names_hex_and_numbers_give_the_same_colours() {
    for same in ["red", "#f00", "#FF0000", "#ff0000ff", hsv(0, 1, 1), hsv(1, 1, 1)] {
        assert_near(color(same), rgb(1, 0, 0), CLOSE);
    }
    assert_near(color("#33669980"), rgba(0.2, 0.4, 0.6, 0.502), CLOSE);
    assert_near(hsv(-1.0 / 3, 1, 0.5), rgb(0, 0, 0.5), CLOSE);
    assert_error(|| color("tomatoe"), "`tomato`");
}

fn test_mixing_and_alpha() {
    assert_near(mix("red", with_alpha("blue", 0), 0.25), rgba(0.75, 0, 0.25, 0.75), CLOSE);
}

fn test_a_bezier_follows_de_casteljaus_construction() {
    for i in 0..30 {
        let p = [any_point(5), any_point(5), any_point(5), any_point(5)];
        let curve = bezier(p[0], p[1], p[2], p[3]);
        let t = random();
        assert_eq(curve.controls, p);
        for count in [3, 2] { for k in 0..count { p[k] = lerp(p[k], p[k + 1], t); } }
        assert_near(curve.at(t), lerp(p[0], p[1], t), CLOSE);
        assert_near(curve.tangent(t), (p[1] - p[0]) * 3, CLOSE);
    }
}

fn test_a_beziers_points_and_length() {
    assert_eq(bezier(ZERO, X * 2, X * 4, X * 6).points(3), [ZERO, X * 3, X * 6]);
    assert_near(bezier(X, X + Y * 0.5523, Y + X * 0.5523, Y).length(), PI / 2, 0.002);
}

fn test_every_easing_runs_from_0_to_1_and_holds_its_ends() {
    let smooth = ["linear", "in", "out", "in_out", "cubic_in", "cubic_out", "cubic_in_out", "sine"];
    for kind in smooth + ["back", "elastic", "bounce"] {
        for t in [-1, 0, 1, 2] { assert_near(ease(kind, t), clamp(t, 0, 1), CLOSE); }
    }
    for kind in smooth {
        for i in 0..20 { assert(ease(kind, i / 20.0) < ease(kind, (i + 1) / 20.0), `${kind} always rises`); }
    }
    assert_eq(["in", "out", "cubic_in"].map(|kind| ease(kind, 0.5)), [0.25, 0.75, 0.125]);
}
