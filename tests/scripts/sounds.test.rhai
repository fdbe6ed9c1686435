const NAN = 0.0 / 0.0;

let second = tone(440, 1);

// How many steps pass before a sound ends.
fn steps_of(sound) {
    let start = frame();
    while sound.alive && frame() < start + 600 { step(); }
    frame() - start
}

fn test_a_sound_lasts_as_long_as_its_clip() {
    assert_near(second.seconds, 1, 0.001);
    assert_near(steps_of(play(second)), 60, 1);
    assert_eq(sounds(), []);
}

fn test_pitch_changes_how_long_it_lasts() {
    assert_near(steps_of(play(second, #{ pitch: 2 })), 30, 1);
    let sound = play(second);
    step(30);
    sound.pitch = 0.5;
    assert_near(steps_of(sound), 60, 1);
}

fn test_every_effect_and_wave_plays_and_ends() {
    for name in ["blip", "click", "coin", "jump", "shoot", "hit", "explosion", "power_up", "win", "lose"] { play(name); }
    for wave in ["sine", "square", "triangle", "saw", "noise"] { play(tone(220, 0.3, #{ wave: wave, to: 880 })); }
    assert_eq(sounds().len(), 15);
    step(120);
    assert_eq(sounds(), []);
}

fn test_a_file_plays() {
    let chime = load_sound("builtin:assets/chime.wav");
    assert_near(steps_of(play(chime)), chime.seconds * 60, 1);
}

fn test_a_loop_goes_on_until_it_is_told_to_end() {
    let sound = play(second, #{ looping: true, volume: 0.5 });
    step(200);
    assert_eq([sounds(), sound.volume, sound.looping], [[sound], 0.5, true]);
    sound.looping = false;
    assert_near(steps_of(sound), 40, 1);
}

fn test_sounds_are_listed_oldest_first_and_apart_from_entities() {
    let playing = [play(second), play("coin"), play(second)];
    playing[1].cancel();
    playing[1].cancel();
    assert_eq([sounds(), entities()], [[playing[0], playing[2]], []]);
}

fn test_a_sound_moves_and_ends_with_its_parent() {
    let car = spawn(cube(1), #{ vel: vec3(6, 0, 0) });
    let engine = play(second, #{ parent: car, pos: vec3(0, 1, 0), looping: true });
    step(30);
    assert_near(engine.world_pos, vec3(3, 1, 0), 0.001);
    car.despawn();
    assert_eq([engine.alive, sounds()], [false, []]);
}

fn test_a_sound_at_the_listener_or_out_of_range_still_plays() {
    play(second, #{ parent: camera });
    play(second, #{ pos: vec3(900, 0, 0), range: 5 });
    step();
    assert_eq(sounds().len(), 2);
}

fn test_sounds_play_on_while_the_game_is_paused() {
    physics.time_scale = 0;
    assert_near(steps_of(play(second)), 60, 1);
}

fn test_a_sound_ends_with_its_scene() {
    scene(|| play(second, #{ looping: true }));
    step();
    assert_eq(sounds().len(), 1);
    scene(|| 0);
    step();
    assert_eq(sounds(), []);
}

fn test_bad_values_are_named_and_play_nothing() {
    assert_error(|| play("coins"), "`coin`");
    assert_error(|| play("beep.wav"), "blip");
    assert_error(|| play(3), "a sound");
    assert_error(|| play(second, #{ volume: NAN }), "NaN");
    assert_error(|| play(second, #{ volume: -1 }), "-1");
    assert_error(|| play(second, #{ pitch: 0 }), "pitch");
    assert_error(|| play(second, #{ pitch: 440 }), "1/64 to 64");
    assert_error(|| play(second, #{ range: 0 }), "above 0");
    assert_error(|| play(second, #{ looped: true }), "looping");
    assert_error(|| tone(NAN, 1), "NaN");
    assert_error(|| tone(-440, 1), "-440");
    assert_error(|| tone(440, 0), "above 0");
    assert_error(|| tone(440, 1e6), "seconds");
    assert_error(|| tone(440, 1, #{ wave: "sin" }), "`sine`");
    assert_error(|| load_sound("missing.wav"), "missing.wav");
    assert_error(|| load_sound("builtin:assets/leaf.png"), "leaf.png");
    assert_error(|| audio.volume = NAN, "NaN");
    assert_error(|| camera.volume = 1, "not a sound");
    assert_eq(sounds(), []);
}

fn test_a_playing_sound_checks_its_pitch() {
    let sound = play(second);
    assert_error(|| sound.pitch = 0, "0");
    assert_error(|| sound.pitch = NAN, "NaN");
    assert_error(|| sound.set(#{ pitch: 440 }), "1/64 to 64");
}

fn test_a_despawned_parent_or_an_ended_sound_is_an_error() {
    let car = spawn(cube(1));
    car.despawn();
    assert_error(|| play(second, #{ parent: car }), "despawned");
    let sound = play("blip");
    step(60);
    assert_error(|| sound.volume = 0.5, "despawned");
}

fn test_sounds_rewind_exactly() {
    every(0.1, || play(pick(["coin", "hit", "win"]), #{ pitch: random(0.5, 2) }));
    play(second, #{ looping: true }).tween(#{ volume: 0 }, 2);
    let state = || `${sounds().map(|sound| [sound, sound.pitch, sound.volume])}`;
    let states = [];
    for i in 0..90 { step(); states.push(state.call()); }
    for back in [1, 35, 80] {
        rewind(back);
        for i in 90 - back..90 { step(); assert_eq(state.call(), states[i]); }
    }
}
