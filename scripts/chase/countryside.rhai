// What shows over the walls: trees, hills and clouds. None of it can be reached or shot.

const TREES = 70;
const HILLS = 14;
const CLOUDS = 12;

// A generator of its own gives the same view in every game.
let landscape = rng(7);

// One shape for every tree lets them all be drawn at once.
let tree = merge([
    cylinder(0.35, 5, 6).transformed(translation(vec3(0, 2.5, 0))).painted("#5b4128"),
    cone(3.2, 5, 8).transformed(translation(vec3(0, 6, 0))).painted("#2f6b3a"),
    cone(2.5, 4.5, 8).transformed(translation(vec3(0, 8.3, 0))).painted("#387a40"),
    cone(1.7, 4, 8).transformed(translation(vec3(0, 10.6, 0))).painted("#448a48"),
]);

for i in 0..TREES { plant_tree(i * TAU / TREES + landscape.random(-0.04, 0.04)); }
for i in 0..HILLS { raise_hill(i * TAU / HILLS); }
for i in 0..CLOUDS { float_cloud(i * TAU / CLOUDS); }

fn plant_tree(bearing) {
    // Dividing by the longer side pushes a point on a circle out to a square, like the walls.
    let way = out_towards(bearing);
    let pos = way / max(abs(way.x), abs(way.z)) * landscape.random(56, 72);
    spawn(tree, #{
        pos: pos, scale: landscape.random(0.8, 1.4), material: "matte", shading: "flat", casts_shadow: false,
    });
}

fn raise_hill(bearing) {
    spawn(cone(1, 1, 7).transformed(translation(vec3(0, 0.5, 0))), #{
        pos: out_towards(bearing) * landscape.random(400, 480), yaw: landscape.random(0, TAU),
        scale: vec3(170, landscape.random(55, 105), 170), color: "#7f9fa6",
        material: "matte", shading: "flat", casts_shadow: false,
    });
}

fn float_cloud(bearing) {
    let cloud = spawn(group(), #{
        pos: out_towards(bearing) * 450 + vec3(0, landscape.random(130, 260), 0), yaw: bearing,
    });
    for i in -2..=2 {
        let size = landscape.random(18, 26) - abs(i) * 4;
        spawn(sphere(1, 12), #{
            parent: cloud, pos: vec3(i * 20, size * 0.4, 0), scale: vec3(1.4, 0.6, 1) * size,
            color: "#909090", emission: "#c4cedc", material: "matte", casts_shadow: false,
        });
    }
}

fn out_towards(bearing) {
    vec3(sin(bearing), 0, cos(bearing))
}
