// The target: its size, its wandering, and the two ways to reach it.

import "arena";
import "player";

const FIRST_SCALE = 50.0;       // in phase 1; each phase halves it
const SPIN_SPEED = 0.5;         // radians a second
const CURVES_PER_SECOND = 0.2;
const MIN_TOUCH_RADIUS = 5.0;
const TELEPORT_GAP = 3.0;       // the least space left between the player's sphere and the target's
const TELEPORT_TRIES = 30;
const TARGET_START = vec3(-18, 0, -18);

let target = spawn(load_model("models/target.obj"), #{ name: "target", spin: vec3(0, SPIN_SPEED, 0) });

// Shows how near is near enough. As a child it would grow the box that shots are tested against.
let ring = spawn(lathe([vec2(1.015, 0), vec2(1, 0.1), vec2(0.985, 0)], 96), #{
    color: "gold", unlit: true, casts_shadow: false,
});

let path = ();                  // a Bézier
let progress = 0.0;             // along the path, from 0 to 1

fn reset_target() {
    target.yaw = deg(25);
    resize_target();
    start_path(TARGET_START);
}

fn move_target(dt) {
    progress += CURVES_PER_SECOND * dt;
    if progress >= 1 {
        progress -= 1;
        path = random_path(path.at(1));
    }
    place_target(path.at(progress));
}

fn place_target(pos) {
    target.pos = pos;
    ring.pos = pos;
    ring.scale = vec3(touch_radius(), 1, touch_radius());
}

fn resize_target() {
    target.scale = FIRST_SCALE / pow(2, phase - 1);
}

fn teleport_target() {
    start_path(spot_away_from_player());
}

fn start_path(start) {
    path = random_path(start);
    progress = 0.0;
    place_target(start);
}

// A Bézier never leaves a box that holds its four points, so the path needs no test against the walls.
fn random_path(start) {
    bezier(start, random_spot(), random_spot(), random_spot())
}

fn random_spot() {
    let area = roaming_area();
    vec3(random(area.min.x, area.max.x), 0, random(area.min.z, area.max.z))
}

// Where the target's foot can go. As it spins, the corners of its box sweep wider than its sides.
fn roaming_area() {
    let size = target_size();
    let sweep = vec2(size.x, size.z).length() / 2;
    inside_walls(max(sweep, touch_radius()), 0)
}

fn spot_away_from_player() {
    let too_near = touch_radius() + player_sphere().radius + TELEPORT_GAP;
    for attempt in 0..TELEPORT_TRIES {
        let spot = random_spot();
        if spot.distance(player.pos) > too_near { return spot; }
    }
    // With the biggest target and the player in the middle, only the corners are left.
    let corner = roaming_area().max;
    if player.pos.x > 0 { corner.x = -corner.x; }
    if player.pos.z > 0 { corner.z = -corner.z; }
    corner
}

fn target_size() {
    target.local_bounds.size * target.scale
}

fn touch_radius() {
    max(target_size().x / 2, MIN_TOUCH_RADIUS)
}

// Centred on the foot: around the middle of a 70 m target, the sphere would pass over the player's head.
fn target_sphere() {
    sphere_at(target.pos, touch_radius())
}

// Where a shot meets the target, or (). In the target's own space its box is a snug fit, however it has turned.
fn target_hit(shot) {
    let hit = target.to_local(shot).hit(target.local_bounds);
    if hit != () { target.to_world(hit.point) }
}
