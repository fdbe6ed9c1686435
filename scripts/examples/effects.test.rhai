// How much neighbouring pixels differ along a strip of the floor.
fn grain(x) {
    let total = 0.0;
    for i in 0..40 { total += abs(pixel(x + i, 240).r - pixel(x + i + 1, 240).r); }
    total / 40
}

fn test_dots_lie_to_the_right_of_the_divide_which_follows_the_pointer() {
    sun.intensity = 0.4;
    resize(480, 270);
    step(1);
    assert(grain(150) < 0.01 && grain(290) > 0.05);
    place_mouse(0, 0);
    move_mouse(100, 0);
    step(1);
    assert(grain(150) > 0.05);
}

fn test_the_vignette_darkens_the_corner_but_not_the_hud() {
    resize(320, 180);
    step(1);
    assert(pixel(2, 177).r < pixel(140, 150).r - 0.1);
    assert_eq(pixel(160, 179), "white");
}

fn test_effects_run_in_order_with_the_origin_at_the_bottom_left() {
    let paint = shader("vec4 effect(vec2 uv) { return vec4(step(0.5, uv.y), step(0.9, uv.x), 0, 1); }");
    let swap = shader("vec4 effect(vec2 uv) { return texture(scene, uv).bgra; }");
    for e in entities() { e.despawn(); }
    divide = 1.0;
    every(1.0 / 60, || { effect(paint); effect(swap); });
    resize(320, 180);
    step(2);
    assert(pixel(100, 70).b > 0.8 && pixel(100, 70).r == 0);
    assert_eq(pixel(100, 120), "black");
    assert(pixel(300, 120).g > 0.5);
}

fn test_an_effect_lasts_one_step() {
    after(0.04, || effect(shader("vec4 effect(vec2 uv) { return vec4(0, 0, 0, 1); }")));
    resize(160, 90);
    let dark = 0;
    for i in 0..5 {
        step(1);
        if pixel(40, 80) == color("black") { dark += 1; }
    }
    assert_eq(dark, 1);
}

fn test_mistakes_are_named() {
    assert_error(|| effect(comic, #{ dot: 3 }), "dots");
    assert_error(|| spawn(cube(1), #{ shader: comic }), "full-screen");
}
