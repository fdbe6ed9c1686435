// Everything drawn over the picture. Lengths are for a window 540 pixels high, and `px` scales them to the real one.

const MARGIN = 14;
const PANEL_WIDTH = 212;
const TITLE_WIDTH = 326;
const ROW_HEIGHT = 22;
const LIST_TOP = 226;         // of the list of animations
const LIST_ROWS = 9;
const PANEL_COLOR = "#10141cd8";
const ACCENT = "#5fd0ff";
const FAINT = "#a9b4c4";

// Each row is what it does, its keys, and its pad controls.
const CONTROLS = [
    ["Orbit", "Left drag", "Right stick"],
    ["Zoom", "Wheel", "Triggers"],
    ["Fly", "C, WASD, Q, E", "Sticks, bumpers"],
    ["Light", "Arrows", "D-pad ↔, X, Y"],
    ["Settings", "C Z T B N, 1–7", "D-pad ↕, A"],
    ["Frame", "F", "Start"],
    ["Quit", "Esc", "B"],
];
const HINTS = #{
    orbit: "Drag orbit · Wheel zoom · Arrows or right drag light · F frame · H hide · Esc quit",
    fly: "WASD fly · Q/E down, up · Shift fast · Arrows light · F frame · H hide · Esc quit",
};

bind("begin", ["enter", "space", "mouse_left", "pad_a"]);

window.layout = vec2(660, 540);

let on_title = false;
let hud_shown = true;

// The title is only a card over the sample scene, so every control works behind it.
fn update_title() {
    if action_pressed("begin") { on_title = false; }
    if key_pressed("h") { hud_shown = !hud_shown; }
}

fn draw_hud() {
    // The picture makes room for the title, so the model is in the middle of what is left.
    let taken = if on_title { min(px(TITLE_WIDTH) / screen_size().x, 0.5) } else { 0 };
    camera.viewport = [taken, 0, 1 - taken, 1];

    if on_title {
        draw_title();
    } else if hud_shown {
        draw_facts();
        if !animations.is_empty() { draw_animations(); }
        draw_settings();
        draw_hint();
    }
    if problem != "" { draw_problem(); }
}

fn draw_title() {
    let top = screen_size().y / 2 - px(190);
    rect(0, 0, px(TITLE_WIDTH), screen_size().y, #{ color: with_alpha(PANEL_COLOR, 1) });
    text("Model Viewer", px(22), top, #{ size: px(38) });
    text("Drop an OBJ or glTF model here, then an image to wrap it in.", px(24), top + px(56), #{
        size: px(15), color: FAINT, width: px(280),
    });
    for (row, i) in CONTROLS {
        let y = top + px(124 + i * 27);
        text(row[0], px(24), y, #{ size: px(13), color: ACCENT });
        text(row[1], px(92), y, #{ size: px(13) });
        text(row[2], px(202), y, #{ size: px(13), color: FAINT });
    }
    text("Enter, click or A to begin", px(24), top + px(340), #{ size: px(18), color: "gold" });
}

fn draw_facts() {
    let low = facts.bounds.min;
    let high = facts.bounds.max;
    let rows = [
        ["Parts", facts.parts], ["Triangles", facts.triangles], ["Frame rate", `${fps()} fps`],
        ["Bounds", ""], ["  x", span(low.x, high.x)], ["  y", span(low.y, high.y)], ["  z", span(low.z, high.z)],
    ];
    let left = px(MARGIN + 12);
    draw_panel(px(MARGIN), MARGIN, 48 + rows.len() * ROW_HEIGHT);
    text(shortened(facts.name, 18, PANEL_WIDTH - 24), left, px(MARGIN + 9), #{ size: px(18), color: ACCENT });
    for (row, i) in rows {
        draw_row(row[0], row[1], left, px(MARGIN + PANEL_WIDTH - 12), px(MARGIN + 41 + i * ROW_HEIGHT));
    }
}

// Two coordinates, with as many decimals as the model's size calls for.
fn span(low, high) {
    let size = max(facts.bounds.size.length(), 1e-6);
    let decimals = clamp(2 - floor(log(size)).to_int(), 0, 8);
    `${fixed(low, decimals)} to ${fixed(high, decimals)}`
}

// A long list shows the rows around the one that is playing.
fn draw_animations() {
    let playing = animations.index_of(chosen.animation);
    let rows = min(animations.len(), LIST_ROWS);
    let first = clamp(playing - rows / 2, 0, animations.len() - rows);
    let left = px(MARGIN + 12);
    let right = px(MARGIN + PANEL_WIDTH - 12);
    draw_panel(px(MARGIN), LIST_TOP, 62 + rows * ROW_HEIGHT);
    draw_row("Animations", `${playing + 1} of ${animations.len()}`, left, right, px(LIST_TOP + 9));
    for row in 0..rows { draw_animation(animations[first + row], px(LIST_TOP + 32 + row * ROW_HEIGHT)); }

    if playing < 0 { return; }
    let progress = animation_progress();
    let clock = `${fixed(progress.time, 1)} of ${fixed(progress.duration, 1)} s`;
    draw_row(if paused { "P play" } else { "P pause" }, clock, left, right, px(LIST_TOP + 38 + rows * ROW_HEIGHT));
}

fn draw_animation(name, y) {
    let color = if name == chosen.animation { "#5fd0ff40" } else { "transparent" };
    if button("", px(MARGIN + 5), y, #{ width: px(PANEL_WIDTH - 10), height: px(ROW_HEIGHT), color: color }) {
        choose("animation", name);
    }
    text(shortened(name, 13, PANEL_WIDTH - 24), px(MARGIN + 12), y + px(3), #{ size: px(13) });
}

// A name that is too wide loses its middle, since its end is often what tells it from the others.
fn shortened(words, size, width) {
    let whole = text_size(words, #{ size: size }).x;
    if whole <= width { return words; }
    let kept = max((words.len() * width / whole).to_int() / 2 - 1, 1);
    words.sub_string(0, kept) + "…" + words.sub_string(-kept)
}

fn draw_settings() {
    let left = screen_size().x - px(MARGIN + PANEL_WIDTH);
    draw_panel(left, MARGIN, 16 + SETTINGS.len() * ROW_HEIGHT);
    for (setting, i) in SETTINGS {
        let y = px(MARGIN + 8 + i * ROW_HEIGHT);
        let color = if i == pad_row && !pads().is_empty() { "#5fd0ff40" } else { "transparent" };
        if button("", left + px(5), y, #{ width: px(PANEL_WIDTH - 10), height: px(ROW_HEIGHT), color: color }) {
            cycle(setting);
        }
        let key = key_label(setting.key).to_upper();
        text(key, left + px(17), y + px(3), #{ size: px(13), color: "gold", align: "center" });
        let value = shortened(chosen[setting.name], 13, 104);
        draw_row(setting.label, value, left + px(32), left + px(PANEL_WIDTH - 12), y + px(3));
    }
}

fn draw_panel(left, top, height) {
    rect(left, px(top), px(PANEL_WIDTH), px(height), #{ color: PANEL_COLOR, radius: px(8) });
}

fn draw_row(label, value, left, right, y) {
    text(label, left, y, #{ size: px(13), color: FAINT });
    text(value, right, y, #{ size: px(13), align: "right" });
}

fn draw_hint() {
    rect(0, 0, screen_size().x, px(28), #{ anchor: "bottom", color: PANEL_COLOR });
    text(HINTS[chosen.camera], 0, -px(6), #{ anchor: "bottom", size: px(13), color: FAINT });
}

fn draw_problem() {
    let style = #{ size: px(15), width: px(600), align: "center" };
    let height = text_size(problem, style).y + px(20);
    rect(0, -px(44), px(630), height, #{ anchor: "bottom", color: "#8c2028e8", radius: px(8) });
    text(problem, 0, -px(54), style + #{ anchor: "bottom" });
}
