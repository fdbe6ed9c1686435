// From the screen to the world and back: click a crate to pick it, and a tag follows it on the HUD.
spawn(disk(5), #{ color: "#d9d2c0" });
let crates = [];
for i in 0..8 {
    let pos = vec3(3.2 * sin(i * TAU / 8), 0.6, 3.2 * cos(i * TAU / 8));
    crates.push(spawn(cube(1.2), #{ name: `Crate ${i + 1}`, pos: pos, yaw: i, color: hsv(i / 8.0, 0.6, 0.95) }));
}
let picked = crates[1];

camera.pos = vec3(0, 4, 7);
camera.orbit(vec3(0, 0, 0));

// The nearest crate at a point of the screen, or (). In a crate's own space its box is exact, however it is turned.
fn crate_at(point) {
    let nearest = #{ item: (), distance: 1000 };
    for item in crates {
        let hit = item.to_local(camera.ray(point)).hit(item.local_bounds);
        if hit != () && hit.distance < nearest.distance { nearest = #{ item: item, distance: hit.distance }; }
    }
    nearest.item
}

fn update(dt) {
    let hovered = crate_at(mouse_pos());
    for item in crates { item.emission = if item == hovered { "#555" } else { "black" }; }
    if mouse_pressed("left") && hovered != () { picked = hovered; }
}

fn draw() {
    text("Click a crate", 16, 12, #{ size: 26, outline: 2 });
    debug_volume(picked.bounds, "white");
    let at = camera.to_screen(picked.pos + vec3(0, 0.8, 0));
    if at == () { return; } // It is behind the camera.
    polygon([at, at + vec2(-10, -18), at + vec2(10, -18)]);
    text(picked.name, at.x, at.y - 52, #{ align: "center", size: 26, outline: 2 });
}
