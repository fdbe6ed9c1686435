const STEPS = 240;

fn record() {
    let states = [state()];
    for i in 0..STEPS { step(1); states.push(state()); }
    states
}

fn test_the_stack_falls_the_same_way_after_any_rewind() {
    let top = entities()[12];
    let states = record();
    assert(top.pos.y < 4 && events > 100, "the stack has fallen");
    for back in [1, 2, 3, 7, 15, 16, 17, 29, 30, 31, 59, 60, 61, 64, 100, 121, 179, 220, 239, 240] {
        rewind(back);
        assert(state() == states[STEPS - back], `going back ${back}`);
        step(back);
        assert(state() == states[STEPS], `going back ${back} and on again`);
    }
}

fn test_going_back_a_step_at_a_time_retraces_the_fall() {
    let states = record();
    for back in 1..=70 {
        rewind(1);
        assert(state() == states[STEPS - back], `going back ${back}`);
    }
}

fn test_a_rewind_that_has_to_replay_is_exact() {
    let states = record();
    restart_with([]);
    step(STEPS);
    for to in [233, 190, 121, 120, 77, 21, 1] {
        rewind(frame() - to);
        assert(state() == states[to], `at step ${to}`);
        step(STEPS - to);
        assert(state() == states[STEPS], `on from step ${to}`);
    }
}

fn test_queries_between_steps_do_not_change_the_fall() {
    step(STEPS);
    let unwatched = state();
    restart_with([]);
    for i in 0..STEPS { step(1); raycast(vec3(0, 20, 0), vec3(0, -1, 0), 30); }
    assert(state() == unwatched);
}
