// How the bike moves. It is an upright body, so physics stops it at props and lets it knock barrels over.

import "bike_model";
import "rider";

const START = vec3(0, 0, 12);
const TOP_SPEED = 12.0;
const REVERSE_SPEED = 3.5;
const ACCELERATION = 7.0;
const BRAKING = 16.0;
const COASTING = 3.0;           // how fast it slows when left alone
const MAX_STEER = deg(32);
const STEER_RATE = deg(130);    // a second, both to turn and to centre
const TURN_FACTOR = 0.3;        // turn rate = this × speed × steering
const TYRE_GRIP = 25.0;         // how fast a sideways slide dies away
const MAX_LEAN = deg(30);
const LEAN_RATE = 8.0;

// Physics sees only this boat-shaped outline. Its upright sides keep the bike from climbing what it hits.
const HULL = [[0, -1.1], [0.22, -0.9], [0.36, -0.3], [0.36, 0.5], [0.2, 0.95], [0, 1.05]];
const HULL_HEIGHT = 1.4;

let speed = 0.0;                // forwards, in metres a second
let steer = 0.0;                // positive is left, like yaw

let bike = spawn(hull_shape(), #{
    name: "bike", pos: START, mass: 220, upright: true, friction: 0, bounce: 0,
    color_write: false, depth_write: false,
});
let chassis = spawn(group(), #{ parent: bike });      // leans, while the hull stays upright
let parts = build_bike(chassis);
let rider = build_rider(chassis, parts.fork);

fn hull_shape() {
    let outline = HULL.map(|p| vec2(p[0], p[1]));
    for i in 1..HULL.len() - 1 { outline.insert(HULL.len(), vec2(-HULL[i][0], HULL[i][1])); }
    extrusion(outline, HULL_HEIGHT).tilted(90).moved(0, HULL_HEIGHT / 2, 0)
}

fn park_bike(pos, yaw) {
    bike.set(#{ pos: pos, yaw: yaw, vel: vec3(0, 0, 0), spin: vec3(0, 0, 0) });
    speed = 0.0;
    steer = 0.0;
    chassis.roll = 0;
    animate_bike(0);
}

// `throttle` and `turn` run from -1 to 1; a positive `turn` is to the right.
fn drive(throttle, turn, dt) {
    // Starting from the body's own velocity keeps whatever a crash took away.
    speed = next_speed(bike.vel.dot(bike.forward), throttle, dt);
    let slip = bike.vel.dot(bike.right) * exp(-TYRE_GRIP * dt);
    steer = move_toward(steer, -turn * MAX_STEER, STEER_RATE * dt);

    bike.vel = bike.forward * speed + bike.right * slip + vec3(0, min(bike.vel.y, 0.0), 0);
    bike.spin = vec3(0, TURN_FACTOR * speed * steer, 0);
    animate_bike(dt);
}

fn next_speed(now, throttle, dt) {
    let wanted = throttle * if throttle > 0 { TOP_SPEED } else { REVERSE_SPEED };
    let rate = if throttle == 0 { COASTING } else if throttle * now < 0 { BRAKING } else { ACCELERATION };
    move_toward(now, wanted, rate * dt)
}

fn animate_bike(dt) {
    let lean = MAX_LEAN * (steer / MAX_STEER) * abs(speed) / TOP_SPEED;
    chassis.roll = lerp(chassis.roll, lean, LEAN_RATE * dt);
    parts.steering.rotation = quat((HEADSTOCK - FRONT_AXLE).normalize(), steer);
    for wheel in [parts.front_wheel, parts.rear_wheel] { wheel.pitch -= speed * dt / WHEEL_RADIUS; }
    hold_handlebars(rider, parts.fork);
}
