// The title screen. It is laid out for 640×400, and scaled to the window.

const MENU_SIZE = vec2(640, 400);
const MENU_ROWS = ["Collect", "Maze", "Maze guide"];        // the first two are the modes, by number
const GUIDE_ROW = 2;
const ROW_TOP = 104;
const ROW_HEIGHT = 46;
const ROW_WIDTH = 330;
const ARROWS = [146, 332];      // the x of the two beside each choice
const WORLDS = [
    [
        #{ name: "Meadow", path: "maps/meadow.txt" },
        #{ name: "Island", island: 128 },
        #{ name: "Highlands", path: "maps/highlands.png" },
    ],
    [
        #{ name: "Courtyard", path: "maps/courtyard.txt" },
        #{ name: "Small random", rooms: 7 },
        #{ name: "Large random", rooms: 15 },
    ],
];
const CONTROLS = [
    ["WASD, mouse", "sticks", "walk, look"],
    ["Space, Shift", "A, left stick", "jump, run"],
    ["Click, E", "RT, X", "shoot, mark"],
    ["V, M, B", "Y, B, up", "view, guide, edit"],
    ["Tab, Esc", "Back", "free mouse, leave"],
];

let menu_row = COLLECT;
let worlds = WORLDS;
let picked = [0, 0];            // the world for each mode

bind("up", ["up", "w", "pad_up", "pad_left_stick_up"]);
bind("down", ["down", "s", "pad_down", "pad_left_stick_down"]);
bind("left", ["left", "a", "pad_left", "pad_left_stick_left"]);
bind("right", ["right", "d", "pad_right", "pad_left_stick_right"]);

fn open_menu() {
    screen = "menu";
    release_player();
    hide_player();
    worlds = WORLDS;
    for path in data_files() {
        let mode = SAVE_FOLDERS.index_of(|folder| path.starts_with(folder));
        if mode >= 0 { worlds[mode].push(file_world(path)); }
    }
    // The backdrop. If its file is being edited and is wrong, an island serves.
    read_world(WORLDS[COLLECT][0]);
    level = loaded ?? generate_island(32);
    build_land();
    place_emblem(level.goal ?? level.start);
}

fn update_menu(dt) {
    let angle = 0.2 * sin(time() * 0.15) + 0.2;
    camera.set(#{ yaw: angle, pitch: deg(-10) });
    camera.pos = emblem_center() - camera.forward * 4 - camera.right * 2.7 + vec3(0, 0.6, 0);

    if action_pressed("back") { return quit(); }
    if action_pressed("up") { select_row(menu_row - 1); }
    if action_pressed("down") { select_row(menu_row + 1); }
    if action_pressed("left") { change_choice(-1); }
    if action_pressed("right") { change_choice(1); }
    if action_pressed("confirm") { confirm_row(); }
    use_menu_mouse();
}

fn use_menu_mouse() {
    let at = (mouse_pos() - menu_corner()) / menu_scale();
    let row = floor((at.y - ROW_TOP) / ROW_HEIGHT).to_int();
    if at.x < 20 || at.x > 20 + ROW_WIDTH || row < 0 || row >= MENU_ROWS.len() { return; }
    if mouse_delta() != vec2(0, 0) || mouse_pressed("left") { select_row(row); }
    if !mouse_pressed("left") { return; }
    let arrow = ARROWS.index_of(|x| abs(at.x - x) < 16);
    if arrow < 0 { confirm_row(); } else { change_choice([-1, 1][arrow]); }
}

fn select_row(row) {
    if row != menu_row { play("blip", #{ volume: 0.3 }); }
    menu_row = cycled(row, MENU_ROWS.len());
}

fn change_choice(change) {
    play("click", #{ volume: 0.5 });
    if menu_row == GUIDE_ROW {
        guide = cycled(guide + change, GUIDES.len());
    } else {
        picked[menu_row] = cycled(picked[menu_row] + change, worlds[menu_row].len());
    }
}

fn confirm_row() {
    if menu_row == GUIDE_ROW { change_choice(1); } else { scene(open_world, picked_world(menu_row)); }
}

fn picked_world(mode) { worlds[mode][picked[mode] % worlds[mode].len()] }
fn cycled(number, count) { (number + count) % count }
fn menu_scale() { max(min(screen_size().x / MENU_SIZE.x, screen_size().y / MENU_SIZE.y), 0.1) }
fn menu_corner() { vec2(0, (screen_size().y - MENU_SIZE.y * menu_scale()) / 2) }

fn draw_menu() {
    rect(0, 0, (ROW_WIDTH + 40) * menu_scale(), screen_size().y, #{ color: PANEL_COLOR });
    let corner = menu_corner() + vec2(22, 24) * menu_scale();
    image(emblem_picture, corner.x, corner.y, #{ width: 62 * menu_scale() });
    menu_text("MAZE", 96, 20, 44, "gold", "left");
    menu_text("Collect five emblems, or find the flag", 98, 72, 12, FAINT, "left");
    for row in 0..MENU_ROWS.len() { draw_menu_row(row); }

    menu_text("Arrows choose · Enter or A starts", 20 + ROW_WIDTH / 2, 246, 12, "gold", "center");
    for (control, i) in CONTROLS {
        let y = 282 + i * 20;
        menu_text(control[2], 30, y, 12, "white", "left");
        menu_text(control[0], 160, y, 12, FAINT, "left");
        menu_text(control[1], 266, y, 12, FAINT, "left");
    }
}

fn draw_menu_row(row) {
    let y = ROW_TOP + row * ROW_HEIGHT;
    let corner = menu_corner() + vec2(20, y) * menu_scale();
    let size = vec2(ROW_WIDTH, ROW_HEIGHT - 6) * menu_scale();
    let ink = if row == menu_row { "#1b1f2b" } else { "white" };
    let paper = if row == menu_row { "#ffcf4a" } else { "#ffffff18" };
    rect(corner.x, corner.y, size.x, size.y, #{ color: paper, radius: 8 });

    let middle = (ARROWS[0] + ARROWS[1]) / 2;
    for x in ARROWS { menu_text(if x < middle { "‹" } else { "›" }, x, y + 4, 24, ink, "center"); }
    if row == GUIDE_ROW {
        menu_text(MENU_ROWS[row], 32, y + 11, 15, ink, "left");
        menu_text(GUIDES[guide], middle, y + 11, 15, ink, "center");
        return;
    }
    let best = saved(best_key(picked_world(row), row, guide), ());
    menu_text(MENU_ROWS[row], 32, y + 7, 22, ink, "left");
    menu_text(picked_world(row).name.sub_string(0, 18), middle, y + 4, 15, ink, "center");
    menu_text(if best == () { "no best time yet" } else { `best ${clock(best)}` }, middle, y + 23, 10, ink, "center");
}

fn menu_text(words, x, y, size, color, align) {
    let at = menu_corner() + vec2(x, y) * menu_scale();
    text(words, at.x, at.y, #{ size: size * menu_scale(), color: color, align: align });
}
