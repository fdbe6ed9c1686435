// The input for a step is a function of the seed and the step alone, so it can be given again.
fn act(seed) {
    let bits = (seed * 7919 + frame() / 3 * 104729) % 65521;
    bits = bits * bits % 1000003;
    for (key, i) in ["w", "a", "d", "shift", "space", "mouse_left"] {
        if bits[i] { press(key); } else { release(key); }
    }
    if frame() % 50 == 10 + seed { press("l"); } else { release("l"); }
    move_mouse(bits % 21 - 10, 0);
}

fn test_going_back_and_playing_the_same_input_gives_the_same_state() {
    for seed in 1..=6 {
        restart_with([]);
        let states = [state()];
        for i in 0..120 { act(seed); step(1); states.push(state()); }
        assert(tally.read() > 0 && level > 0, "the input exercises the game");

        for back in [1, 17 * seed, 120] {
            rewind(back);
            assert_eq(state(), states[120 - back]);
            for i in 120 - back..120 { act(seed); step(1); assert_eq(state(), states[i + 1]); }
        }
    }
}

fn test_one_long_step_call_rewinds_by_replaying() {
    press("w");
    press("space");
    step(40);
    let before = state() + hud_text();
    step(200);
    rewind(200);
    assert_eq(state() + hud_text(), before);
}

fn test_a_different_future_can_follow() {
    step(10);
    press("w");
    step(10);
    rewind(10);
    release("w");
    step(10);
    assert_eq(player.pos, vec3(0, 0, 0));
}

fn test_what_the_test_itself_changed_is_rewound_too() {
    step(5);
    level = 7;
    step(5);
    rewind(2);
    assert_eq(level, 7);
    rewind(4);
    assert_eq(level, 0);
    assert_error(|| rewind(5), "from 0 to 4");
}
