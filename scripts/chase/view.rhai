// The camera: behind the player's eyes, or circling the target.

import "player";
import "pistol";
import "target";

const ORBIT_OFFSET = vec3(0, 2, 0);     // from the target's foot to the point that the camera circles
const ORBIT_MIN_DISTANCE = 3.0;
const ORBIT_MAX_DISTANCE = 250.0;
const ORBIT_MAX_PITCH = deg(-3);        // it always looks down a little, which keeps it above the floor
const ORBIT_SIDE = vec3(1, 0.45, 1);    // the side from which it starts
const ZOOM_SPEED = 1.5;                 // for the pad

let orbiting = false;

// Stands in for the player, who is otherwise only a point of view.
let body = spawn(capsule(0.4, EYE_HEIGHT), #{ color: "deepskyblue" });

fn update_view(dt) {
    if action_pressed("orbit") {
        if orbiting { enter_first_person(); } else { enter_orbit(); }
    }
    if orbiting { update_orbit(dt); }
}

fn enter_first_person() {
    set_orbiting(false);
    camera.stop_rig();
    camera.set(#{ parent: player, pos: vec3(0, 0, 0), rotation: quat(), projection: "perspective" });
    control_player();
}

fn enter_orbit() {
    set_orbiting(true);
    player.stop_rig();
    body.pos = player.pos - vec3(0, EYE_HEIGHT / 2, 0);
    camera.set(#{ parent: (), pos: target.pos + ORBIT_OFFSET + ORBIT_SIDE });
    orbit_with("perspective", framing_distance());
    window.capture_mouse = true;    // so that the orbit turns with no button held
}

fn set_orbiting(on) {
    orbiting = on;
    body.visible = on;
    pistol.visible = !on;
}

fn orbit_with(projection, distance) {
    camera.projection = projection;
    camera.orbit(target, #{
        offset: ORBIT_OFFSET, distance: distance, sensitivity: MOUSE_SENSITIVITY,
        min_distance: ORBIT_MIN_DISTANCE, max_distance: ORBIT_MAX_DISTANCE,
        // An orthographic view starts from a tall rectangle, not a point, so it has to stay higher.
        max_pitch: if projection == "orthographic" { -camera.fov / 2 } else { ORBIT_MAX_PITCH },
    });
}

// Far enough to see the whole target and its ring.
fn framing_distance() {
    target_size().y * 2 + MIN_TOUCH_RADIUS * 2
}

// Only the orbit offers a choice: at eye level, an orthographic view sees the floor edge on.
fn update_orbit(dt) {
    for projection in ["perspective", "orthographic"] {
        if action_pressed(projection) { orbit_with(projection, camera.distance); }
    }
    let zoomed = camera.distance * (1 + axis("zoom") * ZOOM_SPEED * dt);
    camera.distance = clamp(zoomed, ORBIT_MIN_DISTANCE, ORBIT_MAX_DISTANCE);
    // Both projections then show the target at the same size.
    camera.view_height = 2 * camera.distance * tan(camera.fov / 2);
}
