// Turns to a yaw, holds Space up to a power, and waits for the ball to stop.
fn putt(yaw, strength) {
    let key = if yaw > aim.yaw { "a" } else { "d" };
    press(key);
    while abs(yaw - aim.yaw) > AIM_SPEED / 100.0 { step(); }
    release(key);
    press("space");
    step((strength * CHARGE_TIME * 60).round().to_int());
    release("space");
    step();
    while state == "rolling" { step(); }
}

fn ace(yaw, strength) {
    putt(yaw, strength);
    assert(hud_text().contains("Hole in one!"));
    while state == "sunk" { step(); }
}

fn test_a_round_can_be_won() {
    ace(0.033, 0.7);
    ace(-0.083, 0.62);
    step(45); // Lets a sail go by.
    ace(0, 0.55);
    assert(hud_text().contains("Round in 3"));
}

fn test_more_power_goes_further_and_strokes_count() {
    putt(0, 0.1);
    let short = -ball.pos.z;
    putt(0, 0.2);
    assert(-ball.pos.z - short > 2 * short);
    assert(hud_text().contains("2 / par 2"));
}

fn test_a_wall_turns_the_ball_round_the_corner() {
    putt(0, 0.6);
    assert(ball.pos.x > 3);
}

fn test_a_weak_putt_rolls_back_down_the_hill() {
    ace(0.033, 0.7);
    putt(0, 0.4);
    assert(ball.pos.z > -2);
}

fn test_a_ball_that_stops_against_the_hill_can_be_played() {
    ace(0.033, 0.7);
    step(5);
    press("space");
    step(19);
    release("space");
    step(300);
    assert_near(ball.pos.z, -1.975, 0.01);
    assert_eq(state, "aiming");
}

fn test_leaving_the_green_costs_a_stroke() {
    ace(0.033, 0.7);
    putt(0.5, 1);
    assert_eq(strokes[1], 2);
    assert_near(ball.pos, vec3(0, BALL, 0), 0.01);
}

fn test_a_sail_blocks_a_badly_timed_putt() {
    ace(0.033, 0.7);
    ace(-0.083, 0.62);
    putt(0, 0.55);
    assert(ball.pos.z > -4.5);
}

fn test_too_many_strokes_lose_and_r_restarts() {
    for i in 0..MAX_STROKES { putt(aim.yaw, 0.05); }
    assert(hud_text().contains("Out of strokes"));
    tap("r");
    assert_eq(strokes, [0, 0, 0]);
}
