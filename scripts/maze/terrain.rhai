// Smooth ground. All of 512×512 cells would be half a million triangles, so the whole is drawn coarsely, and a
// solid patch with every cell follows the player. The shader sinks the coarse ground under the patch.

const COARSE_CELLS = 96;        // at most, along a side
const PATCH_RADIUS = 32;        // metres

let far_ground = ();
let patch = ();
let patch_middle = ();

fn build_terrain() {
    let stride = coarse_stride();
    let cells = vec2(ceil(level.heights.width / (stride * 1.0)), ceil(level.heights.height / (stride * 1.0)));
    // One more cell on each side slopes down to the sea.
    far_ground = spawn_ground(vec2(-stride, -stride), (cells + vec2(1, 1)) * stride, stride);
    patch = ();
    patch_middle = ();
}

fn coarse_stride() {
    (max(level.heights.width, level.heights.height) - 1) / COARSE_CELLS + 1
}

fn update_terrain() {
    if !level.smooth { return; }
    let here = player_cell();
    let stride = coarse_stride();
    if patch_middle != () && here.distance(patch_middle) < PATCH_RADIUS / 3 { return; }

    // Its edges lie along those of coarse cells.
    patch_middle = vec2(round(here.x / stride), round(here.y / stride)) * stride;
    let reach = vec2(1, 1) * ceil(PATCH_RADIUS / (stride * 1.0)) * stride;
    let low = patch_middle - reach;
    let high = patch_middle + reach;
    patch?.despawn();
    patch = spawn_ground(low, high, 1);
    patch.set(#{ solid: true, layer: "land" });
    far_ground.uniforms.hole = [low.x + 1, low.y + 1, high.x, high.y];
}

// A level rim comes before the drop to the sea, so that nobody slips between the slope and the unseen wall.
fn height_outside(x, y) {
    let nearest = cell_of(vec3(x, 0, y));
    if nearest.distance(vec2(x, y)) < 2 { ground_at(nearest).y } else { 0.0 }
}

// The ground between the middles of two cells, from every `stride`th cell.
fn spawn_ground(low, high, stride) {
    let heights = level.heights;
    let rows = [];
    for y in range(low.y.to_int(), high.y.to_int() + 1, stride) {
        let row = [];
        for x in range(low.x.to_int(), high.x.to_int() + 1, stride) {
            row.push(if heights.contains(x, y) { heights.get(x, y) / CENTIMETRES } else { height_outside(x, y) });
        }
        rows.push(row);
    }
    let middle = (low + high) / 2;
    spawn(height_field(rows, stride), #{
        tag: "land", pos: vec3(middle.x + 0.5, 0, middle.y + 0.5), material: "matte", casts_shadow: false,
        shader: load_shader("shaders/hills.glsl"), uniforms: #{ speckle: speckle, top: level.top },
    })
}
