// Motorbike. Ride under as many arches as you can in three minutes.
// This file holds the rules and the scenes; each imported file looks after one thing.

import "controls";
import "world";
import "props";
import "barrels";
import "bike";
import "effects";
import "arch";
import "view";
import "options";
import "hud";
import "screens";

const RIDE_TIME = 180.0;        // seconds
const HURRY_TIME = 10;          // the last seconds, which tick and show in red

let state = "title";            // then "riding", then "over"
let time_left = RIDE_TIME;
let score = 0;
let best = saved("best", 0);
let new_best = false;

window.title = "Motorbike";
scene(show_title);

fn show_title() {
    state = "title";
    set_stage();
    pose_for_title();
    announce("");
}

fn start_ride() {
    state = "riding";
    time_left = RIDE_TIME;
    score = 0;
    set_stage();
    start_engine();
    use_view(view_index);
    announce("Ride under the arch!");
}

fn set_stage() {
    park_bike(START, 0);
    spawn_barrels();
    move_arch();
}

fn update(dt) {
    switch state {
        "title" => update_title(),
        "riding" => update_ride(dt),
        "over" => drive(0, 0, dt),
    }
    if state != "riding" && action_pressed("start") { scene(start_ride); }
    if state != "title" && action_pressed("back") { scene(show_title); }
    update_options();
    update_effects();
}

fn draw() {
    switch state {
        "title" => draw_title(),
        "riding" => draw_hud(),
        "over" => draw_game_over(),
    }
}

fn update_title() {
    sway_title_camera();
    if action_pressed("back") { quit(); }
}

fn update_ride(dt) {
    drive(axis("throttle"), axis("steer"), dt);
    if action_pressed("camera") { next_view(); }
    if passed_arch() { score_arch(); }
    count_down(dt);
}

fn score_arch() {
    score += 1;
    celebrate(gate.pos);
    announce(if score == best + 1 && best > 0 { "A new best!" } else { `Arch ${score}` });
    move_arch();
}

fn count_down(dt) {
    let shown = seconds_left();
    time_left = max(time_left - dt, 0.0);
    if seconds_left() == 0 {
        end_ride();
    } else if seconds_left() < shown && seconds_left() <= HURRY_TIME {
        play("blip", #{ volume: 0.5 });
    }
}

// Whole seconds, rounded up. The allowance is for rounding errors in the sum of 10,800 steps.
fn seconds_left() {
    ceil(time_left - 0.001).to_int()
}

fn end_ride() {
    state = "over";
    new_best = score > best;
    if new_best {
        best = score;
        save("best", best);
    }
    stop_engine();
    play(if new_best { "win" } else { "lose" });
}
