// Helpers for tests that look at the picture.

fn small() { resize(320, 180); step(1); }

// Leaves an empty black scene, with the camera 6 m from the origin and looking along -Z.
fn empty_stage() {
    small();
    for e in entities() { e.despawn(); }
    sky.visible = false;
    sky.background = "black";
    fog.end = ();
    camera.fov = deg(45);
    view(vec3(0, 0, 6), vec3(0, 0, 0));
}

fn view(from, to) {
    camera.stop_rig();
    camera.pos = from;
    camera.look_at(to);
}

fn seen(point) { pixel(camera.to_screen(point)) }
fn seen(x, y, z) { seen(vec3(x, y, z)) }

fn luma(c) { (c.r + c.g + c.b) / 3 }
fn light(point) { luma(seen(point)) }
fn light(x, y, z) { light(vec3(x, y, z)) }

// An sRGB channel as an amount of light.
fn linear(channel) { if channel <= 0.04045 { channel / 12.92 } else { pow((channel + 0.055) / 1.055, 2.4) } }

// The colours at evenly spaced points from one place in the world to another.
fn colors_along(from, to, count) {
    let colors = [];
    for i in 0..count { colors.push(seen(lerp(from, to, i / (count - 1.0)))); }
    colors
}

fn lights_along(from, to, count) { colors_along(from, to, count).map(|c| luma(c)) }
fn highest(numbers) { numbers.reduce(|best, x| max(best, x), numbers[0]) }
fn lowest(numbers) { numbers.reduce(|best, x| min(best, x), numbers[0]) }
fn spread(numbers) { highest(numbers) - lowest(numbers) }

fn assert_above(a, b) { assert(a > b, `${a} is not above ${b}`); }
fn assert_below(a, b) { assert(a < b, `${a} is not below ${b}`); }
fn assert_color(actual, expected) { assert_near(actual, with_alpha(expected, 1), 0.025); }
