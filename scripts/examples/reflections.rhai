// Shiny things that reflect their surroundings from a cube map or a sphere map.
let faces = ["right", "left", "top", "bottom", "front", "back"];
let dusk = cube_map(faces.map(|face| load_texture(`builtin:assets/dusk/${face}.png`)));
let photo = load_texture("builtin:assets/dusk_ball.png");

sky.texture = dusk;
sun.direction = -vec3(0.371, 0.131, -0.919);
sun.color = "#ffc896";
camera.pos = vec3(0, -0.9, 8);
camera.fov = deg(40);
camera.orbit(vec3(0, 0.2, 0));

// A cube map is fixed in the world. A sphere map is a picture of a mirror ball, and turns with the camera.
let cubed = spawn(sphere(1.2), #{ pos: vec3(-3, 0, 0), reflection: dusk, reflectivity: 1 });
let balled = spawn(sphere(1.2), #{ reflection: photo, reflectivity: 1 });
let ring = spawn(torus(0.9, 0.35), #{
    pos: vec3(3, 0, 0), pitch: 1, spin: vec3(0.4, 0.3, 0), material: "gold", reflection: dusk, reflectivity: 0.6,
});

for (name, i) in ["cube map", "sphere map", "60% on gold"] {
    spawn(label(name, 0.35), #{ pos: vec3(i * 3 - 3, -1.75, 0), billboard: "full" });
}
