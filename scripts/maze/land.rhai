// The sky, the sea, and the level's blocks with the unseen walls around them.

import "terrain";

const GRAVITY = 10.0;
const SEA_LEVEL = 0.2;          // a cell of height 0 is shallow water
const EDGE_HEIGHT = 400.0;
const SKY_FACES = ["right", "left", "top", "bottom", "front", "back"];

let land = ();                  // the blocks
let sky_box = cube_map(SKY_FACES.map(|face| load_texture(`builtin:assets/dusk/${face}.png`)));
let speckle = noise_texture("#b4b4b4", "white", #{ blobs: 16 });

physics.gravity.y = -GRAVITY;
sky.texture = sky_box;
sun.set(#{ direction: vec3(-0.42, -0.72, 0.62), color: "#ffdcae", intensity: 1.15 });
ambient.color = "#c4c0e6";
ambient.intensity = 0.62;
graphics.shadow_distance = 36;

spawn(plane(1800), #{
    name: "sea", pos: vec3(0, SEA_LEVEL, 0), color: "#2a6f96", unlit: true, casts_shadow: false,
    reflection: sky_box, specular: "white", reflectivity: 0.45, order: 1,
});

fn build_land() {
    for old in tagged("land") { old.despawn(); }
    if level.smooth { build_terrain(); } else { build_blocks(); }
    close_edges(level.heights.width, level.heights.height);
}

fn build_blocks() {
    land = spawn(blocks(level.heights), #{ tag: "land", layer: "land", solid: true, material: "matte" });
    if level.mode == MAZE {
        land.shader = load_shader("shaders/masonry.glsl");
        land.uniforms = #{
            paving: load_texture("builtin:assets/cobbles.png"), bricks: load_texture("builtin:assets/bricks.png"),
        };
    } else {
        land.shader = load_shader("shaders/turf.glsl");
        land.uniforms = #{ speckle: speckle };
    }
}

fn close_edges(width, depth) {
    add_barrier(vec3(0, -1, 0), vec3(width, 0, depth), "land");     // the sea bed
    add_barrier(vec3(-1, 0, -1), vec3(0, EDGE_HEIGHT, depth + 1), "edge");
    add_barrier(vec3(width, 0, -1), vec3(width + 1, EDGE_HEIGHT, depth + 1), "edge");
    add_barrier(vec3(-1, 0, -1), vec3(width + 1, EDGE_HEIGHT, 0), "edge");
    add_barrier(vec3(-1, 0, depth), vec3(width + 1, EDGE_HEIGHT, depth + 1), "edge");
}

fn add_barrier(low, high, layer) {
    let size = high - low;
    spawn(cube(size.x, size.y, size.z), #{
        tag: "land", layer: layer, pos: (low + high) / 2, solid: true, visible: false,
    });
}

fn land_hit(aim, reach) {
    raycast(aim.origin, aim.direction, reach, #{ layers: "land" })
}
