// Particles: a fire and its smoke, a fountain, and a burst of confetti every two seconds.
sky.top = "#0b1030";
sky.horizon = "#3b3560";
sky.ground = "#2a2a3c";
sun.intensity = 0.15;
spawn(plane(200), #{ color: "#555a66" });

let fire = spawn(particles(#{
    rate: 90, life: [0.6, 1.1], speed: [1, 2], spread: 0.2, radius: 0.3, size: [0.6, 0.9], growth: [0.6, 1, 0.2],
    colors: ["#ffc04000", "#ff8a20c0", "#e0300880", "#80000000"], blend: "add",
}), #{ pos: vec3(-3.5, 0.3, 0) });
let smoke = spawn(particles(#{
    rate: 10, life: [2, 3], speed: [0.8, 1.1], spread: 0.2, spin: [-1, 1], size: 0.9, growth: [1, 2.5],
    gravity: vec3(0.25, 0, 0), texture: load_texture("builtin:assets/puff.png"),
    colors: ["#66666600", "#88888890", "#aaaaaa00"],
}), #{ pos: vec3(-3.5, 1.6, 0) });
spawn(point_light(), #{ pos: vec3(-3.5, 1, 0), color: "darkorange", range: 6, intensity: 2 });

spawn(torus(1.4, 0.14), #{ pos: vec3(0, 0.1, 0), color: "silver" });
spawn(disk(1.4), #{ pos: vec3(0, 0.1, 0), color: "steelblue", emission: "#123a5c" });
let fountain = spawn(particles(#{
    rate: 500, life: 1.5, speed: [6.5, 7.5], spread: 0.12, size: [0.06, 0.13], gravity: vec3(0, -9.8, 0),
    colors: ["white", "lightskyblue", "dodgerblue"],
}), #{ pos: vec3(0, 0.1, 0) });

fn confetti() {
    for tint in ["gold", "hotpink", "springgreen"] {
        spawn(particles(#{
            burst: 60, life: [1.2, 1.8], speed: [2, 5], spread: PI, drag: 2.5, gravity: vec3(0, -2, 0), spin: [-9, 9],
            size: 0.1, round: false, colors: [tint, tint, with_alpha(tint, 0)],
        }), #{ pos: vec3(3.5, 2.8, 0), tag: "confetti" });
    }
}
every(2, confetti);

camera.set(#{ pos: vec3(0, 2.8, 9), fov: deg(42) });
camera.orbit(vec3(0, 1.9, 0));
