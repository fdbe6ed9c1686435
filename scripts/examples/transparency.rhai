// Three ways to see through things: cut-outs, blending that sorts itself, and adding light.
sun.direction = vec3(0.5, -0.8, -0.6);
sky.top = "#10162e";
sky.horizon = "#3c4668";
camera.pos = vec3(0, 3, 6.5);
camera.fov = deg(45);
camera.orbit(vec3(0, 1.3, 0));
fog.start = 8;
fog.end = 22;
spawn(plane(60), #{ texture: checker_texture("#5d6470", "#6c7380"), texture_scale: 30 });

// A texture with hard-edged holes is cut out, and so is its shadow.
spawn(quad(2.4, 2.4), #{
    pos: vec3(-3.1, 1.2, 0), texture: load_texture("builtin:assets/leaf.png"), two_sided: true,
});

// The order of spawning does not matter: blended things are drawn far to near.
for (name, i) in ["red", "lime", "dodgerblue"] {
    let pos = vec3(i * 0.5 - 0.5, 0.8 + i * 0.15, 0.7 - i * 0.7);
    spawn(quad(1.5, 1.5), #{ name: name, pos: pos, color: with_alpha(name, 0.5), two_sided: true });
}

// Red, green and blue light add up to white.
let lights = spawn(group(), #{ pos: vec3(3, 1.2, 0), spin: vec3(0, 0, 0.5) });
for (name, i) in ["red", "lime", "blue"] {
    let offset = vec2(0, 0.42).rotated(i * TAU / 3);
    spawn(disk(0.7), #{
        parent: lights, pos: vec3(offset.x, offset.y, 0), pitch: deg(90),
        color: name, unlit: true, two_sided: true, blend: "add",
    });
}

for (name, i) in ["cut-out", "alpha", "add"] {
    spawn(label(name, 0.35), #{ pos: vec3(i * 3 - 3, 2.85, 0), billboard: "full" });
}
