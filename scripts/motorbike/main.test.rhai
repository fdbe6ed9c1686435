// Run these with `sandlot test scripts/motorbike`. Each starts a fresh game.
// The numbers are written out, not taken from the game's constants, so that a changed rule fails a test.

// ---- Helpers

// Starts a ride on open ground, facing -Z, with the arch out of the way.
fn ride() {
    tap("enter");
    park_bike(vec3(40, 0, 40), 0);
    place_arch(vec3(-30, 0, -30), 0);
}

fn hold(keys, steps) {
    for key in keys { press(key); }
    step(steps);
    for key in keys { release(key); }
}

// Rides at a spot from 8 m away, for three seconds.
fn charge(spot, yaw) {
    park_bike(vec3(spot.x, 0, spot.z) + quat(yaw, 0, 0) * vec3(0, 0, 8), yaw);
    hold(["w"], 180);
}

fn finish_with(points) {
    score = points;
    time_left = 0.01;
    step();
}

// A small picture from a camera of the test's own.
fn look(from, to) {
    resize(320, 180);
    free_camera();
    camera.pos = from;
    camera.look_at(to);
    step();
}

fn seen(point) { pixel(camera.to_screen(point)) }
fn light(point) { let c = seen(point); (c.r + c.g + c.b) / 3 }
fn shows(words) { assert(hud_text().contains(words), `no "${words}" in: ${hud_text()}`); }

// Where the sun throws the shadow of a point.
fn shadow_of(point) { point - sun.direction * point.y / sun.direction.y }

// How much darker the ground is at a spot than it is with shadows off.
fn shade_at(spot) {
    let mode = graphics.shadows;
    let shaded = light(spot);
    graphics.shadows = "off";
    let open = light(spot);
    graphics.shadows = mode;
    open - shaded
}

// ---- The screens

fn test_the_title_shows_the_controls_and_waits() {
    hold(["w"], 30);
    for words in ["MOTORBIKE", "Steer", "F1", "F5", "Triggers", "Best 0"] { shows(words); }
    assert_eq(time_left, 180);
    assert_near(bike.pos, START, 0.01);
}

fn test_escape_leaves_the_ride_and_then_the_game() {
    ride();
    tap("escape");
    assert_eq(state, "title");
    assert(!has_quit());
    assert(sounds().is_empty());
    tap("escape");
    assert(has_quit());
}

fn test_a_ride_lasts_180_seconds() {
    ride();
    step(180 * 60 - 1);
    shows("0:01");
    step();
    shows("GAME OVER");
}

fn test_the_best_score_is_saved_and_only_ever_rises() {
    ride();
    finish_with(5);
    shows("A new best!");
    tap("enter");
    assert_eq([state, score, seconds_left()], ["riding", 0, 180]);
    finish_with(3);
    shows("Score 3");
    restart();
    step(2);
    shows("MOTORBIKE");
    shows("Best 5");
}

fn test_after_the_end_the_bike_coasts_and_scores_nothing() {
    ride();
    place_arch(vec3(40, 0, 20), 0);
    hold(["w"], 120);
    finish_with(0);
    hold(["w"], 300);
    assert(bike.pos.z < 20);
    assert_eq([speed, score], [0, 0]);
    assert(!engine.alive);
}

// ---- Riding

fn test_top_speed_is_12() {
    ride();
    hold(["w"], 150);
    let from = bike.pos;
    hold(["w"], 60);
    assert_near(bike.pos - from, vec3(0, 0, -12), 0.05);
    shows("12.0 m/s");
}

fn test_s_brakes_and_then_reverses() {
    ride();
    hold(["w"], 120);
    hold(["s"], 45);
    assert_near(speed, 0, 0.3);
    hold(["s"], 60);
    assert_near(speed, -3.5, 0.01);
}

fn test_steering_reaches_32_degrees_and_centres_itself() {
    ride();
    for (key, i) in ["a", "d"] {
        hold([key], 40);
        assert_near(steer, deg(32 - 64 * i), 0.0001);
        assert_near(parts.steering.rotation.angle_to(quat()), deg(32), 0.001);
        assert(parts.front_wheel.right.z * steer < 0, "the wheel points the way of the turn");
        step(20);
        assert_eq(steer, 0);
    }
    assert_near(bike.yaw, 0, 0.001);
}

fn test_turn_rate_is_proportional_to_speed_times_steering() {
    ride();
    for push in [[1, 1], [0.6, 1], [1, 0.6]] {
        park_bike(vec3(45, 0, 45), 0);
        press("pad_right_trigger", push[0]);
        press("pad_left_stick_left", push[1]);
        step(130);
        let yaw = bike.yaw;
        step(10);
        assert_near(speed, 12 * axis("throttle"), 0.2);
        assert_near(steer, deg(-32) * axis("steer"), 0.001);
        assert_near(wrap_angle(bike.yaw - yaw) * 6 / (speed * steer), 0.3, 0.01);
    }
}

fn test_it_leans_into_a_turn_with_little_side_slip() {
    ride();
    hold(["w", "a"], 180);
    assert(bike.vel.angle_to(bike.forward) < deg(6));
    assert_near(chassis.roll, deg(30), 0.02);
    assert(rider.upper_body.up.dot(bike.right) < -0.4, "the rider leans left too");
    hold(["w", "d"], 80);
    assert_near(chassis.roll, deg(-30), 0.02);
}

fn test_the_wheels_roll_with_the_ground() {
    ride();
    hold(["w"], 30);
    assert_near(bike.pos.y, 0, 0.01);
    for wheel in [parts.front_wheel, parts.rear_wheel] {
        assert_near(wrap_angle(wheel.pitch - (bike.pos.z - 40) / 0.34), 0, 0.05);
    }
}

fn test_tyres_are_flat_shaded_and_the_rest_smooth() {
    assert_eq(tagged("tyre").map(|tyre| tyre.shading), ["flat", "flat"]);
    let finishes = [find("bodywork"), tagged("rim")[0], find("pump_case")];
    for (part, i) in finishes {
        assert_eq(part.shading, "pixel");
        let other = finishes[(i + 1) % 3];
        assert(part.color != other.color && part.shininess != other.shininess);
    }
}

fn test_the_engine_rises_with_speed() {
    ride();
    step();
    let idle = engine.pitch;
    hold(["w"], 120);
    assert(engine.looping && engine.pitch > 2 * idle);
}

fn test_a_pad_does_everything() {
    tap("pad_a");
    hold(["pad_right_trigger", "pad_left_stick_right"], 30);
    assert(speed > 3 && bike.yaw < 0);
    hold(["pad_left_trigger"], 40);
    assert(speed < 0);
    for control in ["pad_y", "pad_left", "pad_right", "pad_up", "pad_down"] { tap(control); }
    assert_eq([view_index, graphics.wireframe, graphics.shadows], [1, true, "planar"]);
    assert(statue.reflection == () && !headlight.visible);
    tap("pad_back");
    tap("pad_back");
    assert(has_quit());
}

// ---- The arch

fn test_the_arch_is_a_half_ring_of_radii_2_and_2_5() {
    ride();
    let middle = gate.pos + vec3(0, 0.01, 0);
    for way in [vec3(1, 0, 0), vec3(-1, 1, 0).normalize(), vec3(0, 1, 0)] {
        assert_near(raycast(middle, way, 5).distance, 2, 0.03);
        assert_near(raycast(middle + way * 4, -way, 5).distance, 1.5, 0.03);
    }
}

fn test_passing_through_either_way_scores_and_moves_the_arch() {
    ride();
    for (yaw, i) in [1.0, 1 + PI] {
        place_arch(vec3(45, 0, 45), 1);
        charge(gate.pos, yaw);
        assert_eq(score, i + 1);
        assert(gate.pos != vec3(45, 0, 45));
    }
}

fn test_passing_beside_it_or_hitting_a_foot_does_not_score() {
    ride();
    place_arch(vec3(45, 0, 45), 0);
    charge(gate.pos + vec3(3.2, 0, 0), 0);
    assert(bike.pos.z < 40);
    charge(gate.pos + vec3(2.25, 0, 0), 0);
    assert_eq(score, 0);
}

fn test_the_arch_moves_anywhere_within_30_that_is_clear() {
    ride();
    park_bike(vec3(15, 0, -15), 0);
    let low = vec3(0, 0, 0);
    let high = low;
    let quarters = [0, 0, 0, 0];
    for i in 0..200 {
        move_arch();
        low = low.min(gate.pos);
        high = high.max(gate.pos);
        quarters[((wrap_angle(gate.yaw) + PI) / deg(90)).to_int()] += 1;
        assert_eq(overlapping(sphere_at(gate.pos + vec3(0, 2.7, 0), 2.6)), [gate]);
    }
    assert_near(low, vec3(-29, 0, -29), 1);
    assert_near(high, vec3(29, 0, 29), 1);
    assert(quarters.all(|count| count > 25));
}

// ---- The park

fn test_an_invisible_wall_stands_at_70_on_each_side() {
    ride();
    for side in 0..4 {
        let way = quat(side * deg(90), 0, 0) * vec3(0, 0, -1);
        charge(way * 66, side * deg(90));
        assert_near(bike.pos.dot(way), 70 - 1.1, 0.1);
        shows("Turn back");
    }
    assert(tagged("wall").all(|wall| !wall.visible));
    hold(["s"], 60);
    assert(bike.pos.x < 67, "it can back away");
}

fn test_the_bike_slides_along_a_wall_that_it_grazes() {
    ride();
    charge(vec3(68, 0, 30), deg(-30));
    assert(speed > 8 && bike.pos.x < 70, `speed ${speed}`);
}

fn test_props_are_solid_and_strike_sparks() {
    ride();
    for name in ["statue", "billboard", "pump", "bench", "lamp"] {
        let prop = find(name);
        park_bike(prop.to_world(vec3(0, 0, 5)), prop.yaw);
        hold(["w"], 70);
        assert(prop.to_local(bike.pos).z > 1 && speed < 1, `${name} did not stop it`);
        assert(!tagged("sparks").is_empty(), `${name} struck no sparks`);
        step(60);
    }
}

fn test_barrels_stand_until_hit_and_stand_again_for_a_new_ride() {
    ride();
    step(60);
    assert(tagged("barrel").all(|barrel| barrel.up.y > 0.99 && barrel.mapping == "cylindrical"));
    let barrel = tagged("barrel")[7];
    charge(barrel.pos, 0);
    step(180);
    assert(abs(barrel.up.y) < 0.3, `${barrel.up}`);
    tap("escape");
    assert_eq(tagged("barrel").filter(|barrel| barrel.up.y > 0.99).len(), 9);
}

fn test_smoke_fire_and_scraping_sparks() {
    ride();
    step(60);
    let idle = exhausts[0].particle_count;
    assert(idle > 0 && find("flames").particle_count > 10 && find("flames").parent.has_tag("barrel"));
    assert_eq(peg_sparks.particle_count, 0);
    hold(["w", "a"], 180);
    assert(exhausts[0].particle_count > 3 * idle && peg_sparks.particle_count > 10);
}

fn test_the_ground_sky_and_billboard_have_pictures() {
    for thing in [find("cobbles"), sky, tagged("poster")[0]] { assert(thing.texture != ()); }
}

fn test_the_street_lamp_and_the_fire_light_the_ground() {
    ride();
    for name in ["street_light", "firelight"] {
        let lamp = find(name);
        let spot = lamp.world_pos * vec3(1, 0, 1) + vec3(1, 0, 0);
        look(spot + vec3(3, 3, 0), spot);
        let lit = light(spot);
        lamp.visible = false;
        assert(lit > light(spot) + 0.04, name);
    }
}

fn test_the_puddle_mirrors_the_bike_and_shows_the_ground() {
    ride();
    let spot = find("puddle").pos;
    park_bike(spot, 0);
    look(spot + vec3(2.5, 1.2, 0), spot);
    let image = seen(bike.to_world(vec3(0.135, -0.7, 0.36)));       // of the red side panel
    assert(image.r > 1.5 * image.b, `${image}`);

    let water = spot + vec3(0.5, 0, 2);
    let before = seen(water);
    find("cobbles").set(#{ color: "black" });
    assert(seen(water).r < before.r - 0.02);
}

fn test_the_bike_casts_a_shadow_on_the_ground_but_not_on_the_puddle() {
    ride();
    for mode in ["soft", "planar"] {
        graphics.shadows = mode;
        for (place, i) in [vec3(25, 0, 25), find("puddle").pos * vec3(1, 0, 1) + vec3(0.5, 0, -1)] {
            park_bike(place, 0);
            let spot = shadow_of(place + vec3(0, 0.8, 0));
            look(spot + vec3(-1, 4, 0), spot);
            let shade = shade_at(spot);
            assert(if i == 0 { shade > 0.05 } else { abs(shade) < 0.01 }, `${mode}, ${place}: ${shade}`);
        }
    }
}

fn test_props_cast_shadows_and_the_arch_does_not() {
    ride();
    let spot = shadow_of(find("billboard").pos + vec3(0, 3.5, 0));
    look(spot + vec3(-1, 4, 0), spot);
    assert(shade_at(spot) > 0.05);
    spot = shadow_of(gate.pos + vec3(0, 2.25, 0));
    look(spot + vec3(-1, 4, 0), spot);
    assert_near(shade_at(spot), 0, 0.01);
    let standing = entities().filter(|e| e.shape != () && e.bounds.size.y > 0.01 && e != bike);
    assert_eq(standing.filter(|e| e.casts_shadow == false), [gate, pointer]);
}

// ---- Cameras and options

fn test_f1_cycles_six_cameras_that_keep_up_with_the_bike() {
    ride();
    let places = [];
    for i in 0..7 {
        park_bike(vec3(40, 0, 40), deg(90));
        hold(["w"], 30);
        step(120);
        places.push(bike.to_local(camera.world_pos));
        assert(camera.forward.angle_to(parts.front_wheel.world_pos - camera.world_pos) < deg(40));
        tap("f1");
    }
    assert_near(places[0], vec3(0, 2.75, 3.8), 0.2);
    assert_near(places[1], vec3(1.05, 0.6, 0.1), 0.01);
    assert_near(places[2], vec3(0, 12, 1), 0.2);
    assert_near(places[3], HEAD, 0.2);
    assert_near(places[4].distance(vec3(0, 0.9, 0)), 4.5, 0.01);
    assert_near(places[5], vec3(0, 7.4, 9), 0.2);       // to the east, whichever way the bike faces
    assert_near(places[6], places[0], 0.2);
}

fn test_the_mouse_turns_and_zooms_the_orbit() {
    ride();
    for i in 0..4 { tap("f1"); }
    let yaw = camera.yaw;
    press("mouse_left");
    step();
    move_mouse(100, -2000);
    scroll(3);
    step(30);
    assert(abs(wrap_angle(camera.yaw - yaw)) > 0.2 && camera.distance < 4.4);
    assert(camera.pos.y > 0.5, "it stays above the ground");
}

fn test_f2_switches_wireframe() {
    ride();
    for on in [true, false] {
        tap("f2");
        assert_eq(graphics.wireframe, on);
    }
}

fn test_f3_switches_the_statue_between_reflecting_and_bronze() {
    ride();
    assert(statue.reflection != ());
    tap("f3");
    assert(statue.reflection == () && statue.color.r > 1.5 * statue.color.b);
    tap("f3");
    assert(statue.reflection != ());
}

fn test_f4_switches_a_headlight_that_fades_with_distance() {
    ride();
    park_bike(vec3(25, 0, 25), 0);
    let spots = [vec3(25, 0, 21), vec3(25, 0, 13), vec3(28.5, 0, 21)];     // near, far and outside the cone
    look(vec3(25, 14, 19), vec3(25, 0, 18));
    let lit = spots.map(|spot| light(spot));
    tap("f4");
    let gain = spots.map(|spot, i| lit[i] - light(spot));
    assert(gain[0] > 0.1 && gain[1] < gain[0] / 2 && abs(gain[2]) < 0.01, `${gain}`);
    assert(headlight.attenuation.z > 0);
}

fn test_f5_cycles_soft_planar_and_no_shadows() {
    ride();
    for mode in ["soft", "planar", "off", "soft"] {
        assert_eq(graphics.shadows, mode);
        tap("f5");
    }
}

// ---- The HUD

fn test_the_hud_shows_frame_rate_time_score_and_speed() {
    ride();
    step(60 * 5);
    for words in ["60 fps", "2:55", "Score 0", "0.0 m/s"] { shows(words); }
}

fn test_the_radar_is_bottom_right_with_a_green_bike_and_a_red_arch() {
    ride();
    park_bike(vec3(0, 0, -30), 0);      // the arch is to its left
    for size in [vec2(640, 360), vec2(400, 500)] {
        resize(size.x.to_int(), size.y.to_int());
        step();
        let middle = radar_center();
        let blip = on_radar(gate.pos);
        assert(middle.x > 0.8 * size.x && middle.y > 0.8 * size.y && blip.x < middle.x - 10);
        assert_near(pixel(middle), color("#30f060"), 0.1);
        assert_near(pixel(blip), color("#ff3028"), 0.1);
    }
    assert_near(on_radar(vec3(0, 0, -500)).distance(radar_center()), 58 * hud_scale(), 0.01);
}

// ---- A whole game

// Steers for a point in front of the arch, and then through it.
fn steer_for_arch() {
    let offset = gate.to_local(bike.pos);
    let lead = min(abs(offset.x) * 1.2, 9.0) - 1.5;
    let way = bike.to_local(gate.to_world(vec3(0, 0, lead * sign(offset.z))));
    // A point inside the turning circle cannot be reached, so it rides on to make room.
    let too_tight = vec2(abs(way.x) - 6, way.z).length() < 5;
    let angle = if too_tight { 0 } else { atan2(way.x, -way.z) };
    if angle < -0.08 { press("a"); } else { release("a"); }
    if angle > 0.08 { press("d"); } else { release("d"); }
}

fn test_a_whole_game_by_keys_alone() {
    tap("enter");
    let stuck = 0;
    while state == "riding" {
        press("w");
        steer_for_arch();
        step(3);
        stuck = if speed < 1 { stuck + 1 } else { 0 };
        if stuck > 20 {
            for key in ["w", "a", "d"] { release(key); }
            hold(["s", "a"], 90);
            hold(["w"], 60);
            stuck = 0;
        }
    }
    assert(score >= 15, `only ${score}`);
    shows("GAME OVER");
    shows(`Score ${score}`);
    assert_eq(saved("best", 0), score);
}
