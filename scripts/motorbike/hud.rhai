// What is drawn over the picture during a ride.

import "layout";
import "radar";

const BANNER_TIME = 1.8;        // seconds
const WALL_WARNING = 6.0;       // metres

let banner = "";
let banner_until = 0.0;

fn announce(message) {
    banner = message;
    banner_until = time() + BANNER_TIME;
}

fn draw_hud() {
    draw_score();
    draw_clock();
    draw_speed();
    draw_radar();
    draw_banner(0);
    caption("top_right", `${fps()} fps`, -16, 14, 14, "white");
    caption("bottom", "F1 camera · F2 wireframe · F3 environment · F4 headlight · F5 shadows", 0, -14, 13, "white");
    if max(abs(bike.pos.x), abs(bike.pos.z)) > WALL_DISTANCE - WALL_WARNING {
        caption("center", "The park ends here. Turn back!", 0, -110, 24, "white");
    }
}

fn draw_score() {
    panel("top_left", 16, 16, 150, 64, PANEL_COLOR);
    write("top_left", `Score ${score}`, 30, 22, 26, ACCENT);
    write("top_left", `Best ${best}`, 31, 55, 14, FAINT);
}

fn draw_clock() {
    let seconds = seconds_left();
    let clock = `${seconds / 60}:${seconds % 60 / 10}${seconds % 10}`;
    panel("top", 0, 16, 120, 48, PANEL_COLOR);
    write("top", clock, 0, 21, 32, if seconds <= HURRY_TIME { "#ff6050" } else { "white" });
}

fn draw_speed() {
    let share = min(abs(speed) / TOP_SPEED, 1.0);
    panel("bottom_left", 16, -16, 150, 64, PANEL_COLOR);
    write("bottom_left", `${fixed(abs(speed), 1)} m/s`, 30, -42, 26, "white");
    panel("bottom_left", 30, -28, 122, 8, "#ffffff30");
    if share > 0.02 { panel("bottom_left", 30, -28, 122 * share, 8, mix(ACCENT, "#ff6030", share)); }
}

fn draw_banner(x) {
    let alpha = min((banner_until - time()) * 2, 1.0);      // fades in its last half second
    if alpha > 0 { caption("top", banner, x, 78, 26, with_alpha(ACCENT, alpha)); }
}
