// The emblem: a star in a ring, cut out of one flat square.

import "goal";

const EMBLEM_SIZE = 0.9;
const EMBLEM_LIFT = 1.0;        // from the ground to its middle
const EMBLEM_SPIN = 2.2;        // radians a second
const EMBLEM_PIXELS = 96;
const TOUCH_DISTANCE = 0.6;
const SHARDS = 60;

let emblem_picture = paint_emblem();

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

fn paint_emblem() {
    let rows = [];
    for y in 0..EMBLEM_PIXELS {
        let row = [];
        for x in 0..EMBLEM_PIXELS { row.push(emblem_color(vec2(x + 0.5, y + 0.5) * 2 / EMBLEM_PIXELS - vec2(1, 1))); }
        rows.push(row);
    }
    pixel_texture(rows).sampled(#{ filter: "linear", wrap: "clamp" })
}

// `point` runs from -1 to 1. Alpha ramps across each edge, which keeps the cut smooth from close by.
fn emblem_color(point) {
    let radius = point.length();
    // The angle from the nearest of the star's five points.
    let angle = wrap_angle(5 * atan2(point.x, -point.y)) / 5;
    let in_star = 0.29 - radius * cos(abs(angle) - deg(70));
    let in_ring = 0.095 - abs(radius - 0.875);
    let paint = if in_ring > in_star {
        mix("#ffc933", "#d8362a", clamp((in_ring - 0.04) * 50, 0, 1))
    } else {
        mix("#ffe477", "#f0a81e", clamp(0.5 + angle * radius * 50, 0, 1))
    };
    with_alpha(paint, clamp(0.5 + max(in_ring, in_star) * 20, 0, 1))
}
