// Meshes made in the script: a lathe, an extrusion, a tube, raw vertices, and several shapes merged into one.
let profile = [vec2(0, 0)];
for i in 0..=20 { profile.push(vec2(0.5 + 0.25 * sin(i * 0.29), i * 0.1)); }
let vase = lathe(profile);

let outline = [];
for i in 0..10 { outline.push(vec2(0, if i % 2 == 0 { 1 } else { 0.45 }).rotated(i * TAU / 10)); }
let star = extrusion(outline, 0.35);

let path = [];
for i in 0..=96 { path.push(vec3(0.6 * cos(i * TAU / 24), i * 0.018, 0.6 * sin(i * TAU / 24))); }
let spring = tube(path, 0.11);

let pyramid = mesh(#{
    positions: [vec3(0, 1.8, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(1, 0, 0), vec3(0, 0, -1)],
    colors: ["white", "red", "lime", "blue", "yellow"],
    indices: [0, 1, 2,  0, 2, 3,  0, 3, 4,  0, 4, 1,  1, 3, 2,  1, 4, 3],
});

let tree = merge([
    cylinder(0.16, 0.6).painted("saddlebrown"),
    cone(0.9, 1.2).painted("seagreen").transformed(translation(vec3(0, 0.8, 0))),
    cone(0.65, 1).painted("mediumseagreen").transformed(translation(vec3(0, 1.4, 0))),
]);

spawn(plane(200), #{ color: "#39465e" });
show(vase, "lathe", -4.6, #{ color: "coral", two_sided: true });
show(star, "extrusion", -2.4, #{ color: "gold" });
show(spring, "tube", -0.1, #{ color: "deepskyblue" });
show(pyramid, "mesh", 2.2, #{});
show(tree, "merge", 4.5, #{});

camera.set(#{ pos: vec3(0, 5, 11), fov: deg(34) });
camera.orbit(vec3(0, 0.8, 0));

fn show(shape, name, x, look) {
    spawn(shape, look + #{ name: name, pos: vec3(x, -shape.bounds.min.y, 0), spin: vec3(0, 0.4, 0) });
    spawn(label(name, 0.36), #{ pos: vec3(x, 0.2, 1.7), billboard: "full" });
}
