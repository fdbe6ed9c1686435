// Behind the cards: shapes that tumble slowly in the dusk.

const SHAPE_COUNT = 36;

sky.top = "#0b1024";
sky.horizon = "#28305c";
sky.ground = "#3d2a4d";
fog.start = 0;
fog.end = 34;
sun.shadows = false;
sun.intensity = 0.45;
ambient.intensity *= 0.5;
camera.set(#{ pos: vec3(0, 0, 0), fov: deg(50) });

let shapes = [cube(1.1), sphere(0.7, 8), cone(0.7, 1.3, 6), torus(0.6, 0.22, 12), cylinder(0.5, 1.1, 6)];
let dice = rng(3);

// Each is a golden angle round from the last, which spreads them evenly as in a sunflower.
for i in 0..SHAPE_COUNT {
    let spot = vec2(3.2 * sqrt(i + 2.0), 0).rotated(i * deg(137.5));
    spawn(shapes[i % shapes.len()], #{
        pos: vec3(spot.x, spot.y * 0.62, dice.random(-25, -17)), yaw: dice.random(0, TAU), pitch: dice.random(0, TAU),
        spin: vec3(dice.random(-0.3, 0.3), dice.random(-0.4, 0.4), 0),
        color: mix(dice.pick(GAMES).color, "#28305c", 0.45), shading: "flat", material: "matte",
    });
}
