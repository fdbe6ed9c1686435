fn test_keys_the_stick_and_the_d_pad_all_walk() {
    for control in ["w", "up", "pad_left_stick_up", "pad2_up"] {
        hero.pos = vec3(0, 0, 0);
        press(control);
        step(30);
        release(control);
        assert_near(hero.pos, vec3(0, 0, -SPEED / 2.0), 0.001);
    }
}

fn test_a_gentle_push_walks_slowly_and_the_pad_is_named() {
    press("pad_left_stick_right", 0.4);
    step(60);
    assert_near(hero.pos.x, SPEED / 4.0, 0.02);
    assert(hud_text().contains(pad_name(1)));
}

fn test_the_hero_stays_on_the_floor() {
    press("d");
    press("s");
    step(200);
    assert_near(hero.pos, vec3(EDGE, 0, EDGE), 0.001);
}

fn test_a_hop_cannot_start_in_the_air() {
    tap("pad_a");
    step(14);
    assert_near(hero.pos.y, HOP, 0.01);
    tap("space");
    step(16);
    assert_eq(hero.pos.y, 0);
}

fn test_typing_renames_the_hero_and_does_not_move_it() {
    tap("enter");
    for i in 0..7 { tap("backspace"); }
    type_text("Zoë");
    tap("w");
    tap("enter");
    assert_eq([hero.name, hero.pos], ["Zoë", vec3(0, 0, 0)]);
    assert(hud_text().contains("Zoë"));
}
