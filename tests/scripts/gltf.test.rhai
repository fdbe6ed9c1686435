import "modules/head_on" as stage;

let four = ["red", "lime", "blue", "yellow"];

fn file(name) { load_model(`files/gltf/${name}.gltf`) }

fn material(name) { stage::quarters(file("materials").part(name)) }

fn posed(name, animation, seconds) {
    let shown = spawn(file(name));
    shown.animate(animation, #{ fade: 0, speed: 0 });
    shown.animation_time = seconds;
    shown
}

fn test_nodes_of_the_chosen_scene_move_with_their_parents() {
    let model = file("nodes");
    assert_eq(model.parts, ["child", "mirrored", "matrix"]);
    assert_near(model.part("child").bounds.min, vec3(8, 2, 0), 1e-5);
    assert_near(model.part("matrix").bounds.max, vec3(1, 2, -1), 1e-5);
}

fn test_a_mirrored_node_still_faces_the_front() {
    stage::set_up();
    for part in ["mirrored", "matrix"] { assert(stage::quarters(file("nodes").part(part))[0].r > 0.5, part); }
    let moving = posed("mirrored_motion", "move", 1);
    step();
    stage::expect([stage::at(2, 0), stage::at(0, 0)], ["red", "black"]);
}

fn test_every_way_to_store_a_square_gives_the_same_square() {
    stage::set_up();
    let model = file("accessors");
    let lit = stage::quarters(model.part("interleaved"))[0];
    assert(lit.r > 0.5 && model.parts.len() == 6);
    for name in model.parts {
        let part = model.part(name);
        assert_eq([name, part.area, part.bounds.max], [name, 4, vec3(1, 1, 0)]);
        for quarter in stage::quarters(part) { assert_near(quarter, lit, 0.05); }
    }
    assert_eq(file("outside").area, 4);
}

fn test_images_are_found_inside_and_outside_and_are_upright() {
    stage::set_up();
    for name in ["embedded", "in a view", "outside", "another computer"] { stage::expect(material(name), four); }
    stage::expect(stage::quarters(load_model("files/gltf/square.glb")), four);
}

fn test_webp_images() {
    stage::set_up();
    stage::expect(stage::quarters(file("webp")), four);
}

fn test_a_lost_image_shows_a_stand_in() {
    stage::set_up();
    assert(stage::quarters(file("lost_image")).some(|shown| shown.r > shown.g + 0.2));
}

fn test_alpha_modes() {
    stage::set_up();
    stage::expect(material("OPAQUE"), ["red", "red"]);
    stage::expect(material("MASK"), ["black", "red"]);
    stage::expect(material("low cutoff"), ["red", "red"]);
    let blended = material("BLEND");
    assert(0.2 < blended[0].r && blended[0].r < blended[1].r && blended[1].r < 0.95);
}

fn test_colours_are_linear_and_an_opaque_material_ignores_their_alpha() {
    stage::set_up();
    assert_near(material("factor")[0], color("#8000ff"), 0.02);
    assert_near(material("painted")[0], color("#00ff80"), 0.02);
}

fn test_only_a_double_sided_material_has_a_back() {
    stage::set_up();
    stage::expect(stage::quarters(file("materials").part("two sides"), #{ yaw: deg(180) }), ["red"]);
    stage::expect(stage::quarters(file("materials").part("factor"), #{ yaw: deg(180) }), ["black"]);
}

fn test_emission_has_a_map_and_a_strength() {
    stage::set_up();
    stage::expect(material("glow"), four);
    stage::expect(material("strong glow"), ["#ff8000"]);
}

fn test_texture_transforms_and_the_second_set_of_coordinates() {
    stage::set_up();
    stage::expect(material("offset"), ["lime", "red", "yellow", "blue"]);
    stage::expect(material("turned"), ["blue", "red", "yellow", "lime"]);
    stage::expect(material("second set"), ["yellow", "blue", "lime", "red"]);
}

fn test_wrap_modes() {
    stage::set_up();
    stage::expect(material("clamped"), ["yellow", "yellow", "yellow", "yellow"]);
    stage::expect(material("mirrored"), ["yellow", "blue", "lime", "red"]);
}

fn test_each_axis_wraps_in_its_own_way() {
    stage::set_up();
    stage::expect(material("clamped across"), ["lime", "lime", "yellow", "yellow"]);
}

fn test_a_normal_map_has_green_up() {
    stage::set_up();
    sun.direction = vec3(0, -2, -1);
    assert(material("bumpy")[0].r > material("flat")[0].r + 0.05);
}

fn test_a_normal_map_has_a_strength() {
    stage::set_up();
    sun.direction = vec3(0, -2, -1);
    assert_near(material("no bumps")[0], material("flat")[0], 0.02);
}

fn test_a_specular_and_glossiness_material() {
    stage::set_up();
    stage::expect(stage::quarters(file("glossy")), ["lime"]);
}

fn test_glass_can_be_seen_through() {
    stage::set_up();
    spawn(quad(2, 2), #{ pos: vec3(0, 0, -1), color: "red", unlit: true });
    let seen = material("glass")[0];
    assert(seen.r > seen.g + 0.2);
}

fn test_keys_are_joined_by_lines_steps_splines_and_the_shorter_arc() {
    assert_near(posed("motion", "linear", 0.5).bone("square").pos, vec3(1, 0, 0), 1e-5);
    assert_near(posed("motion", "step", 1.9).bone("square").pos, vec3(0, 0, 0), 1e-5);
    assert_near(posed("motion", "spline", 0.5).bone("square").pos, vec3(0.625, 1.125, 0), 1e-5);
    assert_near(posed("motion", "turn", 1).bone("square").roll, deg(45), 1e-3);
}

fn test_animations_with_one_name_or_none_are_told_apart() {
    assert_eq(file("takes").animations, ["Take", "Take 2", "2"]);
}

fn test_morphs_follow_an_animation_or_the_script() {
    stage::set_up();
    let shown = posed("motion", "morph", 1);
    assert_eq(shown.shape.morphs, ["right", "up"]);
    step();
    stage::expect([stage::at(0, 1.7), stage::at(0, -0.5), stage::at(2.5, 1)], ["red", "black", "black"]);
    shown.morph("right", 1);
    step();
    stage::expect([stage::at(0, 1.7), stage::at(2.5, 1)], ["black", "red"]);
}

fn test_a_node_can_grow_from_nothing() {
    stage::set_up();
    posed("grows", "grow", 1);
    step();
    stage::expect([stage::at(0.7, 0.7), stage::at(1.5, 0)], ["red", "black"]);
}

fn test_a_skin_follows_its_joints_and_not_its_own_node() {
    stage::set_up();
    assert_near(file("skin").bounds.max, vec3(1, 1, 0), 1e-5);
    posed("skin", "stretch", 1);
    step();
    stage::expect([stage::at(0, 2.7), stage::at(0, 3.3), stage::at(0, -0.7)], ["red", "black", "red"]);
}

fn test_faults_are_named() {
    assert_error(|| file("draco"), "`KHR_draco_mesh_compression`");
    assert_error(|| file("lost_buffer"), "lost.bin");
    assert_error(|| file("cycle"), "its own ancestor");
    assert_error(|| file("short_view"), "too short");
    assert_error(|| file("bad_index"), "vertex 7");
    assert_error(|| file("points"), "no triangles");
    assert_error(|| file("version_1"), "not glTF 2.0");
    assert_error(|| load_model("files/gltf/cut.glb"), "cut short");
}

fn test_a_small_file_cannot_claim_a_huge_size() {
    assert_error(|| file("huge"), "triangles");
    assert_error(|| file("huge_sparse"), "57000000");
}
