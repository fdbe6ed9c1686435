// What the player is heading for: a beam of light on a cell, with an emblem or the maze's flag in it.

const BEAM_HEIGHT = 14.0;
const GOAL_COLOR = "#4dff9a";

let target = ();
let target_cell = vec2(0, 0);

fn place_target(cell, color) {
    target?.despawn();
    target_cell = cell;
    target = spawn(group(), #{ pos: ground_at(cell) });
    let glow = #{ parent: target, color: color, unlit: true, casts_shadow: false };
    spawn(torus(0.4, 0.025, 24), glow + #{ pos: vec3(0, 0.04, 0) });
    spawn(quad(0.22, BEAM_HEIGHT), glow + #{
        name: "beam", pos: vec3(0, 1.7 + BEAM_HEIGHT / 2, 0), billboard: "upright", blend: "add",
        texture: gradient_texture(["#ffffff00", "#ffffff30", "#ffffff60", "#ffffff90", "#ffffffb0", "#ffffff00"]),
    });
}

// Keeps it on the ground, and an emblem within reach, after the land has changed.
fn settle_target() {
    if !target.alive { return; }
    target_cell = cell_of(target.pos);
    target.pos = ground_at(target_cell);
    if level.mode == COLLECT && route(player_cell(), target_cell) == () {
        place_emblem(random_reachable_cell(player_cell()));
    }
}

fn place_goal(cell) {
    place_target(cell, GOAL_COLOR);
    spawn(cylinder(0.02, 1.8, 8), #{ parent: target, pos: vec3(0, 0.9, 0), material: "brass" });
    spawn(sphere(0.05, 10), #{ parent: target, pos: vec3(0, 1.82, 0), material: "gold" });
    spawn(quad(0.44, 0.33).transformed(translation(vec3(0.23, 0, 0))), #{
        name: "flag", parent: target, pos: vec3(0, 1.58, 0), spin: vec3(0, 0.8, 0), two_sided: true, unlit: true,
        texture: checker_texture("white", "#14181f", 4),
    });
}

fn at_goal() {
    player_cell() == target_cell && feet().y < target.pos.y + 1.5
}
