// `sandlot test` runs each of these in a fresh game, with no window. `step(60)` plays for a second.

fn test_d_walks_right() {
    press("d");
    step(15);
    assert(hero.pos.x > START.x + 0.5);
}

fn test_a_jump_reaches_the_gem_on_the_rock() {
    press("w");
    step(15);
    tap("space");
    step(50);
    assert_eq(score, 1);
}

fn test_collecting_every_gem_wins() {
    for gem in tagged("gem") {
        hero.pos = gem.pos;
        step(3);
    }
    assert_eq(score, GEMS);
    assert(hud_text().contains("You win!"));
}
