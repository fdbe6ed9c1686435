// Rays cast one at a time into 5,000 unseen cubes. It prints how many hit in frame 5.

import "common";

for i in 0..5000 {
    spawn(cube(2), #{ pos: vec3(rand(-100, 100), rand(0, 20), rand(-100, 100)), solid: true, visible: false });
}
let origins = [];
let ways = [];
for i in 0..N {
    origins.push(vec3(rand(-100, 100), 25, rand(-100, 100)));
    ways.push(vec3(rand(-20, 20), -30, rand(-20, 20)));
}

fn update(dt) {
    let shift = vec3(0.1 * (frame() % 100), 0, 0);
    let hits = 0;
    for (way, i) in ways {
        if raycast(origins[i] + shift, way, way.length()) != () { hits += 1; }
    }
    if frame() == 5 { print(hits); }
}
