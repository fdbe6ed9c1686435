fn check(shape, area, size) {
    assert_near(shape.area / area, 1, 0.015); // Flat faces fall a little short of a curve.
    assert_near(shape.bounds.size, size, 0.02);
}

fn test_areas_and_bounds_match_the_formulas() {
    check(cube(1, 2, 3), 22, vec3(1, 2, 3));
    check(sphere(2), 16 * PI, vec3(4, 4, 4));
    check(cylinder(1, 3), 8 * PI, vec3(2, 3, 2));
    check(cone(3, 4), 24 * PI, vec3(6, 4, 6));
    check(capsule(1, 5), 10 * PI, vec3(2, 5, 2));
    check(capsule(1, 2), 4 * PI, vec3(2, 2, 2));
    check(disk(2), 4 * PI, vec3(4, 0, 4));
    check(plane(2, 3), 6, vec3(2, 0, 3));
    check(quad(2, 3), 6, vec3(2, 3, 0));
    check(torus(2, 0.5), 4 * PI * PI, vec3(5, 1, 5));
    check(arch(2, 0.5), 2 * PI * PI + PI / 2, vec3(5, 2.5, 1));
}

fn test_all_but_the_arch_are_centred() {
    for entry in shapes {
        if entry[0] == "arch" { assert_near(entry[1].bounds.min.y, 0, 0.001); continue; }
        assert_near(entry[1].bounds.center, vec3(0, 0, 0), 0.001);
    }
}

fn test_each_shape_is_drawn_in_its_colour() {
    for entry in shapes { find(entry[0]).set(#{ unlit: true }); }
    resize(320, 180);
    step(1);
    for entry in shapes {
        let e = find(entry[0]);
        let offset = switch e.name { "torus" => vec3(0.65, 0, 0), "arch" => vec3(0, 0.7, 0), _ => vec3(0, 0, 0) };
        assert_near(pixel(camera.to_screen(e.pos + offset)), e.color, 0.01);
    }
}

// Shows the solids from six sides, red wherever a back face or an inward normal can be seen.
fn test_every_face_of_a_solid_points_outward() {
    for e in entities() { e.despawn(); }
    camera.stop_rig();
    camera.set(#{ projection: "orthographic", view_height: 12, pos: vec3(0, 0, 100), yaw: 0, pitch: 0 });
    sky.visible = false;
    sky.background = "black";
    graphics.msaa = 1;
    let facing = shader(`void surface(inout Surface s) {
        s.color.rgb = gl_FrontFacing && s.normal.z > -0.2 ? vec3(0, 1, 0) : vec3(1, 0, 0);
        gl_FragDepth = gl_FragCoord.z + (gl_FrontFacing ? 0.0 : 1e-5); // Front and back tie at the silhouette.
    }`);
    let solids = shapes.filter(|entry| entry[0] !in ["plane", "disk", "quad"]);
    for (entry, i) in solids {
        for (turn, j) in [[0.2, 0.2], [1.8, 0.2], [3.3, -0.2], [4.9, -0.2], [0.2, 1.4], [0.2, -1.4]] {
            let pos = vec3(i * 2.5 - 7.5, j * 2 - 5, 0);
            spawn(entry[1], #{ pos: pos, yaw: turn[0], pitch: turn[1], shader: facing, cull: "none", unlit: true });
        }
    }
    resize(480, 270);
    step(1);
    assert(average_color(0, 0, 480, 270).g > 0.15);
    assert_eq(average_color(0, 0, 480, 270).r, 0);
}

fn test_flat_shapes_have_one_side() {
    for name in ["plane", "disk", "quad"] { find(name).set(#{ pitch: PI, color: "red", unlit: true }); }
    resize(320, 180);
    step(1);
    for name in ["plane", "disk", "quad"] { assert(pixel(camera.to_screen(find(name).pos)).r < 0.5, name); }
}

fn test_bad_sizes_are_named() {
    assert_error(|| cone(0, 1), "radius");
    assert_error(|| cylinder(1, 1, 2), "segments");
    assert_error(|| capsule(1, 1), "twice its radius");
    assert_error(|| arch(1, -1), "tube_radius");
}
