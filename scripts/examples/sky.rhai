// Four skies: the default, your own colours, a cube map and a panorama. Keys 1 to 5 choose one, or none.
let faces = ["right", "left", "top", "bottom", "front", "back"];
let box = cube_map(faces.map(|face| load_texture(`builtin:assets/dusk/${face}.png`)));
let panorama = load_texture("builtin:assets/dusk.png");
let day = [sky.top, sky.horizon];

sky.texture = panorama;
sun.direction = -vec3(0.371, 0.131, -0.919);    // Away from the sun in the pictures.
sun.color = "#ffc896";
sun.intensity = 2;
ambient.color = "#b896b4";
camera.pos = vec3(0, 1.6, 9);
camera.orbit(vec3(0, 2, 0));

spawn(cylinder(5, 0.3, 64), #{ pos: vec3(0, -0.15, 0), color: "tan" });
for i in 0..8 {
    let angle = (i + 0.5) * TAU / 8;
    spawn(cube(0.7, 2.2, 0.4), #{ pos: vec3(sin(angle) * 4, 1.1, cos(angle) * 4), yaw: angle, color: "gainsboro" });
}

fn use_sky(texture, colors) {
    sky.visible = true;
    sky.texture = texture;
    sky.top = colors[0];
    sky.horizon = colors[1];
}

fn update(dt) {
    if key_pressed("1") { use_sky((), day); }
    if key_pressed("2") { use_sky((), ["midnightblue", "salmon"]); }
    if key_pressed("3") { use_sky(box, day); }
    if key_pressed("4") { use_sky(panorama, day); }
    if key_pressed("5") { sky.visible = false; }
}

fn draw() { text("1 default   2 colours   3 cube map   4 panorama   5 none", 16, 16); }
