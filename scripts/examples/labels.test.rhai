fn small() { resize(320, 180); step(1); }
fn at(point) { pixel(camera.to_screen(point)) }

fn look_from(pos, center) {
    camera.stop_rig();
    camera.pos = pos;
    camera.look_at(center);
    small();
}

// How many pixels within 20 of a point, on its row, have this colour.
fn run_of(point, wanted) {
    let middle = camera.to_screen(point);
    let count = 0;
    for dx in -20..=20 { if pixel(middle + vec2(dx, 0)) == color(wanted) { count += 1; } }
    count
}

fn test_billboards_face_the_camera_and_upright_ones_stay_upright() {
    let card = spawn(quad(1, 1), #{ pos: vec3(0, 20, 0), color: "red", unlit: true, billboard: "full" });
    for offset in [vec3(10, 0, 0), vec3(0, 0, -10), vec3(0, 10, 0.01)] {
        look_from(card.pos + offset, card.pos);
        assert_near(run_of(card.pos, "red"), 23, 1.5);
    }
    card.billboard = "upright";
    small();
    assert_eq(run_of(card.pos, "red"), 0);
    look_from(card.pos + vec3(10, 0, 0), card.pos);
    assert_near(run_of(card.pos, "red"), 23, 1.5);
}

fn test_a_billboard_label_reads_the_same_from_behind() {
    let left_half = label("▌", 2, #{ color: "red", background: "blue" });
    let half = spawn(left_half, #{ pos: vec3(0, 20, 0), billboard: "full" });
    for z in [8, -8] {
        look_from(half.pos + vec3(0, 0, z), half.pos);
        assert_eq(pixel(150, 90), "red");
        assert_eq(pixel(170, 90), "blue");
    }
}

fn test_a_label_grows_by_the_width_of_its_text() {
    let growth = label("Measure me", 0.5).bounds.size.x - label("Measure", 0.5).bounds.size.x;
    assert_near(growth, text_size(" me", #{ size: 100 }).x / 200, 0.02);
}

fn test_a_label_hides_behind_a_wall() {
    spawn(quad(4, 2), #{ pos: caption.pos + vec3(0, 0, 1), color: "blue", unlit: true });
    small();
    assert_eq(run_of(caption.pos, "blue"), 41);
}

fn test_a_debug_line_follows_the_ball() {
    let greenest = |point| {
        let most = -1.0;
        for dx in -1..=1 {
            let seen = pixel(camera.to_screen(point) + vec2(dx, 0));
            most = max(most, seen.g - seen.b);
        }
        most
    };
    small();
    assert(greenest.call(vec3(0, 1.8, 0)) > 0.3);
    ball.pos.x = 1.5;
    small();
    assert(greenest.call(vec3(0, 1.8, 0)) < 0.1);
    assert(greenest.call(vec3(1.5, 1.8, 0)) > 0.3);
}

fn test_bad_values_are_named() {
    assert_error(|| label("a", 0), "size");
    assert_error(|| plant.billboard = true, "upright");
    assert_error(|| debug_line(ball.pos, ball.pos, "nope"), "nope");
}
