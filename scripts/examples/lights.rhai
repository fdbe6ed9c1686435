// Ambient, sun, point and spot lights. Keys 1 to 4 switch them.
sky.visible = false;
sky.background = "#0b0e16";
ambient.intensity = 0.08;
sun.set(#{ color: "lightsteelblue", intensity: 0.12 });
camera.pos = vec3(0, 5.5, 8);
camera.fov = deg(40);
camera.orbit(vec3(0, 1, 0));
fog.start = 10;
fog.end = 22;

spawn(plane(40), #{
    texture: load_texture("builtin:assets/cobbles.png"),
    normal_map: load_texture("builtin:assets/cobbles_normal.png"),
    texture_scale: 12,
});
spawn(sphere(0.7), #{ pos: vec3(-2.8, 0.7, 0), material: "plastic" });
spawn(torus(0.6, 0.2), #{ pos: vec3(2.4, 1, 0), pitch: 0.8, spin: vec3(0, 0.6, 0), color: "coral" });

// A light is an entity, so it can ride on another, or carry one.
let arm = spawn(group(), #{ pos: vec3(-2.8, 1.2, 0), spin: vec3(0, 1, 0) });
let bulb = spawn(point_light(), #{
    parent: arm, pos: vec3(1, 0, 1.1), color: "orange", intensity: 2, attenuation: vec3(1, 0, 0.6),
});
spawn(sphere(0.1), #{ parent: bulb, color: "orange", unlit: true });

let spot = spawn(spot_light(), #{
    pos: vec3(3.3, 3.3, 0), direction: vec3(-0.35, -1, 0), color: "paleturquoise", intensity: 3,
    cutoff: deg(33), exponent: 4,
});
spawn(cone(0.22, 0.4), #{ parent: spot, pos: vec3(0, 0, 0.25), pitch: deg(90), emission: "paleturquoise" });

fn update(dt) {
    if key_pressed("1") { ambient.intensity = 0.08 - ambient.intensity; }
    if key_pressed("2") { sun.visible = !sun.visible; }
    if key_pressed("3") { bulb.visible = !bulb.visible; }
    if key_pressed("4") { spot.visible = !spot.visible; }
}

fn draw() { text("1 ambient   2 sun   3 point   4 spot", 16, 16); }
