// Run these with `sandlot test scripts/chase`. Each starts a fresh game.
// The numbers are written out, not taken from the game's constants, so that a changed rule fails a test.

// ---- Helpers

// Leaves the title screen.
fn begin() { tap("enter"); }

fn set_phase(number) {
    phase = number;
    resize_target();
    teleport_target();
}

// Gives the target a path that goes nowhere, for the five seconds that a path lasts.
fn park_target(x, z) {
    let spot = vec3(x, 0, z);
    path = bezier(spot, spot, spot, spot);
    progress = 0.0;
    place_target(spot);
}

fn stand(x, z, yaw) {
    player.set(#{ pos: vec3(x, EYE_HEIGHT, z), yaw: yaw, pitch: 0 });
}

// Turns to a point with the mouse alone. The turn happens in the next step.
fn aim_at(point) {
    let way = point - player.pos;
    let yaw = atan2(-way.x, -way.z);
    let pitch = atan2(way.y, vec2(way.x, way.z).length());
    move_mouse(wrap_angle(player.yaw - yaw) / 0.005, (player.pitch - pitch) / 0.005);
}

// How far the player gets in a second with these keys held.
fn walk(keys) {
    let start = player.pos;
    for key in keys { press(key); }
    step(60);
    for key in keys { release(key); }
    player.pos - start
}

// ---- The title screen

fn test_the_title_shows_the_controls_and_leaves_the_mouse_free() {
    step();
    for words in ["Target Chase", "W A S D", "Right trigger", "No best time"] {
        assert(hud_text().contains(words), `no "${words}" in: ${hud_text()}`);
    }
    assert(!playing && !window.capture_mouse);
}

fn test_enter_space_a_click_or_pad_a_starts_play_without_a_shot() {
    for key in ["enter", "space", "mouse_left", "pad_a"] {
        restart_with([]);
        tap(key);
        step();
        assert(playing && window.capture_mouse, key);
        assert_eq(hits, 0);
    }
}

fn test_escape_returns_to_the_title_and_then_quits() {
    begin();
    tap("l");
    tap("escape");
    assert(!playing && !has_quit() && !window.capture_mouse);
    tap("escape");
    assert(has_quit());
}

fn test_a_new_game_starts_afresh() {
    begin();
    click();
    set_phase(4);
    walk(["w"]);
    tap("l");
    tap("escape");
    begin();
    assert_eq([phase, hits, clock, orbiting, target.scale.x], [1, 0, 0, false, 50]);
    assert_near(camera.world_pos, vec3(44, 1.7, 44), 0.001);
}

// ---- The arena and the player

fn test_the_floor_is_100_square_inside_four_walls() {
    begin();
    assert_near(find("floor").bounds.size, vec3(100, 0.1, 100), 0.001);
    let walls = tagged("wall");
    assert_eq(walls.len(), 4);
    for wall in walls { assert_near(wall.bounds.clamp(vec3(0, 0, 0)).length(), 50, 0.001); }
}

fn test_each_wall_stops_the_player() {
    begin();
    for side in 0..4 {
        park_target(0, 0);
        let yaw = side * deg(90);
        let way = quat(yaw, 0, 0) * vec3(0, 0, -1);
        stand(way.x * 48, way.z * 48, yaw);
        assert_near(walk(["w", "shift"]), way * 1.5, 0.001);
    }
}

fn test_wasd_walks_at_three_metres_a_second() {
    begin();
    stand(44, 44, 0);
    assert_near(walk(["w"]), vec3(0, 0, -3), 0.001);
    assert_near(walk(["a"]), vec3(-3, 0, 0), 0.001);
    assert_near(walk(["s"]), vec3(0, 0, 3), 0.001);
    assert_near(walk(["d"]), vec3(3, 0, 0), 0.001);
    assert_near(walk(["w", "a"]).length(), 3, 0.001);
}

fn test_looking_up_neither_lifts_nor_slows_the_player() {
    begin();
    stand(44, 44, 0);
    player.pitch = deg(70);
    assert_near(walk(["w"]), vec3(0, 0, -3), 0.001);
}

fn test_shift_sprints() {
    begin();
    assert_near(walk(["w", "shift"]).length(), 6, 0.001);
}

fn test_the_mouse_turns_the_view_by_five_milliradians_a_pixel() {
    begin();
    stand(44, 44, 0);
    move_mouse(100, -40);
    step();
    assert_near(camera.forward, quat(-0.5, 0.2, 0) * vec3(0, 0, -1), 0.0001);
}

fn test_pitch_stops_short_of_vertical() {
    begin();
    for sign in [1, -1] {
        move_mouse(0, -2000 * sign);
        step();
        assert_near(player.pitch, deg(89.4) * sign, deg(0.05));
    }
}

// ---- The target

fn test_a_player_who_waits_at_the_start_is_not_touched() {
    begin();
    assert(!player_sphere().touches(target_sphere()));
    step(1200);
    assert_eq(phase, 1);
}

fn test_the_target_spins_half_a_radian_a_second() {
    begin();
    let start = target.yaw;
    step(60);
    assert_near(target.yaw - start, 0.5, 0.001);
}

fn test_the_target_covers_a_fifth_of_its_curve_in_a_second() {
    begin();
    let first = path;
    step(60);
    assert_near(target.pos, first.at(0.2), 0.001);
}

fn test_each_curve_starts_where_the_last_ended() {
    begin();
    step(10);
    for lap in 0..3 {
        let end = path.controls[3];
        step(300);
        assert_near(path.controls[0], end, 0.001);
        assert(path.controls[3] != end);
    }
}

fn test_the_whole_target_stays_inside_the_walls() {
    begin();
    let room = box_at(vec3(0, 0, 0), vec3(100.001, 200, 100.001));
    for number in 1..=8 {
        set_phase(number);
        for trial in 0..60 {
            teleport_target();
            // A curve goes no further out than its control points.
            for point in path.controls {
                target.set(#{ pos: point, yaw: random(0, TAU) });
                assert(room.contains(target.bounds.min) && room.contains(target.bounds.max), `phase ${number}`);
            }
        }
    }
}

// ---- Touching

fn test_each_touch_halves_the_target_and_the_eighth_starts_again() {
    begin();
    assert_near(target.bounds.size.y, 1.4 * 50, 0.1);
    for next in [[2, 25], [3, 12.5], [4, 6.25], [5, 3.125], [6, 1.5625], [7, 0.78125], [8, 0.390625], [1, 50]] {
        stand(target.pos.x, target.pos.z, 0);
        step();
        assert_eq(phase, next[0]);
        assert_near(target.scale, vec3(1, 1, 1) * next[1], 0.0001);
        assert(!player_sphere().touches(target_sphere()), "it should have teleported");
    }
}

fn test_a_touch_needs_the_two_spheres_to_meet() {
    begin();
    let target_radii = [25.1, 12.55, 6.275, 5, 5, 5, 5, 5];
    let player_radii = [0.5, 0.5, 0.5, 1, 1.5, 2, 2.5, 3];
    for i in 0..8 {
        set_phase(i + 1);
        park_target(0, 0);
        let reach = target_radii[i] + player_radii[i];
        let along_floor = sqrt(reach * reach - EYE_HEIGHT * EYE_HEIGHT);
        stand(along_floor + 0.05, 0, 0);
        step();
        assert_eq(phase, i + 1);
        stand(along_floor - 0.05, 0, 0);
        step();
        assert(phase != i + 1, `no touch in phase ${i + 1}`);
    }
}

fn test_the_target_never_teleports_onto_the_player() {
    begin();
    for number in 1..=8 {
        set_phase(number);
        for trial in 0..100 {
            // The middle is the hard case: it leaves the biggest target almost no room.
            stand(random(-3, 3), random(-3, 3), 0);
            teleport_target();
            assert(!player_sphere().touches(target_sphere()), `phase ${number}`);
        }
    }
}

// ---- Shooting

fn test_a_hit_teleports_the_target_and_keeps_the_phase() {
    begin();
    set_phase(4);
    park_target(0, 0);
    aim_at(target.bounds.center);
    click();
    assert_eq(hits, 1);
    assert_eq(phase, 4);
    assert_eq(target.scale.x, 6.25);
    assert(target.pos.length() > 1);
}

fn test_a_shot_away_from_the_target_misses() {
    begin();
    park_target(0, 0);
    stand(0, 40, PI);
    click();
    assert_eq(hits, 0);
    assert_near(target.pos, vec3(0, 0, 0), 0.001);
}

fn test_the_box_for_shots_turns_with_the_target() {
    begin();
    set_phase(3);
    park_target(0, 0);
    // Turned by 45°, the target leaves two corners of its world box empty. This shot crosses one of them.
    target.yaw = deg(45);
    stand(28, -20, deg(135));
    assert(camera.ray().hit(target.bounds) != ());
    click();
    assert_eq(hits, 0);

    target.yaw = deg(-45);
    click();
    assert_eq(hits, 1);
}

fn test_holding_the_button_fires_once() {
    begin();
    press("mouse_left");
    step();
    assert_eq(hits, 1);
    aim_at(target.bounds.center);
    step(30);
    assert_eq(hits, 1);
}

fn test_a_shot_throws_the_slide_back_and_flashes() {
    begin();
    let rest = slide.pos;
    click();
    assert(slide.pos.z > rest.z + 0.02 && flash.visible);
    step(30);
    assert_near(slide.pos, rest, 0.0001);
    assert(!flash.visible);
}

fn test_a_miss_raises_dust_that_clears() {
    begin();
    stand(44, 44, PI);
    click();
    let dust = tagged("specks")[0];
    assert_near(dust.pos, vec3(44, EYE_HEIGHT, 50), 0.001);
    step(60);
    assert(!dust.alive);
}

fn test_the_pistol_is_fixed_to_the_camera() {
    begin();
    move_mouse(150, 60);
    walk(["w"]);
    assert_near(camera.to_local(pistol.world_pos), vec3(0.13, -0.13, -0.38), 0.001);
}

fn test_the_pistol_is_shiny_and_the_walls_matte() {
    begin();
    assert(pistol.specular.r > 0.8 && pistol.shininess > 30);
    for wall in tagged("wall") { assert(wall.specular.r < 0.1); }
}

// ---- The orbiting camera

fn test_l_orbits_a_point_two_metres_above_the_moving_target() {
    begin();
    tap("l");
    let side = camera.forward;
    move_mouse(200, 0);
    step(90);
    assert(camera.forward.angle_to(side) > 0.5);
    assert_near(camera.pos + camera.forward * camera.distance, target.pos + vec3(0, 2, 0), 0.01);
}

fn test_the_wheel_zooms_the_orbit() {
    begin();
    tap("l");
    let start = camera.distance;
    scroll(3);
    step(30);
    assert(camera.distance < start * 0.9);
    scroll(-6);
    step(30);
    assert(camera.distance > start);
}

fn test_the_orbit_stays_above_the_floor() {
    begin();
    tap("l");
    move_mouse(0, -1000);
    step();
    assert(camera.world_pos.y > 0);
}

fn test_there_is_no_shooting_in_orbit() {
    begin();
    tap("l");
    step();
    assert(target_hit(camera.ray()) != ());
    click();
    assert_eq(hits, 0);
    assert(!pistol.visible);
}

fn test_l_again_returns_to_the_same_view() {
    begin();
    let eye = camera.world_matrix;
    tap("l");
    tap("o");
    move_mouse(200, 50);
    walk(["w"]);
    tap("l");
    assert_near(camera.world_matrix, eye, 0.001);
    assert_eq(camera.projection, "perspective");
    assert(pistol.visible);
    assert_near(walk(["w"]).length(), 3, 0.001);
}

// ---- The HUD

fn test_the_hud_shows_the_state_of_the_game() {
    begin();
    click();
    set_phase(5);
    stand(44, 44, 0);
    move_mouse(100, -40);
    step();
    for words in ["Phase 5", "Hits 1", "Yaw -28.6°", "Pitch 11.5°", "perspective", "60 fps", "WASD"] {
        assert(hud_text().contains(words), `no "${words}" in: ${hud_text()}`);
    }
}

fn test_o_and_p_switch_the_projection_of_the_orbit() {
    begin();
    tap("l");
    tap("o");
    assert(hud_text().contains("orthographic"));
    tap("p");
    assert(hud_text().contains("perspective"));
}

fn test_the_crosshair_is_in_the_middle_after_a_resize() {
    begin();
    stand(44, 44, PI);      // facing bricks, which are far from white
    resize(640, 360);
    step(1);
    assert_near(pixel(328, 180), color("white"), 0.1);
    assert(pixel(320, 180).b < 0.7);
}

// ---- The pad, sound and the best time

fn test_a_pad_walks_looks_shoots_and_orbits() {
    tap("pad_a");
    tap("pad_right_trigger");
    assert_eq(hits, 1);
    stand(44, 44, 0);
    assert_near(walk(["pad_left_stick_up"]), vec3(0, 0, -3), 0.001);
    walk(["pad_right_stick_left"]);
    assert(player.yaw > 1);

    tap("pad_y");
    let start = camera.distance;
    walk(["pad_up"]);
    assert(orbiting && camera.distance < start / 2);
    tap("pad_left");
    assert_eq(camera.projection, "orthographic");
    tap("pad_b");
    assert(!playing);
}

fn test_shots_catches_and_footsteps_are_heard() {
    begin();
    for act in [|| click(), || next_phase(), || { press("w"); step(33); }] {
        for sound in sounds() { sound.cancel(); }
        act.call();
        assert(!sounds().is_empty());
    }
}

fn test_only_a_faster_round_replaces_the_best_time() {
    begin();
    for round in [[83.45, 83.45], [90.0, 83.45], [65.25, 65.25]] {
        set_phase(8);
        clock = round[0];
        next_phase();
        assert_eq(saved("best", ()), round[1]);
        assert_eq(clock, 0);
    }
    tap("escape");
    step();
    assert(hud_text().contains("Best time 1:05.2"), hud_text());
}

// ---- The whole game

fn test_all_eight_phases_can_be_played_with_keys_and_mouse() {
    begin();
    let seen = [phase];
    press("w");
    press("shift");
    while seen.len() < 9 {
        assert(time() < 600, `still in phase ${phase} after ten minutes`);
        // The target outruns the player, so head for where it is going.
        aim_at(path.at(min(progress + 0.3, 1)));
        step();
        if phase != seen[-1] { seen.push(phase); }
    }
    assert_eq(seen, [1, 2, 3, 4, 5, 6, 7, 8, 1]);
    assert(hud_text().contains("A new best!"));
    assert_near(saved("best", 0), time(), 0.1);
}
