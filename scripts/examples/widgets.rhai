// Buttons, sliders and toggles. Each is one call that draws it and returns what the player did.
spawn(disk(3), #{ color: "#d9d2c0" });
let ring = spawn(torus(1, 0.4), #{ pos: vec3(0, 1.5, 0), pitch: deg(60) });
let hue = 0.05;
let size = 1.0;
let spinning = true;

camera.pos = vec3(0, 2.8, 5);
camera.orbit(vec3(0, 1.2, 0));

fn update(dt) {
    ring.set(#{ color: hsv(hue, 0.75, 1), scale: size });
    if spinning { ring.yaw += dt; }
}

fn draw() {
    rect(16, 16, 240, 330, #{ color: rgba(0.05, 0.07, 0.12, 0.8), radius: 12 });
    text(`Size ${fixed(size, 2)}`, 36, 30);
    size = slider(size, 0.5, 1.5, 36, 58, #{ width: 200 });
    text("Hue", 36, 100);
    hue = slider(hue, 0, 1, 36, 128, #{ width: 200, color: ring.color });
    spinning = toggle("Spin", spinning, 36, 180);
    ring.wireframe = toggle("Wireframe", ring.wireframe, 36, 226);
    if button("Reset", 36, 284, #{ width: 200 }) { restart(); }
}
