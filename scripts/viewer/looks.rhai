// Turns the settings for shading, shaders, wireframe, normals and the rest into properties of what is shown.

const NORMAL_LENGTH = 0.08;

const SHADINGS = #{
    "Blinn-Phong": #{},
    "Phong": #{ lighting: "phong" },
    "Gouraud": #{ shading: "gouraud" },
    "flat": #{ shading: "flat" },
    "Lambert": #{ lighting: "lambert" },
    "unlit": #{ unlit: true },
};

// Every look starts from these, so nothing is left over from the one before.
const PLAIN = #{ lighting: "blinn_phong", shading: "pixel", unlit: false, shader: (), blend: "auto", wireframe: false };

fn apply_looks() {
    let look = PLAIN + SHADINGS[chosen.shading] + shader_look() + wireframe_look();
    for thing in tagged("shown") {
        thing.uniforms = #{};
        thing.set(look + #{ mapping: mapping_for(thing.shape), two_sided: chosen.backs == "shown" });
    }
    for wires in tagged("wires") { wires.visible = chosen.wireframe == "over"; }
    tell_shaders_of_light();
}

// With no texture coordinates, a model would show just one pixel of its texture.
fn mapping_for(shape) {
    if chosen.mapping == "mesh" && !shape.has_uvs { "box" } else { chosen.mapping }
}

// An entity has one shader, and the normals come first.
fn shader_name() {
    if chosen.normals in ["vertex", "face"] { "normals" } else { chosen.shader }
}

fn shader_look() {
    if shader_name() == "none" { return #{}; }
    let look = #{ shader: load_shader(`shaders/${shader_name()}.glsl`) };
    look + switch shader_name() {
        "normals" => #{ unlit: true, shading: if chosen.normals == "face" { "flat" } else { "pixel" } },
        "gooch" => #{ unlit: true },
        "x-ray" => #{ unlit: true, blend: "add" },
        _ => #{},
    }
}

fn wireframe_look() {
    if chosen.wireframe == "only" { #{ wireframe: true, unlit: true } } else { #{} }
}

// Edges over a solid surface are a second copy of each shape.
fn add_wires() {
    for thing in tagged("shown") {
        spawn(thing.shape, #{
            parent: thing, tag: "wires", wireframe: true, unlit: true, two_sided: true, casts_shadow: false,
            shader: load_shader("shaders/wires.glsl"),
        });
    }
}

fn draw_normals() {
    for thing in tagged("shown") { debug_normals(thing, NORMAL_LENGTH); }
}

fn tell_shaders_of_light() {
    if shader_name() !in ["toon", "gooch"] { return; }
    for thing in tagged("shown") { thing.uniforms.to_light = -sun.direction; }
}
