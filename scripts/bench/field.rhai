// A field of still cubes, seen by a camera that turns in the middle of it.

import "common";

let side = ceil(sqrt(N)).to_int();
for i in 0..N {
    let pos = vec3(3 * (i % side) - 1.5 * (side - 1), 0.5, 3 * (i / side) - 1.5 * (side - 1));
    spawn(cube(1), #{ pos: pos, color: COLORS[i % 6], lighting: "lambert" });
}
view(vec3(0, 2, 0), vec3(0, 2, -1));

fn update(dt) { camera.yaw = -TAU * frame() / 60.0; }
