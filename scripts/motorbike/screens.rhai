// The title and game-over screens.

import "controls";
import "layout";
import "hud";

fn draw_title() {
    panel("left", 24, 0, 372, 452, PANEL_COLOR);
    write("left", "MOTORBIKE", 46, -180, 52, ACCENT);
    write("left", "Ride under as many arches as you can\nin three minutes.", 48, -124, 16, "white");
    for (row, i) in CONTROLS {
        let y = i * 25 - 68;
        write("left", row[0], 48, y, 15, FAINT);
        write("left", row[1], 212, y, 15, "white");
        write("left", row[2], 292, y, 15, "white");
    }
    write("left", `Best ${best}`, 48, 150, 18, "white");
    write("left", "Press Enter or pad A to ride", 48, 190, 22, pulsing(ACCENT));
    draw_banner(200);
}

fn draw_game_over() {
    panel("center", 0, 0, 420, 300, PANEL_COLOR);
    write("center", "GAME OVER", 0, -104, 40, "white");
    write("center", `Score ${score}`, 0, -34, 56, ACCENT);
    write("center", if new_best { "A new best!" } else { `Best ${best}` }, 0, 26, 22, "white");
    write("center", "Press Enter or pad A to ride again", 0, 84, 19, pulsing(ACCENT));
    write("center", "Esc or Back for the title", 0, 114, 15, FAINT);
}

fn pulsing(ink) {
    with_alpha(ink, 0.8 + 0.2 * sin(time() * 4))
}
