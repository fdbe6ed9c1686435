// What every scene stands in: a wooden table on a fenced lawn, inside a sky sphere.

const SKY_RADIUS = 24.0;
const FENCE_RADIUS = 10.0;
const FENCE_PANELS = 28;
const TREES = 15;
const TABLE_SIZE = vec3(3.3, 0.8, 2.9);     // its y is the height of the top
const PLANKS = 9;

let wood = noise_texture("#7a4a26", "#c8935a", #{ blobs: 12 });
let leaves = noise_texture("#27521f", "#74a53c", #{ blobs: 24 });
let grain = noise_texture("#dcdcdc", "white", #{ blobs: 32 });     // faint, to go under any colour

sun.direction = vec3(0.45, -0.8, -0.4);
sun.color = "#fff1dc";
graphics.shadow_distance = 14;
sky.visible = false;

build_sky();
build_lawn();
build_table();
build_fence();
plant_trees();
plant_flowers();

fn moved(shape, x, y, z) {
    shape.transformed(translation(vec3(x, y, z)))
}

fn build_sky() {
    spawn(sphere(SKY_RADIUS, 32), #{
        name: "sky", texture: load_texture("clouds.png"), texture_scale: vec2(3, 1), cull: "front",
        lighting: "lambert", unlit: true, casts_shadow: false,
    });
}

fn build_lawn() {
    spawn(disk(SKY_RADIUS), #{
        name: "grass", texture: noise_texture("#37692a", "#7fae48", #{ blobs: 48 }), mapping: "planar",
        texture_scale: 0.45, specular: "#0a0f06", casts_shadow: false,
    });
}

fn build_table() {
    let table = spawn(group(), #{ name: "table" });
    let size = TABLE_SIZE;
    let width = size.z / PLANKS;
    for i in 0..PLANKS {
        spawn(cube(size.x, 0.06, width - 0.016), #{
            parent: table, pos: vec3(0, size.y - 0.03, (i + 0.5) * width - size.z / 2), lighting: "lambert",
            color: mix("white", "#c4b09c", i * 0.618 % 1),
            texture: wood, mapping: "box", texture_scale: vec2(0.15, 3), texture_offset: vec2(i * 0.37, i * 0.21),
        });
    }
    let leg = lathe([
        vec2(0.05, 0), vec2(0.07, 0.06), vec2(0.05, 0.12), vec2(0.09, 0.42), vec2(0.06, 0.52), vec2(0.1, 0.58),
        vec2(0.1, size.y - 0.06),
    ], 12);
    let frame = [moved(cube(size.x - 0.4, 0.14, size.z - 0.4), 0, size.y - 0.13, 0)];
    for x in [-1, 1] {
        for z in [-1, 1] { frame.push(moved(leg, x * (size.x / 2 - 0.22), 0, z * (size.z / 2 - 0.22))); }
    }
    spawn(merge(frame), #{
        parent: table, color: "#d8c4b0", lighting: "lambert",
        texture: wood, mapping: "box", texture_scale: vec2(3, 0.2),
    });
}

fn build_fence() {
    let length = TAU * FENCE_RADIUS / FENCE_PANELS;
    let picket = extrusion([vec2(-0.07, 0), vec2(0.07, 0), vec2(0.07, 0.85), vec2(0, 0.97), vec2(-0.07, 0.85)], 0);
    let pieces = [0.25, 0.65].map(|y| moved(quad(length, 0.08), 0, y, -0.02));
    for i in 0..8 { pieces.push(moved(picket, length * ((i + 0.5) / 8 - 0.5), 0, 0)); }
    let panel = moved(merge(pieces), 0, 0, -FENCE_RADIUS);
    for i in 0..FENCE_PANELS {
        spawn(panel, #{ yaw: TAU * i / FENCE_PANELS, texture: grain, emission: "#807c74", two_sided: true });
    }
}

fn plant_trees() {
    let dice = rng(5);
    let trunk = lathe([vec2(0.35, 0), vec2(0.2, 0.5), vec2(0.15, 2.4)], 7);
    let crown = merge([
        moved(sphere(1.3, 12), 0, 3.4, 0), moved(sphere(1, 10), 0.95, 2.7, 0.2),
        moved(sphere(0.95, 10), -0.8, 2.6, 0.6), moved(sphere(0.9, 10), -0.2, 2.7, -0.9),
    ]);
    let bush = merge([sphere(1, 10), moved(sphere(0.75, 8), 1.1, 0, 0.2)]);
    for i in 0..TREES {
        let place = #{
            pos: on_lawn(TAU * (i + dice.random(0, 0.6)) / TREES, dice.random(13.5, 18)),
            yaw: dice.random(0, TAU), scale: dice.random(0.8, 1.3), specular: "#0a0f06", casts_shadow: false,
        };
        let foliage = place + #{ texture: leaves, color: mix("white", "#e6e08a", dice.random()) };
        spawn(trunk, place + #{ texture: wood, color: "#a09080" });
        spawn(crown, foliage);
        spawn(bush, foliage + #{ pos: on_lawn(TAU * (i + dice.random(0.3, 1)) / TREES, 12.3) + vec3(0, 0.4, 0) });
    }
}

fn plant_flowers() {
    let dice = rng(9);
    let petals = [];
    for i in 0..10 { petals.push(vec2(if i % 2 == 0 { 0.055 } else { 0.03 }, 0).rotated(TAU * i / 10)); }
    let head = extrusion(petals, 0).transformed(translation(vec3(0, 0.12, 0)) * rotation_x(deg(-85)));
    let flower = merge([head, moved(cone(0.02, 0.02, 5), 0, 0.13, 0).painted("orange")]);
    let stem = moved(cone(0.012, 0.12, 3), 0, 0.06, 0);
    for i in 0..36 {
        let patch = on_lawn(dice.random(0, TAU), dice.random(2.8, FENCE_RADIUS - 0.6));
        let color = dice.pick(["white", "white", "#ffe066", "#ffb0d0"]);
        for j in 0..4 {
            let place = #{
                pos: patch + on_lawn(j * 2, dice.random(0.1, 0.4)), yaw: j * 2, two_sided: true, casts_shadow: false,
            };
            spawn(flower, place + #{ texture: grain, color: color });
            spawn(stem, place + #{ texture: leaves });
        }
    }
}

fn on_lawn(angle, distance) {
    vec3(sin(angle), 0, cos(angle)) * distance
}
