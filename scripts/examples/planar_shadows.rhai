// The textbook's projected shadows: shapes flattened onto the floor. Space compares them with shadow maps.
graphics.shadows = "planar";
graphics.shadow_floor = 0;
sky.ground = "#232a38";
sun.direction = vec3(0.9, -1, 0.45);
camera.pos = vec3(0, 7, 8);
camera.fov = deg(40);
camera.orbit(vec3(0, 0.1, 0));

let stage = spawn(cylinder(4, 0.3, 80), #{ pos: vec3(0, -0.15, 0), color: "wheat" });

// Where these two shadows overlap, the floor is darkened only once.
let ring = spawn(torus(0.9, 0.2), #{ pos: vec3(-2.6, 1.6, 0), roll: 0.5, spin: vec3(0, 0.5, 0), color: "tomato" });
let ball = spawn(sphere(0.6), #{ pos: vec3(-0.3, 0.6, 1), color: "mediumseagreen" });

// This shadow stops at the edge of the stage.
let pillar = spawn(cube(0.7, 2.6, 0.7), #{ pos: vec3(2.2, 1.3, -0.2), color: "royalblue" });

fn update(dt) {
    if key_pressed("space") { graphics.shadows = if graphics.shadows == "planar" { "soft" } else { "planar" }; }
}

fn draw() { text(`Space: ${graphics.shadows} shadows`, 16, 16); }
