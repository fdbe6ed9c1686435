// Short ways to place simple shapes, so that `merge` can make models of them.
// The first four are methods, which chain: `cube(1).tilted(30).moved(0, 2, 0)`.

fn moved(x, y, z) {
    this.transformed(translation(vec3(x, y, z)))
}

fn tilted(degrees) {
    this.transformed(rotation_x(deg(degrees)))
}

// Lays what was made along Y, such as a cylinder, along X like an axle.
fn crosswise() {
    this.transformed(rotation_z(deg(90)))
}

// The model and its mirror image, for left and right.
fn paired() {
    merge([this, this.transformed(scaling(vec3(-1, 1, 1)))])
}

// A ball stretched to these three radii. Small ones have fewer triangles.
fn egg(x, y, z) {
    sphere(1, if max(x, max(y, z)) > 0.1 { 16 } else { 10 }).transformed(scaling(vec3(x, y, z)))
}

// A pipe through points written as [x, y, z].
fn pipe(radius, points) {
    tube(points.map(|p| vec3(p[0], p[1], p[2])), radius, 8)
}

// A shape turned about Y, from points written as [radius, height].
fn turned(segments, points) {
    lathe(points.map(|p| vec2(p[0], p[1])), segments)
}

// A side view, from points written as [z, y], made `width` thick.
fn slab(width, points) {
    extrusion(points.map(|p| vec2(p[0], p[1])), width).transformed(rotation_y(deg(-90)))
}

// A tapering rod with round ends.
fn limb(from, to, from_radius, to_radius) {
    let length = from.distance(to);
    let rod = turned(10, [
        [0, -from_radius], [from_radius * 0.55, -from_radius * 0.85], [from_radius * 0.9, -from_radius * 0.45],
        [from_radius, 0], [to_radius, length],
        [to_radius * 0.9, length + to_radius * 0.45], [to_radius * 0.55, length + to_radius * 0.85],
        [0, length + to_radius],
    ]);
    rod.transformed(translation(from) * rotation(quat_between(vec3(0, 1, 0), (to - from).normalize())))
}

// Spawns several shapes as one part of `parent`.
fn add_part(parent, shapes, properties) {
    spawn(merge(shapes), properties + #{ parent: parent })
}
