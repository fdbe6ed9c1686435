import "support/pixels";

// A point of a tile, from 0 to 1 across and down.
fn on(name, u, v) { find(name).pos + vec3(u - 0.5, 0.5 - v, 0) * 1.6 }

fn test_colours_come_out_as_they_went_in() {
    small();
    assert_color(seen(on("nearest", 0.12, 0.12)), "navy");
    assert_color(seen(on("nearest", 0.87, 0.12)), "teal");
    assert_color(seen(on("nearest", 0.62, 0.62)), "tomato");
    assert_color(seen(on("checker", 0.08, 0.08)), "ivory");
    assert_color(seen(on("checker", 0.25, 0.08)), "teal");
    assert_near(seen(on("gradient", 0.5, 0.5)), color("crimson"), 0.06);
    assert_above(seen(on("gradient", 0.5, 0.95)).g, 0.7);
    assert_above(spread(lights_along(on("noise", 0.1, 0.1), on("noise", 0.9, 0.9), 20)), 0.15);
}

fn test_text_is_drawn_on_its_background() {
    small();
    assert_color(seen(on("text", 0.04, 0.5)), "seagreen");
    assert_above(highest(lights_along(on("text", 0.1, 0.7), on("text", 0.9, 0.7), 40)), 0.8);
}

fn test_wrapping_decides_what_lies_past_the_edge() {
    small();
    let beyond = (2 + 0.375) / 3;    // The middle of the second texel past the right edge.
    let row = (1 + 0.625) / 3;
    assert_color(seen(on("repeat", beyond, row)), "gold");
    assert_color(seen(on("mirror", beyond, row)), "tomato");
    assert_color(seen(on("clamp", beyond, row)), "teal");
}

fn test_scale_and_offset_work_from_the_bottom_left() {
    empty_stage();
    let card = spawn(quad(4, 4), #{ texture: flag, unlit: true, texture_scale: 0.5 });
    assert_color(seen(1, 1, 0), "gold");
    assert_color(seen(1, -1, 0), "ivory");
    card.texture_offset = vec2(0.25, 0.25);
    assert_color(seen(1, -1, 0), "tomato");
}

fn test_linear_filtering_is_an_even_ramp_between_texels() {
    empty_stage();
    let ramp = pixel_texture([["black", "white"], ["black", "white"]]).sampled(#{ filter: "linear", wrap: "clamp" });
    spawn(quad(4, 4), #{ texture: ramp, unlit: true });
    for x in [-0.6, 0.0, 0.6] {
        for y in [0, 1] { assert_near(linear(seen(x, y, 0).g), 0.5 + x / 2, 0.03); }
    }
}

fn test_the_opposite_edge_does_not_bleed_in() {
    empty_stage();
    graphics.msaa = 4;
    spawn(quad(3, 3), #{ texture: pixel_texture([["black"], ["white"]]), unlit: true, roll: 0.03 });
    for x in [-1.0, -0.7, -0.4, 0.0, 0.3, 0.6, 0.9] {
        assert_below(highest(lights_along(vec3(x, 1.3, 0), vec3(x, 1.7, 0), 30)), 0.1);
    }
}

fn test_a_fine_pattern_averages_to_half_the_light() {
    empty_stage();
    let fine = checker_texture("black", "white");
    spawn(quad(2, 2), #{ pos: vec3(-2, 0, 0), texture: fine, texture_scale: 333, unlit: true });
    for c in colors_along(vec3(-2.8, -0.8, 0), vec3(-1.2, 0.7, 0), 20) { assert_near(linear(c.g), 0.5, 0.05); }
}

fn test_stripes_stay_sharp_at_a_grazing_angle() {
    empty_stage();
    graphics.anisotropic = true;
    let row = [];
    for i in 0..64 { row.push(if i < 32 { "black" } else { "white" }); }
    let rows = [];
    rows.pad(64, row);
    let stripes = pixel_texture(rows).sampled(#{ filter: "linear" });
    spawn(plane(100), #{ pos: vec3(0, -1, 0), texture: stripes, texture_scale: 100, unlit: true });
    assert_above(spread(lights_along(vec3(-1, -1, -9), vec3(1, -1, -9), 30)), 0.7);
}

// Around the middle of the screen, red must grow to the right and green downwards.
fn assert_upright(name) {
    assert(pixel(170, 90).r > pixel(150, 90).r, `${name} is mirrored`);
    assert(pixel(160, 100).g > pixel(160, 80).g, `${name} is upside down`);
}

fn test_pictures_are_upright_and_not_mirrored_on_every_shape() {
    empty_stage();
    let rows = [];
    for y in 0..64 {
        let row = [];
        for x in 0..64 { row.push(rgb(x / 63.0, y / 63.0, 0)); }
        rows.push(row);
    }
    let e = spawn(cube(1), #{ texture: pixel_texture(rows), unlit: true });
    let square = [vec2(0.1, 0.1), vec2(0.9, 0.1), vec2(0.9, 0.9), vec2(0.1, 0.9)];
    let from_above = #{ pitch: deg(90) };
    let trials = [
        ["quad", quad(2, 2), #{}], ["plane", plane(2), from_above], ["disk", disk(1), from_above],
        ["cube front", cube(2), #{}], ["cube back", cube(2), #{ yaw: PI }], ["cube top", cube(2), from_above],
        ["cube left", cube(2), #{ yaw: deg(90) }], ["cube right", cube(2), #{ yaw: deg(-90) }],
        ["cube bottom", cube(2), #{ pitch: deg(-90) }],
        ["sphere", sphere(1), #{ yaw: 1 }], ["cylinder", cylinder(1, 2), #{ yaw: 1 }],
        ["cylinder top", cylinder(1, 2), from_above], ["cone", cone(1.5, 2), #{ yaw: 1 }],
        ["capsule", capsule(1, 3), #{ yaw: 1 }], ["torus", torus(1, 0.6), #{ yaw: 1 }],
        ["lathe", lathe([vec2(1, -1), vec2(1, 1)]), #{ yaw: 1 }],
        ["extrusion", extrusion(square, 0.2), #{ pos: vec3(-0.5, -0.5, 0) }],
        ["height field", height_field([[0, 0], [0, 0]], 0.9), from_above],
        ["blocks", blocks([[1]]), #{ pos: vec3(-0.5, -0.5, 0) }],
    ];
    for trial in trials {
        e.shape = trial[1];
        e.set(#{ pos: vec3(0, 0, 0), yaw: 0, pitch: 0 } + trial[2]);
        assert_upright(trial[0]);
    }
}
