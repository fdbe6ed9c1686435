import "modules/stage";

const ZERO = vec3(0, 0, 0);
const X = vec3(1, 0, 0);
const UP = vec3(0, 1, 0);
const Z = vec3(0, 0, 1);
const CLOSE = 0.01;

// Its origin is at its feet. It is 0.3 m in radius and 1.8 m tall.
fn person(x, y, z) {
    let made = spawn(group(), #{ pos: vec3(x, y, z) });
    made.character();
    made
}

// A slope that rises along +X from (0, 0, z).
fn ramp(degrees, z) {
    spawn(plane(20, 4), #{ pos: vec3(10 * cos(deg(degrees)), 10 * sin(deg(degrees)), z), roll: deg(degrees), solid: true })
}

fn walk_for(walker, velocity, steps) { walker.walk(velocity); step(steps); walker.walk(ZERO); }

fn test_it_falls_lands_and_stays_still() {
    let ground = floor();
    let hero = person(0, 3, 0);
    step(30);
    assert_near(hero.pos.y, 3 - 9.81 / 8, CLOSE);
    assert_eq([hero.on_ground, hero.ground, hero.jump()], [false, (), false]);
    step(30);
    assert_eq([hero.on_ground, hero.ground, hero.vel], [true, ground, ZERO]);
    assert_near(hero.pos, ZERO, CLOSE);
    let rest = hero.pos;
    step(60);
    assert_near(hero.pos, rest, 0.000001);
}

fn test_it_takes_the_size_of_its_shape() {
    floor();
    slab(vec3(3, 0, -9), vec3(4, 5, 9));
    let hero = spawn(capsule(0.25, 1), #{ pos: UP * 3, scale: 2 });
    hero.character();
    walk_for(hero, X * 3, 90);
    assert_near(hero.pos, vec3(2.5, 1, 0), CLOSE);
}

fn test_a_jump_reaches_the_textbook_height() {
    floor();
    let hero = person(0, 0, 0);
    step(5);
    assert(hero.jump());
    let peak = 0;
    for i in 0..70 { step(1); peak = max(peak, hero.pos.y); }
    assert_near(peak, 25 / (2 * 9.81), CLOSE);
    assert(hero.on_ground);
}

fn test_a_ceiling_ends_a_jump() {
    floor();
    slab(vec3(-5, 2.2, -5), vec3(5, 2.3, 5));
    let hero = person(0, 0, 0);
    step(5);
    hero.jump();
    for i in 0..26 { step(1); assert(hero.pos.y <= 0.4); }
    assert(hero.on_ground);
}

fn test_it_fits_under_a_lintel_only_if_that_is_high_enough() {
    floor();
    let heroes = [1.82, 1.75, 1.0].map(|height, i| {
        slab(vec3(1, height, i * 5 - 2), vec3(2, 4, i * 5 + 2));
        person(0, 0, i * 5)
    });
    for hero in heroes { hero.walk(X * 3); }
    step(90);
    assert_eq(heroes.map(|hero| hero.pos.x > 1), [true, false, false]);
    for hero in heroes { assert_near(hero.pos.y, 0, CLOSE); }
}

fn test_it_slides_along_a_wall_of_many_blocks_and_stops_in_the_corner() {
    floor();
    for z in -1..6 { slab(vec3(1, 0, z), vec3(2, 3, z + 1)); }
    slab(vec3(-5, 0, 6), vec3(5, 3, 7));
    let hero = person(0, 0, 0);
    walk_for(hero, vec3(3, 0, 3), 90);
    assert_near(hero.pos, vec3(0.7, 0, 4.5), CLOSE);
    walk_for(hero, vec3(3, 0, 3), 90);
    assert_near(hero.pos, vec3(0.7, 0, 5.7), CLOSE);
}

fn test_a_wall_does_not_shorten_a_jump_or_hold_it_up() {
    floor();
    for y in 0..8 { slab(vec3(0.3, y * 0.5, -2), vec3(2, y * 0.5 + 0.5, 2)); }
    let hero = person(0, 0, 0);
    walk_for(hero, X * 4, 5);
    hero.jump();
    walk_for(hero, X * 4, 30);
    assert_near(hero.pos.y, 1.274, 0.02);
    walk_for(hero, X * 4, 35);
    assert_near(hero.pos, ZERO, CLOSE);
}

fn test_it_climbs_a_step_up_to_its_limit_at_any_speed() {
    floor();
    let heights = [0.05, 0.2, 0.34, 0.37, 0.6];
    for (height, i) in heights { slab(vec3(1, 0, i * 5 - 2), vec3(50, height, i * 5 + 2)); }
    for speed in [0.5, 3, 12] {
        let heroes = heights.map(|height, i| person(0, 0, i * 5));
        step(2);
        for hero in heroes { hero.walk(X * speed); }
        step(180);
        for (hero, i) in heroes {
            assert(abs(hero.pos.y - if i < 3 { heights[i] } else { 0 }) < CLOSE, `${hero.pos} for ${heights[i]} at ${speed}`);
            hero.despawn();
        }
    }
}

fn test_a_larger_step_climbs_whole_blocks() {
    spawn(blocks([[1, 2, 3, 5]]), #{ solid: true });
    let hero = person(0.5, 1, 0.5);
    hero.character(#{ step: 1.05 });
    walk_for(hero, X * 2, 120);
    assert_near(hero.pos, vec3(2.7, 3, 0.5), CLOSE);
}

fn test_it_keeps_its_feet_up_and_down_stairs() {
    floor();
    for i in 0..10 { slab(vec3(1 + i * 0.3, 0, -2), vec3(9, 0.2 + i * 0.2, 2)); }
    let hero = person(0, 0, 0);
    step(2);
    for leg in [[3, vec3(6, 2, 0)], [-3, ZERO]] {
        hero.walk(X * leg[0]);
        for i in 0..120 { step(1); assert(hero.on_ground, `in the air at ${hero.pos}`); }
        assert_near(hero.pos, leg[1], 0.1);
    }
}

fn test_it_does_not_step_up_into_a_gap_too_low_for_it() {
    floor();
    slab(vec3(1, 0, -2), vec3(5, 0.3, 2));
    slab(vec3(-5, 1.95, -2), vec3(5, 3, 2));
    let hero = person(0, 0, 0);
    walk_for(hero, X * 3, 90);
    assert(hero.pos.x < 1 && hero.pos.y < 0.16, `${hero.pos}`);
    walk_for(hero, X * -3, 30);
    assert(hero.pos.x < 0);
}

fn test_it_climbs_gentle_slopes_and_not_steep_ones() {
    floor();
    let heroes = [20, 44, 50, 70].map(|degrees, i| { ramp(degrees, i * 5); person(-1, 0, i * 5) });
    for hero in heroes { hero.walk(X * 3); }
    step(120);
    let heights = heroes.map(|hero| hero.pos.y);
    assert(heights[0] > 1.5 && heights[1] > 3 && heights[2] < 0.36 && heights[3] < 0.36, `${heights}`);
}

fn test_jumping_does_not_scale_a_steep_slope() {
    floor();
    ramp(55, 0);
    let hero = person(-1, 0, 0);
    hero.walk(X * 4);
    for i in 0..300 { hero.jump(); step(1); assert(hero.pos.y < 1.7, `${hero.pos}`); }
}

fn test_it_stands_on_a_gentle_slope_and_slides_off_a_steep_one() {
    floor();
    ramp(40, 0);
    ramp(60, 5);
    let stander = person(3, 3, 0);
    let slider = person(2, 4.5, 5);
    step(180);
    assert_near(stander.pos.x, 3, 0.001);
    assert_near(slider.pos.y, 0, CLOSE);
}

fn test_it_keeps_to_the_ground_running_downhill() {
    floor();
    ramp(40, 0);
    let hero = person(10, 8.6, 0);
    step(30);
    hero.walk(X * -7);
    for i in 0..100 { step(1); assert(hero.on_ground, `in the air at ${hero.pos}`); }
}

fn test_it_falls_off_a_ledge() {
    floor();
    slab(vec3(-2, 0, -2), vec3(1, 3, 2));
    let hero = person(0, 3, 0);
    walk_for(hero, X * 3, 35);
    assert(!hero.on_ground && hero.pos.y > 2.3, `${hero.pos}`);
    step(60);
    assert_near(hero.pos, X * 1.75, 0.05);
}

fn test_seams_in_a_level_floor_cost_nothing() {
    spawn(blocks(level_rows(40, 1)), #{ solid: true, pos: vec3(-1, -1, -20) });
    spawn(height_field(level_rows(41, 0), 1), #{ solid: true, pos: vec3(19, 0, 50) });
    for x in 0..22 { for z in [99, 100] { slab(vec3(x - 1, -1, z), vec3(x, 0, z + 1)); } }
    let heroes = [0, 50, 100].map(|z| person(0, 0, z));
    step(2);
    for hero in heroes { hero.walk(X * 5); }
    for i in 1..=240 {
        step(1);
        for (hero, k) in heroes {
            assert_near(hero.pos, vec3(i / 12.0, 0, k * 50), 0.003);
            assert(hero.on_ground);
        }
    }
}

fn test_it_crosses_rolling_hills() {
    let rows = [];
    for r in 0..30 { let row = []; for c in 0..30 { row.push(sin(c * 0.5) * cos(r * 0.4)); } rows.push(row); }
    spawn(height_field(rows, 1), #{ solid: true });
    let hero = person(-12, 2, -9);
    step(60);
    hero.walk(vec3(4, 0, 3));
    for i in 0..300 { step(1); assert(hero.on_ground); }
    assert_near(hero.pos * vec3(1, 0, 1), vec3(8, 0, 6), 0.05);
}

fn test_it_never_slips_between_blocks_that_meet_at_a_corner() {
    spawn(blocks([[1, 5], [5, 1]]), #{ solid: true });
    for radius in [0.05, 0.3] {
        for speed in [1, 8, 200] {
            for lean in [1, 0.8] {
                let hero = person(0.5, 1, 0.5);
                hero.character(#{ radius: radius });
                hero.walk(vec3(1, 0, lean) * speed);
                for i in 0..45 { if i == 20 { hero.jump(); } step(1); }
                assert(max(hero.pos.x, hero.pos.z) < 1 - radius + CLOSE && hero.pos.y < 2.3, `${hero.pos} at ${speed}`);
                hero.despawn();
            }
        }
    }
}

fn test_no_speed_takes_it_through_a_thin_wall_or_floor() {
    floor();
    spawn(merge([quad(20, 20)]), #{ pos: Z * -5, solid: true });
    let hero = person(0, 30, 0);
    hero.vel = UP * -900;
    step(10);
    assert_near(hero.pos, ZERO, CLOSE);
    walk_for(hero, Z * -900, 10);
    assert_near(hero.pos, Z * -4.7, CLOSE);
}

fn test_it_rides_a_platform_however_that_is_moved() {
    let ways = [X * 3, UP * 4, UP * -4, vec3(-2, 1, 0)];
    let decks = ways.map(|way, i| slab(vec3(-1, -0.2, i * 5 - 1), vec3(1, 0, i * 5 + 1)));
    let heroes = ways.map(|way, i| person(0, 0, i * 5));
    step(5);
    for i in 0..3 { decks[i].vel = ways[i]; }
    decks[3].tween(#{ pos: decks[3].pos + ways[3] * 2 }, 2);
    for i in 0..120 {
        step(1);
        for (hero, k) in heroes {
            assert_near(hero.pos, decks[k].pos + UP * 0.1, CLOSE);
            assert_eq(hero.ground, decks[k]);
        }
    }
}

fn test_a_jump_from_a_rising_lift_clears_it_by_the_usual_height() {
    let lift = slab(vec3(-1, -0.2, -1), vec3(1, 0, 1));
    let hero = person(0, 0, 0);
    step(5);
    lift.vel = UP * 4;
    step(10);
    hero.jump();
    step(30);
    assert_near(hero.pos.y - lift.bounds.max.y, 1.274, 0.1);
}

fn test_a_turntable_carries_and_turns_it() {
    let table = spawn(cylinder(3, 0.2), #{ pos: UP * -0.1, solid: true });
    let hero = person(2, 0, 0);
    step(5);
    table.spin = UP * PI / 2;
    step(60);
    assert_near(hero.pos, Z * -2, 0.03);
    assert_near(hero.yaw, PI / 2, 0.03);
}

fn test_a_wall_sweeps_it_off_a_platform_and_a_moving_wall_pushes_it() {
    floor();
    let deck = slab(vec3(-1, 0, -1), vec3(1, 1, 1));
    slab(vec3(2, 1.1, -2), vec3(2.1, 4, 2));
    let pusher = slab(vec3(-2, 0, 8), vec3(-1, 3, 12));
    let rider = person(0, 1, 0);
    let pushed = person(0, 0, 10);
    step(5);
    for thing in [deck, pusher] { thing.vel = X * 2; }
    step(180);
    assert(rider.pos.x < 2 && rider.pos.y < CLOSE, `${rider.pos}`);
    assert_near(pushed.pos, vec3(5.3, 0, 10), 0.05);
}

fn test_it_gets_out_of_a_solid_that_it_is_put_in() {
    let land = spawn(blocks(level_rows(9, 1)), #{ solid: true });
    let heroes = [person(1.5, 0.5, 1.5), person(4.5, 1, 4.5)];
    step(5);
    land.set_height(4, 4, 3);
    step(90);
    for hero in heroes {
        assert(hero.on_ground && hero.pos.y >= 1, `${hero.pos}`);
        assert_eq(overlapping(sphere_at(hero.pos + UP * 0.5, 0.29), #{ ignore: hero }), []);
    }
}

fn test_setting_pos_teleports_it() {
    floor();
    slab(vec3(1, 0, -2), vec3(1.2, 3, 2));
    let hero = person(0, 0, 0);
    step(5);
    hero.pos = vec3(2, 2, 0);
    step(1);
    assert_near(hero.pos, vec3(2, 2, 0), CLOSE);
    assert(!hero.on_ground);
}

fn test_it_shoves_a_light_crate_and_not_a_heavy_one() {
    floor();
    let crates = [crate_at(2, 0.5, 0), crate_at(2, 0.5, 5)];
    crates[1].mass = 2000;
    for z in [0, 5] { person(0, 0, z).walk(X * 2); }
    step(180);
    assert(crates[0].pos.x > 5 && crates[1].pos.x < 2.1, `${crates.map(|one| one.pos)}`);
}

fn test_it_stands_on_a_crate_and_a_ball_bounces_off_it() {
    floor();
    let perch = crate_at(0, 0.5, 0);
    let hero = person(0, 2, 0);
    step(180);
    assert_near(hero.pos, UP, 0.02);
    let ball = spawn(sphere(0.2), #{ pos: vec3(-3, 2, 0), vel: X * 6, mass: 1, gravity_scale: 0, bounce: 1 });
    step(60);
    assert(ball.vel.x < -3, `${ball.vel}`);
    assert_near(hero.pos, UP, 0.05);
}

fn test_characters_block_each_other_unless_ignored() {
    floor();
    let first = person(-2, 0, 0);
    let second = person(2, 0, 0);
    first.walk(X * 2);
    second.walk(X * -2);
    step(120);
    assert_near(second.pos - first.pos, X * 0.6, CLOSE);
    second.layer = "ghost";
    first.ignores = "ghost";
    step(60);
    assert(first.pos.x > second.pos.x + 2);
}

fn test_what_it_carries_neither_blocks_it_nor_stops_its_rays() {
    let ground = floor();
    let hero = person(0, 0, 0);
    spawn(cube(0.5), #{ parent: hero, pos: vec3(0.4, 1, 0), solid: true });
    walk_for(hero, X * 3, 60);
    assert_near(hero.pos, X * 3, CLOSE);
    assert_eq(raycast(hero.pos + UP * 1.5, -UP, 5).entity, ground);
    assert_eq(raycast(hero.pos + UP + Z * 3, -Z, 5).entity, hero);
}

fn test_the_camera_walks_and_jumps_at_eye_height() {
    floor();
    camera.character();
    camera.first_person();
    step(30);
    camera.pitch = -1;
    press("w");
    step(60);
    assert_near(camera.pos, vec3(0, 1.6, 3), 0.06);
    tap("space");
    step(29);
    assert_near(camera.pos.y, 1.6 + 1.274, 0.02);
}

fn test_the_camera_never_sees_through_a_wall_or_ceiling() {
    sky.visible = false;
    sky.background = "red";
    for wall in [[-1, 0, -1, 1, -0.01, 1], [-1, 1.9, -1, 1, 1.91, 1], [-1, 0, -1, -1.01, 2, 1], [1, 0, -1, 1.01, 2, 1],
        [-1, 0, -1, 1, 2, -1.01], [-1, 0, 1, 1, 2, 1.01]] {
        slab(vec3(wall[0], wall[1], wall[2]), vec3(wall[3], wall[4], wall[5])).set(#{ color: "blue", unlit: true });
    }
    resize(96, 32);
    camera.set(#{ pos: UP * 1.6, fov: deg(110), near: 0.3 });
    camera.character();
    camera.walk(vec3(5, 0, -5));
    step(30);
    for i in 0..16 {
        camera.jump();
        camera.set(#{ yaw: i * 0.4, pitch: i % 4 * 0.6 - 0.4 });
        step(1);
        assert(average_color(0, 0, 96, 32).r < 0.002, `at ${camera.pos} in view ${i}`);
    }
}

fn test_bad_characters_are_errors() {
    let hero = person(0, 0, 0);
    assert_error(|| hero.walk(X * sqrt(-1.0)), "NaN");
    assert_error(|| hero.character(#{ radius: 1, height: 1 }), "twice");
    assert_error(|| hero.character(#{ slope: 45 }), "radians");
    assert_error(|| spawn(cube(1)).jump(), "character");
    assert_error(|| spawn(cube(1)).on_ground, "character");
    hero.despawn();
    assert_error(|| hero.jump(), "despawned");
    assert_error(|| hero.walk(X), "despawned");
    assert_error(|| hero.character(), "despawned");
    step(1);
}
