fn point_at(pos) {
    let spot = camera.to_screen(pos);
    place_mouse(spot.x, spot.y);
}

fn enemies_within(radius) { inside("enemy", sphere_at(player.pos, radius)).len() }

// Shoots at the nearest enemy, backs away from it, and lets off a nova when it is close.
fn fight() {
    let foe = nearest("enemy", player.pos).pos;
    let away = (player.pos - foe).normalize() - player.pos / ARENA;
    point_at(foe);
    for (wanted, i) in [away.x < -0.3, away.x > 0.3, away.z < -0.3, away.z > 0.3] {
        let key = ["a", "d", "w", "s"][i];
        if wanted && enemies_within(4) > 0 { press(key); } else { release(key); }
    }
    if enemies_within(2.5) > 0 { tap("space"); }
    step(4);
}

fn test_a_good_fight_wins() {
    press("mouse_left");
    while state == "playing" { fight(); }
    assert(hud_text().contains("You survived!"));
    step(100);
    assert(tagged("enemy").is_empty());
}

fn test_standing_still_loses_and_r_restarts() {
    while state == "playing" { step(30); }
    assert(hud_text().contains("Overrun"));
    tap("r");
    assert_eq(health, HEALTH);
    assert_eq(state, "playing");
}

fn test_shots_fly_to_the_pointer_and_kill() {
    step();
    point_at(vec3(10, 0, 0));
    press("mouse_left");
    step(60);
    for bullet in tagged("bullet") { assert_near(bullet.forward, vec3(1, 0, 0), 0.1); }
    assert(kills > 0);
    assert_eq(tagged("enemy").len(), ENEMIES);
}

fn test_a_nova_clears_a_circle_and_must_recharge() {
    while enemies_within(3) == 0 { step(10); }
    tap("space");
    assert_eq(enemies_within(NOVA - 0.5), 0);
    step(90);
    let before = kills;
    assert(enemies_within(NOVA) > 0);
    tap("space");
    assert_eq(kills, before);
}

fn test_a_pad_moves_and_aims() {
    press("pad_left_stick_right");
    press("pad_right_stick_down");
    step(30);
    assert_near(player.pos, vec3(SPEED / 2.0, 0, 0), 0.01);
    assert_near(player.forward, vec3(0, 0, 1), 0.01);
}
