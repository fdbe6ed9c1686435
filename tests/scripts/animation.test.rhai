let model = load_model("builtin:assets/puppet.glb");
let puppet = spawn(model);

fn hand() { puppet.bone("right_hand").pos }

fn test_a_model_lists_what_it_has() {
    assert_eq([model.animations, model.morphs, model.duration("wave")], [["idle", "walk", "wave"], ["stout"], 1.5]);
    assert("left_knee" in model.bones);
    assert_eq(cube(1).animations, []);
    assert_near(hand(), vec3(-0.29, 0.8, 0), 1e-6);
}

fn test_a_loop_comes_round_and_asking_again_does_not_restart_it() {
    puppet.animate("walk");
    step(15);
    let first = hand();
    for i in 0..60 { puppet.animate("walk"); step(); }
    assert_near(puppet.animation_time, 0.25, 1e-6);
    assert_near(hand(), first, 1e-5);
}

fn test_one_that_does_not_loop_ends_holds_its_pose_and_can_play_again() {
    puppet.animate("wave", #{ looping: false, speed: 2 });
    step(44);
    assert_eq(puppet.animation, "wave");
    step(30);
    assert(puppet.animation == () && hand().y > 1.6);
    puppet.animate("wave", #{ looping: false });
    assert_eq([puppet.animation, puppet.animation_time], ["wave", 0]);
}

fn test_a_fade_never_jumps_even_when_another_cuts_into_it() {
    puppet.animate("walk");
    for next in ["wave", "idle", "wave", ()] {
        puppet.animate(next, #{ fade: 1 });
        for i in 0..40 {
            let before = hand();
            step();
            assert(hand().distance(before) < 0.08);
        }
    }
    step(30);
    assert_near(hand(), vec3(-0.29, 0.8, 0), 1e-6);
}

fn test_two_entities_of_one_model_play_apart_and_pause_with_time() {
    let other = spawn(model);
    puppet.animate("wave");
    other.animate("walk");
    physics.time_scale = 0;
    step(10);
    assert(hand().y > 1.6 && other.bone("right_hand").pos.y < 1);
    assert_eq(puppet.animation_time, 0);
}

fn test_it_rewinds_exactly() {
    puppet.animate("walk");
    step(20);
    puppet.animate("wave", #{ fade: 1 });
    step(10);
    let then = hand();
    step(100);
    rewind(100);
    assert_eq(hand(), then);
}

fn test_bones_follow_the_options_that_it_was_loaded_with() {
    let small = spawn(load_model("builtin:assets/puppet.glb", #{ fit: 0.91, center: "middle" }));
    assert_near(small.bounds.size.y, 0.91, 1e-6);
    assert_near(small.bone("right_hand").pos, vec3(-0.145, 0.4 - 0.455, 0), 1e-5);
}

fn test_mistakes_are_named() {
    assert_error(|| puppet.animate("wlak"), "`walk`");
    assert_error(|| puppet.bone("haed"), "`head`");
    assert_error(|| puppet.morph("stuot", 1), "`stout`");
    assert_error(|| spawn(cube(1)).animate("walk"), "glTF");
    assert_error(|| load_model("builtin:assets/puppet.glb", #{ up: "w" }), "`w`");
}
