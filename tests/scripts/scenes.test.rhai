let floor = spawn(plane(10));
let log = [];
let beats = 0;
let prop = ();
every(0.5, || beats += 1);

fn level(name) {
    log.push(name);
    prop = spawn(cube(1), #{ name: name });
}

fn test_a_scene_begins_when_the_step_ends() {
    scene(level, "one");
    assert_eq(log, []);
    step();
    assert_eq(log, ["one"]);
    assert_eq(entities(), [floor, prop]);
}

fn test_a_scene_removes_all_that_the_top_level_did_not_make() {
    scene(level, "one");
    step();
    let old = prop;
    let child = spawn(cube(1), #{ parent: floor });
    let timer = after(0.1, || log.push("late"));
    scene(level, "two");
    step(30);
    assert_eq([old.alive, child.alive, timer.alive, floor.alive], [false, false, false, true]);
    assert_eq([log, beats, floor.children], [["one", "two"], 1, []]);
}

fn test_a_top_level_entity_outlives_a_parent_from_the_scene() {
    scene(level, "one");
    step();
    floor.parent = prop;
    scene(level, "two");
    step();
    assert(floor.alive);
    assert_eq(floor.parent, ());
}

fn test_the_last_scene_asked_for_in_a_step_wins() {
    scene(level, "one");
    scene(level, "two");
    step();
    assert_eq(log, ["two"]);
}

fn test_a_scene_can_hand_over_to_another() {
    scene(|| { level("intro"); scene(level, "menu"); });
    step();
    assert_eq([log, find("intro")], [["intro", "menu"], ()]);
}

fn test_restart_runs_the_set_up_again_and_keeps_saves() {
    scene(level, "one");
    floor.pos.y = 3;
    save("best", 12);
    step(40);
    restart();
    step();
    assert_eq([frame(), log, beats, floor.pos.y, entities().len()], [0, [], 0, 0, 1]);
    assert_eq(saved("best", 0), 12);
}

fn test_quit_lets_the_step_finish() {
    after(0.1, || { quit(); log.push("finished"); });
    step(5);
    assert(!has_quit());
    step();
    assert_eq([has_quit(), log], [true, ["finished"]]);
}

fn test_sixty_steps_are_one_second() {
    step(90);
    assert_eq([frame(), time()], [90, 1.5]);
}

fn test_after_fires_once_in_the_step_that_reaches_its_time() {
    for steps in [1, 6, 7, 18, 60, 66] {
        log = [];
        let timer = after(steps / 60.0, || log.push("rang"));
        step(steps - 1);
        assert(log == [] && timer.alive, `early, for ${steps} steps`);
        step();
        assert(log == ["rang"] && !timer.alive, `late, for ${steps} steps`);
    }
}

fn test_every_does_not_drift_when_its_period_is_not_whole_steps() {
    every(0.025, || log.push(1));
    every(0.005, || log.push(2));
    step(120);
    assert_near(log.filter(|n| n == 1).len(), 80, 1);
    assert_near(log.filter(|n| n == 2).len(), 400, 1);
}

fn test_timers_due_together_fire_oldest_first() {
    after(1, || 0).cancel();
    for name in ["a", "b", "c"] { let own = name; after(0.1, || log.push(own)); }
    step(6);
    assert_eq(log, ["a", "b", "c"]);
}

fn test_a_timer_can_cancel_itself_and_one_due_in_the_same_step() {
    let victim = ();
    prop = every(0.1, || { log.push("first"); prop.cancel(); victim.cancel(); });
    victim = after(0.1, || log.push("second"));
    step(30);
    assert_eq(log, ["first"]);
}

fn again() { log.push(frame()); after(0, again); }

fn test_a_timer_made_by_a_timer_waits_for_the_next_step() {
    after(0, again);
    step(3);
    assert_eq(log, [0, 1, 2]);
}

fn test_timers_are_not_listed_as_entities() {
    after(1, || 0);
    assert_eq(entities(), [floor]);
}
