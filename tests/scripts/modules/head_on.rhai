// A small head-on view, 8 m across, for telling what a 2 m square at the origin looks like.

fn set_up() {
    resize(64, 64);
    camera.set(#{ pos: vec3(0, 0, 5), projection: "orthographic", view_height: 8 });
    spawn(quad(20, 20), #{ pos: vec3(0, 0, -3), color: "black", unlit: true });
    sun.set(#{ direction: vec3(0, 0, -1), shadows: false });
    step();
}

fn at(x, y) { pixel(camera.to_screen(vec3(x, y, 0))) }

// The colours of the top left, top right, bottom left and bottom right of a model.
fn quarters(model, properties) {
    let shown = spawn(model, properties);
    step();
    let colors = [at(-0.5, 0.5), at(0.5, 0.5), at(-0.5, -0.5), at(0.5, -0.5)];
    shown.despawn();
    colors
}

fn quarters(model) { quarters(model, #{}) }

fn expect(colors, names) {
    for (name, index) in names { assert_near(colors[index], color(name), 0.15); }
}
