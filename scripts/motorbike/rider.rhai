// The rider, in the bike's own space. The forearms are separate, so that they can follow the handlebars.

import "shapes";
import "bike_model";

const HIPS = vec3(0, 0.97, 0.3);
const CHEST = vec3(0, 1.29, 0.08);
const HEAD = vec3(0, 1.54, -0.04);
const ELBOW = vec3(0.29, 1.16, -0.07);      // the right one

const JACKET = #{ color: "#1f8f9c", specular: "#505050", shininess: 25 };
const LEATHER = #{ color: "#2d2420", material: "plastic" };

// Returns the parts that move or hide.
fn build_rider(parent, fork) {
    add_legs(parent);
    add_part(fork, [egg(0.052, 0.045, 0.055).moved(GRIP.x, GRIP.y + 0.005, GRIP.z).paired()], LEATHER);
    let forearm = limb(vec3(0, 0, 0), vec3(0, 0, -0.24), 0.052, 0.04);
    #{
        upper_body: add_upper_body(parent),
        forearms: [-1, 1].map(|side| add_part(parent, [forearm], JACKET + #{
            pos: ELBOW * vec3(side, 1, 1), data: #{ grip: GRIP * vec3(side, 1, 1) },
        })),
    }
}

fn add_legs(parent) {
    let knee = vec3(0.22, 0.8, -0.08);
    let ankle = vec3(0.23, 0.45, 0.14);
    add_part(parent, [
        limb(HIPS + vec3(0.09, -0.02, 0), knee, 0.1, 0.07).paired(),
        limb(knee, ankle, 0.068, 0.05).paired(),
    ], #{ color: "#34466e", material: "matte" });
    add_part(parent, [
        limb(lerp(knee, ankle, 0.6), ankle, 0.064, 0.058).paired(),
        limb(ankle - vec3(0, 0.04, 0), vec3(0.25, 0.37, -0.01), 0.055, 0.042).paired(),
    ], LEATHER);
}

fn add_upper_body(parent) {
    let body = spawn(group(), #{ parent: parent, name: "rider" });
    let trunk = limb(HIPS + vec3(0, 0.05, -0.03), CHEST, 0.115, 0.135);
    add_part(body, [
        trunk.transformed(scaling(vec3(1.4, 1, 1))),
        limb(CHEST + vec3(0.18, 0.04, -0.01), ELBOW, 0.068, 0.052).paired(),
    ], JACKET);
    add_part(body, [trunk.transformed(scaling(vec3(0.4, 1, 1))).moved(0, 0.006, 0.008)], #{ color: "#f6efe0" });
    add_part(body, [limb(CHEST, HEAD, 0.07, 0.06)], LEATHER);

    let helmet = [egg(0.125, 0.13, 0.14), egg(0.095, 0.06, 0.1).moved(0, -0.075, -0.055)];
    helmet.push(egg(0.04, 0.132, 0.142).moved(0, 0.003, 0.002).painted(PAINT.color));
    add_part(body, helmet, PAINT + #{ pos: HEAD, color: "white" });
    add_part(body, [egg(0.118, 0.075, 0.11).moved(0, 0.005, -0.046)], PAINT + #{ pos: HEAD, color: "#141824" });
    body
}

fn hold_handlebars(rider, fork) {
    for forearm in rider.forearms {
        let grip = fork.to_world(forearm.data.grip);
        forearm.look_at(grip);
        forearm.scale.z = forearm.world_pos.distance(grip) / ELBOW.distance(GRIP);
    }
}

// Hidden, it is out of the way of the rider's own view but still casts its shadow.
fn show_upper_body(rider, shown) {
    for part in rider.upper_body.children { part.set(#{ color_write: shown, depth_write: shown, casts_shadow: true }); }
}
