const ELL = [vec2(-0.7, -0.7), vec2(0.7, -0.7), vec2(0.7, 0), vec2(0, 0), vec2(0, 0.7), vec2(-0.7, 0.7)];
const CAN = [vec2(0, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(0, 0.5)];

fn reversed(points) { points.reverse(); points }

// Shows a solid from six sides, red wherever a back face or an inward normal can be seen.
fn assert_outward(name, solid) {
    for e in entities() { e.despawn(); }
    camera.stop_rig();
    camera.set(#{ projection: "orthographic", view_height: 3, pos: vec3(0, 0, 100), yaw: 0, pitch: 0 });
    sky.visible = false;
    sky.background = "black";
    graphics.msaa = 1;
    let facing = shader(`void surface(inout Surface s) {
        s.color.rgb = gl_FrontFacing && s.normal.z > -0.4 ? vec3(0, 1, 0) : vec3(1, 0, 0);
        gl_FragDepth = gl_FragCoord.z + (gl_FrontFacing ? 0.0 : 1e-5); // Front and back tie at the silhouette.
    }`);
    let centred = solid.transformed(translation(-solid.bounds.center));
    for (turn, i) in [[0.2, 0.2], [1.8, 0.2], [3.3, -0.2], [4.9, -0.2], [0.2, 1.4], [0.2, -1.4]] {
        let pos = vec3(i * 3 - 7.5, 0, 0);
        spawn(centred, #{ pos: pos, yaw: turn[0], pitch: turn[1], shader: facing, cull: "none", unlit: true });
    }
    resize(480, 80);
    step(1);
    let seen = average_color(0, 0, 480, 80);
    assert(seen.g > 0.02 && seen.r == 0, `${name}: ${seen}`);
}

fn test_lathes_point_outward_whichever_way_the_profile_runs() {
    assert_outward("upwards", lathe(CAN));
    assert_outward("downwards", lathe(reversed(CAN)));
}

fn test_extrusions_point_outward_whichever_way_the_outline_runs() {
    assert_outward("star", star);
    assert_outward("counter-clockwise", extrusion(ELL, 0.5));
    assert_outward("clockwise", extrusion(reversed(ELL), 0.5));
}

fn test_tubes_point_outward() {
    assert_outward("spring", spring);
    assert_outward("upright", tube([vec3(0, 0, 0), vec3(0, 2, 0)], 0.3));
    assert_outward("elbow", tube([vec3(0, 0, 0), vec3(0, 1.5, 0), vec3(1.5, 1.5, 0)], 0.3));
    assert_outward("curve", tube(bezier(vec3(0, 0, 0), vec3(0, 2, 0), vec3(2, 0, 1), vec3(2, 2, 0)), 0.15));
}

fn test_raw_merged_and_mirrored_meshes_point_outward() {
    assert_outward("pyramid", pyramid);
    assert_outward("tree", tree);
    assert_outward("mirrored", tree.transformed(scaling(vec3(-1, 1, 1))));
    assert_outward("squashed", sphere(1).transformed(rotation_z(1) * scaling(vec3(1, 0.4, 1))));
}

fn test_areas_and_bounds_match_the_formulas() {
    assert_near(lathe(CAN).area, 1.5 * PI, 0.03);
    assert_near(lathe(CAN).bounds.max, vec3(0.5, 0.5, 0.5), 0.001);
    assert_near(extrusion(ELL, 0).area, 1.47, 0.001);
    assert_near(extrusion(ELL, 2).area, 2 * 1.47 + 2 * 5.6, 0.001);
    assert_near(extrusion(ELL, 2).bounds.min, vec3(-0.7, -0.7, -1), 0.001);
    let curve = bezier(vec3(0, 0, 0), vec3(0, 4, 0), vec3(4, 4, 0), vec3(4, 0, 0));
    assert_near(tube(curve, 0.1).area / (0.2 * PI * curve.length() + 0.02 * PI), 1, 0.015);
    assert_near(pyramid.area, 2 + 2 * sqrt(2 * 1.8 * 1.8 + 1), 0.001);
    let pair = merge([cube(1), cube(1).transformed(translation(vec3(5, 0, 0)) * scaling(2))]);
    assert_near(pair.area, 30, 0.001);
    assert_near(pair.bounds.max, vec3(6, 1, 1), 0.001);
}

fn test_a_tube_keeps_its_thickness_round_a_corner() {
    let elbow = tube([vec3(0, 0, 0), vec3(0, 2, 0), vec3(2, 2, 0)], 0.3);
    assert_near(elbow.area / (0.6 * PI * 4 + 0.18 * PI), 1, 0.04);
}

fn test_merged_parts_and_raw_vertices_keep_their_colours() {
    for name in ["merge", "mesh"] { find(name).set(#{ unlit: true, spin: vec3(0, 0, 0) }); }
    resize(480, 270);
    step(1);
    let at = |name, point| pixel(camera.to_screen(find(name).to_world(point)));
    assert_near(at.call("merge", vec3(0, 1.4, 0)), color("mediumseagreen"), 0.01);
    assert_near(at.call("merge", vec3(0, -0.25, 0.16)), color("saddlebrown"), 0.01);
    let corner = at.call("mesh", vec3(-0.85, 0.05, 0.12));
    assert(corner.r > 0.85 && corner.b < 0.4);
}

fn test_raw_uvs_and_normals_are_used() {
    let card = mesh(#{
        positions: [vec3(-1, -1, 0), vec3(1, -1, 0), vec3(1, 1, 0), vec3(-1, 1, 0)], indices: [0, 1, 2,  0, 2, 3],
        uvs: [vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)],
        normals: [vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 1, 0), vec3(0, 1, 0)],
    });
    let e = spawn(card, #{ pos: vec3(0, 2, 3), texture: pixel_texture([["red", "lime"], ["blue", "white"]]) });
    sun.direction = vec3(0, -1, 0);
    ambient.intensity = 0;
    resize(320, 180);
    step(1);
    let top_left = pixel(camera.to_screen(e.pos + vec3(-0.5, 0.5, 0)));
    assert(top_left.r > 0.7 && top_left.b < 0.3, `${top_left}`);
}

fn test_bad_meshes_are_named() {
    let v = vec3(0, 0, 0);
    assert_error(|| lathe([vec2(-1, 0), vec2(1, 1)]), "negative");
    assert_error(|| tube([v, v], 1), "2 different points");
    assert_error(|| mesh(#{ positions: [v, v, v], indices: [0, 1, 3] }), "index");
    assert_error(|| mesh(#{ positions: [v, v, v], uvs: [vec2(0, 0)] }), "uvs");
}
