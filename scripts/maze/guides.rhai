// What shows the way, top right: a map, a map under fog of war, or a compass.

const GUIDES = ["Map", "Fog of war", "Compass only"];       // easiest first
const FULL_MAP = 0;
const FOG_OF_WAR = 1;
const COMPASS = 2;
const SIGHT = 6;                // cells that the player uncovers along a corridor
const CHART_CELLS = 41;         // the most shown across; a larger map scrolls
const CHART_COLORS = ["#2a6f96", "#2b3344", "#8d8878", "#e3d7bb"];      // by height
const FOG_COLOR = "#00000000";
const PLAYER_COLOR = "#ff6a3d";

let guide = FULL_MAP;
let easiest_guide = FULL_MAP;   // of those used in this round
let seen = grid(1, 1);
let chart_rows = [];
let chart = ();                 // a texture, with a pixel for each cell
let looked_from = ();

bind("guide", ["m", "pad_b"]);

fn start_guides() {
    easiest_guide = guide;
    seen = grid(1, 1);
    redraw_chart();
}

fn update_guides() {
    if level.mode != MAZE { return; }
    if action_pressed("guide") {
        guide = (guide + 1) % GUIDES.len();
        // The choice is free until the player sets off.
        easiest_guide = if player_cell() == level.start && seconds < 5 { guide } else { min(easiest_guide, guide) };
        announce(GUIDES[guide]);
        redraw_chart();
    }
    if player_cell() != looked_from { look_around(); }
}

fn redraw_chart() {
    if level.mode != MAZE { return; }
    if seen.width != level.heights.width || seen.height != level.heights.height {
        seen = grid(level.heights.width, level.heights.height);
    }
    chart_rows = [];
    for y in 0..seen.height {
        let row = [];
        for x in 0..seen.width { row.push(chart_color(x, y)); }
        chart_rows.push(row);
    }
    look_around();
}

fn chart_color(x, y) {
    if guide == FOG_OF_WAR && seen.get(x, y) == 0 { FOG_COLOR } else { CHART_COLORS[min(level.heights.get(x, y), 3)] }
}

// Uncovers each straight corridor from the player's cell, with the walls along it.
fn look_around() {
    looked_from = player_cell();
    for way in [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)] {
        for distance in 0..SIGHT {
            let cell = looked_from + way * distance;
            if !seen.contains(cell.x, cell.y) || ground_at(cell).y > ground_at(looked_from).y + EYE_HEIGHT { break; }
            uncover_around(cell.x.to_int(), cell.y.to_int());
        }
    }
    chart = pixel_texture(chart_rows);
}

fn uncover_around(column, row) {
    for y in max(row - 1, 0)..min(row + 2, seen.height) {
        for x in max(column - 1, 0)..min(column + 2, seen.width) {
            seen.set(x, y, 1);
            chart_rows[y][x] = chart_color(x, y);
        }
    }
}

fn draw_guide() {
    let size = clamp(screen_size().y * 0.3, 60, 260);
    if level.mode == MAZE && guide != COMPASS { draw_chart(size); } else if target.alive { draw_compass(size * 0.28); }
}

fn draw_chart(size) {
    let all = vec2(seen.width, seen.height);
    let shown = all.min(vec2(CHART_CELLS, CHART_CELLS));
    let here = vec2(player.pos.x, player.pos.z);
    let first = (here - shown / 2).min(all - shown).max(vec2(0, 0));
    let zoom = size / max(shown.x, shown.y);
    let area = shown * zoom;
    let corner = vec2(screen_size().x - MARGIN - 6 - area.x, MARGIN + 6);

    rect(corner.x - 6, corner.y - 6, area.x + 12, area.y + 12, #{ color: "#0b0e15e0", radius: 8 });
    image(chart, corner.x, corner.y, #{ width: area.x, height: area.y, region: [first.x, first.y, shown.x, shown.y] });

    // A goal beyond the part shown waits at its edge.
    let goal = corner + ((target_cell + vec2(0.5, 0.5) - first) * zoom).max(vec2(0, 0)).min(area);
    circle(goal.x, goal.y, clamp(zoom * 0.45, 3.5, 8), #{ color: GOAL_COLOR });
    draw_arrow(corner + (here - first) * zoom, -player.yaw, clamp(zoom * 0.8, 8, 12), PLAYER_COLOR);
}

// Straight ahead is up. The letters turn with the world, and the needle points at the goal or the emblem.
fn draw_compass(radius) {
    let center = vec2(screen_size().x - MARGIN - radius, MARGIN + radius);
    circle(center.x, center.y, radius, #{ color: PANEL_COLOR });
    circle(center.x, center.y, radius, #{ color: "#e3d7bb", thickness: 2 });
    for (letter, i) in ["N", "E", "S", "W"] {
        let at = center + vec2(0, -radius * 0.76).rotated(player.yaw + i * deg(90));
        let size = radius * 0.3;
        let ink = if i == 0 { PLAYER_COLOR } else { "white" };
        text(letter, at.x, at.y - size * 0.6, #{ size: size, align: "center", color: ink });
    }
    let way = target.pos - player.pos;
    let color = if level.mode == MAZE { GOAL_COLOR } else { "gold" };
    draw_arrow(center, player.yaw + atan2(way.x, -way.z), radius * 0.5, color);
}

fn draw_arrow(center, angle, size, color) {
    let corners = [vec2(0, -1), vec2(0.62, 0.75), vec2(0, 0.35), vec2(-0.62, 0.75)];
    polygon(corners.map(|corner| center + corner.rotated(angle) * size), #{ color: color });
}
