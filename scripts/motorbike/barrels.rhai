// Oil drums that topple. One of them is on fire.

import "shapes";

const BARREL_RADIUS = 0.32;
const BARREL_HEIGHT = 0.95;
const BARREL_MASS = 18.0;
const BARREL_KICK = 0.15;       // the share of the bike's speed that a crash adds at the rim
const BARREL_COLORS = ["#2f7fd0", "#f0b428", "#d8442e"];
const BARREL_SPOTS = [[7, -2], [7.7, -1.8], [7.3, -2.6], [-7.4, 6.2], [-7.9, 5.6], [-17, -3], [-17.7, -3.3], [19, 16]];
const FIRE_SPOT = vec3(4.5, 0, 2.5);

let drum = drum_shape();
let drum_paint = drum_texture();

fn spawn_barrels() {
    for (spot, i) in BARREL_SPOTS { spawn_barrel(vec3(spot[0], 0, spot[1]), BARREL_COLORS[i % BARREL_COLORS.len()]); }
    set_alight(spawn_barrel(FIRE_SPOT, "#8a5236"));
}

// `mapping` generates the texture coordinates, by wrapping the picture once around the drum.
fn spawn_barrel(spot, color) {
    spawn(drum, #{
        pos: spot + vec3(0, BARREL_HEIGHT / 2, 0), tags: ["barrel", "prop"], mass: BARREL_MASS, drag: 0.4, spin_drag: 1,
        color: color, texture: drum_paint, mapping: "cylindrical", specular: "#707070", shininess: 30,
    })
}

// The bike's upright nose alone would often just slide a barrel along.
fn tip_barrel(barrel, velocity) {
    barrel.impulse(velocity * BARREL_MASS * BARREL_KICK, barrel.pos + vec3(0, BARREL_HEIGHT / 2, 0));
}

// The flames rise by their own gravity, so they still go up when the barrel lies on its side.
fn set_alight(barrel) {
    let mouth = #{ parent: barrel, pos: vec3(0, BARREL_HEIGHT / 2, 0) };
    spawn(particles(#{
        rate: 45, life: [0.5, 0.9], speed: [0.2, 0.6], radius: 0.17, size: [0.4, 0.6], growth: [0.8, 1, 0.2],
        gravity: vec3(0, 3, 0), colors: ["#ffc04000", "#ff8a20d0", "#e0300890", "#80000000"], blend: "add",
    }), mouth + #{ name: "flames" });
    spawn(particles(#{
        rate: 5, life: [2, 3], speed: 0.8, spin: [-1, 1], size: 0.5, growth: [1, 3], gravity: vec3(-0.15, 0.5, 0),
        texture: load_texture("builtin:assets/puff.png"), colors: ["#30282800", "#38323690", "#50485000"],
    }), mouth);
    spawn(particles(#{
        rate: 8, life: [1, 1.8], speed: [1, 2], spread: 0.5, size: 0.05, colors: ["gold", "#ff400000"], blend: "add",
    }), mouth);

    let glow = spawn(point_light(), #{
        name: "firelight", parent: barrel, pos: vec3(0, 1.1, 0), color: "#ff8a30", range: 7,
    });
    every(0, || glow.intensity = 2.2 + 0.8 * noise(time() * 9));
}

fn drum_shape() {
    let r = BARREL_RADIUS;
    let top = BARREL_HEIGHT / 2;
    let profile = [[0, -top], [r, -top], [r, 0.03 - top], [r - 0.02, 0.04 - top]];
    for rib in [-top / 3, top / 3] { profile += [[r - 0.02, rib - 0.025], [r, rib], [r - 0.02, rib + 0.025]]; }
    profile += [[r - 0.02, top - 0.04], [r, top - 0.03], [r, top]];
    profile += [[r - 0.03, top], [r - 0.03, top - 0.03], [0, top - 0.03]];
    turned(14, profile)
}

// Worn paint, with slanting hazard stripes around the middle.
fn drum_texture() {
    let rows = [];
    for y in 0..24 {
        let row = [];
        for x in 0..48 {
            let striped = y >= 9 && y < 15 && (x + y) % 6 < 3;
            row.push(if striped { "#303030" } else { mix("white", "#80604c", max(noise(x / 3.0, y / 4.0), 0.0)) });
        }
        rows.push(row);
    }
    pixel_texture(rows).sampled(#{ filter: "linear" })
}
