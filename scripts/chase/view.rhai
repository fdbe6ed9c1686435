// The camera: behind the player's eyes, or circling the target.

import "player";
import "pistol";
import "target";

const ORBIT_OFFSET = vec3(0, 2, 0);     // from the target's foot to the point that the camera circles
const ORBIT_MIN_DISTANCE = 3.0;
const ORBIT_MAX_DISTANCE = 250.0;
const ORBIT_MIN_PITCH = deg(-89.4);
const ORBIT_MAX_PITCH = deg(-3);        // it always looks down a little, which keeps it above the floor
const ORBIT_SIDE = vec3(1, 0.45, 1);    // the side from which it starts

let orbiting = false;

// Stands in for the player, who is otherwise only a point of view.
let body = spawn(capsule(0.4, EYE_HEIGHT), #{ color: "deepskyblue" });

enter_first_person();

fn update_view() {
    if key_pressed("l") {
        if orbiting { enter_first_person(); } else { enter_orbit(); }
    }
    if orbiting {
        choose_projection();
        turn_orbit();
    }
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
    camera.orbit(target, #{
        offset: ORBIT_OFFSET, distance: framing_distance(), sensitivity: 0,
        min_distance: ORBIT_MIN_DISTANCE, max_distance: ORBIT_MAX_DISTANCE,
    });
}

fn set_orbiting(on) {
    orbiting = on;
    body.visible = on;
    pistol.visible = !on;
}

// The orbit would turn itself, given a `sensitivity`, but would then go under the floor too.
fn turn_orbit() {
    let turn = mouse_delta() * MOUSE_SENSITIVITY;
    camera.yaw -= turn.x;
    // An orthographic view starts from a tall rectangle, not a point, so it has to stay higher.
    let max_pitch = if camera.projection == "orthographic" { -camera.fov / 2 } else { ORBIT_MAX_PITCH };
    camera.pitch = clamp(camera.pitch - turn.y, ORBIT_MIN_PITCH, max_pitch);
}

// Far enough to see the whole target and its ring.
fn framing_distance() {
    target_size().y * 2 + MIN_TOUCH_RADIUS * 2
}

// Only the orbit offers a choice: at eye level, an orthographic view sees the floor edge on.
fn choose_projection() {
    if key_pressed("p") { camera.projection = "perspective"; }
    if key_pressed("o") { camera.projection = "orthographic"; }
    // Distance alone changes nothing in an orthographic view, so this is what lets the wheel zoom it.
    camera.view_height = 2 * camera.distance * tan(camera.fov / 2);
}
