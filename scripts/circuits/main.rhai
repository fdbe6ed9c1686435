// Circuits: a toy that teaches logic gates. Flip the inputs of four boards, then build your own at the workbench.
// This file holds the order of a step; each imported file looks after one thing.

import "controls";
import "garden";
import "view";
import "title";
import "boards";
import "bench";
import "hud";
import "bench_hud";

let mode = "title";     // or "boards", or "bench"; each is a scene

window.title = "Circuits";
scene(open_title);

fn update(dt) {
    update_pointer(dt);
    switch mode {
        "title" => update_title(),
        "boards" => update_boards(dt),
        "bench" => update_bench(),
    }
    update_lens();
    run_current();

    if mode == "title" {
        if action_pressed("back") { quit(); }
    } else {
        if action_pressed("back") { scene(open_title); }
        if action_pressed("debug") { debugging = !debugging; }
    }
}

fn draw() {
    switch mode {
        "title" => draw_title(),
        "boards" => draw_boards_hud(),
        "bench" => draw_bench_hud(),
    }
}
