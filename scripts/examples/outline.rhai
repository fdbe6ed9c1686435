// Outlines and an X-ray view, made with the stencil buffer and the depth test.
camera.pos = vec3(0, 4.5, 6.6);
camera.fov = deg(38);
camera.orbit(vec3(0, 0.9, 0));
spawn(plane(60), #{ color: "#7d8796" });

// The shape marks its pixels with 1. A bigger copy is drawn later, wherever there is no mark.
fn outlined(shape, properties) {
    let body = spawn(shape, properties);
    body.set(#{ order: 1, stencil: #{ test: "always", reference: 1, pass: "replace" } });
    spawn(shape, #{
        parent: body, scale: 1.1, color: "gold", unlit: true, casts_shadow: false,
        order: 2, stencil: #{ test: "not_equal", reference: 1 },
    });
    body
}

let ball = outlined(sphere(0.8), #{ pos: vec3(-3, 0.9, 0), color: "tomato" });
let box = outlined(cube(1.2), #{ pos: vec3(-0.7, 0.9, 0), yaw: 0.6, spin: vec3(0, 0.5, 0), color: "teal" });

// This copy is drawn only where something nearer hides the hero, and not over the hero's own pixels.
let wall = spawn(cube(1.8, 2, 0.2), #{ pos: vec3(2.7, 1, 1), texture: load_texture("builtin:assets/bricks.png") });
let hero = outlined(capsule(0.5, 1.8), #{ pos: vec3(2, 1, -0.4), color: "royalblue" });
spawn(hero.shape, #{
    parent: hero, color: with_alpha("cyan", 0.6), unlit: true,
    order: 3, depth_test: "greater", stencil: #{ test: "not_equal", reference: 1 },
});

fn update(dt) { hero.pos.x = 2 + sin(time()) * 0.8; }
