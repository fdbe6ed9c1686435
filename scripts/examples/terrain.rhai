// An island from a height field, coloured by height and slope with a small shader.
const CELLS = 64;
const SPACING = 0.5;

fn height(x, z) {
    let hills = 1.1 * sin(x * 0.55 + 1) * cos(z * 0.5) + 0.4 * sin(x * 1.1 + z * 0.7) + 0.2 * cos(z * 1.9 - x * 1.3);
    let dome = exp(-(x * x + z * z) / 75.0);
    dome * (6.5 + 1.8 * hills) - 1.5
}

let rows = [];
for r in 0..=CELLS {
    let row = [];
    for c in 0..=CELLS { row.push(height((c - CELLS / 2) * SPACING, (r - CELLS / 2) * SPACING)); }
    rows.push(row);
}

let land = spawn(height_field(rows, SPACING), #{ material: "matte", shader: shader(`
    void surface(inout Surface s) {
        vec3 sand = vec3(0.8, 0.68, 0.4), grass = vec3(0.13, 0.33, 0.07), rock = vec3(0.25, 0.21, 0.18);
        vec3 ground = mix(sand, grass, smoothstep(0.3, 0.6, s.pos.y));
        ground = mix(rock, ground, smoothstep(0.62, 0.76, s.normal.y));
        s.color.rgb = mix(ground, vec3(0.9), smoothstep(4.6, 5.0, s.pos.y));
    }`) });
let sea = spawn(plane(1000), #{ color: "#1f7fae" });
fog.start = 40;
fog.end = 300;

camera.set(#{ pos: vec3(10, 9, 20), fov: deg(45) });
camera.orbit(vec3(0, 1.5, 0));
