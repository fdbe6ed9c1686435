// The camera: the player's eyes, over their shoulder, or overhead.

import "explorer";

const FIELD_OF_VIEW = deg(70);
const BEHIND = [vec3(0.45, 0.25, 3), vec3(0, 1.1, 2.4)];    // in the player's space, by mode; a maze is narrow
const TILTS = [0.0, deg(-16)];              // from there, to keep the explorer in the picture
const CAMERA_RADIUS = 0.15;
const TOO_CLOSE = 0.9;                      // nearer than this, the explorer would fill the picture
const OVERHEAD_HEIGHT = 7.0;                // above the eyes
const OVERHEAD_PITCH = deg(-82);
const VICTORY_PITCH = deg(-52);
const VICTORY_DISTANCE = 5.0;
const VICTORY_TURN = 0.25;                  // radians a second

let view = "first person";
let won_at = 0.0;

camera.set(#{ fov: FIELD_OF_VIEW, near: 0.05 });
bind("view", ["v", "pad_y"]);

fn set_view(name) {
    view = name;
    if view == "overhead" { player.pitch = 0; }
}

fn hide_player() {
    for thing in [gun, explorer, cursor] { thing.visible = false; }
}

fn update_view() {
    // From overhead, a compass would hardly be needed.
    let allows_overhead = level.mode == COLLECT || guide != COMPASS || editing;
    if view == "overhead" && !allows_overhead { set_view("first person"); }
    if !action_pressed("view") { return; }

    set_view(switch view {
        "first person" => "third person",
        "third person" if allows_overhead => "overhead",
        _ => "first person",
    });
    announce(`View: ${view}`);
}

fn place_view() {
    switch view {
        "first person" => camera.set(#{ pos: player.pos, yaw: player.yaw, pitch: player.pitch }),
        "third person" => camera.set(#{ pos: behind_player(), yaw: player.yaw, pitch: tilted_pitch() }),
        "overhead" => {
            player.pitch = 0;
            camera.set(#{ yaw: player.yaw, pitch: OVERHEAD_PITCH });
            camera.pos = player.pos - camera.forward * OVERHEAD_HEIGHT;
            stay_above_ground();
        }
    }
    explorer.visible = camera.pos.distance(player.pos) > TOO_CLOSE;
    if explorer.visible { pose_explorer(); }
    gun.visible = is_armed() && view == "first person";
}

fn show_victory() {
    hide_player();
    explorer.visible = true;
    won_at = time();
    camera.glide(1);
}

fn circle_winner() {
    pose_explorer();
    camera.set(#{ yaw: player.yaw + VICTORY_TURN * (time() - won_at), pitch: VICTORY_PITCH });
    camera.pos = feet() - camera.forward * VICTORY_DISTANCE;
    stay_above_ground();
}

fn stay_above_ground() {
    camera.pos.y = max(camera.pos.y, ground_at(cell_of(camera.pos)).y + 1);
}

// The camera comes in front of any wall that would hide the player.
fn behind_player() {
    let back = player.to_world(BEHIND[level.mode]) - player.pos;
    let hit = shapecast(sphere_at(player.pos, CAMERA_RADIUS), back, back.length(), #{ layers: "land" });
    player.pos + back.normalize() * (hit?.distance ?? back.length())
}

fn tilted_pitch() {
    max(player.pitch + TILTS[level.mode], deg(-89))
}

// Through the crosshair or, from overhead, straight ahead from the hip.
fn aim() {
    if view == "overhead" { return ray(feet() + vec3(0, 0.9, 0), player.forward); }
    if view == "first person" { return ray(player.pos, player.forward); }
    ray(behind_player(), quat(player.yaw, tilted_pitch(), 0) * vec3(0, 0, -1))
}
