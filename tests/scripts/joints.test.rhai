import "modules/stage";

const ZERO = vec3(0, 0, 0);
const X = vec3(1, 0, 0);
const UP = vec3(0, 1, 0);
const Z = vec3(0, 0, 1);

fn door() { spawn(cube(1, 2, 0.1), #{ pos: X / 2, mass: 10 }) }

fn test_a_pendulum_keeps_its_length_and_the_textbook_period() {
    let bob = spawn(sphere(0.05), #{ pos: vec3(sin(0.1), -cos(0.1), 0) * 2, mass: 1, spin_drag: 0 });
    let start = bob.pos;
    hinge(bob, (), ZERO, Z);
    let half = (PI * sqrt(2 / 9.81) * 60).round().to_int();
    step(half);
    assert_near(bob.pos, start * vec3(-1, 1, 1), 0.01);
    step(half);
    assert_near(bob.pos, start, 0.01);
}

fn test_a_door_swings_between_its_limits() {
    let leaf = door();
    hinge(leaf, (), ZERO, UP, #{ limits: [-0.3, deg(90)] });
    for swing in [[-1, deg(90)], [1, -0.3]] {
        for i in 0..150 { leaf.impulse(leaf.to_world(Z * swing[0] * 0.2) - leaf.pos); step(1); }
        assert_near(leaf.yaw, swing[1], 0.02);
        assert_near(leaf.to_world(X / -2), ZERO, 0.01);
    }
}

fn test_a_motor_turns_reverses_and_lets_go() {
    let leaf = door();
    leaf.spin_drag = 0;
    let axle = hinge(leaf, (), ZERO, UP, #{ motor: 2 });
    step(30);
    assert_near(leaf.spin, UP * 2, 0.05);
    axle.motor = -1;
    step(30);
    assert_near(leaf.spin, -UP, 0.05);
    axle.motor = ();
    step(30);
    assert_near(leaf.spin, -UP, 0.1);
    axle.motor = 0;
    step(400);
    assert_near(leaf.spin, ZERO, 0.01);
    axle.motor = 0.2;
    step(400);
    assert_near(leaf.spin, UP * 0.2, 0.02);
}

fn test_limits_hold_when_the_motor_changes() {
    let leaf = door();
    let axle = hinge(leaf, (), ZERO, UP, #{ limits: [0, 1], motor: 2 });
    step(90);
    assert_near(leaf.yaw, 1, 0.03);
    axle.motor = -2;
    step(90);
    assert_near(leaf.yaw, 0, 0.03);
}

fn test_a_hinge_works_about_any_axis() {
    for (axis, i) in [X, -X, -UP, Z, vec3(1, 2, 3)] {
        let wheel = spawn(sphere(1), #{ pos: UP * 5 * i, mass: 1, yaw: i, roll: 1 });
        hinge(wheel, (), wheel.pos, axis, #{ motor: 3 });
        step(30);
        assert_near(wheel.spin, axis.normalize() * 3, 0.05);
    }
}

fn test_a_cart_drives_on_motored_wheels() {
    floor();
    let cart = spawn(cube(2, 0.3, 1), #{ pos: UP * 0.4, mass: 10 });
    for at in [vec3(-0.8, 0.4, -0.6), vec3(-0.8, 0.4, 0.6), vec3(0.8, 0.4, -0.6), vec3(0.8, 0.4, 0.6)] {
        hinge(spawn(cylinder(0.4, 0.2), #{ pos: at, pitch: deg(90), mass: 2 }), cart, at, -Z, #{ motor: 5 });
    }
    step(180);
    assert_near(cart.vel, X * 2, 0.2);
}

fn test_a_chain_hangs_together() {
    let last = ();
    for i in 0..8 {
        let link = spawn(cube(0.5, 0.1, 0.1), #{ pos: X * (0.25 + i * 0.5), mass: 1, drag: 2 });
        hinge(link, last, X * i * 0.5, Z);
        last = link;
    }
    step(500);
    assert_near(last.pos, UP * -3.75, 0.05);
}

fn test_welded_bodies_move_as_one() {
    let first = crate_at(0, 0, 0);
    let second = spawn(cube(1), #{ pos: X * 2, yaw: 1, mass: 1 });
    weld(first, second);
    first.impulse(Z * 4);
    step(60);
    assert_near(first.to_local(second.pos), X * 2, 0.01);
    assert_near((first.vel.z + second.vel.z) / 2, 2, 0.01);
}

fn test_a_body_falls_when_its_joint_or_the_other_end_goes() {
    let bodies = [0, 3].map(|x| crate_at(x, 0, 0));
    let hook = spawn(cube(0.2), #{ pos: vec3(3, 1, 0) });
    let joints = [weld(bodies[0], ()), weld(bodies[1], hook)];
    step(300);
    for body in bodies { assert_near(body.pos.y, 0, 0.01); }
    joints[0].despawn();
    hook.despawn();
    step(60);
    for body in bodies { assert(body.pos.y < -4); }
    assert(!joints[1].alive);
}

fn test_a_body_follows_the_entity_that_it_hangs_from() {
    let hooks = [#{}, #{ solid: true }].map(|own, i| spawn(cube(0.2), own + #{ pos: Z * 5 * i }));
    let loads = hooks.map(|hook| crate_at(0, -2, hook.pos.z));
    for i in 0..2 { weld(loads[i], hooks[i]); }
    step(300);
    for hook in hooks { hook.vel = X; }
    step(120);
    for load in loads { assert_near(load.pos, vec3(2, -2, load.pos.z), 0.05); }
}

fn test_a_joint_outlasts_changes_to_its_body() {
    let leaf = door();
    hinge(leaf, (), ZERO, UP);
    for change in [#{ friction: 0 }, #{ mass: 3 }, #{ mass: () }, #{ mass: 5 }] {
        leaf.set(change);
        step(20);
        assert_near(leaf.pos, X / 2, 0.01);
    }
}

fn test_bad_joints_are_errors() {
    let leaf = door();
    assert_error(|| hinge(leaf, (), ZERO, ZERO), "direction");
    assert_error(|| hinge(leaf, (), X * sqrt(-1.0), UP), "NaN");
    assert_error(|| hinge(leaf, (), ZERO, UP, #{ limits: [1, 0] }), "[low, high]");
    assert_error(|| weld(leaf, leaf), "itself");
    assert_error(|| weld(spawn(cube(1)), ()), "mass");
    let gone = door();
    gone.despawn();
    assert_error(|| weld(leaf, gone), "despawned");
    step(1);
}
