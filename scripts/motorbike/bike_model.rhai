// What the motorbike looks like. It faces -Z, and its tyres stand on y = 0.

import "shapes";

const WHEEL_RADIUS = 0.34;
const FRONT_AXLE = vec3(0, WHEEL_RADIUS, -0.76);
const REAR_AXLE = vec3(0, WHEEL_RADIUS, 0.7);
const HEADSTOCK = vec3(0, 0.98, -0.46);     // the fork turns about the line from here to the front axle
const GRIP = vec3(0.31, 1.08, -0.33);       // the right one
const HEADLAMP = vec3(0, 0.93, -0.69);
const TAILPIPE = vec3(0.21, 0.44, 1.0);
const SPOKES = 6;

const PAINT = #{ color: "#e0261c", specular: "white", shininess: 90 };
const CHROME = #{ color: "#98a2a8", specular: "white", shininess: 60 };
const RIM = #{ color: "#e8b53a", specular: "#fff0b0", shininess: 40 };
const TYRE = #{ color: "#2b2b2f", material: "rubber", shading: "flat" };
const DARK = #{ color: "#26262c", material: "plastic" };

// Builds it under `parent`, and returns the parts that move.
fn build_bike(parent) {
    add_bodywork(parent);
    add_frame(parent);
    add_engine(parent);

    // `fork` undoes the offset of `steering`, so that its parts are measured like all the others.
    let steering = spawn(group(), #{ parent: parent, pos: HEADSTOCK });
    let fork = spawn(group(), #{ parent: steering, pos: -HEADSTOCK });
    add_fork(fork);
    #{
        steering: steering, fork: fork, lens: add_headlamp(fork),
        front_wheel: add_wheel(fork, FRONT_AXLE, 1.0), rear_wheel: add_wheel(parent, REAR_AXLE, 1.35),
    }
}

fn add_bodywork(parent) {
    add_part(parent, [
        egg(0.17, 0.135, 0.31).tilted(8).moved(0, 0.9, -0.15),                              // tank
        egg(0.135, 0.085, 0.27).tilted(-10).moved(0, 0.87, 0.68),                           // tail
        slab(0.27, [[0.1, 0.79], [0.62, 0.81], [0.36, 0.6], [0.14, 0.58]]),                 // side panels
    ], PAINT + #{ name: "bodywork" });
    add_part(parent, [
        egg(0.05, 0.135, 0.29).tilted(8).moved(0, 0.907, -0.15),                            // stripes
        egg(0.04, 0.085, 0.25).tilted(-10).moved(0, 0.876, 0.68),
        cube(0.17, 0.11, 0.01).tilted(-20).moved(0, 0.76, 0.99),                            // number plate
    ], #{ color: "#f6efe0" });
    add_part(parent, [egg(0.15, 0.06, 0.3).moved(0, 0.83, 0.3)], #{ color: "#4a2c1c", material: "matte" });
    add_part(parent, [egg(0.065, 0.03, 0.035).moved(0, 0.9, 0.94)], #{ color: "red", emission: "#ff2010" });
}

fn add_frame(parent) {
    add_part(parent, [
        pipe(0.02, [[0.02, 0.92, -0.47], [0.1, 0.4, -0.33], [0.1, 0.26, -0.22], [0.1, 0.26, 0.2], [0.11, 0.76, 0.16]]),
        pipe(0.02, [[0.02, 0.88, -0.47], [0.11, 0.76, 0.1], [0.1, 0.8, 0.8], [0.05, 0.78, 0.97]]),
        pipe(0.028, [[0.12, 0.36, 0.16], [0.13, WHEEL_RADIUS, REAR_AXLE.z]]),               // swing arm
        pipe(0.018, [[0.1, 0.33, 0.12], [0.3, 0.33, 0.12]]),                                // foot peg
    ].map(|side| side.paired()), DARK);

    let coil = [];
    for i in 0..43 {
        let middle = lerp(vec3(0.14, 0.44, 0.63), vec3(0.14, 0.74, 0.52), i / 42.0);
        coil.push(middle + vec3(cos(i * TAU / 6), 0, sin(i * TAU / 6)) * 0.028);
    }
    add_part(parent, [tube(coil, 0.009, 4).paired()], RIM);
}

fn add_engine(parent) {
    let block = [
        slab(0.26, [[-0.27, 0.33], [-0.2, 0.27], [0.15, 0.27], [0.18, 0.5], [-0.25, 0.52]]),
        cube(0.2, 0.26, 0.17).tilted(-14).moved(0, 0.62, -0.16),
    ];
    for i in 0..6 { block.push(cube(0.3, 0.014, 0.24).moved(0, i * 0.038, 0).tilted(-14).moved(0, 0.54, -0.14)); }
    add_part(parent, block, #{ color: "#565e62", specular: "gray", shininess: 20 });

    let port = vec3(0.08, 0.66, -0.26);
    let header = bezier(port, vec3(0.16, 0.62, -0.5), vec3(0.19, 0.2, -0.45), vec3(0.19, 0.24, -0.1));
    let silencer_start = vec3(0.2, 0.29, 0.38);
    add_part(parent, [
        tube(header.points(9) + [silencer_start], 0.026, 8).paired(),
        limb(silencer_start, TAILPIPE - vec3(0, 0.01, 0.05), 0.035, 0.058).paired(),
        egg(0.05, 0.1, 0.1).moved(0.13, 0.39, -0.1).paired(),                               // engine covers
        egg(0.04, 0.065, 0.065).moved(0.13, 0.41, 0.07).paired(),
        pipe(0.012, [[0.14, 0.34, 0.67], [0.14, 0.8, 0.5]]).paired(),                       // shock absorbers
        cylinder(0.035, 0.02, 10).moved(0, 1.045, -0.24),                                   // filler cap
    ], CHROME);
}

fn add_fork(fork) {
    let side = vec3(0.1, 0, 0);
    add_part(fork, [
        tube([FRONT_AXLE + side, HEADSTOCK + side], 0.02, 8),
        limb(FRONT_AXLE + side, lerp(FRONT_AXLE, HEADSTOCK, 0.42) + side, 0.03, 0.03),
        pipe(0.014, [[0, 1.02, -0.45], [0.1, 1.02, -0.45], [0.18, 1.08, -0.39], [GRIP.x, GRIP.y, GRIP.z]]),
        pipe(0.007, [[0.2, 1.08, -0.38], [0.29, 1.23, -0.43]]),                             // mirror
        egg(0.055, 0.038, 0.014).moved(0.31, 1.25, -0.43),
        cylinder(0.052, 0.05, 14).tilted(35).moved(0.06, 1.05, -0.54),                      // dial
    ].map(|half| half.paired()), CHROME);
    add_part(fork, [
        cube(0.26, 0.03, 0.08).tilted(25).moved(0, HEADSTOCK.y, HEADSTOCK.z),
        pipe(0.022, [[0.24, 1.08, -0.362], [0.38, 1.08, -0.298]]).paired(),
    ], DARK);

    let face = merge([disk(0.044, 14), cube(0.005, 0.004, 0.038).moved(0, 0, -0.015).painted("red")]);
    let dial = face.transformed(rotation_y(0.7)).moved(0, 0.027, 0).tilted(35).moved(0.06, 1.05, -0.54);
    add_part(fork, [dial.paired()], #{ color: "#f6efe0", unlit: true });

    let curve = [];
    for i in 0..10 { curve.push(quat(0, deg(i * 13 - 45), 0) * vec3(0, WHEEL_RADIUS + 0.03, 0)); }
    let mudguard = tube(curve, 0.022, 8).transformed(translation(FRONT_AXLE) * scaling(vec3(3.6, 1, 1)));
    add_part(fork, [mudguard], PAINT);
}

// Returns the lens, which glows while the headlight is on.
fn add_headlamp(fork) {
    let shell = turned(16, [[0, -0.15], [0.055, -0.135], [0.088, -0.08], [0.1, 0], [0, 0]]);
    add_part(fork, [shell.tilted(-90)], CHROME + #{ pos: HEADLAMP });
    add_part(fork, [egg(0.088, 0.088, 0.03)], #{ pos: HEADLAMP, color: "#d8d8c8" })
}

fn add_wheel(parent, axle, width) {
    let wheel = spawn(group(), #{ parent: parent, pos: axle });
    let tyre = turned(22, [
        [0.245, -0.04], [0.29, -0.06], [0.328, -0.04], [WHEEL_RADIUS, 0], [0.328, 0.04], [0.29, 0.06], [0.245, 0.04],
    ]);
    add_part(wheel, [tyre.crosswise()], TYRE + #{ tag: "tyre", scale: vec3(width, 1, 1) });

    let hoop = turned(22, [[0.22, 0], [0.25, -0.043], [0.25, 0.043], [0.22, 0]]);
    let rim = [hoop.crosswise(), cylinder(0.05, 0.16, 10).crosswise()];
    for i in 0..SPOKES { rim.push(cube(0.022, 0.22, 0.028).moved(0, 0.12, 0).tilted(i * 360.0 / SPOKES)); }
    add_part(wheel, rim, RIM + #{ tag: "rim", scale: vec3(width, 1, 1) });
    add_part(wheel, [cylinder(0.115, 0.008, 16).crosswise().moved(-0.06, 0, 0)], CHROME);    // brake disc
    wheel
}
