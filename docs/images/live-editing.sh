#!/bin/sh
# Makes live-editing.gif: a game that shows its own source is edited as it runs, and Sandlot films the timeline.
set -eu
out=$(cd "$(dirname "$0")" && pwd)/live-editing.gif
cd "$(mktemp -d)"
cat > main.rhai <<'GAME'
let ball = spawn(sphere(0.5), #{
    pos: vec3(0, 3, 0),
    color: "tomato",
    mass: 1, bounce: 1,
});
let ring = spawn(group());
ring.spin.y = 0.5;
for i in 0..4 {
    post(ring, i);
}
sky.top = "dodgerblue";
import "stage";
GAME
cat > stage.rhai <<'STAGE'
spawn(disk(4), #{ color: "lightgray", solid: true, mirror: 0.15 });
camera.pos = vec3(-4.2, 4, 9);
camera.look_at(vec3(-4.2, 1.2, 0));
let lines = read_text("main.rhai").split("\n").extract(0..11);
let mono = load_font("builtin:fonts/DejaVuSansMono.ttf");
let shown = [];
let changed = -1;

fn post(ring, i) {
    let place = quat(i * TAU / 12, 0, 0) * vec3(2.6, 0.5, 0);
    spawn(cube(0.5, 1, 0.5), #{ parent: ring, pos: place, yaw: i * TAU / 12, color: hsv(i / 12.0, 0.6, 1) });
}

fn draw() {
    for (line, i) in shown { if line != lines[i] { changed = i; } }
    shown = lines;
    rect(0, 0, 290, 360, #{ color: "#14171f" });
    text("main.rhai", 12, 12, #{ size: 14, color: "gray" });
    if changed >= 0 { rect(0, 45 + 24 * changed, 290, 22, #{ color: "#2b5d34" }); }
    for (line, i) in lines { text(line, 12, 48 + 24 * i, #{ size: 14, font: mono }); }
}
STAGE
"${SANDLOT:-sandlot}" run . --headless --size 640x360 --gif "$out" --gif-seconds 8 &
sleep 2
for edit in s/tomato/gold/ s/0\\.\\.4/0..12/ s/dodgerblue/indigo/ 's/sphere(0.5)/sphere(0.8)/'; do
    sleep 1.6
    sed -i "$edit" main.rhai
done
sleep 1.6
kill $!
wait
