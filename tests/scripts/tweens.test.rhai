// Tweens, `during`, sequences and the time scale.
const CLOSE = 0.0001;
const NAN = 0.0 / 0.0;
const LINEAR = #{ ease: "linear" };

let box = spawn(cube(1));
let log = [];
let last_dt = 0;
let updates = 0;

fn update(dt) { last_dt = dt; updates += 1; }
fn draw() { text(`drawn ${updates}`, 0, 0); }

fn test_a_tween_eases_and_ends_exactly_on_time_and_on_target() {
    let tween = box.tween(#{ pos: vec3(0.1, 0.7, 0.3), scale: 3, yaw: 1 }, 1);
    step(15);
    assert_near(box.yaw, ease("in_out", 0.25), CLOSE);
    step(44);
    assert(tween.alive);
    step();
    assert_eq([box.pos, box.scale, box.yaw, tween.alive], [vec3(0.1, 0.7, 0.3), vec3(3, 3, 3), 1, false]);
}

fn test_every_easing_ends_exactly() {
    for kind in ["linear", "in", "out", "in_out", "cubic_in", "cubic_out", "cubic_in_out", "sine", "back", "elastic", "bounce"] {
        box.yaw = 0.3;
        box.tween(#{ yaw: 0.7 }, 0.1, #{ ease: kind });
        during(0.1, |t| log.push(t), kind);
        step(6);
        assert_eq([kind, box.yaw, log[-1]], [kind, 0.7, 1]);
    }
}

fn test_colours_rotations_lights_lenses_and_sounds_tween() {
    let lamp = spawn(point_light());
    let hum = play(tone(110, 5));
    box.tween(#{ color: "red", rotation: quat(vec3(1, 0, 0), 1) }, 1, LINEAR);
    lamp.tween(#{ intensity: 3 }, 1, LINEAR);
    camera.tween(#{ fov: deg(30) }, 1, LINEAR);
    hum.tween(#{ volume: 0 }, 1, LINEAR);
    step(30);
    assert_near(box.color, mix("white", "red", 0.5), 0.01);
    assert_near(box.pitch, 0.5, CLOSE);
    assert_near(vec3(lamp.intensity, camera.fov, hum.volume), vec3(2, deg(45), 0.5), CLOSE);
    step(30);
    assert_eq(box.color, "red");
}

fn test_tweening_the_pitch_of_a_sound_changes_how_it_plays() {
    let hum = play(tone(110, 5));
    hum.tween(#{ pitch: 2 }, 1, LINEAR);
    step(30);
    assert_near(hum.pitch, 1.5, CLOSE);
}

fn test_an_overshoot_keeps_values_in_range() {
    let lamp = spawn(point_light());
    box.tween(#{ color: "transparent" }, 1, #{ ease: "elastic" });
    lamp.tween(#{ intensity: 0 }, 1, #{ ease: "elastic" });
    for i in 0..60 {
        step();
        assert(lamp.intensity >= 0 && box.color.a >= 0 && box.color.r >= 0, `${lamp.intensity} ${box.color}`);
    }
}

fn test_a_newer_tween_takes_over_only_the_properties_it_names() {
    box.tween(#{ yaw: 1, roll: 1 }, 1, LINEAR);
    step(30);
    box.tween(#{ yaw: 0 }, 0.25, LINEAR);
    step(30);
    assert_eq([box.yaw, box.roll], [0, 1]);
}

fn test_a_tween_of_an_angle_takes_over_from_one_of_rotation() {
    box.tween(#{ rotation: quat(vec3(0, 1, 0), 1) }, 1);
    box.tween(#{ yaw: -1 }, 0.25);
    step(60);
    assert_near(box.yaw, -1, CLOSE);
}

fn test_then_is_called_once_after_the_last_move() {
    box.tween(#{ yaw: 1 }, 0.1, #{ then: || log.push(box.yaw) });
    box.tween(#{ roll: 1 }, 0, #{ then: || log.push("at once") });
    step(20);
    assert_eq(log, ["at once", 1]);
}

fn test_cancelling_or_despawning_ends_a_tween_without_its_then() {
    let ball = spawn(sphere(1));
    let tweens = [box, ball].map(|e| e.tween(#{ yaw: 1 }, 1, #{ ease: "linear", then: || log.push("done") }));
    step(30);
    tweens[0].cancel();
    ball.despawn();
    step(60);
    assert_near(box.yaw, 0.5, CLOSE);
    assert_eq([log, tweens[1].alive], [[], false]);
}

fn test_a_tween_is_not_listed_as_an_entity_or_a_child() {
    box.tween(#{ yaw: 1 }, 1);
    sequence([1, || 0]);
    assert_eq([entities(), box.children], [[box], []]);
}

fn test_during_is_called_in_each_step_up_to_one() {
    during(4 / 60.0, |t| log.push(round(t * 100)));
    step(10);
    assert_eq(log, [25, 50, 75, 100]);
}

fn test_a_sequence_calls_in_turn_and_waits_between() {
    let intro = sequence([|| log.push("a"), || log.push("b"), 0.5, 0.5, || log.push("c"), 1]);
    step(59);
    assert_eq(log, ["a", "b"]);
    step(2);
    assert_eq([log, intro.alive], [["a", "b", "c"], true]);
    step(60);
    assert(!intro.alive);
}

fn test_a_tween_is_over_when_a_wait_of_the_same_length_ends() {
    sequence([
        || box.tween(#{ yaw: 1 }, 0.5), 0.5,
        || { log.push(box.yaw); box.tween(#{ yaw: 2 }, 0.33); }, 0.33,
        || { log.push(box.yaw); box.yaw = 5; },
    ]);
    step(90);
    assert_eq([log, box.yaw], [[1, 2], 5]);
}

fn cut_scene() {
    sequence([
        || box.tween(#{ pos: vec3(4, 0, 0) }, 1, #{ then: || log.push("arrived") }), 2,
        || { log.push(box.pos.x); after(0.5, || log.push("later")); }, 1,
        || sequence([0.2, || log.push("inner"), || during(0.3, |t| box.roll = t)]), 1,
        || { play("win"); log.push("end"); },
    ])
}

fn test_skipping_at_any_time_ends_as_watching_does() {
    for steps in [0, 1, 30, 130, 190, 300] {
        restart_with([]);
        let intro = cut_scene();
        if steps > 0 { step(steps); }
        intro.skip();
        step();
        assert_eq([log, box.pos.x, box.roll, intro.alive], [["arrived", 4, "later", "inner", "end"], 4, 1, false]);
    }
}

fn test_skipped_sounds_are_not_heard_but_music_starts() {
    sequence([1, || play("win"), || log.push(play("blip", #{ looping: true }))]).skip();
    step();
    assert_eq(sounds(), log);
}

fn test_skipping_leaves_other_tweens_and_repeating_timers_running() {
    box.tween(#{ yaw: 1 }, 1, LINEAR);
    sequence([1, || every(0.5, || log.push("tick"))]).skip();
    step(31);
    assert_near(box.yaw, 31 / 60.0, CLOSE);
    assert_eq(log, ["tick"]);
}

fn sway() { box.tween(#{ roll: 0.5 - box.roll }, 1, #{ then: || sway() }); }

fn test_skipping_past_an_endless_chain_of_tweens_leaves_it_running() {
    let intro = sequence([|| sway(), 3, || log.push("end")]);
    intro.skip();
    step();
    assert_eq([log, intro.alive], [["end"], false]);
    let before = box.roll;
    step(30);
    assert(box.roll != before);
}

fn test_a_cancelled_sequence_calls_nothing_more() {
    let intro = sequence([|| log.push(1), 1, || log.push(2)]);
    step(5);
    intro.cancel();
    intro.skip();
    step(90);
    assert_eq(log, [1]);
}

fn test_a_scene_change_ends_tweens_and_sequences() {
    scene(|| { box.tween(#{ yaw: 1 }, 1); sequence([1, || log.push("late")]); });
    step(5);
    scene(|| 0);
    step(90);
    assert(box.yaw < 0.1 && log == []);
}

fn test_the_time_scale_slows_dt_motion_and_timers() {
    physics.time_scale = 0.25;
    box.vel = vec3(4, 0, 0);
    box.tween(#{ yaw: 1 }, 1, LINEAR);
    after(0.5, || log.push(frame()));
    step(120);
    assert_near(vec3(last_dt * 60, box.pos.x, box.yaw), vec3(0.25, 2, 0.5), CLOSE);
    assert_near(time(), 0.5, CLOSE);
    assert_eq(log, [119]);
}

fn test_a_time_scale_of_zero_pauses_all_but_the_callbacks() {
    let body = spawn(sphere(0.5), #{ pos: vec3(5, 9, 0), mass: 1 });
    let sparks = spawn(particles(#{ rate: 60 }));
    box.set(#{ vel: vec3(1, 0, 0), spin: vec3(1, 0, 0) });
    box.tween(#{ scale: 2 }, 1);
    sequence([0.5, || log.push("late")]);
    camera.fly();
    press("w");
    step(10);
    let state = || `${[body.pos, body.vel, sparks.particle_count, box.pos, box.pitch, box.scale, camera.pos, time(), log]}`;
    let before = state.call();
    physics.time_scale = 0;
    step(60);
    assert_eq([state.call(), last_dt, hud_text().contains("drawn 70")], [before, 0, true]);
    physics.time_scale = 1;
    step(30);
    assert_eq(log, ["late"]);
}

fn test_a_sequence_can_be_skipped_while_paused() {
    physics.time_scale = 0;
    cut_scene().skip();
    step();
    assert_eq(log[-1], "end");
}

fn test_bad_values_are_named() {
    assert_error(|| box.tween(#{ yaw: NAN }, 1), "NaN");
    assert_error(|| box.tween(#{ yaw: 1 }, NAN), "NaN");
    assert_error(|| box.tween(#{ yaw: 1 }, -1), "-1");
    assert_error(|| box.tween(#{ colour: "red" }, 1), "`color`");
    assert_error(|| box.tween(#{ yaw: 1 }, 1, #{ ease: "bonce" }), "`bounce`");
    assert_error(|| box.tween(#{ fov: 1 }, 1), "not a camera");
    assert_error(|| camera.tween(#{ fov: 60 }, 1), "deg(60)");
    assert_error(|| sequence([1, "open"]), "a function");
    assert_error(|| sequence([NAN]), "NaN");
    assert_error(|| sequence([-1]), "-1");
    assert_error(|| during(1, || 0), "1");
    assert_error(|| after(1, || 0).skip(), "only a `sequence`");
    assert_error(|| box.cancel(), "despawn");
    assert_error(|| physics.time_scale = NAN, "NaN");
    assert_error(|| physics.time_scale = -1, "-1");
    box.despawn();
    assert_error(|| box.tween(#{ yaw: 1 }, 1), "despawned");
    assert_error(|| box.tween(#{}, 1), "despawned");
}

fn test_tweens_sequences_skips_and_the_time_scale_rewind_exactly() {
    let intro = cut_scene();
    box.tween(#{ color: "teal", scale: 2 }, 2, #{ ease: "elastic" });
    after(0.4, || physics.time_scale = 1.7);
    after(2.2, || intro.skip());
    let state = || `${[box.pos, box.roll, box.scale, box.color, log, intro.alive, time(), physics.time_scale]}`;
    let states = [];
    for i in 0..110 { step(); states.push(state.call()); }
    assert(!intro.alive);
    for back in [5, 40, 100] {
        rewind(back);
        for i in 110 - back..110 { step(); assert_eq(state.call(), states[i]); }
    }
}

fn test_then_can_use_the_entity_that_is_tweened() {
    let ball = spawn(sphere(1));
    ball.tween(#{ scale: 0.1 }, 0.1, #{ then: || ball.despawn() });
    step(10);
    assert(!ball.alive);
}
