// The six cameras, and the one for the title screen.

import "bike";

const VIEWS = ["Behind", "Front wheel", "Above", "Rider's eyes", "Orbit", "High side"];
const BIKE_MIDDLE = vec3(0, 0.9, 0);

let view_index = 0;

fn next_view() {
    use_view((view_index + 1) % VIEWS.len());
    announce(if VIEWS[view_index] == "Orbit" { "Orbit: drag to turn, wheel to zoom" } else { VIEWS[view_index] });
    play("click");
}

fn use_view(index) {
    view_index = index;
    free_camera();
    switch VIEWS[index] {
        "Behind" => trail(#{ from: vec3(0, 1.15, 3.8), offset: vec3(0, 1.6, 0), lag: 0.12 }),
        "Front wheel" => mount(bike, vec3(1.05, 0.6, 0.1), deg(23), deg(-4)),
        "Above" => trail(#{ from: vec3(0, 12, 1), lag: 0.1 }),
        "Rider's eyes" => look_as_rider(),
        "Orbit" => orbit_bike(),
        "High side" => trail(#{ from: vec3(9, 6.5, 0), offset: BIKE_MIDDLE, turns: false }),
    }
}

fn free_camera() {
    camera.stop_rig();
    camera.set(#{ parent: (), roll: 0, fov: deg(60) });
    show_upper_body(rider, true);
}

fn trail(options) {
    camera.follow(bike, options + #{ avoid_walls: false });
}

fn mount(parent, pos, yaw, pitch) {
    camera.set(#{ parent: parent, pos: pos, yaw: yaw, pitch: pitch, fov: deg(70) });
}

fn look_as_rider() {
    mount(chassis, HEAD + vec3(0, -0.02, 0.18), 0, deg(-15));
    show_upper_body(rider, false);
}

fn orbit_bike() {
    camera.pos = bike.to_world(vec3(3, 2, -2.5));
    camera.orbit(bike, #{ offset: BIKE_MIDDLE, distance: 4.5, min_distance: 2, max_distance: 40, max_pitch: deg(-1) });
}

fn pose_for_title() {
    free_camera();
    sway_title_camera();
}

// It aims to the left of the bike, which leaves that side of the picture for the title.
fn sway_title_camera() {
    let angle = deg(118) + 0.18 * sin(time() * 0.3);
    camera.pos = bike.pos + quat(angle, 0, 0) * vec3(0, 1.35, 5.2);
    camera.look_at(bike.pos + vec3(0, 0.62, 0));
    camera.yaw += deg(14);
    // A narrow window sees more above and below, so that the whole bike still fits.
    camera.fov = 2 * atan(max(0.38, 0.68 * screen_size().y / screen_size().x));
}
