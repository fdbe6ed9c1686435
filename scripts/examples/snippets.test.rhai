fn small() { resize(320, 180); step(1); }
fn at(point) { pixel(camera.to_screen(point)) }

// A white floor under a sun straight above.
fn stage() {
    for e in entities() { e.despawn(); }
    sun.direction = vec3(0, -1, 0);
    spawn(plane(20))
}

// The colour of an unlit floor whose snippet declares `u` and shows `expression`.
fn shown(declaration, expression, uniforms) {
    let code = `uniform ${declaration}; void surface(inout Surface s) { s.color.rgb = vec3(${expression}); }`;
    stage().set(#{ unlit: true, shader: shader(code), uniforms: uniforms });
    resize(32, 18);
    step(1);
    pixel(16, 12)
}

fn test_the_tiles_are_instanced() {
    small();
    assert(draw_counts().instances > 441);
    assert(draw_counts().calls < 15, `${draw_counts()}`);
}

fn test_a_moved_vertex_moves_its_shadow() {
    stage();
    let shift = shader("void vertex(inout Vertex v) { v.pos.x += 3.0; }");
    spawn(cube(1), #{ pos: vec3(0, 2, 0), color: "red", shader: shift });
    small();
    assert(at(vec3(3, 2, 0)).g < 0.3);
    assert(at(vec3(3, 0, 0)).r < at(vec3(0, 0, 0)).r - 0.2);
}

fn test_discarded_pixels_let_the_sun_through() {
    stage();
    let half = shader("void surface(inout Surface s) { if (s.pos.x > 0.0) discard; }");
    spawn(cube(4, 0.1, 2), #{ pos: vec3(0, 2.5, 0), shader: half });
    small();
    assert(at(vec3(-1, 0, 0)).r < at(vec3(1, 0, 0)).r - 0.2);
}

fn test_a_surface_still_takes_shadows_and_fog() {
    stage().set(#{ shader: shader("void surface(inout Surface s) { s.color.rgb = vec3(0, 1, 0); }") });
    spawn(cube(1), #{ pos: vec3(0, 2, 0) });
    small();
    assert(at(vec3(0, 0, 0)).g < at(vec3(2, 0, 0)).g - 0.2);
    assert(at(vec3(2, 0, 0)).r < 0.3);
    fog.color = "red";
    fog.end = 5;
    small();
    assert_near(at(vec3(2, 0, 0)), color("red"), 0.01);
}

fn test_numbers_vectors_colours_matrices_and_textures_arrive() {
    assert_eq(shown("float u", "u, 0, 0", #{ u: 1 }), "red");
    assert_eq(shown("int u", "u == -7, 0, 0", #{ u: -7 }), "red");
    assert_eq(shown("bool u", "0, u, 0", #{ u: true }), "lime");
    assert_eq(shown("vec2 u", "u, 0", #{ u: vec2(0, 1) }), "lime");
    assert_eq(shown("vec3 u", "u", #{ u: vec3(0, 1, 1) }), "cyan");
    assert_near(shown("vec3 u", "u", #{ u: "tomato" }), color("tomato"), 0.005);
    assert_eq(shown("vec4 u", "u.wzy", #{ u: [0, 1, 0, 1] }), "magenta");
    assert_eq(shown("vec4 u", "u.gba", #{ u: rgba(1, 1, 0, 0) }), "red");
    assert_eq(shown("mat4 u", "u * vec4(0, 0, 0, 1)", #{ u: translation(vec3(1, 1, 0)) }), "yellow");
    let teal = pixel_texture([["teal"]]);
    assert_near(shown("sampler2D u", "texture(u, s.uv)", #{ u: teal }), color("teal"), 0.005);
}

fn test_a_cube_map_is_sampled_by_world_direction() {
    let faces = cube_map(["red", "lime", "blue", "white", "yellow", "cyan"].map(|tint| pixel_texture([[tint]])));
    assert_eq(shown("samplerCube u", "texture(u, vec3(0, 1, 0))", #{ u: faces }), "blue");
    assert_eq(shown("samplerCube u", "texture(u, vec3(1, 0, 0))", #{ u: faces }), "red");
    assert_eq(shown("samplerCube u", "texture(u, vec3(0, 0, -1))", #{ u: faces }), "yellow");
}

fn test_a_uniform_left_out_has_its_initial_value_whatever_was_drawn_before() {
    stage();
    let tinted = shader("uniform vec3 tint = vec3(0, 0, 1); void surface(inout Surface s) { s.color.rgb = tint; }");
    for (uniforms, i) in [#{ tint: "red" }, #{}, #{ tint: "lime" }] {
        spawn(cube(1), #{ pos: vec3(i * 2 - 2, 1, 0), unlit: true, order: i, shader: tinted, uniforms: uniforms });
    }
    small();
    assert_eq([-2, 0, 2].map(|x| at(vec3(x, 1, 0))), ["red", "blue", "lime"].map(|name| color(name)));
}

fn test_bad_uniforms_are_named() {
    assert_error(|| ball.uniforms.strips = 1, "stripes");
    assert_error(|| ball.uniforms.stripes = vec2(1, 1), "float");
    assert_error(|| shader("void main() {}"), "surface");
}
