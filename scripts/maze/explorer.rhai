// The figure that stands in for the player in the views from outside.

const SKIN = "#e8b48a";
const JACKET = "#e2552d";
const TROUSERS = "#2d3f66";
const LEATHER = "#6b4526";
const SWING = deg(35);

let explorer = spawn(merge([
    piece(capsule(0.17, 0.66), 0, 1.08, 0, JACKET),
    piece(cylinder(0.175, 0.05, 12), 0, 0.9, 0, LEATHER),
    piece(sphere(0.13, 12), 0, 1.52, 0, SKIN),
    piece(sphere(0.03, 6), 0, 1.51, -0.13, SKIN),
    piece(cylinder(0.22, 0.02, 16), 0, 1.6, 0, "#e6d3a0"),
    piece(cylinder(0.12, 0.11, 12), 0, 1.66, 0, "#e6d3a0"),
    piece(cylinder(0.125, 0.035, 12), 0, 1.625, 0, LEATHER),
    piece(cube(0.26, 0.32, 0.14), 0, 1.13, 0.19, "#55703c"),
    piece(cylinder(0.055, 0.32, 8).transformed(rotation_z(deg(90))), 0, 1.33, 0.2, "#d9c9a3"),
]), #{ name: "explorer", material: "matte", visible: false });

for side in [-1, 1] {
    let boot = piece(cube(0.13, 0.1, 0.24), 0, -0.8, -0.04, LEATHER);
    let leg = [piece(cylinder(0.07, 0.76, 8), 0, -0.38, 0, TROUSERS), boot];
    let arm = [piece(cylinder(0.05, 0.46, 8), 0, -0.21, 0, JACKET), piece(sphere(0.055, 8), 0, -0.48, 0, SKIN)];
    add_limb(leg, vec3(0.085 * side, 0.85, 0), side);
    add_limb(arm, vec3(0.21 * side, 1.3, 0), -side);
}

fn piece(shape, x, y, z, color) {
    shape.transformed(translation(vec3(x, y, z))).painted(color)
}

fn add_limb(pieces, joint, phase) {
    spawn(merge(pieces), #{ parent: explorer, pos: joint, material: "matte", data: #{ phase: phase } });
}

fn pose_explorer() {
    explorer.set(#{ pos: feet(), yaw: player.yaw });
    let swing = SWING * sin(walked / STRIDE * PI) * min(ground_speed() / WALK_SPEED, 1);
    for limb in explorer.children { limb.pitch = swing * limb.data.phase; }
}
