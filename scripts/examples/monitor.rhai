// A security camera that draws to a texture, shown on a monitor.
camera.pos = vec3(0, 2.8, 7);
camera.fov = deg(45);
camera.orbit(vec3(0, 1.3, 0));
spawn(plane(60), #{ texture: checker_texture("#8a9199", "#a3aab1"), texture_scale: 30 });

let thief = spawn(cone(0.5, 1.4), #{ pos: vec3(-2.8, 0.7, 0.6), color: "tomato" });
let gold = spawn(torus(0.4, 0.15), #{ pos: vec3(-1.4, 0.8, 0.6), pitch: 1.2, spin: vec3(0, 1, 0), material: "gold" });

let feed = render_target("security", 512, 320);
let spy = spawn(extra_camera(), #{ pos: vec3(-3.4, 2.8, -2.2), target: feed, fov: deg(40) });
spawn(cube(0.3, 0.3, 0.6), #{ parent: spy, pos: vec3(0, 0, 0.35), color: "ivory" });
spawn(cylinder(0.05, 2.8), #{ pos: vec3(-3.5, 1.4, -2.5), color: "dimgray" });

let monitor = spawn(cube(3.8, 2.45, 0.15), #{ pos: vec3(2, 2, 0), yaw: deg(-20), color: "#20242b" });
let screen = spawn(quad(3.6, 2.25), #{ parent: monitor, pos: vec3(0, 0, 0.08), texture: feed, unlit: true });
spawn(label("CAM 1", 0.2), #{ parent: screen, pos: vec3(-1.3, 0.92, 0.01) });
spawn(cone(0.5, 1), #{ parent: monitor, pos: vec3(0, -1.5, -0.1), color: "#20242b" });

fn update(dt) {
    thief.pos.z = 0.6 + sin(time());
    spy.look_at(lerp(thief.pos, gold.pos, 0.5));
}
