// A grid of blocks from a height map. The arrows move the cursor, Space builds and Backspace digs.
const SIZE = 24;

let rows = [];
for r in 0..SIZE {
    let row = [];
    for c in 0..SIZE { row.push((3.6 + 1.8 * sin(c * 0.33) * cos(r * 0.3) + 1.2 * cos(c * 0.1 + r * 0.17)).to_int()); }
    rows.push(row);
}

// Grass on top and earth on the sides, chequered so that each block shows.
let paint = shader(`
    void surface(inout Surface s) {
        vec3 cell = floor(s.pos - s.normal * 0.5);
        s.color.rgb = s.normal.y > 0.5 ? vec3(0.08 + 0.05 * cell.y, 0.48, 0.08) : vec3(0.42, 0.22, 0.1);
        s.color.rgb *= 1.0 - 0.15 * mod(cell.x + cell.y + cell.z, 2.0);
    }`);
let land = spawn(blocks(rows), #{ shader: paint });
let column = 14;
let row = 15;

camera.set(#{ pos: vec3(24, 20, 40), fov: deg(40) });
camera.orbit(vec3(SIZE / 2, 0, SIZE / 2 + 1));

// 1 or -1 in the step when one of two keys goes down, otherwise 0.
fn nudge(less, more) { if key_pressed(more) { 1 } else if key_pressed(less) { -1 } else { 0 } }

fn update(dt) {
    column = clamp(column + nudge("left", "right"), 0, SIZE - 1);
    row = clamp(row + nudge("up", "down"), 0, SIZE - 1);
    let change = nudge("backspace", "space");
    if change != 0 { land.set_height(column, row, max(land.height_at(column, row) + change, 0)); }
}

fn draw() {
    debug_volume(box_at(vec3(column + 0.5, land.height_at(column, row) + 0.5, row + 0.5), 1), "yellow");
    text("Arrows: move    Space: build    Backspace: dig", 0, 14, #{ anchor: "top", size: 26, outline: 2 });
}
