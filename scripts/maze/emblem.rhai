// The emblem: a star in a ring, cut out of one flat square.

import "goal";

const EMBLEM_SIZE = 0.9;
const EMBLEM_LIFT = 1.0;        // from the ground to its middle
const EMBLEM_SPIN = 2.2;        // radians a second
const TOUCH_DISTANCE = 0.6;
const SHARDS = 60;

let emblem_picture = load_texture("emblem.png", #{ wrap: "clamp" });

fn place_emblem(cell) {
    place_target(cell, "#ffd24a");
    spawn(quad(EMBLEM_SIZE, EMBLEM_SIZE), #{
        name: "emblem", parent: target, pos: vec3(0, EMBLEM_LIFT, 0), spin: vec3(0, EMBLEM_SPIN, 0),
        texture: emblem_picture, two_sided: true, cutout: 0.5,
        emission: "#b08a30", specular: "#fff0c0", shininess: 30,
    });
}

fn emblem_center() {
    target.pos + vec3(0, EMBLEM_LIFT, 0)
}

fn touching_emblem() {
    box_between(feet(), player.pos).clamp(emblem_center()).distance(emblem_center()) < TOUCH_DISTANCE
}

fn burst_emblem() {
    spawn(shards(), #{ name: "burst", pos: emblem_center() });
    target.despawn();
}

fn shower(pos) {
    spawn(shards(), #{ pos: pos });
}

fn shards() {
    particles(#{
        burst: SHARDS, texture: emblem_picture, size: [0.1, 0.2], life: [1.1, 1.7], spin: [-6, 6],
        direction: vec3(0, 1, 0), spread: deg(60), speed: [2.5, 5], gravity: vec3(0, -6, 0),
        colors: ["white", "white", "#ffffff00"],
    })
}
