// Built-in effects, a sound file at eight pitches, and a looping tone that circles the listener.
const EFFECTS = ["blip", "click", "coin", "jump", "shoot", "hit", "explosion", "power_up", "win", "lose"];
const SEMITONES = [0, 2, 4, 5, 7, 9, 11, 12]; // A major scale.

let chime = load_sound("builtin:assets/chime.wav");

spawn(disk(7), #{ color: "#39435c", material: "matte" });
let bars = SEMITONES.map(|semitone, i| spawn(cube(0.8, 0.3, 4 - 0.25 * i), #{
    pos: vec3(i - 3.5, 0.4, 0), color: hsv(i / 9.0, 0.7, 1), data: #{ pitch: pow(2, semitone / 12.0) },
}));

// The hum comes from the bee, so it moves from ear to ear and fades with distance.
let bee = spawn(sphere(0.3), #{ color: "gold", texture: checker_texture("white", "black", 4) });
let hum = play(tone(110, 1, #{ wave: "saw", fades: false }), #{ parent: bee, looping: true, volume: 0.15, range: 20 });

camera.pos = vec3(0, 5, 7);
camera.look_at(vec3(0, 0, 0));

fn strike(bar) {
    play(chime, #{ pitch: bar.data.pitch, pos: bar.pos });
    bar.scale.y = 3;
    bar.tween(#{ scale: 1 }, 0.6, #{ ease: "elastic" });
}

fn update(dt) {
    bee.pos = vec3(5 * sin(time()), 2, 1 - 4 * cos(time()));
    hum.pitch = 1 + 0.1 * noise(time() * 3);
    let clicked = if mouse_pressed("left") && !mouse_on_hud() { camera.pick(mouse_pos())?.entity };
    for (bar, i) in bars {
        if key_pressed(`${i + 1}`) || bar == clicked { strike(bar); }
    }
}

fn draw() {
    for (name, i) in EFFECTS {
        if button(name, 16, 16 + 48 * i, #{ width: 150, height: 40, size: 22 }) { play(name); }
    }
    text("Volume", -16, 12, #{ anchor: "top_right", size: 26, outline: 2 });
    audio.volume = slider(audio.volume, 0, 1, -16, 52, #{ anchor: "top_right" });
    text("Click a bar, or press 1 to 8", 0, -16, #{ anchor: "bottom", size: 26, outline: 2 });
}
