import "modules/stage";

const ZERO = vec3(0, 0, 0);
const X = vec3(1, 0, 0);
const UP = vec3(0, 1, 0);

let log = [];

fn watch(thing) {
    thing.on_touch(|other| log.push(["touch", other]));
    thing.on_leave(|other| log.push(["leave", other]));
    thing
}

fn zone(shape, pos) { watch(spawn(shape, #{ pos: pos, trigger: true })) }

fn assert_passes_once(visitor) {
    step(120);
    assert_eq(log, [["touch", visitor], ["leave", visitor]]);
}

fn test_a_trigger_notices_a_body_and_does_not_slow_it() {
    zone(cube(2), ZERO);
    let ball = ball_at(0, 3, 0);
    assert_passes_once(ball);
    assert_near(ball.vel.y, -19.62, 0.01);
}

fn test_a_trigger_notices_a_solid_with_vel() {
    zone(cube(2), ZERO);
    assert_passes_once(spawn(cube(1), #{ pos: X * -3, vel: X * 3, solid: true }));
}

fn test_a_trigger_notices_a_tweened_child() {
    zone(cube(2), ZERO);
    let holder = spawn(group(), #{ pos: X * -3 });
    holder.tween(#{ pos: X * 3 }, 1);
    assert_passes_once(spawn(cube(1), #{ parent: holder, solid: true }));
}

fn test_a_trigger_notices_a_character() {
    zone(cube(1), UP);
    floor();
    let hero = spawn(capsule(0.3, 1.8), #{ pos: vec3(-3, 0.9, 0) });
    hero.character();
    hero.walk(X * 3);
    assert_passes_once(hero);
}

fn test_a_trigger_notices_the_camera_as_a_character() {
    zone(sphere(0.3), vec3(0, 0.5, 3));
    floor();
    camera.character();
    camera.first_person();
    press("w");
    assert_passes_once(camera);
}

fn test_a_trigger_notices_another_trigger() {
    zone(cube(2), ZERO);
    assert_passes_once(spawn(sphere(0.2), #{ pos: X * -3, vel: X * 3, trigger: true }));
}

fn test_a_moving_trigger_notices_a_wall_and_a_model() {
    for shape in [cube(1), merge([cube(1)]), blocks([[1]])] {
        log = [];
        let probe = zone(sphere(0.6), vec3(-3, 0.2, 0.2));
        probe.vel = X * 3;
        let wall = spawn(shape, #{ solid: true });
        assert_passes_once(wall);
        wall.despawn();
    }
}

fn test_a_trigger_notices_a_fast_body() {
    zone(cube(0.2, 2, 2), X * 7);
    assert_passes_once(spawn(sphere(0.05), #{ vel: X * 120, mass: 1 }));
}

fn test_a_trigger_notices_what_is_spawned_or_put_inside() {
    zone(cube(4), ZERO);
    step(5);
    let guest = spawn(cube(1), #{ solid: true });
    step(1);
    assert_eq(log, [["touch", guest]]);
    for (x, i) in [50, 0, -50] {
        guest.pos.x = x;
        step(1);
        assert_eq(log.len(), i + 2);
    }
}

fn test_a_trigger_misses_what_has_no_collider_or_is_ignored() {
    let gate = zone(cube(4), ZERO);
    gate.ignores = "ghost";
    spawn(cube(1), #{ vel: X });
    spawn(cube(1), #{ mass: 1, layer: "ghost" });
    step(60);
    assert_eq(log, []);
}

fn test_a_trigger_on_a_body_travels_with_it_and_misses_its_own_body() {
    let ball = ball_at(0, 0, 0);
    let aura = zone(sphere(2), ZERO);
    aura.parent = ball;
    assert_passes_once(spawn(cube(1), #{ pos: vec3(2, -5, 0), solid: true }));
}

fn test_a_body_stays_inside_while_it_sleeps_or_is_changed() {
    floor();
    let gate = zone(cube(2), UP * 1.2);
    let body = crate_at(0, 0.5, 0);
    step(400);
    assert_eq(gate.contacts.map(|contact| [contact.entity, contact.normal]), [[body, ZERO]]);
    body.friction = 0.1;
    gate.scale = 1.1;
    step(5);
    assert_eq(log, [["touch", body]]);
}

fn test_despawning_inside_a_trigger_is_leaving_it() {
    zone(cube(4), ZERO);
    let guest = spawn(cube(1), #{ solid: true });
    step(5);
    guest.despawn();
    step(1);
    assert_eq(log, [["touch", guest], ["leave", guest]]);
}

fn test_a_landing_is_one_touch_and_a_lift_off_one_leave() {
    let ground = floor();
    let body = watch(crate_at(0, 3, 0));
    step(400);
    assert_eq(log, [["touch", ground]]);
    assert_near(body.contacts[0].normal, UP, 0.001);
    assert_near(body.contacts[0].point.y, 0, 0.01);
    assert_near(ground.contacts[0].normal, -UP, 0.001);
    body.vel = UP * 5;
    step(10);
    assert_eq(log, [["touch", ground], ["leave", ground]]);
    assert_eq(body.contacts, []);
}

fn test_rolling_over_a_grid_or_a_mesh_is_one_touch() {
    let grounds = [spawn(blocks(level_rows(40, 1)), #{ solid: true, pos: vec3(-1, -1, -20) }),
        spawn(height_field(level_rows(41, 0), 1), #{ solid: true, pos: vec3(19, 0, 50) })];
    for z in [0, 50] { watch(ball_at(0, 0.5, z)).set(#{ vel: X * 8, spin_drag: 0 }); }
    step(240);
    assert_eq(log, grounds.map(|ground| ["touch", ground]));
}

fn test_every_bounce_of_a_fast_ball_is_heard() {
    for x in [-3, 3] { slab(vec3(x - 0.1, -2, -2), vec3(x + 0.1, 2, 2)); }
    let ball = watch(spawn(sphere(0.1), #{ mass: 1, gravity_scale: 0, bounce: 1, vel: X * 47 }));
    let turns = 0;
    for i in 0..200 {
        let before = ball.vel.x;
        step(1);
        if before * ball.vel.x < 0 { turns += 1; }
    }
    assert(turns > 15);
    assert_near(log.filter(|event| event[0] == "touch").len(), turns, 1);
}

fn test_a_character_touches_the_floor_and_a_wall() {
    let ground = floor();
    let wall = slab(vec3(2, 0, -5), vec3(3, 3, 5));
    let hero = watch(spawn(capsule(0.3, 1.8), #{ pos: UP }));
    hero.character();
    step(30);
    hero.walk(X * 3);
    step(90);
    assert_eq(log, [["touch", ground], ["touch", wall]]);
    assert_near(hero.contacts[1].normal, -X, 0.001);
    hero.walk(-X);
    step(10);
    assert_eq(log[2], ["leave", wall]);
}

fn test_a_solid_with_vel_reports_a_wall_and_goes_through() {
    watch(spawn(cube(1), #{ pos: X * -3, vel: X * 3, solid: true }));
    assert_passes_once(spawn(cube(1), #{ solid: true }));
}

fn test_a_body_hears_what_its_pieces_touch() {
    let ground = floor();
    let body = watch(spawn(group(), #{ pos: UP, mass: 1 }));
    spawn(cube(1), #{ parent: body, solid: true });
    step(60);
    assert_eq(log, [["touch", ground]]);
}

fn test_a_coin_is_taken_once_by_two_at_a_time() {
    let coin = spawn(sphere(1), #{ trigger: true });
    coin.on_touch(|other| { log.push(other); coin.despawn(); });
    for x in [-0.6, 0.6] { ball_at(x, 3, 0); }
    step(90);
    assert_eq(log.len(), 1);
}

fn test_a_touch_is_not_reported_with_one_that_was_just_despawned() {
    for x in [-0.6, 0.6] {
        spawn(cube(1), #{ pos: X * x, trigger: true }).on_touch(|other| { log.push(other.pos); other.despawn(); });
    }
    ball_at(0, 3, 0);
    step(90);
    assert_eq(log.len(), 1);
}

fn test_a_cancelled_listener_hears_no_more() {
    let listener = spawn(cube(2), #{ trigger: true }).on_touch(|other| log.push(other));
    ball_at(0, 2, 0);
    ball_at(0, 9, 0);
    step(40);
    listener.cancel();
    step(80);
    assert_eq(log.len(), 1);
}

fn test_listening_to_a_despawned_entity_is_an_error() {
    let gone = spawn(cube(1));
    gone.despawn();
    assert_error(|| gone.on_touch(|other| ()), "despawned");
    assert_error(|| gone.contacts, "despawned");
}
