// Textures from files and from code, and the ways to wrap and filter them.
sky.visible = false;
sky.background = "#1a1f29";
camera.pos = vec3(0, 0, 11);
camera.fov = deg(28);
camera.orbit(vec3(0, 0, 0));

fn tile(name, column, row, texture) {
    let pos = vec3((column - 2) * 1.85, 1.4 - row * 2.3, 0);
    spawn(label(name, 0.25), #{ pos: pos - vec3(0, 1.08, 0) });
    spawn(quad(1.6, 1.6), #{ name: name, pos: pos, texture: texture, unlit: true })
}

tile("file", 0, 0, load_texture("builtin:assets/bricks.png"));
tile("checker", 1, 0, checker_texture("ivory", "teal", 6));
tile("gradient", 2, 0, gradient_texture(["midnightblue", "crimson", "gold"]));
tile("noise", 3, 0, noise_texture("royalblue", "white", #{ blobs: 4 }));
tile("text", 4, 0, text_texture("WAY\nOUT", #{ background: "seagreen", align: "center" }));

let flag = pixel_texture([
    ["navy", "navy", "navy", "teal"],
    ["navy", "gold", "gold", "teal"],
    ["navy", "gold", "tomato", "teal"],
    ["ivory", "ivory", "ivory", "ivory"],
]);
tile("nearest", 0, 1, flag);
tile("linear", 1, 1, flag.sampled(#{ filter: "linear", wrap: "clamp" }));

// These three show from -1 to 2 in each direction, so the picture itself is the middle ninth.
for (wrap, i) in ["repeat", "mirror", "clamp"] {
    tile(wrap, 2 + i, 1, flag.sampled(#{ wrap: wrap })).set(#{ texture_scale: 3, texture_offset: vec2(-1, -1) });
}
