import "modules/head_on" as stage;

fn material(name) { stage::quarters(load_model("files/obj/maps.obj").part(name)) }

fn placed(options) {
    let bounds = load_model("files/obj/z_up.obj", options).bounds;
    [bounds.min, bounds.max]
}

fn test_an_alpha_map_cuts_holes() {
    stage::set_up();
    let shown = material("holes");
    assert(shown[0].r > 0.5 && shown[1].r < 0.05);
}

fn test_a_specular_map_places_highlights() {
    stage::set_up();
    let shown = material("shine");
    assert(shown[0].r > 0.5 && shown[1].r < 0.05);
}

fn test_an_emission_map_glows_even_with_a_black_colour() {
    stage::set_up();
    let shown = material("glow");
    assert(shown[0].r > 0.8 && shown[0].g < 0.6 && shown[2].b > 0.8 && shown[2].r < 0.6);
}

fn test_a_bump_map_holds_heights_or_normals() {
    stage::set_up();
    sun.direction = vec3(0, -2, -1);
    let flat = material("flat")[0].r;
    assert(material("heights")[0].r < flat - 0.05, "ground that rises to the top faces down");
    assert(material("normals")[0].r > flat + 0.05, "green is up");
}

fn test_an_offset_moves_a_texture() {
    stage::set_up();
    let shown = material("moved")[0];
    assert(shown.g > shown.r + 0.3);
}

fn test_an_offset_moves_an_alpha_map() {
    stage::set_up();
    let shown = material("moved_holes");
    assert(shown[0].r < 0.05 && shown[1].r > 0.5);
}

fn test_options_turn_then_size_then_centre_a_model() {
    for trial in [
        [#{ up: "z" }, vec3(1, 0, -2), vec3(2, 4, 0)],
        [#{ up: "x" }, vec3(-2, 1, 0), vec3(0, 2, 4)],
        [#{ up: "z", rotation: quat(vec3(0, 1, 0), deg(90)) }, vec3(-2, 0, -2), vec3(0, 4, -1)],
        [#{ scale: vec3(2, 1, 0.5) }, vec3(2, 0, 0), vec3(4, 2, 2)],
        [#{ center: "middle" }, vec3(-0.5, -1, -2), vec3(0.5, 1, 2)],
        [#{ up: "z", fit: 1, scale: 2, center: "base" }, vec3(-0.25, 0, -0.5), vec3(0.25, 2, 0.5)],
    ] {
        let corners = placed(trial[0]);
        assert_near(corners[0], trial[1], 1e-5);
        assert_near(corners[1], trial[2], 1e-5);
    }
    assert_error(|| placed(#{ centre: "base" }), "`center`");
}

fn test_a_model_loaded_mirrored_still_faces_the_front() {
    stage::set_up();
    assert(stage::quarters(load_model("files/obj/maps.obj", #{ scale: vec3(-1, 1, 1) }).part("flat"))[0].r > 0.5);
    stage::expect(stage::quarters(load_model("files/gltf/skin.gltf", #{ scale: vec3(-1, 1, 1) })), ["red"]);
}
