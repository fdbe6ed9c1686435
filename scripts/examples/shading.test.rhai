import "support/pixels";

fn across(name) { lights_along(find(name).pos - vec3(0.55, 0, 0), find(name).pos + vec3(0.55, 0, 0), 30) }

fn test_unlit_shows_its_exact_colour() {
    small();
    assert_color(seen(find("unlit").pos), "steelblue");
    assert_below(spread(across("unlit")), 0.01);
    assert_above(spread(across("lambert")), 0.05);
}

fn test_highlights_follow_the_textbook_formulas() {
    empty_stage();
    ambient.intensity = 0;
    sun.set(#{ color: "white", intensity: 1, direction: vec3(sin(deg(30)), 0, -cos(deg(30))) });
    let card = spawn(quad(2, 2), #{ color: "black", specular: "white", shininess: 10 });
    for trial in [["lambert", 0], ["phong", pow(cos(deg(30)), 10)], ["blinn_phong", pow(cos(deg(15)), 10)]] {
        card.lighting = trial[0];
        assert_near(linear(seen(0, 0, 0).g), trial[1], 0.03);
    }
}

fn test_flat_shading_has_one_colour_for_each_face() {
    small();
    let distinct = |name| {
        find(name).set(#{ lighting: "lambert" });
        let levels = lights_along(find(name).pos + vec3(-0.55, 0.15, 0), find(name).pos + vec3(0.55, 0.15, 0), 30);
        levels.dedup();
        levels.len()
    };
    assert_below(distinct.call("flat"), 12);
    assert_above(distinct.call("gouraud"), 18);
}

fn test_gouraud_misses_a_light_between_the_vertices() {
    empty_stage();
    sun.visible = false;
    ambient.intensity = 0;
    spawn(point_light(), #{ pos: vec3(0, 0, 0.5), range: 2 });
    let card = spawn(quad(4, 4));
    assert_above(light(0, 0, 0), 0.6);
    card.shading = "gouraud";
    assert_below(light(0, 0, 0), 0.02);
}

fn test_two_sided_lights_the_back_like_the_front() {
    empty_stage();
    for (shading, i) in ["pixel", "gouraud", "flat"] {
        let look = #{ shading: shading, lighting: "lambert" };
        spawn(quad(1, 1), look + #{ pos: vec3(i * 2 - 2, 1.5, 0) });
        spawn(quad(1, 1), look + #{ pos: vec3(i * 2 - 2, 0, 0), yaw: PI, two_sided: true });
        spawn(quad(1, 1), look + #{ pos: vec3(i * 2 - 2, -1.5, 0), yaw: PI });
    }
    for x in [-2, 0, 2] {
        assert_above(light(x, 1.5, 0), 0.7);
        assert_color(seen(x, 0, 0), seen(x, 1.5, 0));
        assert_color(seen(x, -1.5, 0), "black");
    }
}

fn test_stretched_and_mirrored_shapes_are_lit_by_their_true_normals() {
    empty_stage();
    let stretch = vec3(2, 0.6, 1);
    let look = #{ lighting: "lambert" };
    spawn(sphere(1).transformed(scaling(stretch)), look);
    let expected = colors_along(vec3(-1.2, 0.3, 0.5), vec3(1.2, -0.3, 0.5), 5);
    entities()[0].despawn();
    let egg = spawn(sphere(1), look);
    for scale in [stretch, stretch * vec3(-1, 1, 1)] {
        egg.scale = scale;
        for (c, i) in colors_along(vec3(-1.2, 0.3, 0.5), vec3(1.2, -0.3, 0.5), 5) { assert_color(c, expected[i]); }
    }
}

fn test_wireframe_draws_edges_for_one_entity_or_for_all() {
    empty_stage();
    spawn(quad(2, 2), #{ pos: vec3(-2, 0, 0), unlit: true, wireframe: true });
    spawn(quad(2, 2), #{ pos: vec3(2, 0, 0), unlit: true });
    assert_color(seen(-2, 0.6, 0), "black");
    assert_above(highest(lights_along(vec3(-2, 0.9, 0), vec3(-2, 1.1, 0), 12)), 0.5);
    assert_color(seen(2, 0.6, 0), "white");
    tap("space");
    assert_color(seen(2, 0.6, 0), "black");
    assert_above(highest(lights_along(vec3(2, 0.9, 0), vec3(2, 1.1, 0), 12)), 0.5);
}

fn test_vertex_colours_blend_across_a_face() {
    small();
    let centre = find("vertex colours").pos;
    let left = seen(centre + vec3(-0.65, -0.62, 0));
    let right = seen(centre + vec3(0.65, -0.62, 0));
    let middle = seen(centre + vec3(0, -0.22, 0));
    assert_above(left.r, max(left.g, left.b) + 0.3);
    assert_above(right.g, max(right.r, right.b) + 0.3);
    assert_below(spread([middle.r, middle.g, middle.b]), 0.08);
}

// A normal map that leans the whole surface one way must be brighter when lit from that way.
fn assert_leans(shape, properties, point, texel, way) {
    let e = spawn(shape, #{ lighting: "lambert", normal_map: pixel_texture([[texel]]) } + properties);
    sun.direction = vec3(0, 0, -1) - way;
    let facing = light(point);
    sun.direction = vec3(0, 0, -1) + way;
    assert(facing > light(point) + 0.2, `${properties} does not lean towards ${way}`);
    e.despawn();
}

fn test_bumps_are_lit_from_the_right_side() {
    empty_stage();
    let right = rgb(0.8, 0.5, 0.9);
    let up = rgb(0.5, 0.8, 0.9);
    let front = vec3(0, 0, 1);
    for shape in [quad(2, 2), cube(2), sphere(1), cylinder(1, 2)] {
        assert_leans(shape, #{}, front, right, vec3(1, 0, 0));
        assert_leans(shape, #{}, front, up, vec3(0, 1, 0));
    }
    assert_leans(cube(2), #{ mapping: "box" }, front, up, vec3(0, 1, 0));
    assert_leans(cube(2), #{ mapping: "box", yaw: PI }, front, right, vec3(1, 0, 0));
    assert_leans(quad(2, 2), #{ roll: deg(90) }, front, right, vec3(0, 1, 0));
    assert_leans(quad(2, 2), #{ texture_scale: vec2(-1, 1) }, front, right, vec3(-1, 0, 0));
}
