// What the scenes have in common: their size, colours, random numbers, camera and sun.

const N = parse_int(args()[0] ?? "1000");
const COLORS = [
    rgb(0.9, 0.3, 0.3), rgb(0.3, 0.9, 0.3), rgb(0.3, 0.4, 0.9),
    rgb(0.9, 0.9, 0.3), rgb(0.9, 0.3, 0.9), rgb(0.3, 0.9, 0.9),
];

// Every engine uses this generator, so that all draw the same scene.
let seed = 12345;

fn rand(low, high) {
    seed = seed * 16807 % 2147483647;
    low + (high - low) * seed.to_float() / 2147483647.0
}

fn rand3(reach) { vec3(rand(-reach, reach), rand(-reach, reach), rand(-reach, reach)) }

fn view(from, to) {
    camera.pos = from;
    camera.look_at(to);
}

camera.set(#{ near: 0.5, far: 300 });
graphics.msaa = 1;
sky.visible = false;
sky.background = rgb(0.1, 0.12, 0.16);
sun.set(#{ direction: vec3(-0.36, -0.8, -0.48), color: "white", intensity: 0.9, shadows: false });
ambient.color = "white";
ambient.intensity = 0.06;
ambient.below = 1;
