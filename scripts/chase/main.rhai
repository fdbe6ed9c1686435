// Target Chase. Run into the target to halve it, eight times over. Shoot it to send it somewhere else.
// This file holds the rules; each imported file looks after one thing.

import "controls";
import "arena";
import "countryside";
import "player";
import "target";
import "pistol";
import "view";
import "sounds";
import "hud";
import "title";

const PHASES = 8;

let playing = false;
let phase = 1;
let hits = 0;
let clock = 0.0;        // seconds since phase 1 began

window.title = "Target Chase";
scene(title_scene);

fn play_scene() {
    playing = true;
    phase = 1;
    hits = 0;
    clock = 0.0;
    reset_player();
    reset_target();
    enter_first_person();
    start_footsteps();
    play("blip");
    announce("Run into the gold ring to catch the target");
}

fn update(dt) {
    if playing { update_play(dt); } else { update_title(); }
}

fn draw() {
    if playing { draw_hud(); } else { draw_title(); }
}

fn update_play(dt) {
    if action_pressed("back") { scene(title_scene); }

    clock += dt;
    keep_player_inside();
    move_target(dt);
    if player_sphere().touches(target_sphere()) { next_phase(); }
    if action_pressed("shoot") && !orbiting { shoot(); }

    update_pistol(dt);
    update_view(dt);
}

fn next_phase() {
    phase = phase % PHASES + 1;
    // The size comes first, because it decides where there is room for the target.
    resize_target();
    teleport_target();
    if phase == 1 {
        finish_round();
    } else {
        sound_catch();
        announce(`Phase ${phase}`);
    }
}

fn finish_round() {
    let is_best = best_time() == () || clock < best_time();
    if is_best { save("best", clock); }
    sound_win();
    announce(`All eight caught in ${as_clock(clock)}. ${if is_best { "A new best!" } else { "Once more?" }}`);
    clock = 0.0;
}

// The fewest seconds in which all the phases have been played, or ().
fn best_time() {
    saved("best", ())
}

fn shoot() {
    fire_pistol();
    sound_shot();
    let shot = camera.ray();
    let point = target_hit(shot);
    if point == () {
        raise_dust(shot);
        return;
    }
    hits += 1;
    scatter_straw(point);
    sound_hit();
    mark_hit();
    teleport_target();
}
