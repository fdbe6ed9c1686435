// The marble arch: where it stands, and whether the bike has gone under it.

import "shapes";
import "bike";

const INNER_RADIUS = 2.0;
const OUTER_RADIUS = 2.5;
const ARCH_RANGE = 30.0;        // it stands within this of the centre, in x and in z
const PROP_CLEARANCE = 7.0;
const BIKE_CLEARANCE = 12.0;

let gate = spawn(arch((INNER_RADIUS + OUTER_RADIUS) / 2, (OUTER_RADIUS - INNER_RADIUS) / 2), #{
    name: "arch", solid: true, casts_shadow: false,
    texture: noise_texture("black", "white", #{ blobs: 4 }), texture_scale: vec2(1, 4),
    shader: load_shader("marble.glsl"), specular: "white", shininess: 70, emission: "#5c564a",
});
let last_offset = vec3(0, 0, 0);    // where the bike was a step ago, in the arch's space

// A pointer that bobs above it, to be seen from across the square.
let pointer = spawn(turned(4, [[0, 0], [0.4, 0.7], [0, 0.95]]), #{
    parent: gate, color: "#ff4030", emission: "#b01808", shading: "flat", spin: vec3(0, 2, 0), casts_shadow: false,
});
every(0, || pointer.pos.y = OUTER_RADIUS + 0.5 + 0.2 * sin(time() * 4));

fn move_arch() {
    let spot = random_spot();
    while !has_room(spot) { spot = random_spot(); }
    place_arch(spot, random(0, TAU));
}

fn place_arch(spot, yaw) {
    gate.set(#{ pos: spot, yaw: yaw });
    last_offset = gate.to_local(bike.pos);
}

fn random_spot() {
    vec3(random(-ARCH_RANGE, ARCH_RANGE), 0, random(-ARCH_RANGE, ARCH_RANGE))
}

fn has_room(spot) {
    spot.distance(bike.pos) > BIKE_CLEARANCE && spot.distance(gate.pos) > BIKE_CLEARANCE
        && tagged("prop").all(|prop| spot.distance(prop.pos) > PROP_CLEARANCE)
}

// Call it once in each step. The bike has passed if it changed sides, either way, between the feet.
fn passed_arch() {
    let offset = gate.to_local(bike.pos);
    let changed_sides = (offset.z < 0) != (last_offset.z < 0);
    last_offset = offset;
    changed_sides && abs(offset.x) < INNER_RADIUS
}
