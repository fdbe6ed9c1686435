// A fountain in full flow. Each particle lives for two seconds.

import "common";

view(vec3(0, 8, 22), vec3(0, 4, 0));
spawn(particles(#{
    rate: N / 2.0, life: 2, head_start: 2,
    vel: [vec3(-5, 8, -5), vec3(5, 14, 5)], gravity: vec3(0, -9.8, 0),
    size: 0.1, round: false, colors: rgba(1, 0.6, 0.2, 0.5),
}));
