// A model viewer: `sandlot run viewer -- MODEL [TEXTURE]`, or drop a file on the window.
// This file holds the order of a step; each imported file looks after one thing.

import "settings";
import "studio";
import "stand";
import "looks";
import "animation";
import "light";
import "view";
import "samples";
import "files";
import "hud";

window.title = "Model Viewer";
bind("quit", ["escape", "pad_b", "pad_back"]);

open_arguments();

fn update(dt) {
    if action_pressed("quit") { quit(); }
    if dropped_file() != () { open_file(dropped_file()); }

    update_settings();
    update_title();
    update_animation();
    update_light(dt);
    update_view(dt);
}

fn draw() {
    if chosen.bounds == "on" { draw_bounds(); }
    if chosen.normals == "lines" { draw_normals(); }
    draw_hud();
}

// Called with the name of a setting that has just taken a new value.
fn setting_changed(name) {
    switch name {
        "camera" => start_camera(),
        "up" => { fit_stand(); frame_model(); }
        "turntable" => drive_turntable(),
        "animation" => start_animation(),
        "shadows" => graphics.shadows = chosen.shadows,
        _ => apply_looks(),
    }
}
