// Everything drawn over a round, except its guide. Anchors keep each item in place in a window of any size.

const MARGIN = 16;
const PANEL_COLOR = "#10141cc0";
const FAINT = "#c5cbe0";
const BANNER_TIME = 3.0;        // seconds
const HELP = [
    "Click shoot · V view · B edit · R restart · Tab mouse · Esc menu",
    "E marker · M guide · V view · B edit · R restart · Tab mouse · Esc menu",
];
const EDIT_HELP = "EDITING · Left click remove · Right click add · Enter save · B play";

let banner = "";
let banner_until = 0.0;

fn announce(message) {
    banner = message;
    banner_until = time() + BANNER_TIME;
}

fn draw_hud() {
    draw_score();
    draw_guide();
    if screen == "won" { return draw_victory(); }
    draw_banner();
    if editing && saved_to != "" { draw_saved_place(); }
    draw_caption(if editing { EDIT_HELP } else { HELP[level.mode] }, -12, #{
        size: clamp(screen_size().x / 40, 9, 16), outline: 1.5,
        color: if editing { "gold" } else { "white" },
    });
    if (is_armed() || editing) && view != "overhead" {
        circle(0, 0, 5, #{ anchor: "center", thickness: 4, color: "#00000080" });
        circle(0, 0, 5, #{ anchor: "center", thickness: 2 });
    }
}

fn draw_score() {
    if level.mode == MAZE {
        rect(MARGIN, MARGIN, 116, 44, #{ color: PANEL_COLOR, radius: 8 });
        text(clock(seconds), MARGIN + 58, MARGIN + 8, #{ size: 24, align: "center" });
        return;
    }
    rect(MARGIN, MARGIN, 150, 68, #{ color: PANEL_COLOR, radius: 8 });
    image(emblem_picture, MARGIN + 10, MARGIN + 10, #{ width: 48 });
    text(`${collected} / ${EMBLEMS_TO_WIN}`, MARGIN + 70, MARGIN + 7, #{ size: 28 });
    text(clock(seconds), MARGIN + 71, MARGIN + 41, #{ size: 16, color: FAINT });
}

fn clock(time) {
    let tenths = (time * 10).to_int();
    `${tenths / 600}:${tenths / 100 % 6}${tenths / 10 % 10}.${tenths % 10}`
}

fn draw_banner() {
    let alpha = min((banner_until - time()) * 2, 1);    // fades in its last half second
    if alpha <= 0 { return; }
    draw_caption(banner, -40, #{
        size: 22, color: with_alpha("gold", alpha), outline: 2, outline_color: with_alpha("black", alpha),
    });
}

fn draw_saved_place() {
    let words = saved_to + "\nTo edit it live in Notepad, drop that file on this window.";
    let style = #{ size: 14, align: "center", width: max(screen_size().x - 4 * MARGIN, 1) };
    let size = text_size(words, style) + vec2(24, 16);
    rect(0, -76, size.x, size.y, #{ anchor: "bottom", color: PANEL_COLOR, radius: 8 });
    text(words, 0, -84, style + #{ anchor: "bottom" });
}

// Centred text near the bottom, which wraps in a narrow window.
fn draw_caption(message, y, style) {
    text(message, 0, y, style + #{ anchor: "bottom", align: "center", width: max(screen_size().x - 2 * MARGIN, 1) });
}

fn draw_victory() {
    let verdict = if new_best {
        "A new best time!"
    } else if edited {
        "The map changed, so the time is not kept"
    } else {
        `Best ${clock(saved(record_key(), seconds))}`
    };
    rect(0, -MARGIN, 400, 118, #{ anchor: "bottom", color: PANEL_COLOR, radius: 14 });
    text(`You win!  ${clock(seconds)}`, 0, -MARGIN - 68, #{ anchor: "bottom", size: 34, color: "gold" });
    text(verdict, 0, -MARGIN - 42, #{ anchor: "bottom", size: 17 });
    text("Enter or Start: again · Esc or Back: menu", 0, -MARGIN - 14, #{ anchor: "bottom", size: 15, color: FAINT });
}

fn draw_problem() {
    if problem == "" { return; }
    let width = clamp(screen_size().x - 2 * MARGIN, 60, 620);
    let message = problem + "\n\nMend the file and save it, or press Esc for the menu.";
    let style = #{ size: 18, width: width - 40 };
    rect(0, 0, width, text_size(message, style).y + 40, #{ anchor: "center", color: "#5a1518f0", radius: 10 });
    text(message, 0, 0, style + #{ anchor: "center" });
}
