// A held thing never pokes through walls. Walk into the wall with WASD, and press H to see the difference.
const WALL_Z = -3;
const REACH = 0.25; // How near to the wall you can stand: less than the length of an arm.

let bricks = load_texture("builtin:assets/bricks.png");
spawn(plane(30), #{ texture: load_texture("builtin:assets/cobbles.png"), texture_scale: 15 });
let wall = spawn(cube(12, 3, 0.4), #{ pos: vec3(0, 1.5, WALL_Z - 0.2), texture: bricks, mapping: "box" });
spawn(load_model("builtin:scripts/chase/models/target.obj"), #{ pos: vec3(0.4, 0, WALL_Z + 0.7) });

camera.set(#{ pos: vec3(-1, 1.6, 0.6), yaw: deg(-25), pitch: deg(-10) });
camera.first_person();

let pistol = spawn(load_model("builtin:scripts/chase/models/pistol.obj"), #{
    parent: camera, pos: vec3(0.2, -0.13, -0.42), yaw: deg(8), held: true,
});

fn update(dt) {
    camera.pos.z = max(camera.pos.z, WALL_Z + REACH);
    if key_pressed("h") { pistol.held = !pistol.held; }
}

fn draw() {
    circle(0, 0, 5, #{ anchor: "center", thickness: 2 });
    text(`WASD: walk    H: held = ${pistol.held}`, 16, -16, #{ anchor: "bottom_left", size: 26, outline: 2 });
}
