// One cube, for timing the whole process.

import "common";

view(vec3(2, 2, 3), vec3(0, 0, 0));
spawn(cube(1), #{ color: COLORS[0], lighting: "lambert" });
