// Forty-eight coloured lights circle among pillars.
const RINGS = 3;
const LIGHTS_PER_RING = 16;

sky.visible = false;
sky.background = "black";
sun.visible = false;
ambient.intensity = 0.03;
camera.pos = vec3(0, 11, 15);
camera.fov = deg(42);
camera.orbit(vec3(0, -1, 0));
spawn(plane(60), #{ color: "silver" });

let lamps = [];
for ring in 0..RINGS {
    let radius = 3.5 + ring * 3;
    let carousel = spawn(group(), #{ spin: vec3(0, if ring % 2 == 0 { 0.2 } else { -0.2 }, 0) });
    for i in 0..LIGHTS_PER_RING {
        let turn = (i + ring * 0.5) / LIGHTS_PER_RING;
        let way = vec3(cos(turn * TAU), 0, sin(turn * TAU));
        let tint = hsv(turn + ring / 3.0, 0.85, 1);
        let lamp = spawn(point_light(), #{
            parent: carousel, pos: way * radius + vec3(0, 0.6, 0), color: tint, range: 2.6, intensity: 1.5,
        });
        spawn(sphere(0.1, 12), #{ parent: lamp, color: tint, unlit: true });
        lamps.push(lamp);
        if i % 2 == 0 { spawn(cylinder(0.3, 1.6), #{ pos: way * (radius - 1.5) + vec3(0, 0.8, 0) }); }
    }
}
