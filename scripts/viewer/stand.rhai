// Stands whatever is shown on the turntable. It is scaled to one size, whether it is a screw or a city,
// so the cameras' speeds, the shadows and the shaders need only suit that size.

import "studio";

const FIT_RADIUS = 2.0;     // of the sphere around the model, once scaled
const CLEARANCE = 0.01;     // keeps a flat model from flickering against the table

let stand = spawn(group(), #{ parent: turntable });
let exhibit = ();           // a child of the stand, made by the scene
let facts = #{ name: "", parts: 0, triangles: 0, bounds: box_at(vec3(0, 0, 0), 1) };

// Shows an entity and its children. Those that take on the chosen looks are tagged "shown".
fn put_on_stand(entity, name) {
    exhibit = entity;
    exhibit.parent = stand;
    facts = #{ name: name, parts: 0, triangles: 0, bounds: exhibit.local_bounds };
    for thing in tagged("shown") {
        facts.parts += max(thing.shape.parts.len(), 1);
        facts.triangles += thing.shape.triangles;
    }
    fit_stand();
    add_wires();
    find_animations();
    apply_looks();
    frame_model();
}

fn fit_stand() {
    let size = facts.bounds.size;
    let scale = if size.length() > 0 { 2 * FIT_RADIUS / size.length() } else { 1 };
    let z_up = chosen.up == "Z";
    let height = scale * if z_up { size.z } else { size.y };
    exhibit.pos = -facts.bounds.center;
    stand.set(#{ scale: scale, pitch: if z_up { deg(-90) } else { 0 }, pos: vec3(0, height / 2 + CLEARANCE, 0) });
}

fn draw_bounds() {
    debug_volume(exhibit.oriented_bounds, "gold");
}
