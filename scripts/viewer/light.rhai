// The light: the sun, swung about the model by keys, the pad or a right drag. A small lamp shows where it is.

const LIGHT_SPEED = 1.5;            // radians a second
const LIGHT_DRAG = 0.008;           // radians for each pixel
const LIGHT_LOWEST = deg(8);
const LIGHT_HIGHEST = deg(88);
const LAMP_DISTANCE = 3.0;
const LAMP_TIME = 1.5;              // seconds that the lamp shows after the light has moved

bind_axis("light_around", ["left", "pad_left"], ["right", "pad_right"]);
bind_axis("light_up", ["down", "pad_x"], ["up", "pad_y"]);

let light_bearing = deg(-15);
let light_height = deg(45);
let lamp_until = 0.0;
let lamp = spawn(sphere(0.08), #{ color: "#fff2b0", unlit: true, casts_shadow: false, visible: false });

sun.color = "#fff6e8";
aim_light();

fn update_light(dt) {
    let swing = vec2(axis("light_around"), axis("light_up")) * LIGHT_SPEED * dt;
    if mouse_down("right") && chosen.camera == "orbit" { swing += mouse_delta() * vec2(1, -1) * LIGHT_DRAG; }
    if swing.length() > 0 { swing_light(swing); }

    lamp.visible = time() < lamp_until;
    lamp.pos = stand.pos - sun.direction * LAMP_DISTANCE;
    if lamp.visible { debug_line(lamp.pos, stand.pos, lamp.color); }
}

fn swing_light(swing) {
    light_bearing += swing.x;
    light_height = clamp(light_height + swing.y, LIGHT_LOWEST, LIGHT_HIGHEST);
    lamp_until = time() + LAMP_TIME;
    aim_light();
    tell_shaders_of_light();
}

fn aim_light() {
    sun.direction = quat(light_bearing, -light_height, 0) * vec3(0, 0, -1);
}
