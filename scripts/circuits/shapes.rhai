// The shapes of the parts. Each lies on y = 0, with its inputs towards -X and its output towards +X.

import "garden";

const GATE_HEIGHT = 0.06;
const GATE_HALF_WIDTH = 0.105;

let gate_shapes = #{
    NOT: merge([
        slab([vec2(-0.11, -0.1), vec2(0.08, 0), vec2(-0.11, 0.1)], GATE_HEIGHT),
        moved(cylinder(0.028, GATE_HEIGHT, 14), 0.102, GATE_HEIGHT / 2, 0),
    ]),
    AND: slab(and_outline(), GATE_HEIGHT),
    OR: slab(or_outline(), GATE_HEIGHT),
    XOR: merge([slab(or_outline(), GATE_HEIGHT), slab(xor_bar_outline(), GATE_HEIGHT)]),
};
let display_shape = slab(rounded_outline(0.18, 0.22, 0.025), 0.05);
let socket_shape = lathe([
    vec2(0.075, 0), vec2(0.075, 0.015), vec2(0.04, 0.025), vec2(0.035, 0.04), vec2(0.04, 0.048), vec2(0.035, 0.056),
    vec2(0.04, 0.064), vec2(0.033, 0.075),
], 16);
let glass_shape = lathe([
    vec2(0.032, 0.07), vec2(0.038, 0.095), vec2(0.06, 0.125), vec2(0.072, 0.15), vec2(0.075, 0.175), vec2(0.068, 0.203),
    vec2(0.05, 0.228), vec2(0.026, 0.243), vec2(0, 0.247),
], 20);
let pin_shape = merge([
    lathe([vec2(0.026, 0), vec2(0.026, 0.01), vec2(0.019, 0.014), vec2(0.021, 0.042), vec2(0, 0.05)], 10),
    moved(cube(0.11, 0.012, 0.016), -0.055, 0.02, 0),   // the strip that joins it to its part
]);

// An outline laid flat and thickened upwards.
fn slab(outline, height) {
    extrusion(outline, height).transformed(translation(vec3(0, height / 2, 0)) * rotation_x(deg(-90)))
}

fn rounded_outline(width, depth, radius) {
    let points = [];
    for (side, quarter) in [vec2(1, 1), vec2(-1, 1), vec2(-1, -1), vec2(1, -1)] {
        let center = side * vec2(width / 2 - radius, depth / 2 - radius);
        for i in 0..=4 { points.push(center + vec2(radius, 0).rotated(deg(90) * (quarter + i / 4.0))); }
    }
    points
}

// A flat back and a round nose.
fn and_outline() {
    let points = [vec2(-0.115, GATE_HALF_WIDTH), vec2(-0.115, -GATE_HALF_WIDTH)];
    for i in 0..=12 { points.push(vec2(0.015, 0) + vec2(0, -GATE_HALF_WIDTH).rotated(PI * i / 12)); }
    points
}

// A hollow back, and two curves that meet in a point.
fn or_outline() {
    let points = hollow_back(-0.115);
    for i in -7..=7 {
        let t = 1 - i.abs() / 8.0;
        points.push(vec2(-0.115 + 0.25 * t, i.sign() * GATE_HALF_WIDTH * (1 - pow(t, 3))));
    }
    points
}

// The second curve, which tells XOR from OR.
fn xor_bar_outline() {
    let back = hollow_back(-0.135);
    back.reverse();
    hollow_back(-0.155) + back
}

fn hollow_back(x) {
    let points = [];
    for i in -4..=4 { points.push(vec2(x + 0.045 * (1 - i * i / 16.0), -GATE_HALF_WIDTH * i / 4)); }
    points
}
