// A game with every kind of state, for checking that rewinding loses none of it.

const PUSH = 2;

fn counter() {
    let count = 0;
    #{ add: |by| count += by, read: || count }
}

let player = spawn(cube(1), #{ data: #{ trail: [] } });
let fountain = spawn(particles(#{ rate: 30 }), #{ parent: player });
let shots = [];
let tally = counter();
let deck = [1, 2, 3, 4, 5];
let level = 0;
player.first_person();
camera.orbit(player);
every(0.25, || deck.shuffle());

fn arena(number) {
    level = number;
    for i in 0..5 { spawn(sphere(1), #{ pos: vec3(random(), 0, random()), spin: vec3(0, random(), 0) }); }
}

fn shoot() {
    let shot = spawn(sphere(0.1), #{ pos: player.pos, vel: player.forward * PUSH * random(1, 2), tag: "shot" });
    let worth = random_int(1, 9);
    shots.push(shot);
    after(random(0.1, 0.6), || { tally.add(worth); shot.despawn(); });
}

fn update(dt) {
    if key_pressed("space") || mouse_pressed("left") { shoot(); }
    if key_pressed("l") { scene(arena, level + 1); }
    if frame() % 7 == 0 { player.data.trail.push(player.pos.x); player.data.trail.chop(4); }
    if key_released("w") { save("stops", saved("stops", 0) + 1); }
    shots.retain(|shot| shot.alive);
}

fn draw() { text(`${level} ${tally.read()}`, 0, 0); }

// Floats print with every digit, so equal text means equal bits.
fn state() {
    let bodies = entities().map(|e| [e, e.pos, e.yaw, e.vel]);
    let own = [shots, tally.read(), deck, level, player.data, saved("stops", 0), fountain.particle_count];
    `${frame()} ${bodies} ${own} ${camera.pos} ${tagged("shot").len()}`
}
