// Arrows that the player sticks on the floor, to remember where they have been.

const MARKER_LIFT = vec3(0, 0.012, 0);
const MARKER_OUTLINE = [
    vec2(0, 0.3), vec2(-0.24, 0), vec2(-0.09, 0), vec2(-0.09, -0.28), vec2(0.09, -0.28), vec2(0.09, 0), vec2(0.24, 0),
];

let marker_shape = extrusion(MARKER_OUTLINE, 0).transformed(rotation_x(deg(-90)));

bind("mark", ["e", "pad_x"]);

// A cell holds one marker, so marking it again takes that away.
fn update_markers() {
    if !action_pressed("mark") || level.smooth { return; }
    let cell = player_cell();
    let old = tagged("marker").find(|marker| cell_of(marker.pos) == cell);
    if old == () {
        spawn(marker_shape, #{
            tag: "marker", pos: ground_at(cell) + MARKER_LIFT, yaw: player.yaw,
            color: "#5ee6ff", unlit: true, casts_shadow: false,
        });
    } else {
        old.despawn();
    }
    play("blip", #{ volume: 0.5, pitch: if old == () { 1.2 } else { 0.8 } });
}

fn settle_markers() {
    for marker in tagged("marker") { marker.pos = ground_at(cell_of(marker.pos)) + MARKER_LIFT; }
}
