import "support/pixels";

fn card(x, tint, properties) { spawn(quad(2, 2), #{ pos: vec3(x, 0, 0), color: tint, unlit: true } + properties) }

fn write_stencil(order, stencil) { card(0, "red", #{ order: order, color_write: false, stencil: stencil }) }

fn test_the_outline_is_a_rim_around_the_shape() {
    resize(640, 360);
    step(1);
    assert_color(seen(ball.pos + camera.up * 0.85), "gold");
    assert_below(seen(ball.pos).g, 0.5);
    assert_below(seen(ball.pos + camera.up * 1.05).r, 0.6);
}

fn test_the_hidden_part_of_the_hero_shows_through_the_wall() {
    small();
    let hidden = hero.pos + vec3(0.35, 0, 0);
    assert_above(seen(hidden).g, 0.7);
    assert_below(seen(hero.pos - vec3(0.3, 0, 0)).g, 0.5);
    hero.visible = false;
    assert_below(seen(hidden).b, 0.5);
}

fn test_each_comparison_puts_the_reference_on_the_left() {
    empty_stage();
    write_stencil(0, #{ test: "always", reference: 5, pass: "replace" });
    let passes = #{
        less: [4], less_equal: [4, 5], equal: [5], not_equal: [4, 6],
        greater: [6], greater_equal: [5, 6], always: [4, 5, 6], never: [],
    };
    let probes = [4, 5, 6].map(|n| card((n - 5) * 0.6, "white", #{ order: 1, scale: 0.25 }));
    for test in passes.keys() {
        for (probe, i) in probes { probe.stencil = #{ test: test, reference: 4 + i }; }
        assert_eq([4, 5, 6].filter(|n| light((n - 5) * 0.6, 0, 0) > 0.5), passes[test]);
    }
}

fn test_each_operation_changes_the_mark_when_its_case_arises() {
    empty_stage();
    write_stencil(0, #{ test: "always", reference: 5, pass: "replace" });
    let change = write_stencil(1, ());
    let probe = card(0, "white", #{ order: 2 });
    let results = #{ keep: 5, zero: 0, replace: 9, increment: 6, decrement: 4, invert: 58 };
    for operation in results.keys() {
        probe.stencil = #{ test: "equal", reference: results[operation] };
        for outcome in ["pass", "fail", "depth_fail"] {
            let stencil = #{ test: if outcome == "fail" { "never" } else { "always" }, reference: 9 };
            stencil[outcome] = operation;
            change.set(#{ stencil: stencil, depth_test: if outcome == "depth_fail" { "never" } else { "always" } });
            assert(light(0, 0, 0) > 0.9, `${outcome}: ${operation}`);
        }
    }
}

fn test_masks_choose_the_bits() {
    empty_stage();
    write_stencil(0, #{ test: "always", reference: 7, pass: "replace", write_mask: 5 });
    let probe = card(0, "white", #{ order: 1, stencil: #{ test: "equal", reference: 7 } });
    assert_color(seen(0, 0, 0), "black");
    probe.stencil = #{ test: "equal", reference: 7, read_mask: 4 };
    assert_color(seen(0, 0, 0), "white");
}

fn test_colour_and_depth_writes_are_separate() {
    empty_stage();
    let front = card(0, "red", #{ color_write: false });
    card(0, "blue", #{ pos: vec3(0, 0, -1), order: 1 });
    assert_color(seen(0, 0, 0), "black");
    front.set(#{ color_write: true, depth_write: false });
    assert_color(seen(0, 0, 0), "blue");
    front.order = 2;
    assert_color(seen(0, 0, 0), "red");
}

fn test_planar_shadows_leave_the_marks_alone() {
    resize(640, 360);
    step(1);
    graphics.shadows = "planar";
    assert_color(seen(ball.pos - camera.up * 0.85), "gold");
    assert_below(seen(ball.pos).g, 0.5);
}

fn test_a_mirror_shows_the_outline_too() {
    empty_stage();
    outlined(sphere(1), #{ pos: vec3(0, 1.3, 0), color: "red", unlit: true });
    spawn(plane(20), #{ mirror: 1 });
    view(vec3(0, 1, 8), vec3(0, 0, 0));
    assert_color(seen(0, -1.3, 0), "red");
    assert_color(seen(1.06, -1.3, 0), "gold");
}
