// Target Chase. Run into the target to halve it, eight times over. Shoot it to send it somewhere else.
// This file holds the rules; each imported file looks after one thing.

import "arena";
import "player";
import "target";
import "pistol";
import "view";
import "hud";

const PHASES = 8;

let phase = 1;
let hits = 0;

window.title = "Target Chase";

fn update(dt) {
    if key_pressed("escape") { quit(); }

    keep_player_inside();
    move_target(dt);
    if player_sphere().touches(target_sphere()) { next_phase(); }
    if mouse_pressed("left") && !orbiting { shoot(); }

    update_pistol(dt);
    update_view();
}

fn draw() {
    draw_hud();
}

fn next_phase() {
    phase = phase % PHASES + 1;
    // The size comes first, because it decides where there is room for the target.
    resize_target();
    teleport_target();
    announce(if phase == 1 { "All eight caught! Once more?" } else { `Phase ${phase}` });
}

fn shoot() {
    fire_pistol();
    let shot = camera.ray();
    let point = target_hit(shot);
    if point == () {
        raise_dust(shot);
        return;
    }
    hits += 1;
    scatter_straw(point);
    mark_hit();
    teleport_target();
}
