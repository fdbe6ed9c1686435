// The gun that is held in view in Collect.

const GUN_POS = vec3(0.17, -0.17, -0.33);       // in the camera's space
const MUZZLE_POS = vec3(0, 0.025, -0.19);       // in the gun's
const GUN_RANGE = 25.0;
const RECOIL_TIME = 0.25;       // seconds, and the least between shots
const FLASH_TIME = 0.06;
const KICK_ANGLE = deg(12);

let gun = spawn(load_model("builtin:scripts/chase/models/pistol.obj"), #{
    name: "gun", parent: camera, pos: GUN_POS, held: true, visible: false, specular: "white", shininess: 60,
});
let flash = spawn(quad(0.12, 0.12), #{
    parent: gun, pos: MUZZLE_POS, visible: false, unlit: true, blend: "add",
    texture: gradient_texture(["white", "#ffe680", "#ff8c0040", "#ff8c0000"], "radial"),
});
let since_shot = RECOIL_TIME;

bind("fire", ["mouse_left", "pad_right_trigger"]);

fn is_armed() {
    screen == "playing" && level.mode == COLLECT && !editing
}

// With the mouse free, a click belongs to the drag that turns the view.
fn uses(action) {
    action_pressed(action) && (window.capture_mouse || !(mouse_pressed("left") || mouse_pressed("right")))
}

// Whether a shot hit the emblem in this step.
fn update_gun(dt) {
    since_shot += dt;
    let fires = is_armed() && uses("fire") && since_shot >= RECOIL_TIME;
    if fires { since_shot = 0.0; }
    gun.pitch = KICK_ANGLE * (1 - ease("out", min(since_shot / RECOIL_TIME, 1)));
    flash.visible = since_shot < FLASH_TIME;
    fires && shoot()
}

fn shoot() {
    play("shoot", #{ volume: 0.5 });
    let shot = aim();
    let ground = land_hit(shot, GUN_RANGE);
    let hit = shot.hit(sphere_at(emblem_center(), EMBLEM_SIZE / 2));
    if hit != () && hit.distance < (ground?.distance ?? GUN_RANGE) { return true; }
    if ground != () { raise_dust(ground.point, ground.normal); }
    false
}

fn raise_dust(point, direction) {
    spawn(particles(#{
        burst: 16, life: [0.3, 0.6], size: [0.06, 0.14], colors: ["tan", "#d2b48c00"],
        direction: direction, spread: deg(60), speed: [1, 2.5], gravity: vec3(0, -6, 0),
    }), #{ pos: point });
}
