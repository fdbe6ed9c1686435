// The player's hand at the workbench: placing, moving and removing gates, and dragging wires.

import "circuit";

const PIN_REACH = 0.065;        // how near the pointer must be to take hold of a pin
const DROP_REACH = 0.16;        // and to land a wire on one
const SNAP = 0.05;
const GATE_ROOM = vec2(0.44, 0.24);     // how far apart two parts must be, one way or the other
const GATE_AREA = vec2(0.65, 0.65);     // how far from the middle of the mat a gate can stand

// What is being dragged: (), a gate as #{ part, index }, or the fixed end of a wire as a pin.
// A pin is #{ index, input, at }, where an output's `input` is (). A gate from the tray has no `index`.
let held = ();
let preview = ();       // the entity that shows it
let marker = ();        // the ring around the pin in reach

fn start_editing() {
    held = ();
    preview = ();
    marker = spawn(torus(0.045, 0.007, 16), #{
        parent: bench, texture: grain, emission: "white", visible: false, casts_shadow: false,
    });
}

fn update_editing() {
    let at = pointer_on_mat();
    marker.visible = false;
    if held != () {
        preview?.despawn();
        if "part" in held { carry_gate(at); } else { carry_wire(at); }
    } else if using_pad || !mouse_on_hud() {
        let pin = nearest_pin(at, PIN_REACH, ["input", "output"]);
        mark(pin);
        if action_pressed("use") { take(pin, at); }
        else if action_pressed("remove") { erase(pin, at); }
    }
    if action_pressed("clear") && held == () { clear_mat(); }
}

// The x and z of the pointer on the bench; far away if it points at the sky.
fn pointer_on_mat() {
    let hit = bench.to_local(camera.ray(pointer)).hit(plane_at(vec3(0, PIN_HEIGHT, 0), vec3(0, 1, 0)));
    if hit == () { vec2(0, -10) } else { vec2(hit.point.x, hit.point.z) }
}

fn nearest_pin(at, reach, sides) {
    let nearest = ();
    for (part, index) in parts {
        if part.at.distance(at) > reach + 0.2 { continue; }
        for pin in pins_of(part, index) {
            let side = if pin.input == () { "output" } else { "input" };
            if side !in sides || pin.at.distance(at) > reach { continue; }
            nearest = pin;
            reach = pin.at.distance(at);
        }
    }
    nearest
}

fn pins_of(part, index) {
    let pins = [];
    for input in 0..part.from.len() { pins.push(#{ index: index, input: input, at: input_pin(part, input) }); }
    if part.kind != "bulb" { pins.push(#{ index: index, input: (), at: output_pin(part) }); }
    pins
}

// The index of the part whose body is at a point, or -1.
fn part_at(among, at) {
    among.index_of(|part| (part.at.x - at.x).abs() < 0.15 && (part.at.y - at.y).abs() < 0.13)
}

fn mark(pin) {
    if pin != () { marker.set(#{ visible: true, pos: raised(pin.at, PIN_HEIGHT) }); }
}

fn take(pin, at) {
    let index = part_at(parts, at);
    let in_tray = part_at(tray_parts(), at);
    if pin != () {
        take_wire(pin);
    } else if in_tray >= 0 {
        held = #{ part: tray_parts()[in_tray], index: () };
    } else if index >= 0 && is_gate(parts[index]) {
        held = #{ part: parts[index], index: index };
    } else if index >= 0 && parts[index].kind == "display" {
        parts[index].value = 1 - parts[index].value;
        play_flip(parts[index].value);
        commit();
    }
    if held != () { play("click", #{ volume: 0.5 }); }
}

// Pulling at an input that has a wire unplugs that end, to be plugged in somewhere else or dropped.
fn take_wire(pin) {
    held = pin;
    let source = if pin.input == () { LOOSE } else { parts[pin.index].from[pin.input] };
    if source == LOOSE { return; }
    held = #{ index: source, input: (), at: output_pin(parts[source]) };
    parts[pin.index].from[pin.input] = LOOSE;
    rework();
}

fn carry_wire(at) {
    let from_output = held.input == ();
    let other = nearest_pin(at, DROP_REACH, [if from_output { "input" } else { "output" }]);
    if action_down("use") {
        let end = other?.at ?? at;
        mark(other);
        preview = if from_output {
            spawn_wire(held.at, end, parts[held.index].value, bench)
        } else {
            spawn_wire(end, held.at, 0, bench)
        };
        return;
    }
    if other != () {
        if from_output { connect(held, other); } else { connect(other, held); }
    }
    held = ();
    commit();
}

// An output feeds any number of inputs, but an input has one wire, so a new one replaces the old.
fn connect(output, input) {
    parts[input.index].from[input.input] = output.index;
    play("blip", #{ pitch: 1.3, volume: 0.6 });
}

fn carry_gate(at) {
    let on_mat = at.x.abs() < MAT_SIZE.x / 2 && at.y.abs() < MAT_SIZE.y / 2;
    let spot = (vec2(round(at.x / SNAP), round(at.y / SNAP)) * SNAP).max(-GATE_AREA).min(GATE_AREA);
    let fits = on_mat && has_room(spot, held.index);
    if action_down("use") {
        preview = spawn_part(held.part + #{ at: if fits { spot } else { at } }, bench);
        preview.pos.y = if fits { 0.02 } else { 0.1 };
        return;
    }
    if fits {
        if held.index == () { parts.push(held.part + #{ at: spot }); } else { parts[held.index].at = spot; }
        play("hit", #{ volume: 0.3, pitch: 1.5 });
    } else {
        if !on_mat && held.index != () { parts.remove_part(held.index); }
        play_removal();
    }
    held = ();
    commit();
}

fn has_room(spot, except) {
    parts.all(|part, index| {
        let gap = (part.at - spot).abs();
        let width = if is_gate(part) { GATE_ROOM.x } else { 0.3 };
        index == except || gap.x >= width || gap.y >= GATE_ROOM.y
    })
}

// Removes the wires at a pin, or else the gate at a point.
fn erase(pin, at) {
    let index = part_at(parts, at);
    if pin == () {
        if index < 0 || !is_gate(parts[index]) { return; }
        parts.remove_part(index);
    } else if pin.input == () {
        parts.unplug(pin.index);
    } else {
        parts[pin.index].from[pin.input] = LOOSE;
    }
    play_removal();
    commit();
}

fn clear_mat() {
    parts = bare_circuit(goal);
    play_removal();
    commit();
}

fn play_removal() {
    play(tone(330, 0.15, #{ wave: "triangle", to: 140 }), #{ volume: 0.5 });
}
