// Shader snippets change one part of the standard shader, and keep its lighting, shadows and instancing.
let wave = shader(`
    uniform float height = 0.3;
    void vertex(inout Vertex v) {
        float lift = sin(length(v.origin.xz) * 1.2 - time * 2.0);
        v.pos.y += height * lift;
        v.color.rgb *= mix(vec3(0.03, 0.2, 0.6), vec3(0.3, 0.85, 0.8), lift * 0.5 + 0.5);
    }`);
let peel = shader(`
    uniform float stripes;
    uniform vec3 edge;
    void surface(inout Surface s) {
        float across = fract(s.uv.y * stripes + s.uv.x - time * 0.3);
        if (across < 0.45) discard;
        if (across < 0.55) s.emission = edge;
    }`);

// The 441 tiles share a shape and a shader, so they are drawn together.
let tile = cube(0.46, 0.8, 0.46);
for x in -10..=10 {
    for z in -10..=10 { spawn(tile, #{ pos: vec3(x * 0.5, 0, z * 0.5), shader: wave, tag: "tile" }); }
}
let ball = spawn(sphere(1.3), #{
    pos: vec3(0, 2.3, 0), color: "orangered", two_sided: true, shader: peel, uniforms: #{ stripes: 5, edge: "gold" },
});

camera.set(#{ pos: vec3(5, 6, 10), fov: deg(42) });
camera.orbit(vec3(0, 0.9, 0));
