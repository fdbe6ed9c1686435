// Functions that act on many entities at once, and the other helpers of small games.

fn foe(x, z) { spawn(cube(1), #{ pos: vec3(x, 0, z), tag: "foe" }) }

fn test_inside_and_nearest_agree_with_a_loop() {
    let chance = rng(3);
    for i in 0..300 { foe(chance.random(-20, 20), chance.random(-20, 20)); }
    for i in 0..20 {
        let center = vec3(chance.random(-20, 20), 0, chance.random(-20, 20));
        let all = tagged("foe");
        assert_eq(inside("foe", sphere_at(center, 6)), all.filter(|e| e.pos.distance(center) <= 6));
        assert_eq(nearest(all, center).pos.distance(center), all.map(|e| e.pos.distance(center)).min());
    }
    assert_eq(nearest("nobody", vec3(0, 0, 0)), ());
}

fn test_a_crowd_passes_over_the_despawned() {
    let all = [foe(0, 0), foe(1, 0)];
    all[0].despawn();
    set_all(all, #{ scale: 3 });
    assert_eq(all[1].scale.x, 3);
    despawn_all(all);
    assert_eq(tagged("foe"), []);
}

fn test_a_chasing_crowd_faces_its_goal_and_keeps_apart() {
    let all = [foe(10, 0), foe(10, 0), foe(10.1, 0)];
    for i in 0..120 {
        head_for("foe", vec3(-100, 0, 0), 2);
        keep_apart("foe", 1);
        step();
    }
    assert_near(all.map(|e| e.pos.x).sum() / 3, 6, 0.1);
    assert_near(all[0].forward, vec3(-1, 0, 0), 0.02);
    for i in 0..3 { assert(all[i].pos.distance(all[i - 1].pos) > 0.95); }
}

fn test_an_arena_turns_a_mover_back() {
    let e = spawn(cube(1), #{ vel: vec3(6, 0, 1), arena: box_at(vec3(0, 0, 0), 10) });
    step(100);
    assert_eq(e.vel, vec3(-6, 0, 1));
    assert_near(e.pos.x, 0, 0.25);
}

fn test_two_keys_are_no_faster_than_one() {
    bind_axis("x", "a", "d");
    bind_axis("z", "w", "s");
    press("d");
    step();
    assert_eq(axes("x", "z"), vec2(1, 0));
    press("w");
    step();
    assert_near(axes("x", "z"), vec2(1, -1).normalize(), 1e-9);
}

fn test_turn_to_goes_the_short_way_and_stops() {
    let e = spawn(cube(1), #{ yaw: deg(170) });
    let goal = quat(deg(-170), 0, 0) * vec3(0, 5, -1);
    e.turn_to(goal, deg(15));
    assert_near(e.yaw, deg(185), 1e-9);
    e.turn_to(goal, deg(15));
    e.turn_to(vec3(0, 1, 0), 1);
    assert_near(e.yaw, deg(190), 1e-9);
}

fn test_a_slab_lies_where_its_outline_says() {
    let e = spawn(slab([vec2(0, 0), vec2(4, 0), vec2(0, -2)], 1), #{ solid: true });
    assert_near(e.bounds.min, vec3(0, -0.5, -2), 1e-6);
    assert_near(raycast(vec3(1, 3, -1), vec3(0, -1, 0), 9).normal, vec3(0, 1, 0), 1e-6);
}

fn test_a_tween_can_repeat_until_another_takes_over() {
    let a = spawn(cube(1));
    let b = spawn(cube(1));
    let bouncing = a.tween(#{ yaw: 4 }, 1, #{ repeat: "bounce", ease: "linear" });
    b.tween(#{ yaw: 4 }, 1, #{ repeat: "loop", ease: "linear" });
    step(195);
    assert_near(a.yaw, 3, 1e-6);
    assert_near(b.yaw, 1, 1e-6);
    a.tween(#{ yaw: 0 }, 1);
    assert(!bouncing.alive);
    assert_error(|| a.tween(#{ yaw: 1 }, 1, #{ repeat: "loop", then: || 0 }), "no end");
}

fn test_roll_drag_stops_a_ball_where_drag_would_not() {
    spawn(plane(200), #{ solid: true });
    let look = #{ mass: 1, friction: 0, vel: vec3(4, 0, 0) };
    let slowed = spawn(sphere(0.5), look + #{ pos: vec3(0, 0.5, 0), roll_drag: 2 });
    let free = spawn(sphere(0.5), look + #{ pos: vec3(0, 0.5, 5) });
    step(300);
    assert_near(slowed.pos.x, 4, 0.15); // v² / 2a
    assert(slowed.asleep && !free.asleep);
    slowed.vel.x = 1;
    assert(!slowed.asleep);
}

fn test_arrays_join_add_and_compare() {
    assert_eq([1, 2.5, "a", 'b', vec2(1, 2)].join(" "), "1 2.5 a b vec2(1, 2)");
    assert_eq(type_of([1, 2].sum()), "i64");
    assert_eq([[1, 0.5].sum(), [].sum(), [2, 0.5].min(), [2, 0.5].max(), [].max()], [1.5, 0, 0.5, 2, ()]);
    assert_error(|| [1, "2"].sum(), "only numbers");
    assert_eq([padded(7, 3), padded(-7, 2), padded(123, 2)], ["007", "-07", "123"]);
}

fn test_px_fits_a_layout_to_the_window() {
    window.layout = vec2(400, 300);
    resize(800, 900);
    step();
    assert_eq([px(10), px(-10.2), px(0.1), px(0)], [20, -20, 1, 0]);
    assert_error(|| window.layout = vec2(0, 1), "above 0");
}
