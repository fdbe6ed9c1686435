// The HUD is laid out for a 960×540 window. These helpers scale it to the real one.

const LAYOUT_SIZE = vec2(960, 540);
const PANEL_COLOR = "#14101ec0";
const ACCENT = "#ffc83c";
const FAINT = "#c8c0d8";

fn hud_scale() {
    min(screen_size().x / LAYOUT_SIZE.x, screen_size().y / LAYOUT_SIZE.y)
}

fn write(anchor, string, x, y, size, color) {
    let s = hud_scale();
    text(string, x * s, y * s, #{ anchor: anchor, size: max(size * s, 1), color: color });
}

// Text with a dark edge, to stand on the picture without a panel.
fn caption(anchor, string, x, y, size, ink) {
    let s = hud_scale();
    text(string, x * s, y * s, #{
        anchor: anchor, size: max(size * s, 1), color: ink,
        outline: size * s / 12, outline_color: with_alpha("#14101e", color(ink).a),
    });
}

fn panel(anchor, x, y, width, height, color) {
    let s = hud_scale();
    rect(x * s, y * s, width * s, height * s, #{ anchor: anchor, color: color, radius: min(10, height / 2) * s });
}
