// One emitter on black, seen square on at 20 pixels to the metre, with the origin at (160, 90).
fn alone(options) {
    for e in entities() { e.despawn(); }
    sky.visible = false;
    sky.background = "black";
    camera.stop_rig();
    camera.set(#{ projection: "orthographic", view_height: 9, pos: vec3(0, 0, 20), yaw: 0, pitch: 0 });
    resize(320, 180);
    spawn(particles(#{ burst: 1, life: 10, speed: 0, size: 1, round: false, colors: ["white"] } + options))
}

fn at(x, y) { pixel(160 + x * 20, 90 - y * 20) }
fn square_metres() { average_color(0, 0, 320, 180).g * 16 * 9 }

fn test_the_fire_is_warm_and_the_fountain_peaks_where_gravity_says() {
    resize(320, 180);
    step(100);
    let flame = pixel(camera.to_screen(fire.pos + vec3(0, 0.5, 0)));
    assert(flame.r > 0.9 && flame.b < 0.6);
    let peak = camera.to_screen(vec3(0, 0.1 + 7 * 7 / (2 * 9.8), 0));
    assert(average_color(peak.x - 5, peak.y, 10, 6).g > average_color(peak.x - 5, peak.y - 25, 10, 6).g + 0.2);
    assert_near(fountain.particle_count, 500 * 1.5, 10);
}

fn test_a_burst_despawns_with_its_last_particle() {
    step(125);
    let burst = tagged("confetti")[0];
    assert_eq(burst.particle_count, 60);
    step(85);
    assert(burst.particle_count > 10 && burst.particle_count < 50);
    step(25);
    assert(!burst.alive);
}

fn test_an_emitter_dies_down_and_emits_on_demand() {
    step(30);
    fountain.rate = 0;
    step(92);
    assert_eq(fountain.particle_count, 0);
    fountain.emit(25);
    step(1);
    assert_eq(fountain.particle_count, 25);
}

fn test_a_particle_follows_a_parabola() {
    alone(#{ speed: 3, spread: 0, direction: vec3(1, 0, 0), gravity: vec3(0, -4, 0), size: 0.4 });
    step(60);
    assert_eq(at(3, -2), "white");
}

fn test_drag_stops_it_at_speed_over_drag() {
    alone(#{ speed: 12, spread: 0, drag: 4, size: 0.5 });
    step(100);
    assert_eq(at(0, 3), "white");
}

fn test_speeds_fill_their_range_inside_the_spread() {
    alone(#{ burst: 3000, speed: [2, 4], spread: deg(30), size: 0.2 });
    step(60);
    for inside in [[0, 2.2], [0, 3.7], [1.1, 2.8], [-1.1, 2.8]] { assert(at(inside[0], inside[1]).g > 0.9); }
    for outside in [[0, 1.4], [0, 4.3], [2, 2.4], [-2, 2.4]] { assert_eq(at(outside[0], outside[1]), "black"); }
}

fn test_size_and_colour_change_over_its_life() {
    alone(#{ life: 1, growth: [1, 5], colors: ["lime", "lime", "cyan"] });
    step(30);
    assert_near(square_metres(), 9, 0.7);
    assert_near(at(0, 0), color("lime"), 0.2);
    step(28);
    assert(at(0, 0).b > 0.9);
}

fn test_it_spins() {
    let picture = || [at(1.15, 0).g, at(0.8, 0.8).g, at(1.06, 0.44).g, at(0.44, 1.06).g];
    alone(#{ size: 2, spin: PI / 2 });
    step(1);
    let first = picture.call();
    step(30);
    assert(picture.call() != first);
    step(30); // A quarter of a turn brings a square back.
    assert_eq(picture.call(), first);
}

fn test_a_texture_stands_the_right_way_up() {
    alone(#{ size: 4, texture: pixel_texture([["red", "lime"], ["blue", "white"]]) });
    step(1);
    assert_eq([at(-1, 1), at(1, 1), at(-1, -1)], [color("red"), color("lime"), color("blue")]);
}

fn test_added_particles_brighten_and_walls_hide_them() {
    alone(#{ size: 4, colors: ["red"], blend: "add" });
    spawn(quad(9, 9), #{ pos: vec3(0, 0, -1), color: "lime", unlit: true });
    spawn(quad(1, 1), #{ pos: vec3(1, 1, 1), color: "blue", unlit: true });
    step(1);
    assert_eq(at(-1, -1), "yellow");
    assert_eq(at(1, 1), "blue");
}

fn test_particles_stay_behind_when_the_emitter_moves() {
    let emitter = alone(#{});
    step(2);
    emitter.pos.x = 2;
    step(2);
    assert_eq([at(0, 0), at(2, 0)], [color("white"), color("black")]);
}

fn test_rewinding_brings_back_the_same_picture() {
    resize(160, 90);
    step(40);
    let before = average_color(0, 0, 160, 90);
    step(20);
    assert(average_color(0, 0, 160, 90) != before);
    rewind(20);
    assert_eq(average_color(0, 0, 160, 90), before);
}

fn test_bad_options_are_named() {
    assert_error(|| particles(#{ life: 0 }), "life");
    assert_error(|| particles(#{ color: "red" }), "colors");
    assert_error(|| particles(#{ gravity: -9.8 }), "vec3");
    assert_error(|| particles(#{ spread: 45 }), "deg(45)");
}
