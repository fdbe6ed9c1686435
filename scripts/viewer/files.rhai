// Opening files. A file is loaded before anything is cleared away, so one that fails leaves the view as it was.

const IMAGE_ENDINGS = [".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".webp", ".hdr"];

let problem = "";       // why the last file could not be opened

fn open_arguments() {
    on_title = args().is_empty();
    let model = if args().len() > 0 { attempt(|path| load_model(path), args()[0]) };
    let texture = if args().len() > 1 { attempt(|path| load_texture(path), args()[1]) };
    if model == () {
        scene(samples_scene);
    } else {
        scene(model_scene, #{ model: model, texture: texture, path: args()[0] });
    }
}

// An image goes onto what is shown, and anything else is taken for a model.
fn open_file(path) {
    on_title = false;
    problem = "";
    if IMAGE_ENDINGS.some(|ending| path.to_lower().ends_with(ending)) {
        let texture = attempt(|path| load_texture(path), path);
        if texture != () { wrap_in(texture); }
    } else {
        let model = attempt(|path| load_model(path), path);
        if model != () { scene(model_scene, #{ model: model, texture: (), path: path }); }
    }
}

// What `load` gives, or () with the reason left in `problem`.
fn attempt(load, path) {
    try {
        return load.call(path);
    } catch (error) {
        problem = `Could not open ${file_name(path)}: ${error}`;
        print(problem);
        play("lose", #{ volume: 0.4 });
    }
}

fn model_scene(opened) {
    put_on_stand(spawn(opened.model, #{ tag: "shown" }), file_name(opened.path));
    if opened.texture != () { wrap_in(opened.texture); }
    play("coin", #{ volume: 0.4 });
}

fn wrap_in(texture) {
    for thing in tagged("shown") { thing.texture = texture; }
}

fn file_name(path) {
    path.split("/")[-1].split("\\")[-1]
}
