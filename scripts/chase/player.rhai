// The player: a pair of eyes that walks. It is apart from the camera, so it stays put while the camera orbits.

import "arena";

const WALK_SPEED = 3.0;             // metres a second
const SPRINT_FACTOR = 2.0;          // while Shift is held
const MOUSE_SENSITIVITY = 0.005;    // radians for each pixel
const EYE_HEIGHT = 1.7;
const BODY_RADIUS = 0.5;
const REACH_PER_PHASE = 0.5;        // small targets are hard to catch, so the player's reach grows...
const LAST_UNAIDED_PHASE = 3;       // ...after this phase

// In phase 1 the target is too big to get near a corner, so the game waits there for the player to move.
const PLAYER_START = vec3(44, EYE_HEIGHT, 44);

let player = spawn(group(), #{ name: "player" });

fn reset_player() {
    player.set(#{ pos: PLAYER_START, yaw: deg(45), pitch: deg(14) });
}

fn control_player() {
    player.first_person(#{ speed: WALK_SPEED, sprint: SPRINT_FACTOR, sensitivity: MOUSE_SENSITIVITY });
}

// Clamping treats each axis alone, so a player who meets a wall at an angle slides along it.
fn keep_player_inside() {
    player.pos = inside_walls(BODY_RADIUS, EYE_HEIGHT).clamp(player.pos);
}

fn player_sphere() {
    sphere_at(player.pos, BODY_RADIUS + REACH_PER_PHASE * max(phase - LAST_UNAIDED_PHASE, 0))
}
