// The built-in shapes.
let shapes = [
    ["cube", cube(1.2)], ["sphere", sphere(0.75)], ["cylinder", cylinder(0.6, 1.4)], ["cone", cone(0.75, 1.5)],
    ["capsule", capsule(0.45, 1.7)], ["plane", plane(1.4)], ["disk", disk(0.8)], ["torus", torus(0.65, 0.22)],
    ["arch", arch(0.7, 0.2)], ["quad", quad(1.4, 0.9)],
];

spawn(plane(200), #{ color: "#39465e" });
for (entry, i) in shapes {
    let spot = vec3((i % 5 - 2) * 2.4, 0, if i < 5 { -2 } else { 1.8 });
    let lift = vec3(0, 0.05 - entry[1].bounds.min.y, 0); // Shapes are centred, so this stands them on the floor.
    spawn(entry[1], #{ name: entry[0], pos: spot + lift, color: hsv(i / 10.0, 0.65, 0.95) });
    spawn(label(entry[0], 0.36), #{ pos: spot + vec3(0, 0.2, 1.3), billboard: "full" });
}

camera.set(#{ pos: vec3(0, 8, 11), fov: deg(32) });
camera.orbit(vec3(0, 0.2, 0.3));
