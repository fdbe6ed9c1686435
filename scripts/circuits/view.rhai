// The camera: the opening flight, the orbit, walking, and the two projections.

import "garden";

const TABLE_CENTER = vec3(0, 0.7, 0.15);
const FLIGHT = bezier(vec3(-6, 3, -9), vec3(9, 4, -8), vec3(6, 1.5, 5), vec3(0, 3.75, 2.6));
const FLIGHT_TIME = 4.0;
const FOV = deg(45);
const EYE_HEIGHT = 1.7;
const WALK_SPEED = 2.2;
const BODY_RADIUS = 0.25;
const WALK_RADIUS = FENCE_RADIUS - 0.5;
const DRAG_TURN = 0.005;        // radians a pixel
const STICK_TURN = 2.0;         // radians a second

let flight = ();
let walking = false;
let focus_distance = 4.0;       // how far away things keep their size when the projection changes

fn reset_view() {
    walking = false;
    camera.stop_rig();
    camera.projection = "perspective";
}

fn start_flight() {
    reset_view();
    fly_to(0);
    flight = sequence([|| during(FLIGHT_TIME, fly_to, "in_out"), FLIGHT_TIME, start_orbit]);
}

fn fly_to(t) {
    camera.pos = FLIGHT.at(t);
    camera.look_at(TABLE_CENTER);
}

fn flying() {
    flight != () && flight.alive
}

fn start_orbit() {
    walking = false;
    camera.pos = FLIGHT.at(1);
    camera.orbit(TABLE_CENTER, #{ min_distance: 2.6, max_distance: 9, max_pitch: deg(-12), sensitivity: DRAG_TURN });
}

// Steps down on the side of the table where the camera is.
fn start_walking() {
    walking = true;
    camera.stop_rig();
    camera.pos = standing_room(TABLE_CENTER + quat(camera.yaw, 0, 0) * vec3(0, 0, 2.8));
    camera.look_at(TABLE_CENTER);
}

fn update_view(dt) {
    if action_pressed("walk") {
        camera.glide(0.5);
        if walking { start_orbit(); } else { start_walking(); }
    }
    if walking { stroll(dt); }
    focus_distance = if walking { 3.5 } else { camera.distance };
    choose_projection();
}

fn stroll(dt) {
    let turn = stick("right") * STICK_TURN * dt;
    if mouse_down("left") { turn += mouse_delta() * DRAG_TURN; }
    camera.yaw -= turn.x;
    camera.pitch = clamp(camera.pitch - turn.y, deg(-80), deg(80));

    let wish = vec3(axis("sideways"), 0, axis("backwards"));
    let velocity = quat(camera.yaw, 0, 0) * wish / max(wish.length(), 1) * WALK_SPEED;
    camera.pos = standing_room(camera.pos + velocity * dt);
}

// The nearest place for the eyes that is clear of the table and inside the fence, which is well inside the sky.
fn standing_room(pos) {
    let feet = vec3(pos.x, 0, pos.z);
    let table = box_at(vec3(0, 0, 0), vec3(TABLE_SIZE.x, 10, TABLE_SIZE.z));
    let bump = sphere_at(feet, BODY_RADIUS).contact(table);
    if bump != () { feet += bump.normal * bump.depth; }
    sphere_at(vec3(0, 0, 0), WALK_RADIUS).clamp(feet) + vec3(0, EYE_HEIGHT, 0)
}

fn choose_projection() {
    if action_pressed("perspective") { camera.projection = "perspective"; }
    if action_pressed("orthographic") { camera.projection = "orthographic"; }
}

// A narrow window sees more above and below, so that it loses nothing at the sides.
fn update_lens() {
    let slope = tan(FOV / 2) * hud_size().y / HUD_SIZE.y;
    camera.fov = 2 * atan(slope);
    camera.view_height = 2 * focus_distance * slope;
    // An orthographic orbit starts behind the camera. Otherwise its lowest rays would start under the lawn.
    let from_behind = camera.projection == "orthographic" && !walking;
    camera.near = if from_behind { focus_distance - FENCE_RADIUS - 1 } else { 0.1 };
}
