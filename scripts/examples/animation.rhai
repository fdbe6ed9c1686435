// A glTF figure that walks in a circle with a lantern. Space stops and starts it, E waves and S makes it stout.

spawn(plane(30), #{ color: "darkseagreen" });
camera.pos = vec3(0, 2.2, 4.6);
camera.orbit(vec3(0, 0.8, 0));

// glTF models face +Z, and entities -Z.
let model = load_model("builtin:assets/puppet.glb", #{ rotation: quat(PI, 0, 0) });
let hero = spawn(model, #{ pos: vec3(-1.2, 0, 0), yaw: PI });
let lantern = spawn(sphere(0.1), #{ parent: hero.bone("right_hand"), pos: vec3(0, -0.17, 0), emission: "orange" });
let walking = true;

fn update(dt) {
    if key_pressed("space") { walking = !walking; }
    if key_pressed("e") { hero.animate("wave", #{ looping: false }); }
    hero.morph("stout", key_value("s"));
    if hero.animation == "wave" { return; }

    hero.animate(if walking { "walk" } else { "idle" });
    if walking {
        hero.yaw += dt;
        hero.pos += hero.forward * 1.2 * dt;
    }
}

fn draw() { text(`${hero.animation}    Space: stop or go · E: wave · S: stout`, 16, 16, #{ outline: 1 }); }
