import "support/pixels";

fn pane(tint, z) { spawn(quad(2, 2), #{ pos: vec3(0, 0, z), color: tint, unlit: true }) }

fn test_the_nearest_pane_dominates_from_either_side() {
    small();
    view(vec3(0, 1, 7), vec3(0, 1, 0));
    assert_above(seen(0, 1, 0).r, seen(0, 1, 0).b + 0.1);
    view(vec3(0, 1, -7), vec3(0, 1, 0));
    assert_above(seen(0, 1, 0).b, seen(0, 1, 0).r + 0.1);
}

fn test_spawn_order_does_not_change_the_blend() {
    empty_stage();
    let tints = [rgba(1, 0, 0, 0.5), rgba(0, 1, 0, 0.5), rgba(0, 0, 1, 0.5)];
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        let panes = order.map(|i| pane(tints[i], -i));
        let c = seen(0, 0, 0);
        assert_near(vec3(linear(c.r), linear(c.g), linear(c.b)), vec3(0.5, 0.25, 0.125), 0.02);
        for e in panes { e.despawn(); }
    }
}

fn test_a_solid_thing_hides_blended_things_behind_it() {
    empty_stage();
    pane(rgba(1, 0, 0, 0.5), -1);
    pane("lime", -2).set(#{ blend: "add" });
    pane("blue", 0);
    assert_color(seen(0, 0, 0), "blue");
}

fn test_a_two_sided_glass_shows_its_near_side_over_its_far_side() {
    empty_stage();
    let halves = [
        quad(2, 2).painted("red").transformed(translation(vec3(0, 0, 1))),
        quad(2, 2).painted("blue").transformed(translation(vec3(0, 0, -1)) * rotation_y(PI)),
    ];
    spawn(merge(halves), #{ color: rgba(1, 1, 1, 0.5), unlit: true, two_sided: true });
    assert_above(seen(0, 0, 0).r, seen(0, 0, 0).b + 0.1);
}

fn test_a_texture_with_soft_alpha_blends_unasked() {
    empty_stage();
    spawn(quad(3, 3), #{ texture: load_texture("builtin:assets/puff.png"), unlit: true });
    pane("blue", -1).set(#{ scale: 3 });
    assert_above(seen(0, 0, 0).r, 0.6);
    assert_color(seen(1.45, 1.45, 0), "blue");
}

fn test_red_green_and_blue_add_up_to_white() {
    small();
    assert_color(seen(lights.pos), "white");
}

fn test_holes_show_what_is_behind_and_let_the_sun_through() {
    empty_stage();
    sun.direction = vec3(0, -1, -1);
    spawn(plane(20), #{ lighting: "lambert" });
    let half = pixel_texture([["red", "transparent"]]);
    spawn(plane(2), #{ pos: vec3(0, 2, 0), texture: half, unlit: true });
    view(vec3(0, 8, 0.01), vec3(0, 0, 0));
    let open = seen(3, 0, 0);
    assert_color(seen(-0.5, 2, 0), "red");
    assert_color(seen(0.5, 2, 0), open);
    assert_below(light(-0.5, 0, -2), luma(open) - 0.2);
    assert_color(seen(0.5, 0, -2), open);
}

fn test_cutout_sets_where_a_soft_edge_ends() {
    empty_stage();
    let fade = gradient_texture([rgba(1, 1, 1, 0), "white"], "right");
    spawn(quad(4, 1), #{ texture: fade, unlit: true, cutout: 0.75, blend: "off" });
    assert_color(seen(0.8, 0, 0), "black");
    assert_color(seen(1.2, 0, 0), "white");
}

fn test_a_distant_leaf_keeps_its_bulk_and_has_no_pale_fringe() {
    empty_stage();
    let sprig = spawn(quad(4, 4), #{ texture: load_texture("builtin:assets/leaf.png"), unlit: true });
    let near = average_color(80, 10, 160, 160);
    sprig.scale = 0.125;
    let far = average_color(150, 80, 20, 20);
    assert_near(far.g, near.g, near.g * 0.4);
    assert_near(far.b / far.g, near.b / near.g, 0.15);
}

fn test_a_wide_pool_sorts_against_small_things_over_and_under_it() {
    empty_stage();
    view(vec3(0, 4, 7), vec3(0, 0, 0));
    spawn(plane(20), #{ color: rgba(0, 0, 1, 0.8), unlit: true });
    let over = spawn(sphere(0.4), #{ pos: vec3(0, 0.5, -4), color: rgba(1, 0, 0, 0.8), unlit: true });
    let under = spawn(sphere(0.4), #{ pos: vec3(0, -0.5, 2), color: rgba(1, 0, 0, 0.8), unlit: true });
    assert_above(seen(over.pos).r, seen(over.pos).b);
    assert_above(seen(under.pos).b, seen(under.pos).r);
}
