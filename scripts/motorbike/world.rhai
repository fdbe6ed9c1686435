// The park at dusk: sky, light, ground, puddle, the invisible walls and the trees beyond them.

import "shapes";

const WALL_DISTANCE = 70.0;
const SQUARE_RADIUS = 46.0;     // the cobbled part, which holds every place that an arch can stand
const KERB_WIDTH = 0.8;
const HORIZON = 260.0;
const PUDDLE_SPOT = vec3(1.1, 0.006, 10.6);
const TREES_PER_SIDE = 20;

let dusk = load_texture("builtin:assets/dusk.png");

set_weather();
build_ground();
build_puddle();
for side in 0..4 { build_edge(side); }

fn set_weather() {
    sky.texture = dusk;
    sun.set(#{ direction: vec3(-0.55, -0.55, 0.75), color: "#ffd2a4", intensity: 1.6, softness: 0.15 });
    ambient.color = "#bcb8e0";
    ambient.intensity = 0.65;
    fog.color = "#4a4258";
    fog.start = 35;
    fog.end = 220;
    graphics.shadow_distance = 60;
}

fn build_ground() {
    spawn(cube(2 * HORIZON, 2, 2 * HORIZON), #{ name: "ground", pos: vec3(0, -1, 0), solid: true, visible: false });

    let flat = #{ material: "matte", mapping: "planar", casts_shadow: false };
    spawn(disk(SQUARE_RADIUS, 64), flat + #{
        name: "cobbles", texture: load_texture("builtin:assets/cobbles.png"), texture_scale: 0.4,
    });
    spawn(flat_ring(SQUARE_RADIUS, SQUARE_RADIUS + KERB_WIDTH), flat + #{ color: "#cfc6b4" });
    spawn(flat_ring(SQUARE_RADIUS + KERB_WIDTH, HORIZON), flat + #{
        texture: noise_texture("#34552a", "#6f8f3e", #{ blobs: 24 }), texture_scale: 0.12,
    });
}

fn flat_ring(inner, outer) {
    turned(64, [[outer, 0], [inner, 0]])
}

// `mirror` marks the puddle in the stencil buffer, and draws the scene again, upside down, inside the mark.
fn build_puddle() {
    let shore = [];
    for i in 0..64 {
        let angle = i * TAU / 64;
        shore.push(vec2(2.2 + 0.3 * sin(angle * 3) + 0.16 * cos(angle * 5), 0).rotated(angle) * vec2(1, 1.4));
    }
    spawn(extrusion(shore, 0), #{
        name: "puddle", pos: PUDDLE_SPOT, pitch: deg(-90), color: with_alpha("#38506c", 0.45),
        mirror: 0.6, receives_shadow: false,
    });
}

// Every side is built as the north side, in a group that is turned into place.
fn build_edge(side) {
    let edge = spawn(group(), #{ yaw: side * deg(90) });
    spawn(cube(2 * WALL_DISTANCE + 8, 20, 4), #{
        parent: edge, pos: vec3(0, 9, -WALL_DISTANCE - 2), tag: "wall", solid: true, visible: false,
    });

    let dice = rng(side);
    let fir = merge([
        pipe(0.2, [[0, 0, 0], [0, 1.2, 0]]).painted("#4a3424"),
        turned(7, [[0, 1], [1.9, 1], [0.8, 2.9], [1.45, 2.8], [0.5, 4.5], [0.95, 4.4], [0, 6.4]]).painted("#2f5a3a"),
    ]);
    let trees = [];
    for i in 0..TREES_PER_SIDE {
        let along = (i + dice.random(0, 0.7)) / TREES_PER_SIDE * 2 - 1;
        let spot = vec3(along * (WALL_DISTANCE + 8), 0, -WALL_DISTANCE - dice.random(7, 16));
        trees.push(fir.transformed(translation(spot) * scaling(dice.random(0.8, 1.4))));
    }
    add_part(edge, trees, #{ material: "matte", shading: "flat" });
}
