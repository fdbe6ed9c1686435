// Texture coordinates worked out from a shape's positions, for meshes that have no useful ones.
camera.pos = vec3(0, 6, 8.5);
camera.fov = deg(32);
camera.orbit(vec3(0, 0.5, 0));
spawn(plane(60), #{ color: "#59616e" });

let tiles = pixel_texture([["tomato", "ivory"], ["ivory", "steelblue"]]);
let repeats = #{ planar: 2, box: 2, spherical: vec2(8, 4), cylindrical: vec2(8, 3) };

for (mapping, i) in ["planar", "box", "spherical", "cylindrical"] {
    let x = (i - 1.5) * 2.1;
    let look = #{ texture: tiles, mapping: mapping, texture_scale: repeats[mapping], spin: vec3(0, 0.3, 0) };
    spawn(sphere(0.75), look + #{ name: mapping, pos: vec3(x, 0.75, 1.2) });
    spawn(cube(1.3), look + #{ pos: vec3(x * 1.15, 0.65, -2.2), yaw: 0.5 });
    spawn(label(mapping, 0.26), #{ pos: vec3(x * 0.95, 0.25, 2.6), billboard: "full" });
}
