// A whole program of your own, toon.vert and toon.frag: light in flat bands, with ink outlines.
let toon = load_shader("toon.vert", "toon.frag");

spawn(disk(6), #{ color: "#f2dfb4" });
let ball = inked(sphere(1), vec3(0, 1, 0), "tomato");
let ring = inked(torus(0.75, 0.32), vec3(-2.6, 1.1, 0), "gold");
ring.set(#{ pitch: deg(55), spin: vec3(0, 0.6, 0) });
inked(capsule(0.6, 2.2), vec3(2.4, 1.1, 0), "mediumturquoise");

camera.pos = vec3(0, 2.6, 5);
camera.orbit(vec3(0, 0.9, 0));

// The outline is the inside of a slightly swollen black copy.
fn inked(shape, pos, color) {
    let body = spawn(shape, #{ pos: pos, color: color, shader: toon, uniforms: #{ bands: 3 } });
    spawn(shape, #{ parent: body, color: "black", cull: "front", shader: toon, uniforms: #{ swell: 0.04, gloss: 0 } });
    body
}

fn draw() { text("Edit toon.frag and save it while this runs", 0, -20, #{ anchor: "bottom", size: 26, outline: 2 }); }
