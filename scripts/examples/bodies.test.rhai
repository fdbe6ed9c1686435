fn peak() { tagged("crate").reduce(|best, one| max(best, one.pos.y), 0) }

fn test_the_pyramid_stands_and_the_mill_turns() {
    step(300);
    assert_near(peak(), ROWS - 0.5, 0.02);
    assert_near(wrecker.pos.y, PIVOT.y, 0.01);
    assert_near(mill.spin, AXLE * -1.5, 0.05);
}

fn test_the_wrecking_ball_brings_the_pyramid_down() {
    let starts = tagged("crate").map(|one| one.pos);
    tap("space");
    step(480);
    assert(tagged("crate").filter(|one, i| one.pos.y < starts[i].y - 0.9).len() >= 5);
    assert_near(wrecker.pos.distance(PIVOT), 5, 0.02);
}

fn test_a_thrown_ball_knocks_a_crate_back() {
    let at = camera.to_screen(tagged("crate")[-1].pos);
    click(at.x, at.y);
    step(120);
    assert(tagged("crate").some(|one| one.pos.z < -2));
}

fn test_r_rebuilds_it() {
    tap("space");
    step(200);
    tap("r");
    step(1);
    assert_near(peak(), ROWS - 0.5, 0.02);
}
