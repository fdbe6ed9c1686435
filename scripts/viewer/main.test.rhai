// Run these with `sandlot test scripts/viewer`. Each starts with no arguments, on the sample scene.

const PISTOL = "builtin:scripts/chase/models/pistol.obj";
const PUPPET = "builtin:assets/puppet.glb";
const BRICKS = "builtin:assets/bricks.png";

// ---- Helpers

fn open(name) {
    drop_file(`test_models/${name}.obj`);
    step(2);
}

fn assert_shows(words) {
    assert(hud_text().contains(words), `no "${words}" in: ${hud_text()}`);
}

fn hold(keys, steps) {
    let start = camera.pos;
    for key in keys { press(key); }
    step(steps);
    for key in keys { release(key); }
    camera.pos - start
}

// Every corner of the model's box is in the window, and the box is not lost in it.
fn assert_framed() {
    let box = exhibit.bounds;
    let low = screen_size();
    let high = vec2(0, 0);
    for i in 0..8 {
        let spot = camera.to_screen(box.min + box.size * vec3(i % 2, i / 2 % 2, i / 4));
        low = low.min(spot);
        high = high.max(spot);
    }
    assert(low.x > 0 && low.y > 0 && high.x < screen_size().x && high.y < screen_size().y, `${low} to ${high}`);
    assert((high - low).length() > min(screen_size().x, screen_size().y) / 2);
}

// ---- Opening

fn test_with_no_argument_it_shows_the_controls_and_textured_models_that_move() {
    step();
    assert_shows("Model Viewer");
    assert_shows("Left drag");
    assert(tagged("shown").filter(|thing| thing.texture != ()).len() > 5);
    let start = find("ball").pos;
    step(20);
    assert(find("ball").pos != start);
}

fn test_enter_space_a_click_or_pad_a_leaves_the_title_and_changes_nothing() {
    for key in ["enter", "space", "mouse_left", "pad_a"] {
        restart_with([]);
        tap(key);
        assert_shows("Sample scene");
        assert_eq(chosen.camera, "orbit");
    }
}

fn test_the_arguments_are_a_model_and_a_texture() {
    restart_with([PISTOL, BRICKS]);
    step();
    assert_shows("pistol.obj");
    assert_eq(tagged("shown"), [exhibit]);
    assert_eq(exhibit.texture.size, load_texture(BRICKS).size);
}

fn test_a_dropped_model_replaces_the_last_and_a_dropped_image_wraps_it() {
    drop_file(PISTOL);
    step(2);
    assert_shows("pistol.obj");
    assert_eq(tagged("shown"), [exhibit]);
    assert(!sounds().is_empty());
    drop_file(BRICKS);
    step(2);
    assert_eq(exhibit.texture.size, load_texture(BRICKS).size);
}

fn test_a_bad_argument_shows_why_over_the_sample_scene() {
    restart_with(["missing.obj"]);
    step();
    assert_shows("missing.obj");
    assert_shows("Sample scene");
}

fn test_a_bad_texture_argument_still_shows_the_model() {
    restart_with([PISTOL, "missing.png"]);
    step();
    assert_shows("missing.png");
    assert_shows("pistol.obj");
}

fn test_a_broken_file_shows_why_and_keeps_the_model_until_a_good_one() {
    open("wedge");
    let wedge = exhibit;
    open("broken");
    assert(problem != "" && wedge.alive);
    assert_shows("Could not open broken.obj");
    open("wedge");
    assert_eq(problem, "");
}

fn test_escape_quits() {
    step();
    assert(!has_quit());
    tap("escape");
    assert(has_quit());
}

// ---- Animations

fn hand_travel(thing, steps) {
    let hand = thing.bone("right_hand");
    step();
    let start = hand.world_pos;
    step(steps);
    hand.world_pos.distance(start)
}

fn test_the_sample_puppet_walks_forwards_around_the_yard_and_stands_still_to_wave() {
    let puppet = find("puppet");
    let start = puppet.world_pos;
    step(30);
    assert_eq(puppet.animation, "walk");
    assert((puppet.world_pos - start).dot(-puppet.forward) > 0.1);      // a glTF model faces +Z
    choose("animation", "wave");
    step(2);
    start = puppet.world_pos;
    step(30);
    assert_eq(puppet.world_pos, start);
}

fn test_a_glb_argument_opens_framed_and_lists_its_animations() {
    restart_with([PUPPET]);
    step();
    assert_shows("puppet.glb");
    for name in load_model(PUPPET).animations { assert_shows(name); }
    assert_eq(exhibit.animation, "idle");
    assert_framed();
}

fn test_a_dropped_model_keeps_the_animation_if_it_has_it() {
    drop_file(PUPPET);
    step(2);
    assert_eq([tagged("shown"), exhibit.animation], [[exhibit], "walk"]);
    open("wedge");
    tap("n");
    tap("p");
    assert_eq(chosen.animation, "none");
    assert(!hud_text().contains("Animations"));
}

fn test_n_goes_through_the_animations_and_the_rest_pose_and_shift_goes_back() {
    restart_with([PUPPET]);
    choose("animation", "none");
    for name in load_model(PUPPET).animations + [()] {
        tap("n");
        assert_eq([exhibit.animation, tagged("wires")[0].animation], [name, name]);
    }
    press("shift");
    tap("n");
    assert_eq(exhibit.animation, animations[-1]);
}

fn test_a_click_on_the_list_plays_that_animation() {
    restart_with([PUPPET]);
    resize(960, 540);
    step();
    click(100, LIST_TOP + 43 + 2 * ROW_HEIGHT);
    step();
    assert_eq(exhibit.animation, animations[2]);
}

fn test_p_pauses_the_animation_and_plays_it_on() {
    drop_file(PUPPET);
    step(30);
    tap("p");
    assert_near(hand_travel(exhibit, 15), 0, 0.0001);
    tap("p");
    assert(hand_travel(exhibit, 15) > 0.01);
}

// ---- Framing and cameras

fn test_it_frames_a_model_of_any_size_anywhere() {
    for name in ["tiny", "wedge", "huge", "square"] {
        open(name);
        assert_framed();
        assert_near(exhibit.bounds.min.y, 0, 0.02);
    }
}

fn test_f_frames_it_again_even_in_a_tall_window() {
    open("wedge");
    resize(300, 800);
    scroll(12);
    step();
    tap("f");
    step(30);
    assert_framed();
}

fn test_a_drag_orbits_and_the_wheel_zooms() {
    open("wedge");
    let distance = camera.distance;
    place_mouse(640, 360);
    step();
    move_mouse(100, 0);
    assert(hold(["mouse_left"], 1).length() > 1);
    assert_near(camera.pos + camera.forward * distance, exhibit.bounds.center, 0.001);
    scroll(3);
    step();
    assert(camera.pos.distance(exhibit.bounds.center) < distance * 0.8);
}

fn test_flying_follows_the_mouse_and_is_no_faster_on_diagonals() {
    tap("c");
    let yaw = camera.yaw;
    move_mouse(100, 0);
    step();
    assert_near(camera.yaw, yaw - 0.5, 0.001);
    assert_near(hold(["w"], 60), camera.forward * 2.5, 0.001);
    assert_near(hold(["s", "d"], 60).length(), 2.5, 0.001);
    assert_near(hold(["w", "a", "e"], 60).length(), 2.5, 0.001);
    tap("c");
    assert(!window.capture_mouse);
}

fn test_z_stands_a_z_up_model_upright() {
    open("wedge");
    tap("z");
    assert_near(exhibit.world_matrix.transform_direction(vec3(0, 0, 1)).normalize(), vec3(0, 1, 0), 0.001);
    assert_near(exhibit.bounds.min.y, 0, 0.02);
    assert_framed();
}

// ---- Turntable, light and looks

fn test_t_starts_and_stops_the_turntable() {
    let start = exhibit.forward;
    for i in 0..2 {
        tap("t");
        step(59);
        assert_near(exhibit.forward.angle_to(start), 0.5, 0.001);
    }
}

fn test_the_arrows_and_a_right_drag_move_the_light_and_it_stays_above_the_floor() {
    for key in ["right", "up", "mouse_right"] {
        let start = sun.direction;
        move_mouse(100, 0);
        hold([key], 20);
        assert(sun.direction.angle_to(start) > 0.15, key);
    }
    hold(["down"], 120);
    assert(sun.direction.y < -0.1 && lamp.visible);
}

fn test_the_model_casts_a_shadow_until_shadows_are_off() {
    resize(320, 180);
    put_on_stand(spawn(sphere(1), #{ tag: "shown" }), "ball");
    tap("enter");
    tap("h");
    hold(["left"], 40);
    let spot = camera.to_screen(stand.pos - sun.direction * stand.pos.y / sun.direction.y);
    let seen = [];
    for mode in ["soft", "planar", "off"] {
        assert_eq(graphics.shadows, mode);
        seen.push(pixel(spot).g);
        tap("5");
    }
    assert(max(seen[0], seen[1]) < seen[2] - 0.1, `${seen}`);
}

fn test_1_cycles_the_shading_models() {
    open("wedge");
    let seen = [];
    for i in 0..6 {
        tap("1");
        seen.push(if exhibit.unlit { "unlit" } else { `${exhibit.lighting} ${exhibit.shading}` });
    }
    assert_eq(seen, [
        "phong pixel", "blinn_phong gouraud", "blinn_phong flat", "lambert pixel", "unlit", "blinn_phong pixel",
    ]);
}

fn test_3_draws_edges_over_the_model_and_then_alone() {
    open("wedge");
    for expected in [[true, false], [false, true], [false, false]] {
        tap("3");
        assert_eq([tagged("wires")[0].visible, exhibit.wireframe], expected);
    }
}

fn test_4_shows_normals_as_colours() {
    resize(160, 90);
    open("square");
    tap("4");
    assert_near(pixel(80, 45), rgb(0.5, 0.5, 1), 0.03);
}

fn test_6_changes_the_mapping_and_7_hides_back_faces() {
    let ball = find("ball");
    assert_eq([ball.mapping, ball.two_sided], ["mesh", true]);
    tap("6");
    tap("7");
    assert_eq([ball.mapping, ball.two_sided], ["box", false]);
}

fn test_a_model_with_no_texture_coordinates_is_given_some() {
    open("wedge");
    assert_eq(exhibit.mapping, "box");
}

fn test_the_settings_carry_over_to_the_next_model() {
    tap("1");
    open("wedge");
    assert_eq(exhibit.lighting, "phong");
}

// ---- The HUD and the pad

fn test_the_hud_gives_parts_triangles_and_bounds_in_the_models_own_units() {
    open("wedge");
    assert_shows("Parts\n2\nTriangles\n4");
    for span in ["x\n-5.0 to 5.0", "y\n-5.0 to 15.0", "z\n-5.0 to 25.0"] { assert_shows(span); }
    tap("h");
    assert_eq(hud_text(), "");
}

fn test_a_click_on_a_setting_changes_it() {
    resize(960, 540);
    tap("enter");
    click(850, 77);
    step();
    assert_eq(chosen.turntable, "on");
}

fn test_a_pad_orbits_zooms_moves_the_light_changes_settings_and_quits() {
    tap("pad_a");
    assert(hold(["pad_right_stick_left"], 10).length() > 1);
    let distance = camera.distance;
    hold(["pad_right_trigger"], 20);
    assert(camera.distance < distance * 0.8);
    hold(["pad_left"], 2);
    assert(lamp.visible);
    for key in ["pad_down", "pad_down", "pad_a"] { tap(key); }
    assert_eq(chosen.turntable, "on");
    tap("pad_b");
    assert(has_quit());
}

// ---- Everything

fn test_the_keys_go_through_every_choice_and_each_shader_draws_differently() {
    resize(160, 90);
    drop_file(PISTOL);
    step(2);
    for setting in SETTINGS {
        let colors = [];
        for choice in setting.choices {
            assert_shows(`${setting.label}` + "\n" + choice);
            if setting.name in ["shader", "wireframe", "normals"] {
                let color = average_color(50, 20, 60, 50);
                assert(color !in colors, choice);
                colors.push(color);
            }
            tap(setting.key);
        }
        assert_eq(chosen[setting.name], setting.choices[0]);
    }
}
