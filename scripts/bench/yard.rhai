// Shiny spheres on textured ground, with the sun's shadows and two spot lights.

import "common";

view(vec3(0, 14, 30), vec3(0, 0, 0));
sun.set(#{ intensity: 0.55, shadows: true });
for (color, i) in [rgb(1, 0.6, 0.2), rgb(0.2, 0.6, 1)] {
    spawn(spot_light(), #{
        pos: vec3(20 * i - 10, 14, 5), direction: vec3(0, -1, 0), color: color,
        cutoff: deg(30), softness: 1, range: 40, intensity: 3, shadows: false,
    });
}

let checks = checker_texture(rgb(0.8, 0.8, 0.8), rgb(0.4, 0.4, 0.4), 8);
let shiny = rgb(0.7, 0.7, 0.7);
spawn(plane(60), #{ texture: checks, texture_scale: 4, specular: shiny, casts_shadow: false });

let side = ceil(sqrt(N)).to_int();
let bobbers = [];
for i in 0..N {
    let pos = vec3(40 * ((i % side + 0.5) / side - 0.5), 1, 40 * ((i / side + 0.5) / side - 0.5));
    let ball = spawn(sphere(1, 32, 32), #{ pos: pos, color: COLORS[i % 6], specular: shiny });
    if i % 10 == 0 { bobbers.push(ball); }
}

fn update(dt) {
    for (ball, i) in bobbers { ball.pos.y = 3 + 2 * sin(2 * frame() * dt + 10 * i); }
}

fn draw() {
    for (line, i) in [`frame ${frame()}`, `score ${7 * frame()}`, `spheres ${N}`] {
        text(line, 10, 10 + 14 * i, #{ size: 12 });
    }
}
