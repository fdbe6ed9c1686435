// A game's HUD from rectangles, circles, lines, polygons and images. Anchors hold it in place at any window size.
const PANEL = rgba(0.05, 0.07, 0.12, 0.75);
let items = ["bricks", "leaf", "cobbles"].map(|name| load_texture(`builtin:assets/${name}.png`));
let health = 0.7;

spawn(plane(200), #{ color: "#5f8250" });
for i in 0..12 { spawn(cone(1, 3), #{ pos: vec3(i * 2.6 - 14, 1.5, -6 - i * 7 % 5), color: "seagreen" }); }
camera.orbit(vec3(0, 1.5, 0));

fn draw() {
    rect(20, 20, 280, 36, #{ color: PANEL, radius: 18 });
    rect(26, 26, 268 * health, 24, #{ color: "crimson", radius: 12 });

    circle(0, 0, 14, #{ anchor: "center", thickness: 3 });
    circle(0, 0, 3, #{ anchor: "center" });

    for (item, i) in items {
        rect((i - 1) * 92, -20, 84, 84, #{ anchor: "bottom", color: PANEL, radius: 10 });
        image(item, (i - 1) * 92, -30, #{ anchor: "bottom", width: 64 });
    }
    rect(0, -20, 84, 84, #{ anchor: "bottom", color: "gold", radius: 10, thickness: 3 });

    compass(vec2(screen_size().x - 90, 90));

    // The news slides along inside its panel, and is cut off at the edges.
    rect(20, 68, 280, 36, #{ color: PANEL });
    clip(20, 68, 280, 36);
    text("Clipping keeps this long line inside its panel", 30 - time() * 60 % 560, 72, #{ size: 24 });
    clip();
}

fn compass(center) {
    circle(center.x, center.y, 70, #{ color: PANEL });
    for i in 0..12 {
        let way = vec2(0, 1).rotated(camera.yaw + i * TAU / 12);
        line(center.x + way.x * 54, center.y + way.y * 54, center.x + way.x * 64, center.y + way.y * 64);
    }
    let needle = [vec2(0, -44), vec2(24, 32), vec2(0, 16), vec2(-24, 32)];
    polygon(needle.map(|point| center + point.rotated(camera.yaw)), #{ color: "gold" });
}
