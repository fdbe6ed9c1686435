// Scenery for tests of physics.

fn floor() { spawn(plane(200), #{ solid: true }) }

// A solid box between two corners.
fn slab(from, to) {
    let space = box_between(from, to);
    spawn(cube(space.size.x, space.size.y, space.size.z), #{ pos: space.center, solid: true })
}

fn crate_at(x, y, z) { spawn(cube(1), #{ pos: vec3(x, y, z), mass: 1 }) }
fn ball_at(x, y, z) { spawn(sphere(0.5), #{ pos: vec3(x, y, z), mass: 1 }) }

// Two walls 2 m apart and 3 m high on a floor 0.2 m thick, as one model.
fn trough() {
    let piece = |shape, x, y| shape.transformed(translation(vec3(x, y, 0)));
    merge([piece.call(cube(3, 0.2, 4), 0, -0.1), piece.call(cube(0.5, 3, 4), -1.25, 1.5), piece.call(cube(0.5, 3, 4), 1.25, 1.5)])
}

fn level_rows(size, height) {
    let rows = grid(size, size, height);
    rows.rows()
}

fn assert_between(value, low, high) { assert(value >= low && value <= high, `${value} is not from ${low} to ${high}`); }
