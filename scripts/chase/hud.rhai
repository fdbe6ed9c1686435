// Everything drawn over the picture. Lengths are for a window 540 pixels high, and `px` scales them to the real one.

const MARGIN = 14;
const PANEL_COLOR = "#10141cdc";
const FAINT = "#b4bfce";
const MAP_SIZE = 120;
const BANNER_TIME = 3.5;        // seconds
const HIT_MARK_TIME = 0.3;
const WALK_HELP = "WASD move · Shift sprint · Mouse look · Click shoot · L orbit · Esc title";
const ORBIT_HELP = "Mouse turn · Wheel zoom · O/P projection · L first person · Esc title";

window.layout = vec2(660, 540);

let banner = "";
let banner_until = 0.0;
let hit_mark_until = 0.0;

fn announce(message) {
    banner = message;
    banner_until = time() + BANNER_TIME;
}

fn mark_hit() {
    hit_mark_until = time() + HIT_MARK_TIME;
}

// 83.46 is "1:23.4".
fn as_clock(seconds) {
    let tenths = (seconds * 10).to_int();
    `${tenths / 600}:${tenths / 100 % 6}${tenths / 10 % 10}.${tenths % 10}`
}

fn draw_hud() {
    draw_score();
    draw_map();
    draw_banner();
    let help = if orbiting { ORBIT_HELP } else { WALK_HELP };
    text(help, 0, -px(MARGIN), #{ anchor: "bottom", size: px(14), outline: 1.5 });
    if !orbiting { draw_crosshair(); }
}

fn draw_score() {
    let left = px(MARGIN + 12);
    rect(px(MARGIN), px(MARGIN), px(196), px(MAP_SIZE), #{ color: PANEL_COLOR, radius: px(8) });
    text(`Phase ${phase} of ${PHASES}`, left, px(MARGIN + 7), #{ size: px(20) });
    for i in 0..PHASES {
        let color = if i < phase { "gold" } else { "#ffffff40" };
        rect(left + px(22) * i, px(MARGIN + 37), px(18), px(7), #{ color: color, radius: px(3) });
    }
    text(`Hits ${hits}`, left, px(MARGIN + 52), #{ size: px(17) });
    text(as_clock(clock), left + px(172), px(MARGIN + 52), #{ size: px(17), align: "right", color: "gold" });
    draw_view_facts(left, px(MARGIN + 80));
}

fn draw_view_facts(x, y) {
    let eye = if orbiting { camera } else { player };
    let style = #{ size: px(12), color: FAINT };
    text(`Yaw ${degrees(wrap_angle(eye.yaw))}  Pitch ${degrees(eye.pitch)}`, x, y, style);
    text(`${camera.projection} · ${fps()} fps`, x, y + px(16), style);
}

fn degrees(angle) {
    fixed(angle.to_degrees(), 1) + "°"
}

// The last targets are a few pixels tall from across the arena, so a map shows where to run.
fn draw_map() {
    let side = px(MAP_SIZE);
    rect(-px(MARGIN), px(MARGIN), side, side, #{ anchor: "top_right", color: PANEL_COLOR, radius: px(8) });
    let goal = on_map(target.pos);
    circle(goal.x, goal.y, touch_radius() * side / ARENA_SIZE, #{ color: "gold", thickness: px(2) });
    circle(goal.x, goal.y, px(3), #{ color: "tomato" });

    let arrow = [vec2(0, -7), vec2(5, 5), vec2(0, 2), vec2(-5, 5)].map(|corner| corner * side / MAP_SIZE);
    polygon(arrow.map(|corner| on_map(player.pos) + corner.rotated(-player.yaw)), #{ color: "deepskyblue" });
}

fn on_map(pos) {
    let inset = px(MARGIN + MAP_SIZE / 2);
    vec2(screen_size().x - inset, inset) + vec2(pos.x, pos.z) * px(MAP_SIZE) / ARENA_SIZE
}

fn draw_banner() {
    let alpha = min((banner_until - time()) * 2, 1);    // fades in its last half second
    if alpha <= 0 { return; }
    text(banner, 0, -px(60), #{
        anchor: "bottom", size: px(26), color: with_alpha("gold", alpha),
        outline: 2, outline_color: with_alpha("black", alpha),
    });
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
