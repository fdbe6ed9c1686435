const CLOSE = 0.001;

let hero = spawn(group());
let wall = -100;

fn update(dt) { hero.pos.z = max(hero.pos.z, wall); }

// How far the hero goes in a second with these keys held.
fn walk(keys) {
    let start = hero.pos;
    for key in keys { press(key); }
    step(60);
    for key in keys { release(key); }
    hero.pos - start
}

fn test_wasd_walks_at_one_speed_in_every_direction() {
    hero.first_person();
    assert_near(walk(["w"]), vec3(0, 0, -3), CLOSE);
    assert_near(walk(["a"]), vec3(-3, 0, 0), CLOSE);
    assert_near(walk(["s", "d"]), vec3(1, 0, 1).normalize() * 3, CLOSE);
    assert_near(walk(["w", "s"]), vec3(0, 0, 0), CLOSE);
}

fn test_shift_multiplies_the_speed() {
    hero.first_person(#{ speed: 2, sprint: 4 });
    assert_near(walk(["w", "shift"]), vec3(0, 0, -8), CLOSE);
}

fn test_walking_follows_the_yaw_and_stays_level() {
    hero.set(#{ yaw: deg(90), pitch: deg(60) });
    hero.first_person();
    assert_near(walk(["w"]), vec3(-3, 0, 0), CLOSE);
}

fn test_the_mouse_turns_the_view_up_to_a_limit() {
    hero.first_person();
    move_mouse(100, 40);
    step();
    assert_near(vec2(hero.yaw, hero.pitch), vec2(-0.5, -0.2), CLOSE);
    move_mouse(0, -9000);
    step();
    assert_near(hero.pitch, deg(89.4), CLOSE);
}

fn test_update_can_correct_the_walk() {
    hero.first_person();
    wall = -1;
    assert_near(walk(["w"]), vec3(0, 0, -1), CLOSE);
}

fn test_stopping_a_rig_frees_the_entity_and_the_mouse() {
    hero.first_person();
    assert(window.capture_mouse);
    hero.stop_rig();
    assert_eq([walk(["w"]), window.capture_mouse], [vec3(0, 0, 0), false]);
}

fn test_an_orbit_starts_from_the_present_side_and_faces_its_centre() {
    camera.pos = vec3(6, 9, 0);
    camera.orbit(hero, #{ offset: vec3(0, 1, 0), distance: 5 });
    step();
    assert_near(camera.pos, vec3(3, 5, 0), CLOSE);
    assert_near(camera.forward, vec3(-0.6, -0.8, 0), CLOSE);
}

fn test_an_orbit_follows_without_lag() {
    camera.orbit(hero);
    hero.vel = vec3(6, 0, 0);
    step(10);
    assert_near(camera.pos - hero.pos, vec3(0, 2, 6), CLOSE);
}

fn test_only_a_drag_turns_an_orbit() {
    camera.pos = vec3(0, 0, 5);
    camera.orbit(vec3(0, 0, 0), #{ sensitivity: deg(1) });
    move_mouse(90, 0);
    step();
    assert_near(camera.pos, vec3(0, 0, 5), CLOSE);
    press("mouse_left");
    step();
    move_mouse(90, 0);
    step();
    assert_near(camera.pos, vec3(-5, 0, 0), CLOSE);
}

fn test_the_wheel_zooms_between_limits() {
    camera.orbit(hero, #{ min_distance: 2, max_distance: 9 });
    scroll(100);
    step();
    assert_near(camera.pos.length(), 2, CLOSE);
    scroll(-100);
    step();
    assert_near(camera.distance, 9, CLOSE);
}

fn test_an_orbit_stays_put_when_its_centre_despawns() {
    let ball = spawn(sphere(1), #{ pos: vec3(4, 0, 0) });
    camera.orbit(ball);
    step();
    let before = camera.pos;
    ball.despawn();
    step();
    assert_near(camera.pos, before, CLOSE);
}
