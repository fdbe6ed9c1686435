// The model's own animations. They are a setting whose choices come from the model, after "none" for its rest pose.

const AT_REST = "none";

let animations = [];        // the names of those of what is shown
let paused = false;

bind("pause", ["p", "pad_left_stick"]);

// A model opens playing the animation chosen for the last one, if it has it, so that two exports can be compared.
// Otherwise it idles or, failing that, plays its first.
fn find_animations() {
    animations = [];
    for thing in tagged("shown") { animations += thing.shape.animations.filter(|name| name !in animations); }
    if chosen.animation !in animations {
        chosen.animation = animations.find(|name| name.to_lower() == "idle") ?? animations.get(0) ?? AT_REST;
    }
    start_animation();
}

fn start_animation() {
    paused = false;
    drive_animation();
}

fn update_animation() {
    if action_pressed("pause") && chosen.animation in animations {
        paused = !paused;
        drive_animation();
    }
}

fn drive_animation() {
    let name = if chosen.animation in animations { chosen.animation };
    for thing in animated_things() { thing.animate(name, #{ speed: if paused { 0 } else { 1 } }); }
}

// The wires are a second copy of each shape, and must move with the first.
fn animated_things() {
    (tagged("shown") + tagged("wires")).filter(|thing| !thing.shape.animations.is_empty())
}

fn animation_progress() {
    let thing = animated_things()[0];
    #{ time: thing.animation_time, duration: thing.shape.duration(chosen.animation) }
}
