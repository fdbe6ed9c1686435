// A garden that is still there in the next run. Click to plant, W writes a list of the flowers, and C clears it.
const RADIUS = 5;
const LIST = "data:flowers.txt";

let visits = saved("visits", 0) + 1;
save("visits", visits);

let lawn = spawn(cylinder(RADIUS, 0.4), #{ pos: vec3(0, -0.2, 0), color: "#6fae55", material: "matte" });
camera.set(#{ pos: vec3(0, 7, 11), fov: deg(40) });
camera.look_at(vec3(0, 0, 0.3));

// Entities cannot be saved, so each flower is also a map of plain values, from which it grows again.
let flowers = saved("flowers", first_flowers());
for flower in flowers { grow(flower); }

fn first_flowers() {
    let ring = [];
    for i in 0..9 { ring.push(#{ pos: vec3(3 * sin(i * TAU / 9), 0, 3 * cos(i * TAU / 9)), color: hsv(i / 9.0, 0.6, 1) }); }
    ring
}

fn grow(flower) {
    let plant = spawn(group(), #{ pos: flower.pos, scale: 0.01, tag: "flower" });
    spawn(cylinder(0.04, 1), #{ parent: plant, pos: vec3(0, 0.5, 0), color: "darkgreen" });
    let head = spawn(sphere(0.13), #{ parent: plant, pos: vec3(0, 1, 0), pitch: 0.6, color: "gold" });
    for i in 0..6 {
        let pos = vec3(0.26 * sin(i * TAU / 6), 0, 0.26 * cos(i * TAU / 6));
        spawn(sphere(0.16, 12), #{ parent: head, pos: pos, scale: vec3(1, 0.3, 1), color: flower.color });
    }
    plant.tween(#{ scale: 1 }, 0.4, #{ ease: "back" });
}

fn plant_at(pos) {
    flowers.push(#{ pos: pos, color: hsv(random(), 0.6, 1) });
    grow(flowers[-1]);
    save("flowers", flowers);
}

fn clear_garden() {
    for plant in tagged("flower") { plant.despawn(); }
    flowers = [];
    save("flowers", flowers);
}

fn write_list() {
    let lines = "";
    for flower in flowers { lines += `${fixed(flower.pos.x, 2)} ${fixed(flower.pos.z, 2)}` + "\n"; }
    write_text(LIST, lines);
}

fn update(dt) {
    if mouse_pressed("left") {
        let hit = camera.pick(mouse_pos());
        if hit?.entity == lawn && hit.normal.y > 0.9 { plant_at(hit.point); }
    }
    if key_pressed("c") { clear_garden(); }
    if key_pressed("w") { write_list(); }
}

fn draw() {
    let style = #{ size: 26, outline: 2 };
    text(`Visit ${visits}    Flowers: ${flowers.len()}`, 16, 12, style);
    if LIST in data_files() { text(`${LIST} lists ${read_text(LIST).split("\n").len() - 1}`, 16, 48, style); }
    text(`Click: plant    ${key_label("w")}: write a list    ${key_label("c")}: clear`, 0, -16, style + #{ anchor: "bottom" });
}
