// Lighting models (top) and where they are worked out (bottom). Space draws the whole scene as edges.
sky.visible = false;
sky.background = "#1a1f29";
sun.shadows = false;
camera.pos = vec3(0, 0, 11);
camera.fov = deg(28);
camera.orbit(vec3(0, 0, 0));

fn show(name, shape, column, row, properties) {
    let pos = vec3((column - 2) * 1.85, 1.4 - row * 2.3, 0);
    spawn(label(name, 0.22), #{ pos: pos - vec3(0, 1.08, 0) });
    spawn(shape, #{ name: name, pos: pos, color: "steelblue", specular: "silver", shininess: 24 } + properties);
}

let smooth = sphere(0.78);
show("unlit", smooth, 0, 0, #{ unlit: true });
show("lambert", smooth, 1, 0, #{ lighting: "lambert" });
show("phong", smooth, 2, 0, #{ lighting: "phong" });
show("blinn_phong", smooth, 3, 0, #{ lighting: "blinn_phong" });
let triangle = mesh(#{
    positions: [vec3(-0.8, -0.7, 0), vec3(0.8, -0.7, 0), vec3(0, 0.75, 0)],
    colors: ["red", "lime", "blue"],
});
show("vertex colours", triangle, 4, 0, #{ color: "white", lighting: "lambert", two_sided: true });

let coarse = sphere(0.78, 14);
show("wireframe", coarse, 0, 1, #{ color: "coral", wireframe: true });
show("flat", coarse, 1, 1, #{ color: "coral", shading: "flat" });
show("gouraud", coarse, 2, 1, #{ color: "coral", shading: "gouraud" });
show("pixel", coarse, 3, 1, #{ color: "coral", shading: "pixel" });
show("normal map", smooth, 4, 1, #{
    color: "coral", normal_map: load_texture("builtin:assets/cobbles_normal.png"), texture_scale: vec2(2, 1),
});

fn update(dt) {
    sun.direction = vec3(0.6 * cos(time() / 2), -0.6, -0.8);
    if key_pressed("space") { graphics.wireframe = !graphics.wireframe; }
}
