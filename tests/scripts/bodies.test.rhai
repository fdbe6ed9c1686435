import "modules/stage";

const ZERO = vec3(0, 0, 0);
const X = vec3(1, 0, 0);
const UP = vec3(0, 1, 0);
const G = 9.81;

fn weightless() { physics.gravity = ZERO; }

fn test_bodies_fall_alike_whatever_their_mass() {
    let bodies = [1, 500].map(|kg| spawn(cube(1), #{ pos: vec3(kg, 10, 0), mass: kg }));
    step(60);
    for body in bodies {
        assert_near(body.pos.y, 10 - G / 2, 0.1);
        assert_near(body.vel, UP * -G, 0.01);
    }
}

fn test_vel_and_spin_move_an_entity_with_no_physics() {
    slab(vec3(1, -1, -1), vec3(2, 1, 1));
    let ghost = spawn(cube(1), #{ vel: X * 3, spin: UP });
    step(60);
    assert_near(ghost.pos, X * 3, 0.0001);
    assert_near(ghost.yaw, 1, 0.0001);
}

fn test_every_shape_comes_to_rest_on_its_lowest_point() {
    floor();
    let shapes = [cube(1, 2, 1), sphere(0.4), cylinder(0.5, 1), cylinder(0.5, 1, 6), cone(0.6, 1), torus(0.6, 0.2), disk(1), plane(1)];
    let bodies = shapes.map(|shape, i| spawn(shape, #{ pos: vec3(i * 8, 3, 0), mass: 2, scale: 1.5 }));
    step(180);
    for body in bodies {
        assert_near(body.bounds.min.y, 0, 0.035);
        assert_near(body.vel, ZERO, 0.02);
    }
}

fn test_a_body_rests_on_models_grids_and_hills() {
    spawn(trough(), #{ solid: true });
    spawn(blocks(level_rows(4, 2)), #{ solid: true, pos: X * 10 });
    spawn(height_field(level_rows(5, 1), 1), #{ solid: true, pos: X * 20 });
    let bodies = [crate_at(0, 5, 0), crate_at(12, 5, 2), crate_at(20, 5, 0)];
    step(150);
    for (top, i) in [0, 2, 1] { assert_near(bodies[i].pos.y, top + 0.5, 0.02); }
}

fn test_a_stack_stands_and_falls_asleep() {
    floor();
    let stack = [];
    for i in 0..8 { stack.push(crate_at(0, 0.5 + i, 0)); }
    step(400);
    assert_near(stack[7].pos, UP * 7.5, 0.05);
    let top = stack[7].pos;
    step(30);
    assert_eq(stack[7].pos, top);
}

fn test_a_sleeping_body_falls_when_its_support_goes() {
    let ways = [|e| e.despawn(), |e| e.solid = false, |e| e.pos.x += 2.5, |e| e.pos.x += 50, |e| e.scale = 0.1, |e| e.trigger = true];
    let tables = ways.map(|way, i| slab(vec3(-1, -1, i * 5 - 1), vec3(1, 0, i * 5 + 1)));
    let bodies = ways.map(|way, i| spawn(cube(1), #{ pos: vec3(0, 0.5, i * 5), mass: 1, friction: 0 }));
    step(300);
    for (way, i) in ways { way.call(tables[i]); }
    step(60);
    assert_eq(bodies.map(|body| body.pos.y < 0.1), ways.map(|way| true));
}

fn test_digging_under_a_sleeping_body_drops_it() {
    let land = spawn(blocks(level_rows(3, 3)), #{ solid: true });
    let body = spawn(cube(0.5), #{ pos: vec3(1.5, 3.25, 1.5), mass: 1 });
    step(300);
    land.set_height(1, 1, 1);
    step(90);
    assert_near(body.pos.y, 1.25, 0.02);
}

fn test_a_script_can_move_turn_or_throw_a_sleeping_body() {
    floor();
    let bodies = [0, 5, 10].map(|x| crate_at(x, 0.5, 0));
    step(300);
    bodies[0].pos.y = 10;
    bodies[1].vel = UP * 10;
    bodies[2].yaw = 1;
    step(30);
    assert_near(bodies[0].pos.y, 10 - G / 8, 0.1);
    assert_near(bodies[1].pos.y, 5.5 - G / 8, 0.1);
    assert_near(bodies[2].yaw, 1, 0.01);
}

fn test_mass_can_be_given_and_taken_away() {
    let body = spawn(cube(1), #{ solid: true });
    step(10);
    body.mass = 1;
    step(30);
    assert(body.pos.y < -1);
    body.set(#{ mass: (), vel: ZERO });
    let stopped = body.pos;
    step(30);
    assert_eq(body.pos, stopped);
}

fn test_bounce_gives_back_its_square_of_the_height() {
    floor();
    let balls = [0, 0.5, 0.9].map(|bounce| spawn(sphere(0.5), #{ pos: vec3(bounce * 10, 5.5, 0), mass: 1, bounce: bounce }));
    let peaks = [0, 0, 0];
    step(65);
    for i in 0..90 {
        step(1);
        for k in 0..3 { peaks[k] = max(peaks[k], balls[k].pos.y - 0.5); }
    }
    for k in 0..3 { assert_near(peaks[k], 5 * balls[k].bounce * balls[k].bounce, 0.2); }
}

fn test_friction_stops_a_slide_in_the_textbook_distance() {
    floor();
    let bodies = [0, 0.3, 0.9].map(|grip| spawn(cube(1, 0.4, 1), #{ pos: vec3(0, 0.2, grip * 10), mass: 1, friction: grip, vel: X * 4 }));
    step(120);
    assert_near(bodies[0].pos.x, 8, 0.01);
    assert_near(bodies[1].pos.x, 16 / (2 * 0.3 * G), 0.1);
    assert_near(bodies[2].pos.x, 16 / (2 * 0.6 * G), 0.1);
}

fn test_a_ball_and_a_box_cross_the_seams_of_a_level_floor() {
    spawn(blocks(level_rows(40, 1)), #{ solid: true, pos: vec3(-1, -1, -20) });
    spawn(height_field(level_rows(41, 0), 1), #{ solid: true, pos: vec3(19, 0, 50) });
    for x in 0..30 { slab(vec3(x - 1, -1, 98), vec3(x, 0, 106)); }
    let bodies = [];
    for z in [0, 50, 100] { bodies += [ball_at(0, 0.5, z), crate_at(0, 0.5, z + 3)]; }
    step(10);
    for body in bodies { body.set(#{ friction: 0, vel: X * 6 }); }
    step(240);
    let ends = bodies.map(|body| body.pos.x);
    assert(ends.all(|x| x > 23), `${ends}`);
}

fn test_an_impulse_changes_speed_by_itself_over_the_mass_at_once() {
    weightless();
    let body = spawn(cube(1), #{ mass: 4, scale: 3 });
    body.impulse(X * 8);
    assert_near(body.vel, X * 2, 0.000001);
    body.mass = 1;
    body.impulse(X);
    step(60);
    assert_near(body.pos, X * 3, 0.0001);
}

fn test_an_impulse_off_centre_spins_it() {
    let body = crate_at(7, 0, 0);
    body.impulse(UP, body.pos + X / 2);
    assert_near(body.spin, vec3(0, 0, 3), 0.0001);
}

fn test_a_collision_keeps_momentum() {
    weightless();
    let light = spawn(sphere(0.5), #{ mass: 1, vel: X * 4, bounce: 1 });
    let heavy = spawn(sphere(0.5), #{ mass: 3, pos: X * 3 });
    step(60);
    assert_near(light.vel + heavy.vel * 3, X * 4, 0.001);
    assert_near(heavy.vel, X * 2, 0.1);
}

fn test_drag_and_gravity_scale() {
    let slowed = spawn(cube(1), #{ mass: 1, gravity_scale: 0, vel: X * 5, drag: 1, spin: UP, spin_drag: 2 });
    let balloon = spawn(cube(1), #{ mass: 1, gravity_scale: -0.5, pos: X * -5 });
    step(60);
    assert_near(slowed.vel, X * 5 / exp(1.0), 0.03);
    assert_near(slowed.spin, UP / exp(2.0), 0.01);
    assert_near(balloon.vel, UP * G / 2, 0.01);
}

fn test_a_slow_drift_goes_on() {
    weightless();
    let body = spawn(cube(1), #{ mass: 1, vel: X * 0.2 });
    step(600);
    assert_near(body.pos.x, 2, 0.001);
}

fn test_new_gravity_wakes_what_sleeps() {
    floor();
    let body = crate_at(0, 0.5, 0);
    step(300);
    physics.gravity = UP * 2;
    step(60);
    assert_near(body.pos.y, 1.5, 0.05);
}

fn test_time_scale_paces_and_pauses_a_fall() {
    let body = crate_at(0, 0, 0);
    for pace in [[0, 0], [0.5, 0.5], [3, 3.5]] {
        physics.time_scale = pace[0];
        step(60);
        assert_near(body.vel.y, -G * pace[1], 0.01);
    }
}

fn test_an_upright_body_does_not_tip() {
    floor();
    let posts = [true, false].map(|upright, i| spawn(cube(0.4, 2, 0.4), #{ pos: vec3(0, 1, i * 5), mass: 1, upright: upright }));
    for post in posts { post.impulse(X * 2, post.pos + UP); }
    step(120);
    assert_near(posts[0].up, UP, 0.001);
    assert(posts[1].up.y < 0.5);
}

fn test_a_bullet_stops_at_any_thin_wall() {
    weightless();
    let walls = [cube(3, 3, 0.02), quad(3, 3), merge([quad(3, 3)]), extrusion([vec2(-2, -2), vec2(2, -2), vec2(0, 2)], 0.01)];
    let shots = [];
    for wall in walls {
        for speed in [30, 300, -300] {
            let x = shots.len() * 10;
            spawn(wall, #{ pos: X * x, solid: true });
            shots.push(spawn(sphere(0.03), #{ pos: vec3(x, 0, speed * 0.043), vel: vec3(0, 0, -speed), mass: 0.01, data: #{ side: speed } }));
        }
    }
    step(20);
    assert_eq(shots.map(|shot| shot.pos.z * shot.data.side > 0), shots.map(|shot| true));
}

fn test_a_bullet_hits_a_body_and_a_moving_wall() {
    weightless();
    let plate = spawn(cube(0.05, 2, 2), #{ pos: X * 12, mass: 10 });
    let door = spawn(cube(0.05, 2, 2), #{ pos: vec3(12, 0, 5), solid: true, vel: UP * 0.1 });
    let shots = [0, 5].map(|z| spawn(sphere(0.03), #{ pos: vec3(0, 0, z), vel: X * 300, mass: 0.01 }));
    step(20);
    assert(shots[0].pos.x < plate.pos.x && shots[1].pos.x < 12, `${shots.map(|shot| shot.pos.x)}`);
    assert_near(plate.vel.x, 0.3, 0.05);
}

fn test_a_bullet_keeps_its_speed() {
    weightless();
    let shot = spawn(sphere(0.03), #{ vel: X * 900, mass: 0.01 });
    step(60);
    assert_near(shot.pos.x, 900, 0.01);
}

fn test_a_fast_ball_stays_in_a_box_of_thin_walls() {
    weightless();
    for axis in [X, UP, vec3(0, 0, 1)] {
        for side in [-2, 2] { slab(axis * side - (vec3(2, 2, 2) - axis * 1.98), axis * side + (vec3(2, 2, 2) - axis * 1.98)); }
    }
    let ball = spawn(sphere(0.1), #{ mass: 1, bounce: 1, friction: 0, vel: vec3(90, 70, 50) });
    for i in 0..300 { step(1); assert(box_at(ZERO, 4).contains(ball.pos), `${ball.pos} in step ${i}`); }
}

fn test_solid_children_are_pieces_of_one_body() {
    floor();
    let table = spawn(cube(2, 0.2, 2), #{ pos: UP * 3, mass: 5 });
    let legs = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|at| {
        spawn(cube(0.2, 1, 0.2), #{ parent: table, pos: vec3(at[0] * 0.9, -0.5, at[1] * 0.9), solid: true })
    });
    spawn(sphere(3), #{ parent: table });
    table.impulse(UP * 5);
    assert_near(table.vel, UP, 0.0001);
    step(300);
    assert_near(table.pos, UP, 0.02);
    assert_eq(raycast(vec3(5, 0.3, 0.9), -X, 10).entity, legs[3]);
    for leg in legs { leg.despawn(); }
    step(90);
    assert_near(table.pos.y, 0.1, 0.02);
    table.impulse(UP * 5);
    assert_near(table.vel, UP, 0.01);
}

fn test_a_group_with_mass_takes_the_shape_of_its_children() {
    floor();
    let dumbbell = spawn(group(), #{ pos: UP * 3, roll: 0.4, mass: 2 });
    for x in [-1, 1] { spawn(sphere(0.4), #{ parent: dumbbell, pos: X * x, solid: true }); }
    step(240);
    assert_near(dumbbell.pos.y, 0.4, 0.02);
    assert_eq(dumbbell.children[0].pos, -X);
}

fn test_a_piece_that_is_let_go_stays_behind_and_one_that_is_moved_counts() {
    floor();
    let body = crate_at(0, 0.5, 0);
    let hat = spawn(cube(1), #{ parent: body, pos: UP, solid: true });
    step(5);
    hat.pos = UP * 2;
    assert_near(raycast(UP * 9, -UP, 20).point.y, 3, 0.02);
    hat.set(#{ parent: (), pos: UP * 6 });
    body.impulse(X * 5);
    assert_near(body.vel.x, 5, 0.01);
    step(60);
    assert_near(raycast(UP * 9, -UP, 20).point.y, 6.5, 0.001);
}

fn test_a_body_falls_straight_down_inside_a_turned_and_scaled_parent() {
    floor();
    let holder = spawn(group(), #{ pos: vec3(3, 4, 0), roll: 1, yaw: 2, scale: 2 });
    let ball = spawn(sphere(0.25), #{ parent: holder, mass: 1 });
    step(150);
    assert_near(ball.world_pos, vec3(3, 0.5, 0), 0.02);
}

fn test_a_platform_carries_a_body_however_it_is_moved() {
    let decks = [0, 10, 20, 30].map(|z| spawn(cube(4, 0.2, 4), #{ pos: vec3(0, -0.1, z), solid: true }));
    let bodies = [0, 10, 20, 30].map(|z| crate_at(0, 0.5, z));
    let carrier = spawn(group());
    decks[3].parent = carrier;
    step(300);
    let way = vec3(1, 0.5, 0);
    decks[0].vel = way;
    decks[1].tween(#{ pos: decks[1].pos + way * 3 }, 3, #{ ease: "linear" });
    every(0, || decks[2].pos += way / 60);
    carrier.vel = way;
    step(180);
    for (body, i) in bodies { assert_near(body.pos, vec3(3, 2, i * 10), 0.15); }
    carrier.vel = ZERO;
    step(120);
    assert_near(bodies[3].vel, ZERO, 0.01);
}

fn test_a_spinning_bar_knocks_a_ball_away() {
    floor();
    spawn(cube(6, 1, 0.2), #{ pos: UP / 2, solid: true, spin: UP * 2 });
    let ball = ball_at(0, 0.5, -2);
    step(70);
    assert(ball.vel.x < -2, `${ball.vel}`);
}

fn test_a_body_passes_through_the_layers_that_either_ignores() {
    let net = floor();
    net.set(#{ layer: "net", ignores: "sand" });
    let bodies = [#{}, #{ ignores: ["net"] }, #{ layer: "sand" }].map(|own, i| spawn(cube(1), own + #{ pos: vec3(i * 3, 1, 0), mass: 1 }));
    step(300);
    assert_eq(bodies.map(|body| body.pos.y > 0), [true, false, false]);
    bodies[0].layer = "sand";
    step(60);
    assert(bodies[0].pos.y < -1);
}

fn test_bad_numbers_are_errors_and_leave_the_world_working() {
    floor();
    let body = crate_at(0, 2, 0);
    let nan = sqrt(-1.0);
    for bad in [|| body.impulse(X * nan), || body.vel = X * nan, || body.spin = X * nan, || body.mass = nan,
        || body.gravity_scale = nan, || body.friction = nan, || physics.gravity = X * nan, || body.impulse(X, X * nan)] {
        assert_error(bad, "NaN");
    }
    assert_error(|| body.mass = 0, "above 0");
    assert_error(|| body.bounce = 2, "0 to 1");
    assert_error(|| spawn(cube(1)).impulse(X), "mass");
    step(120);
    assert_near(body.pos, UP / 2, 0.02);
    body.despawn();
    assert_error(|| body.impulse(X), "despawned");
    assert_error(|| body.mass, "despawned");
}

fn test_extreme_bodies_leave_the_others_alone() {
    floor();
    let body = crate_at(0, 2, 0);
    let odd = [#{ scale: 0 }, #{ vel: X * 1e30 }, #{ spin: X * 1e30 }, #{ mass: 1e-20 }, #{ mass: 1e20 }, #{ scale: vec3(-1, 1, 1) }, #{ pos: X * 1e30 }];
    let others = odd.map(|own, i| spawn(cube(1), #{ pos: vec3(5, 2, 5 + i * 5), mass: 1 } + own));
    step(120);
    assert_near(body.pos, UP / 2, 0.02);
    for other in others { assert(!`${other.pos}`.contains("NaN")); }
}
