fn beam_end() { beam.to_world(vec3(0, 0, -0.5)) }

fn test_the_ball_stops_at_a_face_of_the_block() {
    ball.pos = vec3(-3.5, RADIUS, 2);
    press("w");
    step(60);
    assert_near(ball.pos, vec3(-3.5, RADIUS, RADIUS), 0.001);
}

fn test_the_ball_slides_round_the_dome_and_stays_in_the_pen() {
    press("d");
    for i in 0..150 { step(1); assert(ball.pos.distance(dome.pos) > 1.699); }
    assert_eq(ball.pos.x, PEN.max.x);
}

fn test_the_turning_plank_sweeps_the_ball_aside() {
    let start = plank.pos + vec3(0, 0, 1.2);
    ball.pos = start;
    step(180);
    assert(ball.pos.distance(start) > 0.5);
}

fn test_the_laser_ends_on_the_nearest_thing() {
    step(1);
    assert_near(beam_end().distance(ball.pos), RADIUS, 0.001);
    ball.pos.z = 3;
    step(1);
    assert_near(beam_end().distance(dome.pos), 1.2, 0.001);
}
