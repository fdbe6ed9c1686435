// What there is to look at until a file is opened: a windmill on a cobbled yard, and a puppet that walks around it.

const SAIL_SPEED = 0.8;     // radians a second
const BOUNCE_HEIGHT = 0.9;
const PUPPET_HEIGHT = 1.0;
const PUPPET_PATH = 2.3;    // the radius of its round
const PUPPET_SPEED = 0.7;   // metres a second

let wood = noise_texture("#6b4423", "#a87a48", #{ blobs: 12 });

fn samples_scene() {
    let yard = spawn(group());
    add_sample(yard, disk(2.7, 48), #{
        texture: load_texture("builtin:assets/cobbles.png"), texture_scale: 2, material: "matte",
    });
    add_sample(yard, torus(2.7, 0.08, 48), #{ texture: noise_texture("#a79f8e", "#ddd5c4"), material: "matte" });
    add_windmill(spawn(group(), #{ parent: yard, pos: vec3(0, 0, -0.7), yaw: deg(12) }));
    add_sample(yard, load_model("builtin:scripts/chase/models/target.obj"), #{ pos: vec3(-1.4, 0, 0.7), yaw: deg(35) });
    add_globe(spawn(group(), #{ parent: yard, pos: vec3(1.5, 0, 0.4) }));
    add_ball(yard, vec3(0.4, 0.3, 1.5));
    add_puppet(yard);
    chosen.animation = "walk";
    put_on_stand(yard, "Sample scene");
    camera.distance = camera.distance * 0.82;   // a round yard leaves the corners of its box empty
}

fn add_sample(parent, shape, properties) {
    spawn(shape, #{ parent: parent, tag: "shown" } + properties)
}

fn add_windmill(mill) {
    let tower = lathe([vec2(1.05, 0), vec2(0.7, 2.6)], 24);
    add_sample(mill, tower, #{
        texture: load_texture("builtin:assets/bricks.png"), texture_scale: vec2(4, 2), material: "matte",
    });
    let cap = lathe([vec2(0, 0), vec2(0.85, 0), vec2(0.76, 0.3), vec2(0.55, 0.6), vec2(0.25, 0.82), vec2(0, 1)], 24);
    add_sample(mill, cap, #{ pos: vec3(0, 2.6, 0), texture: noise_texture("#2f7d6d", "#6cc0a8"), specular: "gray" });
    add_sample(mill, cube(0.5, 0.85, 0.2), #{ pos: vec3(0, 0.42, 0.96), texture: wood, texture_scale: vec2(2, 0.2) });

    let hub = spawn(group(), #{ parent: mill, pos: vec3(0, 2.8, 1.05), roll: deg(45), spin: vec3(0, 0, SAIL_SPEED) });
    add_sample(hub, capsule(0.13, 0.7), #{ pos: vec3(0, 0, -0.15), pitch: deg(90), material: "brass" });
    for i in 0..4 { add_sail(spawn(group(), #{ parent: hub, roll: i * TAU / 4 })); }
}

fn add_sail(arm) {
    add_sample(arm, cube(0.07, 1.75, 0.07), #{ pos: vec3(0, 0.87, 0), texture: wood });
    add_sample(arm, cube(0.45, 1.3, 0.02), #{
        pos: vec3(0.26, 1.08, 0), texture: checker_texture("#f6efdc", "#dccfae"), texture_scale: vec2(1, 3),
    });
}

fn add_globe(place) {
    let foot = lathe([vec2(0.36, 0), vec2(0.32, 0.07), vec2(0.08, 0.16), vec2(0.05, 0.55)], 20);
    add_sample(place, foot, #{ material: "brass" });
    add_sample(place, torus(0.5, 0.025), #{ pos: vec3(0, 1.04, 0), pitch: deg(90), material: "brass" });
    add_sample(place, sphere(0.44, 24), #{
        pos: vec3(0, 1.04, 0), spin: vec3(0, 1, 0), specular: "white", shininess: 40, texture: world_map(),
    });
}

// Land is wherever the noise is high. It is sampled on a sphere, so the map has no seam.
fn world_map() {
    let rows = [];
    for y in 0..32 {
        let row = [];
        for x in 0..64 {
            let spot = quat(x * TAU / 64, (y / 31.0 - 0.5) * PI, 0) * vec3(0, 0, 1.7);
            row.push(if fractal_noise(spot.x, spot.y, spot.z, 3) > 0.05 { "#7fb257" } else { "#2a6fc2" });
        }
        rows.push(row);
    }
    pixel_texture(rows).sampled(#{ filter: "linear" })
}

fn add_puppet(yard) {
    let model = load_model("builtin:assets/puppet.glb", #{ fit: PUPPET_HEIGHT, center: "base" });
    let round = spawn(group(), #{ parent: yard, yaw: deg(-20) });
    let puppet = add_sample(round, model, #{ name: "puppet", pos: vec3(0, 0, PUPPET_PATH), yaw: deg(90) });
    every(0, || round.spin.y = if puppet.animation == "walk" && !paused { PUPPET_SPEED / PUPPET_PATH } else { 0 });
}

fn add_ball(yard, rest) {
    let ball = add_sample(yard, sphere(rest.y, 20), #{
        name: "ball", pos: rest, spin: vec3(0.7, 2, 0), specular: "white", shininess: 60,
        texture: pixel_texture([["tomato", "white", "gold", "white", "dodgerblue", "white"]]),
    });
    every(0, || ball.pos.y = rest.y + BOUNCE_HEIGHT * abs(sin(time() * 2.5)));
}
