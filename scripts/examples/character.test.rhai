fn hold(key, steps) { press(key); step(steps); release(key); }
fn feet() { hero.pos.y - 0.8 }

fn test_the_stairs_the_ferry_and_a_jump_lead_to_the_gem() {
    hold("w", 75);
    assert_near(feet(), 1.5, 0.01);
    hold("d", 15);
    step(440 - frame());
    hold("d", 25);
    assert_eq(hero.ground, ferry);
    step(720 - frame());
    assert(hero.pos.x > 2.5);
    press("space");
    hold("d", 50);
    assert(hud_text().contains("You have the gem"));
}

fn test_the_ramp_leads_up_too() {
    hero.pos = vec3(-9.6, 0.9, -2);
    hold("d", 60);
    assert_near(feet(), 1.5, 0.01);
}

fn test_a_fall_off_the_edge_starts_again() {
    hold("s", 70);
    step(150);
    assert_near(hero.pos, START, 0.01);
}
