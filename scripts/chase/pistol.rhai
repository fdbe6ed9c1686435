// The pistol, and what a shot looks like. Nothing here changes the score.

const PISTOL_POS = vec3(0.13, -0.13, -0.38);    // in the camera's space
const MUZZLE_POS = vec3(0, 0.025, -0.19);       // in the pistol's
const RECOIL_TIME = 0.2;        // seconds
const FLASH_TIME = 0.06;
const SLIDE_TRAVEL = 0.035;     // metres
const SHOT_REACH = 150.0;       // more than the arena's diagonal
const KICK_ANGLE = deg(9);

// `held` draws it over the scene, so it does not sink into a wall that the player stands against.
let pistol = spawn(load_model("models/pistol.obj"), #{
    name: "pistol", parent: camera, pos: PISTOL_POS, held: true, specular: "white", shininess: 60,
});
let slide = pistol.part("slide");
let slide_rest = slide.pos;

let flash = spawn(quad(0.12, 0.12), #{
    parent: pistol, pos: MUZZLE_POS, visible: false, unlit: true, blend: "add",
    texture: gradient_texture(["white", "#ffe680", "#ff8c0040", "#ff8c0000"], "radial"),
});

let since_shot = RECOIL_TIME;

fn fire_pistol() {
    since_shot = 0.0;
}

fn update_pistol(dt) {
    let kick = 1 - ease("out", min(since_shot / RECOIL_TIME, 1));
    slide.pos = slide_rest + vec3(0, 0, SLIDE_TRAVEL * kick);
    pistol.pitch = KICK_ANGLE * kick;
    flash.visible = since_shot < FLASH_TIME;
    since_shot += dt;
}

// Shows where a miss landed, so that the player can correct their aim.
fn raise_dust(shot) {
    let hit = raycast(shot.origin, shot.direction, SHOT_REACH);
    if hit != () { burst(hit.point, hit.normal, ["white", "tan", "#d2b48c00"]); }
}

fn scatter_straw(point) {
    burst(point, vec3(0, 1, 0), ["white", "gold", "#ff8c0000"]);
}

fn burst(point, direction, colors) {
    // Far bursts are made bigger, so that each is about the same size on the screen.
    let size = max(point.distance(camera.world_pos), 3) / 100;
    let specks = particles(#{
        burst: 24, life: [0.3, 0.6], size: [size * 1.5, size * 3], colors: colors,
        direction: direction, spread: deg(70), speed: [size * 12, size * 40], gravity: vec3(0, size * -80, 0),
    });
    spawn(specks, #{ pos: point, tag: "specks" });
}
