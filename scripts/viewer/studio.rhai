// The room: a ruled floor that fades into the dark, and the turntable.

const BACKDROP = "#39424f";
const TABLE_RADIUS = 2.1;
const TABLE_SPEED = 0.5;        // radians a second

sky.top = "#141922";
sky.horizon = BACKDROP;
sky.ground = BACKDROP;
fog.start = 12;
fog.end = 34;
graphics.shadow_distance = 30;

// The floor and the table have no underside, so a camera below them still sees the model.
spawn(plane(80), #{
    pos: vec3(0, -0.02, 0), color: "#454e5c", material: "matte", casts_shadow: false,
    shader: load_shader("shaders/floor.glsl"),
});

let turntable = spawn(disk(TABLE_RADIUS, 96), #{ color: "#77818f", material: "matte", casts_shadow: false });
spawn(torus(TABLE_RADIUS, 0.015, 96), #{ parent: turntable, color: "#5fd0ff", unlit: true, casts_shadow: false });

// Marks around the rim show that the table is turning, even under a round model.
for i in 0..24 {
    let yaw = i * TAU / 24;
    spawn(plane(0.02, 0.12), #{
        parent: turntable, yaw: yaw, pos: quat(yaw, 0, 0) * vec3(0, 0.003, TABLE_RADIUS - 0.1),
        color: "#454e5c", material: "matte", casts_shadow: false,
    });
}

fn drive_turntable() {
    turntable.spin.y = if chosen.turntable == "on" { TABLE_SPEED } else { 0 };
}
