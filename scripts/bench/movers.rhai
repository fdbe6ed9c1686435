// Cubes that bounce around in a box by themselves.

import "common";

view(vec3(0, 25, 60), vec3(0, 0, 0));
let arena = box_at(vec3(0, 0, 0), 40);
for i in 0..N {
    spawn(cube(0.5), #{ pos: rand3(20), vel: rand3(5), arena: arena, color: COLORS[i % 6], lighting: "lambert" });
}
