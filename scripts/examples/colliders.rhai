// Asking the colliders: a turning laser stops at the first solid, and a trigger lights up while a crate is in it.
// Drag a crate to block the laser, or to put it on the pad.
const UP = vec3(0, 1, 0);
const REACH = 6;

spawn(disk(6, 96), #{ color: "#d9d2c0", solid: true });
spawn(arch(1.2, 0.3), #{ pos: vec3(-2.5, 0, -3), yaw: 0.5, color: "steelblue", solid: true });
spawn(cone(0.9, 2), #{ pos: vec3(2, 1, -3.5), color: "mediumpurple", solid: true });
let crates = [vec3(-3.5, 0.5, 1), vec3(-1, 0.5, 3.2), vec3(3.3, 0.5, -0.6)].map(|pos, i| {
    spawn(cube(1), #{ pos: pos, yaw: i, color: hsv(i * 0.06, 0.7, 0.95), solid: true, layer: "crate" })
});

let turret = spawn(sphere(0.4), #{ pos: UP * 0.4, spin: UP * 0.7, material: "steel", solid: true });
let beam = spawn(cube(0.05, 0.05, 1), #{ parent: turret, color: "red", unlit: true });
let spark = spawn(sphere(0.12), #{ color: "yellow", unlit: true });

let pad = spawn(cylinder(1.2, 0.2), #{ pos: vec3(2.6, 0.12, 2.8), color: "slategray", trigger: true });
let on_pad = 0;
pad.on_touch(|other| count(other, 1));
pad.on_leave(|other| count(other, -1));

let dragged = ();
camera.set(#{ pos: vec3(0, 7.5, 10.5), fov: deg(42) });
camera.look_at(vec3(0, 0, 0.4));

fn count(thing, change) {
    if thing.layer != "crate" { return; }
    on_pad += change;
    pad.emission = if on_pad > 0 { "green" } else { "black" };
}

fn shine() {
    let hit = raycast(turret.pos, turret.forward, REACH, #{ ignore: turret });
    let length = hit?.distance ?? REACH;
    beam.set(#{ pos: vec3(0, 0, -length / 2.0), scale: vec3(1, 1, length) });
    spark.visible = hit != ();
    if hit != () { spark.pos = hit.point; }
}

fn drag() {
    if mouse_pressed("left") { dragged = camera.pick(mouse_pos())?.entity; }
    if !mouse_down("left") || dragged?.layer != "crate" { return; }
    let spot = camera.ray(mouse_pos()).hit(plane_at(dragged.pos, UP))?.point;
    if spot == () { return; }
    // It goes only where there is room. The test is a little small, to clear the floor.
    if overlapping(box_at(spot, 0.98, dragged.rotation), #{ ignore: dragged }).is_empty() { dragged.pos = spot; }
}

fn update(dt) {
    drag();
    shine();
}

fn draw() { text(`Drag a crate. On the pad: ${on_pad}`, 0, 14, #{ anchor: "top", size: 26, outline: 2 }); }
