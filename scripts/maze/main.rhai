// Maze. Collect five emblems, or find the flag, in a world of blocks or hills.
// This file holds the rules and the order of a step; each imported file looks after one thing.

import "levels";
import "land";
import "player";
import "view";
import "emblem";
import "goal";
import "gun";
import "markers";
import "editor";
import "guides";
import "hud";
import "menu";

const EMBLEMS_TO_WIN = 5;

let screen = "menu";            // then "loading", "playing" and "won"
let collected = 0;
let seconds = 0.0;
let new_best = false;

window.title = "Maze";
bind("back", ["escape", "pad_back"]);
bind("confirm", ["enter", "space", "pad_a", "pad_start"]);
bind("again", ["r", "pad_start"]);

if args().is_empty() { scene(open_menu); } else { scene(open_world, file_world(args()[0])); }

fn update(dt) {
    if dropped_file() != () { return scene(open_world, file_world(dropped_file())); }
    if screen == "menu" { return update_menu(dt); }
    if action_pressed("back") { return scene(open_menu); }

    follow_file();
    if screen == "playing" { update_round(dt); }
    if action_pressed("again") || (screen == "won" && key_pressed("enter")) { scene(open_world, world); }
}

fn draw() {
    if screen == "menu" { return draw_menu(); }
    // The camera is placed here, because the player moves after `update`.
    if screen == "playing" { place_view(); }
    if screen == "won" { circle_winner(); }
    if screen != "loading" { draw_hud(); }
    draw_problem();
}

// Sandlot runs a scene's set-up again when a file that it read is saved. This one only reads, and `follow_file`
// acts on the outcome, so a slip in a map costs the player nothing.
fn open_world(chosen) {
    screen = "loading";
    release_player();
    hide_player();
    read_world(chosen);
}

fn follow_file() {
    if loaded == () { return; }
    if screen == "loading" { return begin_round(); }
    if loaded.stamp == level.stamp { return; }
    if loaded.mode != level.mode || loaded.start != level.start { return scene(open_world, world); }

    let goal_moved = loaded.goal != level.goal;
    level = loaded;
    build_land();
    if level.mode == MAZE || (goal_moved && collected == 0) { place_first_target(); }
    note_change();
}

fn begin_round() {
    screen = "playing";
    level = loaded;
    collected = 0;
    seconds = 0.0;
    build_land();
    start_player();
    start_editor();
    start_guides();
    set_view("first person");
    announce(if level.mode == MAZE { "Find the flag" } else { "Touch or shoot five emblems" });
    place_first_target();
}

fn place_first_target() {
    if level.mode == MAZE {
        place_goal(level.goal ?? farthest_cell(level.start));
    } else {
        place_emblem(level.goal ?? random_reachable_cell(level.start));
    }
    if route(level.start, target_cell) == () { announce("Line 4: there is no way to that cell from the start"); }
}

// The land has changed under the player, by the editor or in the file.
fn note_change() {
    edited = true;
    settle_player();
    settle_markers();
    settle_target();
    redraw_chart();
}

fn update_round(dt) {
    seconds += dt;
    update_player(dt);
    update_view();
    update_terrain();
    update_guides();
    update_markers();
    update_editor();
    let shot_it = update_gun(dt);

    if editing { return; }
    if level.mode == MAZE {
        if at_goal() { win(); }
    } else if shot_it || touching_emblem() {
        collect();
    }
}

fn collect() {
    burst_emblem();
    collected += 1;
    play("coin", #{ pitch: 0.9 + 0.1 * collected });
    rumble(0.4, 0.15);
    if collected == EMBLEMS_TO_WIN { win(); } else { place_emblem(random_reachable_cell(player_cell())); }
}

fn win() {
    screen = "won";
    release_player();
    show_victory();
    shower(player.pos);
    play("win");
    let best = saved(record_key(), ());
    new_best = !edited && (best == () || seconds < best);
    if new_best { save(record_key(), seconds); }
}

// A maze has a best time for each guide.
fn best_key(place, mode, guide_number) {
    if mode == MAZE { `best: ${place.name}, ${GUIDES[guide_number]}` } else { `best: ${place.name}` }
}

fn record_key() {
    best_key(world, level.mode, easiest_guide)
}
