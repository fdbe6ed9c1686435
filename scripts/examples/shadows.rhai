// Soft shadows, from chessmen on a table to trees 70 m away, with nothing to tune. The wheel zooms.
camera.pos = vec3(0.4, 1.08, 0.8);
camera.fov = deg(50);
camera.orbit(vec3(0.05, 0.87, 0));
spawn(plane(140), #{ color: "#7c9c58" });

spawn(cube(1.2, 0.04, 0.8), #{ pos: vec3(0, 0.73, 0), color: "burlywood" });
for x in [-0.52, 0.52] {
    for z in [-0.32, 0.32] { spawn(cylinder(0.03, 0.72), #{ pos: vec3(x, 0.36, z), color: "peru" }); }
}
let pawn = merge([cone(0.022, 0.06), sphere(0.014, 16).transformed(translation(vec3(0, 0.03, 0)))]);
for i in 0..6 {
    spawn(pawn, #{ pos: vec3(i * 0.12 - 0.3, 0.78, 0.2), color: "ivory" });
}
let die = spawn(cube(0.05), #{ pos: vec3(0.27, 0.775, -0.15), color: "crimson" });
spawn(arch(0.16, 0.015), #{ pos: vec3(-0.05, 0.75, -0.1), color: "royalblue" });

let tree = merge([
    cylinder(0.15, 2).painted("sienna"),
    cone(1.2, 3.2).transformed(translation(vec3(0, 2.6, 0))).painted("seagreen"),
]);
for i in 0..90 {
    let spot = vec2(10 + i * 0.65, 0).rotated(i * 2.4);
    spawn(tree, #{ pos: vec3(spot.x, 1, spot.y) });
}

fn update(dt) {
    let way = vec2(1, 0).rotated(-0.4 + time() / 10);
    sun.direction = vec3(way.x, -0.65, way.y);
}
