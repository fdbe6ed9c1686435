// Pushes the stick towards a point, and eases off near it.
fn steer(point) {
    let way = quat(-camera.yaw, 0, 0) * (point - hero.pos);
    way.y = 0;
    if way.length() > 1 { way = way.normalize(); }
    press("pad_left_stick_right", max(way.x, 0.0));
    press("pad_left_stick_left", max(-way.x, 0.0));
    press("pad_left_stick_down", max(way.z, 0.0));
    press("pad_left_stick_up", max(-way.z, 0.0));
}

fn gap(target) { ((target.pos - hero.pos) * vec3(1, 0, 1)).length() }

// Steps until `done`, steering for an entity.
fn head_to(target, done) {
    for i in 0..600 {
        if done.call() { return; }
        steer(target.pos);
        step();
    }
    assert(false, `stuck at ${hero.pos} on the way to ${target.pos}`);
}

// Waits until a platform is within `reach`, runs to the edge, jumps, and walks to its middle.
fn hop(target, reach) {
    let from = hero.ground;
    head_to(from, || gap(target) < reach && abs(target.pos.y - from.pos.y) < 1.2);
    head_to(target, || !hero.on_ground || gap(target) < 4);
    tap("space");
    head_to(target, || hero.ground == target && (gap(target) < 0.5 || state == "won"));
}

fn test_the_course_can_be_won_with_every_coin() {
    step(5);
    let first = tagged("coin")[0];
    head_to(first, || !first.alive);
    hop(islands[1], 9);
    hop(ferries[0], 5);
    hop(islands[2], 5.5);
    hop(ferries[1], 6.9);
    head_to(ferries[1], || coins == 5);
    hop(islands[3], 6.8);
    head_to(spring, || hero.vel.y > JUMP);
    head_to(spring, || hero.pos.y > 5.5);
    head_to(islands[4], || hero.ground == islands[4] && gap(islands[4]) < 0.5);
    hop(ferries[2], 6);
    hop(islands[5], 7);
    assert_eq(lives, LIVES);
    assert_eq(coins, all_coins);
    assert(hud_text().contains("You made it!"));
}

fn test_a_ferry_carries_the_hero() {
    step(5);
    hop(islands[1], 9);
    hop(ferries[0], 5);
    steer(hero.pos);
    let start = hero.pos;
    step(80);
    assert_eq(hero.ground, ferries[0]);
    assert(hero.pos.distance(start) > 2);
}

fn test_there_is_no_second_jump_in_the_air() {
    step(5);
    let floor = hero.pos.y;
    tap("space");
    assert_eq(sounds().len(), 1);
    step(23);
    assert_near(hero.pos.y - floor, 2, 0.15);
    tap("space");
    assert(hero.vel.y < 1);
}

fn test_a_jump_pressed_just_before_landing_counts() {
    step(5);
    let floor = hero.pos.y;
    tap("space");
    step(44);
    assert(!hero.on_ground);
    tap("space");
    step(20);
    assert(hero.pos.y > floor + 1);
}

fn test_a_fall_returns_to_the_last_island() {
    step(5);
    hop(islands[1], 9);
    let aside = #{ pos: vec3(-30, 0, -8) };
    head_to(aside, || lives < LIVES);
    assert(gap(islands[1]) < 0.5);
}

fn test_three_falls_lose_and_r_restarts() {
    press("s");
    step(330);
    assert(hud_text().contains("Out of lives"));
    tap("r");
    step();
    assert(hud_text().contains("Lives 3"));
}
