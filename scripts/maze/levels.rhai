// Where levels come from, and the ways across one.
//
// A level is a map of `mode`, a grid of `heights`, `smooth` (true for terrain), the `start` cell, the `goal` cell
// or (), and a `stamp` that changes when its file does. A world is a `name`, and how to get its level.

import "map_file";
import "terrain_file";
import "generate";

const COLLECT = 0;
const MAZE = 1;
const IMAGE_TYPES = ["png", "jpg", "jpeg", "bmp", "tga", "gif", "webp"];
const CENTIMETRES = 100.0;      // in a metre; the grid of a terrain counts in them
const TERRAIN_CLIMB = 70;       // centimetres from one cell to the next
const EMBLEM_RANGE = 30;        // the most cells from one emblem to the next, along each axis
const EMBLEM_GAP = 4;           // the fewest steps, where there is room
const EMBLEM_TRIES = 60;

let world = ();
let loaded = ();                // the level as last read, or () if it is wrong
let problem = "";               // what is wrong with it
let level = ();                 // the level in play

fn file_world(path) {
    #{ name: path.split("/")[-1].split("\\")[-1].split(":")[-1], path: path }
}

fn read_world(chosen) {
    world = chosen;
    loaded = ();
    problem = "";
    try {
        loaded = make_level(chosen);
    } catch (error) {
        problem = `${chosen.name}: ${error}`;
    }
}

fn make_level(chosen) {
    if "rooms" in chosen { return generate_maze(chosen.rooms); }
    if "island" in chosen { return generate_island(chosen.island); }
    if chosen.path.to_lower().split(".")[-1] in IMAGE_TYPES { return read_height_image(load_texture(chosen.path)); }

    let source = read_text(chosen.path);
    if is_esri_grid(chosen.path, source) { parse_esri_grid(source) } else { parse_map(source) }
}

fn cell_of(pos) {
    vec2(clamp(floor(pos.x), 0, level.heights.width - 1), clamp(floor(pos.z), 0, level.heights.height - 1))
}

// The middle of a cell's top.
fn ground_at(cell) {
    let height = level.heights.get(cell.x, cell.y);
    vec3(cell.x + 0.5, if level.smooth { height / CENTIMETRES } else { height }, cell.y + 0.5)
}

fn walking_rules() {
    #{ climb: if level.smooth { TERRAIN_CLIMB } else { 1 } }
}

fn route(from, to) {
    level.heights.path(from, to, walking_rules())
}

fn farthest_cell(from) {
    let steps = level.heights.distances(from, walking_rules());
    let most = 0;
    for row in steps.rows() { most = row.reduce(|a, b| max(a, b), most); }
    steps.cells(most)[0]
}

// It must have a way back as well, or an emblem could lure the player into a pit.
fn random_reachable_cell(from) {
    let steps = level.heights.distances(from, walking_rules());
    for attempt in 0..EMBLEM_TRIES {
        let cell = vec2(random_near(from.x, steps.width), random_near(from.y, steps.height));
        let is_dry = level.heights.get(cell.x, cell.y) > 0;
        if is_dry && steps.get(cell.x, cell.y) >= EMBLEM_GAP && route(cell, from) != () { return cell; }
    }
    // There is little room, so take the furthest of what is near.
    for gap in range(EMBLEM_GAP, 0, -1) {
        let cells = steps.cells(gap).filter(|cell| route(cell, from) != ());
        if !cells.is_empty() { return pick(cells); }
    }
    from
}

fn random_near(middle, count) {
    random_int(max(middle.to_int() - EMBLEM_RANGE, 0), min(middle.to_int() + EMBLEM_RANGE, count - 1))
}
