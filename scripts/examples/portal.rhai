// A doorway to another world, which is drawn only where the stencil buffer is marked.
camera.pos = vec3(1.8, 1.7, 5.2);
camera.fov = deg(42);
camera.orbit(vec3(0, 1.3, 0));
spawn(plane(80), #{ color: "#7c9c58" });
spawn(arch(2.5, 0.18), #{ texture: load_texture("builtin:assets/bricks.png"), texture_scale: vec2(1, 5) });
let crate = spawn(cube(0.8), #{ pos: vec3(-1.7, 0.4, 0.9), yaw: 0.4, color: "peru" });

// First the doorway marks the pixels where it can be seen, without drawing anything.
let outline = [];
for i in 0..=32 { outline.push(vec2(2.5, 0).rotated(i * PI / 32)); }
let doorway = spawn(extrusion(outline, 0), #{
    order: 1, color_write: false, depth_write: false, stencil: #{ test: "always", reference: 1, pass: "replace" },
});

fn beyond(shape, properties) {
    let inside = #{ order: 3, stencil: #{ test: "equal", reference: 1 }, casts_shadow: false, receives_shadow: false };
    spawn(shape, inside + properties)
}

// Then the other world's sky paints over those pixels, and replaces their depth with its own.
beyond(sphere(60), #{
    order: 2, depth_test: "always", cull: "front", unlit: true,
    texture: gradient_texture(["black", "#12063a", "#e0508c", "black", "black"]),
});

// Last come the things in it.
beyond(plane(120), #{ texture: checker_texture("#2a1458", "#6a3cb0"), texture_scale: 60 });
let planet = beyond(sphere(0.7), #{ pos: vec3(-1, 1.4, -3), color: "orange", emission: "#501800" });
beyond(torus(1.2, 0.06), #{ parent: planet, roll: 0.4, pitch: 0.3, spin: vec3(0, 0.5, 0), color: "khaki" });
for i in 0..12 {
    beyond(cone(0.6, 3), #{ pos: vec3(i * 2.6 - 16, 1.5, -9 - i % 3 * 2), color: "turquoise" });
}
