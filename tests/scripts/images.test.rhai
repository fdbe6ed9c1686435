import "modules/head_on" as stage;

fn image(name) { load_texture(`files/images/${name}`) }

fn expect_the_six_pixels(name) {
    let read = image(name);
    assert_eq([name, read.size], [name, vec2(3, 2)]);
    for (wanted, index) in ["red", "lime", "blue", "yellow", "black", "white"] {
        assert_eq([name, read.texel(index % 3, index / 3)], [name, color(wanted)]);
    }
}

fn test_each_format_is_upright_at_an_odd_width() {
    for name in ["odd.png", "odd.bmp", "odd.tga", "odd_rle.tga", "odd.gif", "odd.webp"] { expect_the_six_pixels(name); }
}

fn test_the_contents_win_over_the_extension() {
    for name in ["png_named.jpg", "png_named.tga"] { expect_the_six_pixels(name); }
}

fn test_a_tga_is_known_without_its_extension() { expect_the_six_pixels("tga_named.png"); }

fn test_a_tga_that_declares_no_alpha_is_opaque() { expect_the_six_pixels("unused_alpha.tga"); }

fn test_gray_palette_and_16_bit_pixels() {
    assert_eq([image("gray.png").texel(1, 0), image("deep.png").texel(1, 0)], [color("#808080"), color("#808080")]);
    assert_eq(image("gray_alpha.png").texel(0, 0), color("#80808040"));
    assert_eq([image("palette.png").texel(0, 1), image("palette.png").texel(2, 0).a], [color("yellow"), 0]);
}

fn test_progressive_and_cmyk_jpegs() {
    for name in ["progressive.jpg", "cmyk.jpg"] {
        stage::expect([image(name).texel(2, 2), image(name).texel(13, 2)], ["red", "blue"]);
    }
}

fn test_a_photo_is_turned_as_its_exif_says() {
    let photo = image("turned.jpg");
    assert_eq(photo.size, vec2(8, 16));
    stage::expect([photo.texel(4, 2), photo.texel(4, 13)], ["red", "blue"]);
}

fn test_hdr_light_becomes_srgb() {
    assert_near(image("light.hdr").texel(0, 0), color("#898989"), 0.01);
    assert_eq(image("light.hdr").texel(1, 0), color("red"));
}

fn test_hdr_has_a_second_signature() { assert_eq(image("rgbe.hdr").texel(1, 0), color("red")); }

fn test_one_too_wide_for_the_driver_is_scaled_down() {
    stage::set_up();
    stage::expect(stage::quarters(quad(2, 2), #{ texture: image("wide.png"), unlit: true }), ["red", "blue"]);
}

fn test_a_small_file_cannot_claim_a_huge_size() {
    assert_error(|| image("huge.png"), "60000×60000");
    for name in ["huge.jpg", "huge.gif"] { assert_error(|| image(name), "16000×16000"); }
}

fn test_a_photo_may_have_other_data_after_it() { stage::expect([image("with_trailer.jpg").texel(2, 2)], ["red"]); }

fn test_faults_are_named() {
    assert_error(|| image("cut.png"), "cut.png");
    assert_error(|| image("page.png"), "page.png");
}

fn test_a_jpeg_that_is_cut_short_is_refused() { assert_error(|| image("cut.jpg"), "cut.jpg"); }
