// The settings, as one table that the keys, the pad and the HUD all work from. Each starts at its first choice.

const SETTINGS = [
    #{ name: "camera", label: "Camera", key: "c", choices: ["orbit", "fly"] },
    #{ name: "up", label: "Model's up", key: "z", choices: ["Y", "Z"] },
    #{ name: "turntable", label: "Turntable", key: "t", choices: ["off", "on"] },
    #{ name: "bounds", label: "Bounding box", key: "b", choices: ["off", "on"] },
    #{ name: "shading", label: "Shading", key: "1",
       choices: ["Blinn-Phong", "Phong", "Gouraud", "flat", "Lambert", "unlit"] },
    #{ name: "shader", label: "Shader", key: "2", choices: ["none", "toon", "gooch", "x-ray", "cutaway", "checker"] },
    #{ name: "wireframe", label: "Wireframe", key: "3", choices: ["off", "over", "only"] },
    #{ name: "normals", label: "Normals", key: "4", choices: ["off", "vertex", "face", "lines"] },
    #{ name: "shadows", label: "Shadows", key: "5", choices: ["soft", "planar", "off"] },
    #{ name: "mapping", label: "Mapping", key: "6", choices: ["mesh", "box", "planar", "spherical", "cylindrical"] },
    #{ name: "backs", label: "Back faces", key: "7", choices: ["shown", "hidden"] },
    #{ name: "animation", label: "Animation", key: "n", choices: ["none"] },
];

let chosen = #{};
for setting in SETTINGS { chosen[setting.name] = setting.choices[0]; }

let pad_row = 0;    // A pad has too few buttons for one each, so it points at a row.

fn update_settings() {
    for setting in SETTINGS {
        if key_pressed(setting.key) { cycle(setting); }
    }
    if key_pressed("pad_down") { pad_row = (pad_row + 1) % SETTINGS.len(); }
    if key_pressed("pad_up") { pad_row = (pad_row + SETTINGS.len() - 1) % SETTINGS.len(); }
    if key_pressed("pad_a") && !on_title { cycle(SETTINGS[pad_row]); }
}

// Steps to the next choice or, with Shift, to the one before.
fn cycle(setting) {
    let choices = if setting.name == "animation" { setting.choices + animations } else { setting.choices };
    let stride = if key_down("shift") { choices.len() - 1 } else { 1 };
    let next = (choices.index_of(chosen[setting.name]) + stride) % choices.len();
    play("click", #{ volume: 0.5, pitch: 1 + next % 8 * 0.1 });
    choose(setting.name, choices[next]);
}

fn choose(name, choice) {
    chosen[name] = choice;
    on_title = false;
    setting_changed(name);
}
