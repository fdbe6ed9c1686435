// Shows a circuit: spawns its displays, gates, bulbs and wires, and lights them by their values.

import "logic";
import "shapes";

const GATE_COLORS = #{ NOT: "#e8574a", AND: "#3d8fe8", OR: "#f0a028", XOR: "#a868e0" };
const PIN_HEIGHT = 0.03;
const WIRE_RADIUS = 0.012;
const WIRE_COLORS = ["#8fa3b8", "#ffd23c"];     // for 0 and 1
const CURRENT_SPEED = 2.0;                      // stripes a second
const INK = "#f4f1e4";

let stripes = gradient_texture(["white", "white", "#a8a8a8", "white"]);
let halo = gradient_texture(["#ffc850c0", "#ffa03040", "#ff902010", "#ff800000"], "radial");
let digits = [digit_picture("0", "#c4d8ec", "#101a24"), digit_picture("1", "#201400", "#ffd23c")];
let lettering = #{};    // the pictures of the words printed so far

fn digit_picture(digit, color, background) {
    text_texture(digit, #{ color: color, background: background, outline: 2, outline_color: color })
}

// Where a part's pins are, as x and z on its board.
fn output_pin(part) {
    part.at + vec2(if part.kind == "display" { 0.13 } else { 0.18 }, 0)
}

fn input_pin(part, input) {
    if part.kind == "bulb" { return part.at - vec2(0.13, 0); }
    part.at + vec2(-0.19, (input - (part.from.len() - 1) / 2.0) * 0.12)
}

fn raised(at, height) {
    vec3(at.x, height, at.y)
}

// Returns a group that holds the whole circuit. To show a change, despawn it and make another.
fn spawn_circuit(parts, board) {
    let circuit = spawn(group(), #{ parent: board });
    for (part, index) in parts {
        spawn_part(part, circuit).set(#{ data: #{ index: index } });
        for (source, input) in part.from {
            if source == LOOSE { continue; }
            spawn_wire(output_pin(parts[source]), input_pin(part, input), parts[source].value, circuit);
        }
    }
    circuit
}

fn spawn_part(part, parent) {
    let body = spawn(group(), #{ parent: parent, pos: raised(part.at, 0), tag: part.kind });
    switch part.kind {
        "display" => build_display(body, part.value),
        "bulb" => build_bulb(body, part.value == 1),
        _ => build_gate(body, part.kind),
    }
    for input in 0..part.from.len() { add_pin(body, input_pin(part, input) - part.at, PI); }
    if part.kind != "bulb" { add_pin(body, output_pin(part) - part.at, 0); }
    if part.name != "" { print_on(body, part.name, 0.075, vec3(0, 0.002, 0.165), INK); }
    body
}

fn add_pin(body, at, yaw) {
    spawn(pin_shape, #{ parent: body, tag: "pin", pos: raised(at, 0), yaw: yaw, material: "brass", texture: grain });
}

fn build_display(body, value) {
    spawn(display_shape, #{ parent: body, color: "#d8dde2", texture: grain, lighting: "lambert" });
    spawn(plane(0.145, 0.185), #{
        parent: body, pos: vec3(0, 0.052, 0), tag: "digit", texture: digits[value], lighting: "lambert",
        texture_scale: vec2(0.72, 0.56), texture_offset: vec2(0.14, 0.23),   // crops the picture's margin
        casts_shadow: false,
    });
}

fn build_gate(body, kind) {
    spawn(gate_shapes[kind], #{
        parent: body, tag: "block", color: GATE_COLORS[kind], texture: grain, specular: "#606060", shininess: 60,
    });
    let x = switch kind { "NOT" => -0.045, "AND" => 0.0, _ => 0.012 };
    print_on(body, kind, if kind == "NOT" { 0.05 } else { 0.062 }, vec3(x, GATE_HEIGHT + 0.002, 0), "white");
}

fn build_bulb(body, lit) {
    let lighting = if lit { "blinn_phong" } else { "lambert" };
    spawn(socket_shape, #{ parent: body, material: "brass", texture: grain });
    let glass = spawn(glass_shape, #{
        parent: body, tag: "glass", color: "#b4c0c8", texture: grain, lighting: lighting,
    });
    if !lit { return; }

    glass.set(#{ color: "#b08c30", emission: "#ffd860", specular: "white", shininess: 80, casts_shadow: false });
    let middle = vec3(0, 0.17, 0);
    spawn(point_light(), #{ parent: body, pos: middle, color: "#ffc060", range: 0.8, intensity: 2 });
    spawn(quad(0.5, 0.5), #{ parent: body, pos: middle, texture: halo, unlit: true, blend: "add", billboard: "full" });
}

// A wire leaves and arrives heading right. A long one, or one that doubles back, arches over what lies between.
fn spawn_wire(from, to, value, parent) {
    let length = from.distance(to);
    let lift = if to.x < from.x { 0.2 } else { min(length * length * 0.2, 0.14) };
    let reach = clamp(length * 0.5, 0.02, 0.3);
    let start = raised(from, PIN_HEIGHT);
    let end = raised(to, PIN_HEIGHT);
    let curve = bezier(start, start + vec3(reach, lift, 0), end + vec3(-reach, lift, 0), end);
    spawn(tube(curve.points(20), WIRE_RADIUS, 6), #{
        parent: parent, tags: if value == 1 { ["wire", "live"] } else { ["wire"] }, shading: "gouraud",
        color: WIRE_COLORS[value], emission: if value == 1 { "#604000" } else { "black" },
        texture: stripes, texture_scale: vec2(1, curve.length() * 14),
    })
}

// The stripes of a wire that carries a 1 run towards its far end.
fn run_current() {
    for wire in tagged("live") { wire.texture_offset.y = -time() * CURRENT_SPEED % 1; }
}

// Lays matte letters flat on something, `size` metres to the em.
fn print_on(parent, words, size, pos, color) {
    if words !in lettering { lettering[words] = text_texture(words, #{ outline: 1, outline_color: "white" }); }
    let picture = lettering[words];
    let extent = picture.size * size / 64;
    spawn(plane(extent.x, extent.y), #{
        parent: parent, pos: pos, tag: "label", data: #{ words: words }, texture: picture, color: color,
        lighting: "lambert", blend: "alpha",
    })
}

// A slab with a wooden rim and a coloured face at y = 0, for a circuit to stand on.
fn build_base(parent, size, face) {
    spawn(slab(rounded_outline(size.x, size.y, 0.06), 0.036), #{
        parent: parent, pos: vec3(0, -0.04, 0), tag: "base", texture: grain, color: "#e6cfa0",
    });
    spawn(slab(rounded_outline(size.x - 0.05, size.y - 0.05, 0.04), 0.004), #{
        parent: parent, pos: vec3(0, -0.004, 0), texture: grain, specular: "#181818", casts_shadow: false,
    } + face);
}

fn play_flip(value) {
    play("click", #{ pitch: 0.9 + 0.4 * value });
}
