// The pipeline by hand: your own model, view and projection matrices, face culling and depth test.
const UP = vec3(0, 1, 0);
const SHEAR = mat4([1, 0.6, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  0, 0, 0, 1]);

spawn(plane(13, 6), #{ texture: checker_texture("#d8dce2", "#b9c0ca"), texture_scale: vec2(6.5, 3) });
let turned = exhibit(-3.9, "T · R · S", #{ color: "tomato" });
let sheared = exhibit(-1.3, "shear", #{ color: "gold", matrix: translation(vec3(-1.3, 0.7, 0)) * SHEAR });
let hollow = exhibit(1.3, "cull: front", #{ color: "mediumseagreen", cull: "front", pos: vec3(1.3, 0.71, 0) });
let casing = exhibit(3.9, "depth: always", #{ color: "orchid", pos: vec3(3.9, 0.7, 0) });
let hidden = spawn(sphere(0.45), #{ parent: casing, color: "cyan", depth_test: "always", order: 1 });
let angle = 0.0;

fn exhibit(x, caption, properties) {
    spawn(label(caption, 0.3, #{ outline: 5 }), #{ pos: vec3(x, 2.3, 0), billboard: "full" });
    spawn(cube(1.4), properties)
}

fn update(dt) {
    // Read from the right: scale, then turn, then move.
    turned.matrix = translation(vec3(-3.9, 1, 0)) * rotation_y(time()) * rotation_z(0.5) * scaling(vec3(1, 0.5, 1));

    if mouse_down("left") { angle -= mouse_delta().x / 200; }
    let size = screen_size();
    camera.view_matrix = look_at(rotation_y(angle) * vec3(0, 4, 9), vec3(0, 0.8, 0), UP);
    camera.projection_matrix = perspective(deg(38), size.x / size.y, 0.1, 100);
}
