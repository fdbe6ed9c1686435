fn stage() { [hero.pos, gate.pos, gem.pos, gem.scale, gem.color, glow.intensity, camera.pos, bars, caption, intro.alive] }

fn test_skipping_at_any_time_leaves_the_stage_as_watching_does() {
    step(420);
    let watched = stage();
    assert(!intro.alive && gate.pos.y < 0 && bars == 0);
    for steps in [1, 130, 250] {
        restart_with([]);
        step(steps);
        tap("space");
        step();
        assert_eq(stage(), watched);
    }
}

fn test_a_skip_is_silent() {
    tap("space");
    step();
    assert_eq(sounds(), []);
}

fn test_p_pauses_and_resumes() {
    step(30);
    tap("p");
    let before = stage();
    step(200);
    assert_eq(stage(), before);
    tap("p");
    step(120);
    assert(hud_text().contains("It opens"));
}

fn test_s_slows_time() {
    press("s");
    step(241);
    assert_near(time(), 1, 0.02);
}

fn test_space_plays_it_again_once_it_is_over() {
    step(420);
    tap("space");
    step(2);
    assert(intro.alive && hud_text().contains("At last"));
}
