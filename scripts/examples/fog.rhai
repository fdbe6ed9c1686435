// Fog fades far things into the sky's horizon. Up and Down move it.
fog.start = 6;
fog.end = 50;
sky.top = "#8fa9c4";
sky.horizon = "#dde3e6";
sun.direction = vec3(0.8, -0.7, -0.2);
camera.pos = vec3(1, 1.6, 5);
camera.orbit(vec3(0, 2, 0));

spawn(plane(300), #{ color: "#5f8448" });
spawn(plane(3, 300), #{
    pos: vec3(0, 0.01, 0), texture: load_texture("builtin:assets/cobbles.png"), mapping: "planar", texture_scale: 0.5,
});
let tree = merge([
    cylinder(0.2, 2).painted("sienna"),
    cone(1.5, 4.5).transformed(translation(vec3(0, 3.2, 0))).painted("darkgreen"),
]);
for i in 0..12 {
    spawn(arch(2.6, 0.16), #{ pos: vec3(0, 0, -i * 5), color: "firebrick" });
    for side in [-1, 1] {
        spawn(tree, #{ pos: vec3(side * random(5, 7), 1, -i * 5) });
        spawn(tree, #{ pos: vec3(side * random(10, 25), 1, -i * 5 - 2) });
    }
}

fn update(dt) {
    if key_down("up") { fog.end = min(fog.end + 20 * dt, 150.0); }
    if key_down("down") { fog.end = max(fog.end - 20 * dt, 10.0); }
}

fn draw() { text(`Up, Down: fog ends at ${fixed(fog.end, 0)} m`, 16, 16, #{ outline: 2 }); }
