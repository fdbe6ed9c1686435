// Five camera rigs, a line each. The keys 1 to 5 glide between them.
const GLIDE = 1.2; // Seconds.
const TRACK = 6; // The radius that the cart drives around.
const CART_SPEED = 2.5;

spawn(cylinder(12, 1), #{ pos: vec3(0, -0.5, 0), color: "#8fbf6a", material: "matte", solid: true });
spawn(torus(TRACK, 0.9), #{ scale: vec3(1, 0.02, 1), color: "#e3d5b0", material: "matte" });
let tower = spawn(cylinder(1.3, 4), #{ pos: vec3(0, 2, 0), color: "ivory", solid: true });
spawn(cone(1.8, 2), #{ parent: tower, pos: vec3(0, 3, 0), color: "tomato" });
for i in 0..10 {
    let pos = vec3(8.5 * sin(i * TAU / 10 + 0.3), 1.5, 8.5 * cos(i * TAU / 10 + 0.3));
    spawn(cube(0.9, 3, 0.9), #{ pos: pos, yaw: i * TAU / 10 + 0.3, color: hsv(i / 10.0, 0.45, 0.95), solid: true });
}

let cart = spawn(cube(0.9, 0.5, 1.5), #{ pos: vec3(0, 0.3, TRACK), yaw: deg(-90), color: "dodgerblue" });
spawn(sphere(0.35), #{ parent: cart, pos: vec3(0, 0.4, 0.2), color: "gold" });
cart.spin.y = CART_SPEED / TRACK;

let tour = [
    bezier(vec3(0, 3, 14), vec3(18, 3, 14), vec3(18, 9, -12), vec3(0, 9, -12)),
    bezier(vec3(0, 9, -12), vec3(-18, 9, -12), vec3(-18, 3, 14), vec3(0, 3, 14)),
];

let rigs = [
    #{ name: "Orbit", help: "Drag to turn, scroll to zoom", start: || {
        camera.pos = vec3(5, 10, 18);
        camera.orbit(tower, #{ offset: vec3(0, -1.5, 0), max_pitch: deg(-5), min_distance: 4 });
    } },
    #{ name: "Follow", help: "It comes in front of any pillar in its way", start: || {
        camera.follow(cart, #{ from: vec3(3, 2, 4) });
    } },
    #{ name: "Path", help: "Two curves, in a loop", start: || {
        camera.follow_path(tour, 14, #{ look_at: tower, looping: true });
    } },
    #{ name: "First person", help: "WASD and the mouse", start: || {
        camera.first_person();
        camera.set(#{ pos: vec3(0, 1.7, 11), yaw: 0, pitch: 0 });
    } },
    #{ name: "Fly", help: "WASD and the mouse, E up, Q down", start: || camera.fly(#{ speed: 8 }) },
];

let chosen = 0;
rigs[chosen].start();

fn update(dt) {
    cart.vel = cart.forward * CART_SPEED;
    for i in 0..rigs.len() {
        if key_pressed(`${i + 1}`) {
            chosen = i;
            camera.glide(GLIDE); // It starts from the present view, so it comes before the move.
            rigs[i].start();
        }
    }
}

fn draw() {
    for (rig, i) in rigs {
        text(`${i + 1}  ${rig.name}`, 16, 12 + 34 * i, #{ size: 26, outline: 2, color: if i == chosen { "gold" } else { "white" } });
    }
    text(rigs[chosen].help, 0, -16, #{ anchor: "bottom", size: 26, outline: 2 });
}
