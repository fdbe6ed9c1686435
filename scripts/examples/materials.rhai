// The classic material presets, and the terms that a material is made of.
sky.visible = false;
sky.background = "#1a1f29";
sun.direction = vec3(0.5, -0.6, -0.8);
camera.pos = vec3(0, 0, 11);
camera.fov = deg(30);
camera.orbit(vec3(0, 0, 0));

fn ball(name, column, row, properties) {
    let pos = vec3((column - 2.5) * 1.6, 2.05 - row * 1.8, 0);
    spawn(label(name, 0.24), #{ pos: pos - vec3(0, 0.85, 0) });
    spawn(sphere(0.62), #{ name: name, pos: pos } + properties);
}

let presets = [
    "gold", "silver", "bronze", "brass", "copper", "chrome",
    "steel", "jade", "ruby", "emerald", "pearl", "obsidian",
];
for (name, i) in presets {
    ball(name, i % 6, i / 6, #{ material: name });
}

// These two presets leave the colour to you.
ball("plastic", 0, 2, #{ material: "plastic", color: "tomato" });
ball("rubber", 1, 2, #{ material: "rubber", color: "tomato" });

ball("ambient", 2, 2, #{ color: "goldenrod", ambient: "blue" });
ball("specular", 3, 2, #{ color: "navy", specular: "cyan", shininess: 10 });
ball("shininess", 4, 2, #{ color: "navy", specular: "cyan", shininess: 150 });
ball("emission", 5, 2, #{ color: "#404040", emission: "#c03000" });
