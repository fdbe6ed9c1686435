// The switches on F2 to F5.

import "bike";
import "props";

const SHADOW_MODES = ["soft", "planar", "off"];

let headlight = spawn(spot_light(), #{
    parent: parts.fork, pos: HEADLAMP + vec3(0, 0, -0.05), pitch: deg(-9), color: "#fff6dc", intensity: 7,
    cutoff: deg(26), softness: 0.5, attenuation: vec3(1, 0.08, 0.02), shadows: false,
});

set_headlight(true);
set_environment_map(true);

fn update_options() {
    if action_pressed("wireframe") {
        graphics.wireframe = !graphics.wireframe;
        report("Wireframe", graphics.wireframe);
    }
    if action_pressed("environment") {
        set_environment_map(statue.reflection == ());
        report("Environment map", statue.reflection != ());
    }
    if action_pressed("headlight") {
        set_headlight(!headlight.visible);
        report("Headlight", headlight.visible);
    }
    if action_pressed("shadows") {
        graphics.shadows = SHADOW_MODES[(SHADOW_MODES.index_of(graphics.shadows) + 1) % SHADOW_MODES.len()];
        announce(`Shadows ${graphics.shadows}`);
        play("click");
    }
}

fn report(option, on) {
    announce(option + if on { " on" } else { " off" });
    play("click");
}

fn set_headlight(on) {
    headlight.visible = on;
    parts.lens.emission = if on { "#fff6dc" } else { "black" };
}

fn set_environment_map(on) {
    if on {
        statue.set(#{ material: "chrome", reflection: dusk, reflectivity: 0.8 });
    } else {
        statue.set(#{ material: "bronze", reflection: () });
    }
}
