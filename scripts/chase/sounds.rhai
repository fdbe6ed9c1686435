// What the player hears, and feels through the pad.

const STRIDE = 1.6;     // metres from one footstep to the next

let footstep = tone(160, 0.07, #{ wave: "noise", to: 60 });
let last_footstep = vec3(0, 0, 0);

// The timer belongs to the scene, so it ends with it.
fn start_footsteps() {
    last_footstep = player.pos;
    every(0, || {
        if player.pos.distance(last_footstep) < STRIDE { return; }
        last_footstep = player.pos;
        play(footstep, #{ volume: 0.2, pitch: 1 + 0.2 * noise(time()) });
    });
}

fn sound_shot() {
    play("shoot", #{ volume: 0.6 });
    rumble(0.4, 0.08);
}

fn sound_hit() {
    play("hit");
}

// The smaller the target, the higher the note.
fn sound_catch() {
    play("power_up", #{ pitch: 0.7 + phase * 0.1 });
    rumble(0.7, 0.2);
}

fn sound_win() {
    play("win");
    rumble(1, 0.5);
}
