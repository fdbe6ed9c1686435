// The colours that cover several pixels each along a line across the ball.
fn flat_bands() {
    resize(480, 270);
    step(1);
    let middle = camera.to_screen(ball.pos);
    let bands = [];
    for d in -28..=28 {
        let seen = pixel(middle + vec2(d, -d));
        if seen == pixel(middle + vec2(d + 1, -d - 1)) && seen !in bands { bands.push(seen); }
    }
    bands
}

fn test_the_light_falls_in_bands_that_brighten_towards_the_sun() {
    sun.direction = vec3(-1, -1, 0);
    ball.uniforms.gloss = 0;
    let bands = flat_bands();
    assert_eq(bands.len(), 4); // Three of sunlight, and the dark side.
    for i in 1..4 { assert(bands[i].g > bands[i - 1].g); }
    ball.uniforms.bands = 1;
    assert_eq(flat_bands().len(), 2);
}

fn test_ink_surrounds_the_ball() {
    ball.children[0].uniforms.swell = 0.15;
    resize(320, 180);
    step(1);
    for way in [camera.right, -camera.right, camera.up] {
        assert_eq(pixel(camera.to_screen(ball.pos + way * 1.1)), "black");
    }
    assert(pixel(camera.to_screen(ball.pos)).r > 0.5);
}

fn test_it_casts_a_shadow() {
    sun.direction = vec3(0, -1, 2);
    resize(320, 180);
    step(1);
    assert(pixel(camera.to_screen(vec3(0, 0, 2))).r < pixel(camera.to_screen(vec3(1.4, 0, 2.5))).r - 0.1);
}

fn test_a_whole_program_is_not_an_effect() {
    assert_error(|| effect(toon), "vec4 effect");
    assert_error(|| ball.uniforms.bands = 1.5, "int");
}
