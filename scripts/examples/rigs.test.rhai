fn test_each_key_starts_its_rig_with_no_jump_in_the_picture() {
    step(90);
    for key in ["2", "3", "4", "5", "1"] {
        let before = camera.to_screen(tower.pos);
        tap(key);
        assert_near(camera.to_screen(tower.pos), before, 8);
        assert(camera.has_rig && hud_text().contains(rigs[chosen].help));
        assert_eq(window.capture_mouse, key in ["4", "5"]);
        step(90);
    }
}

fn test_the_follower_keeps_the_cart_in_sight_for_a_whole_lap() {
    tap("2");
    for i in 0..950 {
        step();
        assert_eq(raycast(camera.pos, cart.pos - camera.pos, camera.pos.distance(cart.pos)), ());
    }
    assert_near(cart.pos.length(), TRACK, 0.2);
}

fn test_the_tour_comes_back_to_its_start() {
    tap("3");
    let start = camera.pos;
    step(14 * 60);
    assert_near(camera.pos, start, 0.001);
}

fn test_walking_stays_at_eye_height_and_flying_does_not() {
    tap("4");
    press("e");
    step(30);
    assert_eq(camera.pos.y, 1.7);
    tap("5");
    step(30);
    assert(camera.pos.y > 5);
}
