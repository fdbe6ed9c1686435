// One set of actions for the keyboard and any gamepad, prompts that suit the keyboard's layout, and typed text.
const SPEED = 5;
const HOP = 1.5;
const EDGE = 4.5;
const LONGEST_NAME = 12;

bind_axis("across", ["a", "left", "pad_left_stick_left", "pad_left"], ["d", "right", "pad_left_stick_right", "pad_right"]);
bind_axis("along", ["w", "up", "pad_left_stick_up", "pad_up"], ["s", "down", "pad_left_stick_down", "pad_down"]);
bind("hop", ["space", "pad_a"]);

spawn(cube(10, 0.4, 10), #{ pos: vec3(0, -0.2, 0), texture: checker_texture("#d9e2ec", "#9fb3c8", 10) });
let hero = spawn(group(), #{ name: "Robin", yaw: PI });
let body = spawn(capsule(0.5, 1.6), #{ parent: hero, pos: vec3(0, 0.8, 0), color: "tomato" });
for x in [-0.18, 0.18] { spawn(sphere(0.1), #{ parent: body, pos: vec3(x, 0.35, -0.45), color: "black" }); }
let hop = ();
let is_typing = false;

camera.set(#{ pos: vec3(0, 7, 12), fov: deg(40) });
camera.look_at(vec3(0, 0, 0.5));

fn steer(dt) {
    let push = vec3(axis("across"), 0, axis("along"));
    if push.length() > 1 { push = push.normalize(); } // Two keys are no faster than one.
    if push.length() > 0 { hero.forward = push; }
    hero.pos = box_at(vec3(0, 0, 0), 2 * EDGE).clamp(hero.pos + push * SPEED * dt);
    if action_pressed("hop") && hop?.alive != true {
        hop = during(0.5, |t| hero.pos.y = 4 * HOP * t * (1 - t));
        rumble(0.5, 0.15);
    }
}

fn edit_name() {
    let name = hero.name + typed();
    if key_pressed("backspace") { name.pop(); }
    hero.name = name.sub_string(0, LONGEST_NAME);
}

fn update(dt) {
    if key_pressed("enter") { is_typing = !is_typing; }
    if is_typing { edit_name(); } else { steer(dt); }
}

// A key is named by its place and labelled by what is printed on it: "w" shows Z on a French keyboard.
fn draw_key(key, x, y, width) {
    rect(x, y, width, 56, #{ radius: 10, color: if key_down(key) { "gold" } else { "white" } });
    text(key_label(key), x + width / 2, y + 12, #{ align: "center", size: 28, color: "#243b53" });
}

fn draw_stick(side, x, y) {
    let knob = vec2(x, y) + stick(side) * 34;
    circle(x, y, 56, #{ color: with_alpha("#243b53", 0.7) });
    circle(knob.x, knob.y, 22, #{ color: "white" });
}

fn draw() {
    let corner = screen_size();
    draw_key("w", 86, corner.y - 204, 56);
    for (key, i) in ["a", "s", "d"] { draw_key(key, 24 + 62 * i, corner.y - 142, 56); }
    draw_key("space", 24, corner.y - 80, 180);
    draw_stick("left", corner.x - 204, corner.y - 80);
    draw_stick("right", corner.x - 80, corner.y - 80);

    let style = #{ size: 26, outline: 2 };
    let plugged = if pads().is_empty() { "No gamepad" } else { pad_name(pads()[0]) };
    text(plugged, -24, -150, style + #{ anchor: "bottom_right" });
    text(if is_typing { "Type a name, then Enter" } else { "Enter: rename" }, 16, 12, style);
    let head = camera.to_screen(hero.pos + vec3(0, 2.4, 0));
    text(hero.name + if is_typing { "_" } else { "" }, head.x, head.y, style + #{ align: "center" });
}
