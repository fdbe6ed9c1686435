// The same cubes, each moved by a loop in the script.

import "common";

view(vec3(0, 25, 60), vec3(0, 0, 0));
let arena = box_at(vec3(0, 0, 0), 40);
let cubes = [];
let speeds = [];
for i in 0..N {
    cubes.push(spawn(cube(0.5), #{ pos: rand3(20), color: COLORS[i % 6], lighting: "lambert" }));
    speeds.push(rand3(5));
}

fn update(dt) {
    for (box, i) in cubes {
        let pos = box.pos + speeds[i] * dt;
        box.pos = pos;
        if !arena.contains(pos) {
            if abs(pos.x) > 20 { speeds[i].x *= -1; }
            if abs(pos.y) > 20 { speeds[i].y *= -1; }
            if abs(pos.z) > 20 { speeds[i].z *= -1; }
        }
    }
}
