// The title screen: the menu and the controls, beside boards that play by themselves.

import "hud";

const MENU = ["The four boards", "Workbench", "Free play"];
const TITLE_WIDTH = 390;
const CONTROLS = [
    ["", "Keys and mouse", "Gamepad"],
    ["Flip a display", "Click", "Left stick, A"],
    ["Turn a board", "Y", "Y"],
    ["Look around", "Drag", "Right stick"],
    ["Orbit or walk", "C, then WASD", "X, left stick"],
    ["Projection", "P, O", "D-pad up, down"],
    ["Debug text", "H", "D-pad left"],
    ["Gates and wires", "Drag", "Hold A"],
    ["Back, quit", "Escape", "B, Back"],
];

let menu_choice = 0;

fn open_title() {
    mode = "title";
    reset_view();
    lay_out_boards();
    drift();
    every(0.8, flip_at_random);
}

fn flip_at_random() {
    let board = pick(tagged("board"));
    let index = random_int(0, values_of(board.data.parts, "display").len() - 1);
    board.data.parts[index].value = 1 - board.data.parts[index].value;
    show_board(board);
}

// Sways around the table, looking to its left so that the menu does not cover it.
fn drift() {
    camera.pos = on_lawn(0.25 * sin(time() * 0.2) - 0.15, 5.9) + vec3(0, 2.9, 0);
    camera.look_at(vec3(0, 1.15, 0));
    camera.yaw += 0.27;
}

fn update_title() {
    drift();
    let change = if action_pressed("down") { 1 } else if action_pressed("up") { -1 } else { 0 };
    if change != 0 {
        menu_choice = (menu_choice + change + MENU.len()) % MENU.len();
        play("click");
    }
    if action_pressed("choose") { choose(menu_choice); }
}

fn choose(choice) {
    menu_choice = choice;
    switch choice {
        0 => scene(open_boards),
        1 => scene(open_bench, first_unsolved()),
        2 => scene(open_bench, FREE_PLAY),
    }
}

fn draw_title() {
    let x = MARGIN + 22;
    let top = (hud_size().y - HUD_SIZE.y) / 2 + MARGIN;
    panel(MARGIN, top, TITLE_WIDTH, HUD_SIZE.y - 2 * MARGIN, PANEL_COLOR);
    write("Circuits", x, top + 12, 54, #{ color: ACCENT });
    write("Ones, zeros, and the gates between them", x, top + 80, 15, #{});

    for (words, i) in MENU {
        if push_button(words, x, top + 118 + i * 46, TITLE_WIDTH - 44, 38, i == menu_choice) { choose(i); }
    }
    write(`${best.len()} of ${FREE_PLAY} goals solved`, x, top + 260, 14, #{ color: GOOD });

    for (row, i) in CONTROLS {
        for (words, column) in row {
            let color = if i == 0 { ACCENT } else if column == 0 { DIM } else { "white" };
            write(words, x + column * 120, top + 298 + i * 22, 13, #{ color: color });
        }
    }
}
