// Levels that no file holds: random mazes, and an island.

import "terrain_file";

const FLOOR = 1;
const WALL = 3;
const ISLAND_HEIGHT = 17.0;     // metres, roughly

// A depth-first walk digs from room to room, so there is exactly one way between any two.
fn generate_maze(rooms) {
    let side = 2 * rooms + 1;
    let heights = grid(side, side, WALL);
    let start = vec2(1, side - 2);
    let trail = [start];
    heights.set(start.x, start.y, FLOOR);
    while !trail.is_empty() {
        let here = trail[-1];
        let undug = [];
        for way in [vec2(2, 0), vec2(-2, 0), vec2(0, 2), vec2(0, -2)] {
            let room = here + way;
            if heights.contains(room.x, room.y) && heights.get(room.x, room.y) == WALL { undug.push(room); }
        }
        if undug.is_empty() {
            trail.pop();
            continue;
        }
        let next = pick(undug);
        for cell in [(here + next) / 2, next] { heights.set(cell.x, cell.y, FLOOR); }
        trail.push(next);
    }
    #{ mode: MAZE, start: start, goal: (), heights: heights, smooth: false, stamp: "", comment: "// A random maze" }
}

fn generate_island(side) {
    let rows = [];
    for y in 0..side {
        let row = [];
        for x in 0..side {
            let from_middle = min(vec2(x, y).distance(vec2(side, side) / 2) / (side / 2), 1.0);
            let hills = 0.42 + 0.75 * fractal_noise(x / 50.0, y / 50.0, 5.5, 3);
            row.push(max(hills * (1 - from_middle ** 2) - 0.3 * from_middle ** 4, 0.0));
        }
        rows.push(row);
    }
    terrain_level(rows, 0.0, ISLAND_HEIGHT)
}
