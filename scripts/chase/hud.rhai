// Everything drawn over the picture. Each item has an anchor, so it keeps its place in a window of any size.

const MARGIN = 16;
const PANEL_COLOR = "#10141ca8";
const MAP_SIZE = 132;
const BANNER_TIME = 2.0;        // seconds
const HIT_MARK_TIME = 0.3;
const WALK_HELP = "WASD move · Shift sprint · Mouse look · Click shoot · L orbit · Esc quit";
const ORBIT_HELP = "Mouse turn · Wheel zoom · O/P projection · L first person · Esc quit";

let banner = "Run into the gold ring to catch the target";
let banner_until = 2 * BANNER_TIME;
let hit_mark_until = 0.0;

fn announce(message) {
    banner = message;
    banner_until = time() + BANNER_TIME;
}

fn mark_hit() {
    hit_mark_until = time() + HIT_MARK_TIME;
}

fn draw_hud() {
    draw_score();
    draw_view_facts();
    draw_map();
    draw_banner();
    draw_help();
    if !orbiting { draw_crosshair(); }
}

fn draw_score() {
    rect(MARGIN, MARGIN, 200, 98, #{ color: PANEL_COLOR, radius: 8 });
    text(`Phase ${phase} of ${PHASES}`, MARGIN + 14, MARGIN + 8, #{ size: 24 });
    for i in 0..PHASES {
        let color = if i < phase { "gold" } else { "#ffffff40" };
        rect(MARGIN + 14 + i * 22, MARGIN + 46, 18, 8, #{ color: color, radius: 3 });
    }
    text(`Hits ${hits}`, MARGIN + 14, MARGIN + 64);
}

fn draw_view_facts() {
    let eye = if orbiting { camera } else { player };
    let angles = `Yaw ${degrees(wrap_angle(eye.yaw))}  Pitch ${degrees(eye.pitch)}`;
    let style = #{ size: 15, outline: 1.5 };
    text(angles, MARGIN + 2, MARGIN + 106, style);
    text(`${camera.projection} · ${fps()} fps`, MARGIN + 2, MARGIN + 126, style);
}

fn degrees(angle) {
    fixed(angle.to_degrees(), 1) + "°"
}

// The last targets are a few pixels tall from across the arena, so a map shows where to run.
fn draw_map() {
    rect(-MARGIN, MARGIN, MAP_SIZE, MAP_SIZE, #{ anchor: "top_right", color: PANEL_COLOR, radius: 8 });
    let goal = on_map(target.pos);
    circle(goal.x, goal.y, touch_radius() * MAP_SIZE / ARENA_SIZE, #{ color: "gold", thickness: 2 });
    circle(goal.x, goal.y, 3, #{ color: "tomato" });

    let arrow = [vec2(0, -7), vec2(5, 5), vec2(0, 2), vec2(-5, 5)];
    polygon(arrow.map(|corner| on_map(player.pos) + corner.rotated(-player.yaw)), #{ color: "deepskyblue" });
}

fn on_map(pos) {
    let center = vec2(screen_size().x - MARGIN - MAP_SIZE / 2, MARGIN + MAP_SIZE / 2);
    center + vec2(pos.x, pos.z) * MAP_SIZE / ARENA_SIZE
}

fn draw_banner() {
    let alpha = min((banner_until - time()) * 2, 1);    // fades in its last half second
    if alpha <= 0 { return; }
    draw_caption(banner, -72, #{
        size: 28, color: with_alpha("gold", alpha), outline: 2, outline_color: with_alpha("black", alpha),
    });
}

fn draw_help() {
    draw_caption(if orbiting { ORBIT_HELP } else { WALK_HELP }, -MARGIN, #{ size: 16, outline: 1.5 });
}

// Centred text near the bottom, which wraps in a narrow window.
fn draw_caption(message, y, style) {
    text(message, 0, y, style + #{ anchor: "bottom", align: "center", width: max(screen_size().x - 2 * MARGIN, 1) });
}

fn draw_crosshair() {
    let color = if time() < hit_mark_until { "red" } else { "white" };
    for arm in [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)] {
        // A wider dark line underneath keeps it visible against the target's white ring and the sky.
        draw_from_center(arm * 4, arm * 13, "#000000b0", 4);
        draw_from_center(arm * 5, arm * 12, color, 2);
    }
}

fn draw_from_center(from, to, color, thickness) {
    line(from.x, from.y, to.x, to.y, #{ anchor: "center", color: color, thickness: thickness });
}
