// The things that stand in the square. Each is built facing +Z, in a group that puts it in its place.

import "shapes";
import "world";

const IRON = #{ color: "#2c3a38", material: "plastic" };
const STONE = #{ color: "#d2c8b8", material: "matte" };

let statue = build_statue(place_prop("statue", -3, -9, 0, vec3(2.6, 1.6, 2.6)));
build_billboard(place_prop("billboard", -15, -9, 50, vec3(7.4, 5, 0.5)));
build_pump(place_prop("pump", -7, 8.4, 80, vec3(1.6, 2, 1)));
build_bench(place_prop("bench", -6.5, 15.2, 100, vec3(2, 1, 0.7)));
build_lamp(place_prop("lamp", -6.4, 12.4, 90, vec3(0.36, 5, 0.36)));

// An unseen box of this size makes the prop solid, and is smoother to hit than its own triangles.
fn place_prop(name, x, z, degrees, size) {
    let prop = spawn(group(), #{ name: name, tag: "prop", pos: vec3(x, 0, z), yaw: deg(degrees) });
    spawn(cube(size.x, size.y, size.z), #{ parent: prop, pos: vec3(0, size.y / 2, 0), solid: true, visible: false });
    prop
}

// A trefoil knot on a plinth. It returns the knot, whose finish the player can change.
fn build_statue(prop) {
    add_part(prop, [
        cube(2.6, 0.3, 2.6).moved(0, 0.15, 0),
        cube(2, 0.25, 2).moved(0, 0.42, 0),
        turned(20, [[0.85, 0.54], [0.8, 0.7], [0.62, 0.8], [0.58, 1.35], [0.8, 1.5], [0.8, 1.62], [0, 1.62]]),
    ], STONE);

    let knot = [];
    for i in 0..=73 {
        let t = i * TAU / 72;
        knot.push(vec3(sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t) * 1.2) * 0.45);
    }
    add_part(prop, [tube(knot, 0.24, 12)], #{ pos: vec3(0, 3.15, 0), spin: vec3(0, 0.3, 0) })
}

fn build_billboard(prop) {
    add_part(prop, [
        cube(7.4, 3.4, 0.2).moved(0, 3.5, 0),
        cube(0.25, 1.8, 0.25).moved(3.2, 0.9, 0).paired(),
        cube(6.4, 0.12, 0.1).moved(0, 0.5, 0),
        pipe(0.05, [[0, 0.5, 0], [3.1, 1.8, 0]]).paired(),
    ], IRON);

    // The picture is the sunset, cut from the sky's panorama, with an arch and a slogan in front.
    for yaw in [0, PI] {
        let face = spawn(group(), #{ parent: prop, pos: vec3(0, 3.5, 0), yaw: yaw });
        add_part(face, [quad(7, 3)], #{
            tag: "poster", pos: vec3(0, 0, 0.11), unlit: true,
            texture: dusk, texture_scale: vec2(0.26, 0.22), texture_offset: vec2(0.37, 0.47),
        });
        add_part(face, [arch(1.1, 0.14)], #{
            pos: vec3(1.65, -1.1, 0.12), scale: vec3(1, 1, 0.02), color: "#28242c", unlit: true,
        });
        let slogan = label("CHASE THE\nSUNSET", 0.66, #{ color: "#28242c", outline: 1.5, outline_color: "#28242c" });
        spawn(slogan, #{ parent: face, pos: vec3(-1.3, 0.4, 0.13) });
    }
}

fn build_pump(prop) {
    add_part(prop, [cube(1.6, 0.14, 1).moved(0, 0.07, 0)], STONE);

    let outline = [vec2(-0.36, 0.14), vec2(0.36, 0.14)];
    for i in 0..=8 { outline.push(vec2(0, 1.5) + vec2(0.33, 0).rotated(i * PI / 8) * vec2(1, 0.7)); }
    add_part(prop, [extrusion(outline, 0.46)], #{
        name: "pump_case", color: "#19a070", specular: "#d0ffe8", shininess: 50,
    });
    add_part(prop, [
        cube(0.54, 0.44, 0.48).moved(0, 1.3, 0),
        cube(0.76, 0.08, 0.5).moved(0, 0.18, 0),
        cube(0.71, 0.04, 0.48).moved(0, 0.92, 0),
        cylinder(0.1, 0.1, 12).moved(0, 1.76, 0),
        pipe(0.03, [[0.33, 1.35, 0.1], [0.43, 1.28, 0.1], [0.44, 1.08, 0.1]]),              // nozzle
    ], #{ color: "#c4c9d2", specular: "white", shininess: 60 });
    let hose = bezier(vec3(0.44, 1.1, 0.1), vec3(0.55, 0, 0.2), vec3(0.95, 0.1, -0.1), vec3(0.33, 1, -0.1));
    add_part(prop, [tube(hose.points(14), 0.025, 6)], #{ color: "#202024", material: "rubber" });
    add_part(prop, [egg(0.25, 0.25, 0.11).moved(0, 2.03, 0)], #{ color: "#fff4dc", emission: "#a09070" });

    for yaw in [0, PI] {
        let face = spawn(group(), #{ parent: prop, yaw: yaw });
        let meter = label("12.40\n 8.75", 0.125, #{ color: "#ffc040", background: "#181818" });
        spawn(meter, #{ parent: face, pos: vec3(0, 1.3, 0.245) });
        spawn(label("FUEL", 0.19), #{ parent: face, pos: vec3(0, 0.62, 0.235) });
        spawn(label("★", 0.34, #{ color: "#d8442e" }), #{ parent: face, pos: vec3(0, 2.04, 0.115) });
    }
}

fn build_bench(prop) {
    let slats = [];
    for i in 0..4 { slats.push(cube(2, 0.035, 0.1).moved(0, 0.46, 0.24 - i * 0.12)); }
    for i in 0..3 { slats.push(cube(2, 0.11, 0.035).moved(0, i * 0.14, 0).tilted(-12).moved(0, 0.62, -0.2)); }
    add_part(prop, slats, #{
        texture: noise_texture("#7a4a24", "#c08a50"), mapping: "box", texture_scale: vec2(0.6, 6), material: "matte",
    });
    add_part(prop, [
        pipe(0.028, [[0.85, 0, -0.32], [0.85, 0.43, -0.2], [0.85, 0.95, -0.31]]),
        pipe(0.028, [[0.85, 0, 0.3], [0.85, 0.6, 0.28], [0.85, 0.68, 0.2], [0.85, 0.68, -0.24]]),
        pipe(0.028, [[0.85, 0.42, 0.28], [0.85, 0.42, -0.2]]),
    ].map(|end| end.paired()), IRON);
}

fn build_lamp(prop) {
    let bulb = vec3(0, 4.55, 1.3);
    add_part(prop, [
        turned(10, [[0.2, 0], [0.2, 0.12], [0.13, 0.2], [0.11, 0.9], [0.14, 0.95], [0.07, 1.05], [0.05, 4.4]]),
        tube(bezier(vec3(0, 4.4, 0), vec3(0, 5.4, 0), vec3(0, 5.5, 1.3), vec3(0, 4.8, 1.3)).points(12), 0.045, 8),
        turned(14, [[0, 0.05], [0.4, 0], [0.16, 0.2], [0.08, 0.34], [0, 0.34]]).moved(bulb.x, bulb.y, bulb.z),
    ], IRON);
    add_part(prop, [egg(0.16, 0.12, 0.16)], #{ pos: bulb, color: "#fff4c8", unlit: true });
    spawn(spot_light(), #{
        name: "street_light", parent: prop, pos: bulb - vec3(0, 0.2, 0), pitch: deg(-90), color: "#ffe6a8",
        cutoff: deg(42), softness: 0.5, intensity: 2, range: 11,
        shadows: false,     // a second shadow map would take a third of a software renderer's time
    });
}
