// What riding looks and sounds like: the engine, exhaust smoke, sparks, crashes and confetti.

import "bike";
import "barrels";

const SCRAPE_LEAN = deg(26);    // beyond this a foot peg strikes sparks
const CRASH_SPEED = 2.5;        // anything slower is a nudge
const SPARK = #{
    life: [0.25, 0.6], speed: [1.5, 5], size: [0.04, 0.09], gravity: vec3(0, -9, 0), direction: vec3(0, 1, 0),
    colors: ["#fff6c0", "#ffb030", "#ff500000"], blend: "add", spread: 1.2,
};

let engine = ();                // its sound, while it runs

let exhausts = [-1, 1].map(|side| spawn(particles(#{
    life: [0.5, 0.9], speed: [0.6, 1.2], direction: vec3(0, 0.2, 1), spread: 0.25, spin: [-2, 2],
    radius: 0.03, size: [0.18, 0.28], growth: [0.6, 4], gravity: vec3(0, 0.7, 0),
    texture: load_texture("builtin:assets/puff.png"), colors: ["#d8d0d858", "#c0b8c828", "#c0b8c800"],
}), #{ parent: chassis, pos: TAILPIPE * vec3(side, 1, 1) }));
let peg_sparks = spawn(particles(SPARK + #{ rate: 0, speed: [1, 3] }), #{ parent: bike });

bike.on_touch(crash);

fn start_engine() {
    let note = tone(48, 1, #{ wave: "saw", fades: false });
    engine = play(note, #{ looping: true, volume: 0.1 });
}

fn stop_engine() {
    engine.tween(#{ volume: 0 }, 1.5, #{ then: || engine.cancel() });
}

fn update_effects() {
    let revs = abs(speed) / TOP_SPEED;
    for exhaust in exhausts { exhaust.rate = 8 + 42 * revs; }
    peg_sparks.rate = if abs(chassis.roll) > SCRAPE_LEAN { 160 } else { 0 };
    peg_sparks.pos = vec3(-0.4 * sign(chassis.roll), 0.04, 0.1);
    if state == "riding" {
        engine.pitch = 1 + 1.8 * revs + 0.05 * noise(time() * 14);
        engine.volume = 0.1 + 0.08 * revs;
    }
}

fn crash(other) {
    if other.name == "ground" || abs(speed) < CRASH_SPEED { return; }
    let force = abs(speed) / TOP_SPEED;
    let point = bike.contacts.find(|contact| contact.entity == other)?.point ?? bike.pos;
    spawn(particles(SPARK + #{ burst: 60 }), #{ pos: vec3(point.x, 0.5, point.z), tag: "sparks" });
    play("hit", #{ volume: force, pitch: random(0.6, 0.8) });
    rumble(min(force, 1.0), 0.2);
    if other.has_tag("barrel") { tip_barrel(other, bike.forward * speed); }
}

fn celebrate(pos) {
    play("coin");
    rumble(0.3, 0.1);
    for tint in ["gold", "tomato", "turquoise"] {
        spawn(particles(#{
            burst: 30, life: [0.9, 1.5], speed: [3, 9], direction: bike.forward + vec3(0, 0.5, 0), spread: 1,
            drag: 1.5, gravity: vec3(0, -4, 0), spin: [-9, 9], size: 0.1, radius: 1, round: false,
            colors: [tint, tint, with_alpha(tint, 0)],
        }), #{ pos: pos + vec3(0, 2, 0) });
    }
}
