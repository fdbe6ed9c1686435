// Flying, following, paths and glides. Walking and orbiting are in rigs.test.rhai.
const CLOSE = 0.001;
const NAN = 0.0 / 0.0;

let hero = spawn(group());

fn straight(from, to) { bezier(from, lerp(from, to, 1 / 3.0), lerp(from, to, 2 / 3.0), to) }
fn wall_at(z) { spawn(cube(20, 20, 1), #{ pos: vec3(0, 0, z), solid: true }) }

fn test_flying_moves_the_way_it_looks() {
    hero.pitch = deg(30);
    hero.fly(#{ speed: 4 });
    press("w");
    step(60);
    assert_near(hero.pos, hero.forward * 4, CLOSE);
}

fn test_e_and_q_fly_straight_up_and_down() {
    hero.pitch = deg(30);
    hero.fly();
    press("e");
    step(60);
    assert_near(hero.pos, vec3(0, 3, 0), CLOSE);
    release("e");
    press("q");
    step(20);
    assert_near(hero.pos, vec3(0, 2, 0), CLOSE);
}

fn test_the_sticks_walk_and_turn() {
    hero.first_person();
    press("pad_left_stick_up", 0.6);
    step(60);
    assert_near(hero.pos, vec3(0, 0, -1.5), 0.01);
    press("pad_right_stick_right");
    step(10);
    assert_near(hero.yaw, -0.5, CLOSE);
}

fn test_keys_and_a_stick_together_are_no_faster() {
    hero.first_person();
    press("w");
    press("pad_left_stick_up");
    step(60);
    assert_near(hero.pos.z, -3, CLOSE);
}

fn test_a_follower_starts_behind_its_target_and_looks_at_it() {
    hero.set(#{ pos: vec3(10, 0, 0), yaw: deg(90) });
    camera.follow(hero, #{ offset: vec3(0, 1, 0), from: vec3(0, 3, 4) });
    assert_near(camera.pos, vec3(14, 4, 0), CLOSE);
    assert_near(camera.forward, vec3(-0.8, -0.6, 0), CLOSE);
}

fn test_a_follower_can_keep_its_side() {
    camera.follow(hero, #{ turns: false, lag: 0 });
    hero.set(#{ yaw: 2, vel: vec3(3, 0, 0) });
    step(10);
    assert_near(camera.pos - hero.pos, vec3(0, 2, 5), CLOSE);
}

fn test_the_lag_closes_63_percent_of_a_gap() {
    camera.follow(hero, #{ lag: 0.5 });
    hero.pos.x = 1;
    step(30);
    assert_near(camera.pos.x, 1 - exp(-1.0), CLOSE);
    step(300);
    assert_near(camera.pos.x, 1, CLOSE);
}

fn test_a_follower_comes_in_front_of_a_wall_and_goes_back() {
    let wall = wall_at(3);
    camera.follow(hero, #{ from: vec3(0, 0, 5) });
    step();
    assert_near(camera.pos.z, 2.3, 0.01);
    wall.despawn();
    step(120);
    assert_near(camera.pos.z, 5, 0.01);
}

fn test_a_follower_ignores_its_solid_target_and_triggers() {
    hero = spawn(cube(2), #{ solid: true });
    spawn(cube(1), #{ parent: hero, pos: vec3(0, 0, 2), solid: true });
    spawn(cube(1), #{ pos: vec3(0, 0, 4), trigger: true });
    camera.follow(hero, #{ from: vec3(0, 0, 5) });
    step();
    assert_near(camera.pos.z, 5, CLOSE);
}

fn test_avoiding_walls_is_an_option_of_both_rigs() {
    wall_at(3);
    camera.follow(hero, #{ from: vec3(0, 0, 5), avoid_walls: false });
    step();
    assert_near(camera.pos.z, 5, CLOSE);
    camera.orbit(hero, #{ avoid_walls: true });
    step();
    assert_near(camera.pos.z, 2.3, 0.01);
    assert_near(camera.distance, 5, CLOSE);
}

fn test_a_follower_can_look_straight_down() {
    camera.follow(hero, #{ from: vec3(0, 8, 0) });
    hero.vel = vec3(1, 0, 0);
    step(30);
    hero.vel = vec3(0, 0, 0);
    step(600);
    assert_near(camera.forward, vec3(0, -1, 0), 0.01);
}

fn test_a_follower_stays_put_when_its_target_despawns() {
    camera.follow(hero);
    hero.despawn();
    step(5);
    assert_near(camera.pos, vec3(0, 2, 5), CLOSE);
}

fn test_an_orbit_keeps_within_its_pitch() {
    camera.orbit(hero, #{ min_pitch: deg(-60), max_pitch: deg(-10) });
    press("pad_right_stick_up");
    step(120);
    assert_near(camera.pitch, deg(-10), CLOSE);
    assert(camera.pos.y > 0);
    release("pad_right_stick_up");
    press("pad_right_stick_down");
    step(120);
    assert_near(camera.pitch, deg(-60), CLOSE);
}

fn test_an_orbit_starts_within_its_distances() {
    camera.orbit(hero, #{ max_distance: 3 });
    assert_near(camera.pos.length(), 3, CLOSE);
    camera.orbit(hero, #{ min_distance: 9 });
    assert_near(camera.pos.length(), 9, CLOSE);
}

fn test_an_orbit_can_start_from_its_own_centre() {
    camera.pos = hero.pos;
    camera.orbit(hero, #{ distance: 4 });
    step();
    assert_near(camera.pos.length(), 4, CLOSE);
}

fn test_a_path_is_travelled_facing_ahead_and_then_let_go() {
    camera.follow_path(straight(vec3(0, 1, 0), vec3(6, 1, 0)), 1);
    assert_eq(camera.pos, vec3(0, 1, 0));
    step(30);
    assert_near(camera.pos, vec3(3, 1, 0), CLOSE);
    assert_near(camera.forward, vec3(1, 0, 0), CLOSE);
    step(29);
    assert(camera.has_rig);
    step();
    assert_eq([camera.pos, camera.has_rig], [vec3(6, 1, 0), false]);
}

fn test_each_curve_gets_an_equal_share_of_the_time() {
    let corner = vec3(1, 0, 0);
    hero.follow_path([straight(vec3(0, 0, 0), corner), straight(corner, vec3(1, 0, 8))], 2);
    step(60);
    assert_near(hero.pos, corner, CLOSE);
    step(30);
    assert_near(hero.pos, vec3(1, 0, 4), CLOSE);
}

fn test_a_path_can_ease_loop_and_watch() {
    camera.follow_path(straight(vec3(0, 0, 4), vec3(8, 0, 4)), 1, #{ ease: "in", looping: true, look_at: hero });
    step(90);
    assert_near(camera.pos.x, 8 * ease("in", 0.5), CLOSE);
    assert_near(camera.forward, -camera.pos.normalize(), CLOSE);
    assert(camera.has_rig);
}

fn test_a_path_goes_on_when_what_it_watches_despawns() {
    camera.follow_path(straight(vec3(0, 0, 4), vec3(8, 0, 4)), 1, #{ look_at: hero });
    hero.despawn();
    step(60);
    assert_eq([camera.pos, camera.has_rig], [vec3(8, 0, 4), false]);
}

fn test_a_path_of_no_length_leaves_the_angles_as_they_are() {
    let point = vec3(1, 2, 3);
    camera.yaw = 1;
    camera.follow_path(bezier(point, point, point, point), 1);
    step(30);
    assert_near(camera.pos, point, CLOSE);
    assert_near(camera.yaw, 1, CLOSE);
}

fn test_a_new_rig_ends_the_old_one() {
    camera.fly();
    camera.follow(hero);
    assert(!window.capture_mouse);
    press("w");
    step(30);
    assert_near(camera.pos, vec3(0, 2, 5), CLOSE);
    camera.stop_rig();
    hero.pos.x = 5;
    step(30);
    assert_eq([camera.pos.x, camera.has_rig], [0, false]);
}

// The column of the picture at which a red post at the origin is drawn.
fn post_column() {
    let columns = [];
    for x in 0..160 { if pixel(x, 45).r > pixel(x, 45).b + 0.5 { columns.push(x); } }
    (columns[0] + columns[-1] + 1) / 2.0
}

fn stage_post() {
    resize(160, 90);
    spawn(cube(0.3, 9, 0.01), #{ color: "red", unlit: true });
    step();
}

fn test_a_glide_moves_the_picture_while_the_entity_jumps() {
    stage_post();
    camera.glide(1);
    camera.pos.x = 4;
    step();
    assert_eq(camera.pos.x, 4);
    assert_near(post_column(), 80, 1);
    step(29);
    assert_near(post_column(), 54, 1.5);
    step(30);
    assert_near(post_column(), 28, 1);
}

fn test_a_glide_that_interrupts_another_starts_from_what_is_shown() {
    stage_post();
    camera.glide(1);
    camera.pos.x = 4;
    step(30);
    let before = post_column();
    camera.follow(hero, #{ glide: 1 });
    step();
    assert_near(post_column(), before, 1);
    step(60);
    assert_near(post_column(), 80, 1);
}

fn test_to_screen_agrees_with_the_picture_during_a_glide() {
    stage_post();
    camera.glide(1);
    camera.pos.x = 4;
    step(30);
    assert_near(camera.to_screen(vec3(0, 2, 0)).x, post_column(), 1);
}

fn test_bad_values_are_errors_that_leave_the_old_rig_running() {
    let curve = straight(vec3(0, 0, 0), vec3(1, 0, 0));
    camera.follow(hero, #{ lag: 0 });
    assert_error(|| camera.fly(#{ speed: NAN }), "NaN");
    assert_error(|| camera.first_person(#{ sensitivity: NAN }), "NaN");
    assert_error(|| camera.first_person(#{ sped: 1 }), "`speed`");
    assert_error(|| camera.orbit(hero, #{ distance: 0 }), "above 0");
    assert_error(|| camera.orbit(hero, #{ min_distance: 9, max_distance: 2 }), "min_distance");
    assert_error(|| camera.orbit("hero"), "an entity or a vec3");
    assert_error(|| camera.follow(hero, #{ lag: -1 }), "lag");
    assert_error(|| camera.follow(camera), "itself");
    assert_error(|| camera.follow_path([], 1), "at least one");
    assert_error(|| camera.follow_path(curve, 0), "above 0");
    assert_error(|| camera.glide(NAN), "NaN");
    assert_error(|| hero.glide(1), "not a camera");
    hero.pos.x = 2;
    step();
    assert_near(camera.pos, vec3(2, 2, 5), CLOSE);
}

fn test_following_from_no_distance_is_an_error() {
    assert_error(|| camera.follow(hero, #{ from: vec3(0, 0, 0) }), "from");
}

fn test_a_despawned_entity_is_an_error() {
    let curve = straight(vec3(0, 0, 0), vec3(1, 0, 0));
    hero.despawn();
    for misuse in [
        || camera.orbit(hero), || camera.follow(hero), || camera.follow_path(curve, 1, #{ look_at: hero }),
        || hero.fly(), || hero.first_person(), || hero.orbit(camera), || hero.follow(camera),
        || hero.follow_path(curve, 1), || hero.stop_rig(), || hero.has_rig, || hero.glide(1),
    ] {
        assert_error(misuse, "despawned");
    }
}

fn test_despawning_a_walker_frees_the_mouse() {
    hero.first_person();
    hero.despawn();
    step();
    assert(!window.capture_mouse);
}

// Floats print with every digit, so equal text means equal bits.
fn view() { `${camera.pos} ${camera.rotation} ${camera.has_rig} ${camera.to_screen(vec3(0, 0, -9))}` }

fn test_every_rig_rewinds_exactly() {
    wall_at(3);
    hero.set(#{ vel: vec3(1, 0, 0), spin: vec3(0, 1, 0) });
    press("w");
    press("pad_right_stick_left", 0.5);
    step();
    let glide = #{ glide: 0.5 };
    let curve = bezier(vec3(0, 1, 0), vec3(3, 4, 0), vec3(3, 0, 5), vec3(0, 1, 5));
    for start in [
        || camera.first_person(glide), || camera.fly(glide), || camera.orbit(hero, glide),
        || camera.follow(hero, glide), || camera.follow_path(curve, 0.6, glide),
    ] {
        start.call();
        let views = [];
        for i in 0..50 { step(); views.push(view()); }
        rewind(40);
        for i in 9..50 { assert_eq(view(), views[i]); step(); }
    }
}
