// What every screen draws with, and the HUD of the boards.
// Layouts are made for HUD_SIZE and scaled to fit the window, so one side may have room to spare.

const HUD_SIZE = vec2(960, 540);
const MARGIN = 14;
const ROW_HEIGHT = 24;
const PANEL_COLOR = "#10161fd8";
const ACCENT = "#ffd23c";
const DIM = "#a9b7c6";
const GOOD = "#6fe08c";
const BAD = "#ff8070";

let debugging = false;

fn hud_scale() {
    max(min(screen_size().x / HUD_SIZE.x, screen_size().y / HUD_SIZE.y), 0.1)
}

fn hud_size() {
    screen_size() / hud_scale()
}

// `text`, `rect` and `button`, in the layout's units.
fn write(words, x, y, size, style) {
    let scale = hud_scale();
    if "width" in style { style.width *= scale; }
    text(words, x * scale, y * scale, style + #{ size: size * scale });
}

fn panel(x, y, width, height, color) {
    let scale = hud_scale();
    rect(x * scale, y * scale, width * scale, height * scale, #{ color: color, radius: 7 * scale });
}

fn push_button(words, x, y, width, height, chosen) {
    let scale = hud_scale();
    button(words, x * scale, y * scale, #{
        width: width * scale, height: height * scale, size: height * 0.48 * scale,
        color: if chosen { ACCENT } else { "#34465c" }, text_color: if chosen { "#201400" } else { "white" },
    })
}

fn draw_boards_hud() {
    if flying() {
        draw_help("Click to skip", "A to skip");
    } else if walking {
        draw_help(
            "WASD walk · Drag look · Click flip · Y turn board · C orbit · P/O projection · H debug · Esc title",
            "Left stick walk · Right stick look · A flip · Y turn board · X orbit · D-pad projection · B title",
        );
    } else {
        draw_help(
            "Click a display to flip it · Y turn board · Drag orbit · C walk · P/O projection · H debug · Esc title",
            "Left stick point · A flip · Y turn board · Right stick orbit · X walk · D-pad projection · B title",
        );
    }
    if hovered_board != () { draw_lesson(hovered_board); }
    draw_debug(MARGIN, `board ${hovered_board?.name ?? "none"}`);
    draw_pointer();
}

fn draw_lesson(board) {
    let x = hud_size().x - MARGIN - 180;
    let rows = board.data.table;
    let inputs = values_of(board.data.parts, "display");
    panel(x, MARGIN, 180, 118 + rows.len() * ROW_HEIGHT, PANEL_COLOR);
    write(board.name, x + 12, MARGIN + 8, 22, #{ color: ACCENT });
    write(board.data.lesson, x + 12, MARGIN + 39, 13, #{ width: 160 });
    draw_table(rows, ["A", "B"].extract(0, inputs.len()) + ["Bulb"], inputs, (), x + 8, MARGIN + 84, 164);
}

// A truth table, with the row for the `present` inputs picked out. With `wants`, it marks each row right or wrong.
fn draw_table(rows, headings, present, wants, x, y, width) {
    let pitch = width / (headings.len() + if wants == () { 0.0 } else { 1.2 });
    let wanted_x = x + width - pitch * 0.6;
    for (heading, i) in headings { write(heading, x + (i + 0.5) * pitch, y + 3, 13, #{ align: "center", color: DIM }); }
    if wants != () { write("Goal", wanted_x, y + 3, 13, #{ align: "center", color: DIM }); }

    for (row, number) in rows {
        let top = y + (number + 1) * ROW_HEIGHT;
        panel(x, top, width, ROW_HEIGHT - 2, if row.inputs == present { "#4a78b0a0" } else { "#ffffff10" });
        for (value, i) in row.inputs + row.outputs {
            let color = if i < row.inputs.len() { "white" } else { [DIM, ACCENT, BAD][value] };
            write(["0", "1", "?"][value], x + (i + 0.5) * pitch, top + 1, 17, #{ align: "center", color: color });
        }
        if wants == () { continue; }
        let wanted = wants[number].reduce(|words, value| `${words} ${value}`, "").sub_string(1);
        write(wanted, wanted_x, top + 1, 17, #{
            align: "center", color: if row.outputs == wants[number] { GOOD } else { BAD },
        });
    }
}

fn draw_help(for_mouse, for_pad) {
    let size = hud_size();
    panel(-10, size.y - 28, size.x + 20, 40, PANEL_COLOR);
    write(if using_pad { for_pad } else { for_mouse }, size.x / 2, size.y - 23, 14, #{ align: "center" });
}

fn draw_debug(y, subject) {
    if !debugging { return; }
    let rig = if mode == "bench" { "fixed" } else if flying() { "flight" } else if walking { "walk" } else { "orbit" };
    let lines = [
        `${fps()} fps · ${entities().len()} entities`,
        `${rig} · ${camera.projection}`,
        `eye ${fixed(camera.pos.x, 2)}, ${fixed(camera.pos.y, 2)}, ${fixed(camera.pos.z, 2)}`,
        `yaw ${fixed(wrap_angle(camera.yaw).to_degrees(), 0)}° · pitch ${fixed(camera.pitch.to_degrees(), 0)}°`,
        `pointer ${fixed(pointer.x, 0)}, ${fixed(pointer.y, 0)}`,
        subject,
    ];
    panel(MARGIN, y, 190, 14 + lines.len() * 18, PANEL_COLOR);
    for (words, i) in lines { write(words, MARGIN + 10, y + 8 + i * 18, 13, #{}); }
}

// The mouse has its own.
fn draw_pointer() {
    if !using_pad { return; }
    let arrow = [vec2(0, 0), vec2(15, 14), vec2(6, 14), vec2(0, 21)].map(|corner| pointer + corner * hud_scale());
    polygon(arrow, #{ color: "white" });
    polygon(arrow, #{ color: "black", thickness: 1.5 });
}
