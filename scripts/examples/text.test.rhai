// Has `f` draw on black. The example leaves the screen empty to the right of x = 960.
fn show(f) {
    sky.background = "black";
    resize(1280, 720);
    let timer = every(1.0 / 60, f);
    step(2);
    timer.cancel();
}

fn ink(x, y, width, height) { average_color(x, y, width, height).g * width * height }

fn test_wrapped_text_stays_inside_its_width_and_measured_height() {
    let style = #{ size: 20, width: 200 };
    let story = STORY + " Pneumonoultramicroscopicsilicovolcanoconiosis";
    let size = text_size(story, style);
    show(|| text(story, 1000, 100, style));
    assert(size.x <= 200 && size.y > 5 * 20);
    assert_near(ink(1000, 100, ceil(size.x), ceil(size.y)), ink(960, 0, 320, 720), 1);
    assert(ink(1000, 100 + size.y - 20, 200, 20) > 50);
}

fn test_alignment_puts_text_on_each_side_of_its_x() {
    show(|| for (side, i) in ["left", "center", "right"] { text("HHHH", 1100, 100 * i, #{ align: side, size: 30 }); });
    assert(ink(1000, 0, 100, 50) == 0 && ink(1100, 0, 100, 50) > 300);
    assert_near(ink(1000, 100, 100, 50) / ink(1100, 100, 100, 50), 1, 0.1);
    assert(ink(1000, 200, 100, 50) > 300 && ink(1100, 200, 100, 50) == 0);
}

fn test_twice_the_size_is_four_times_the_ink() {
    show(|| { text("Size", 1000, 0, #{ size: 40 }); text("Size", 1000, 100, #{ size: 80 }); });
    assert_near(ink(1000, 100, 250, 100) / ink(1000, 0, 250, 100), 4, 0.4);
    assert_near(text_size("Size", #{ size: 80 }), text_size("Size", #{ size: 40 }) * 2, 2);
}

fn test_an_outline_surrounds_the_colour() {
    show(|| text("I", 1000, 0, #{ size: 100, color: "lime", outline: 5, outline_color: "red" }));
    let runs = [];
    for x in 980..1060 {
        let name = ["black", "red", "lime"].find(|name| pixel(x, 60) == color(name));
        if name != () && (runs.is_empty() || runs[-1] != name) { runs.push(name); }
    }
    assert_eq(runs, ["black", "red", "lime", "red", "black"]);
}

fn test_four_languages_have_glyphs_and_a_missing_one_is_a_box() {
    let letters = "字漢ãçõèìΩλάЖяё".to_chars();
    show(|| for (letter, i) in letters { text(`${letter}`, 1000, i * 50, #{ size: 36 }); });
    let missing = ink(990, 0, 60, 50);
    assert(missing > 50);
    assert_near(ink(990, 50, 60, 50), missing, 0.01);
    for i in 2..letters.len() {
        let amount = ink(990, i * 50, 60, 50);
        assert(amount > 30 && abs(amount - missing) > 0.01, `${letters[i]}`);
    }
}

fn test_fonts_are_tried_in_order_and_the_bundled_one_last() {
    let width = |string, font| text_size(string, #{ font: font }).x;
    let sans_first = load_font(["builtin:fonts/DejaVuSans.ttf", "builtin:fonts/DejaVuSansMono.ttf"]);
    assert_eq(width.call("iiii", mono), width.call("WWWW", mono));
    assert(width.call("iiii", sans_first) < width.call("WWWW", sans_first) / 2);
    assert_eq(width.call("ǄǄ", mono), text_size("ǄǄ").x); // The monospaced font lacks this letter.
}

fn test_text_survives_a_glyph_cache_full_of_large_letters() {
    show(|| text("Kept", 1000, 0, #{ size: 30 }));
    let before = ink(1000, 0, 100, 50);
    show(|| {
        text("Kept", 1000, 0, #{ size: 30 });
        for size in [300, 400, 500] { text("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklm", 0, 100, #{ size: size }); }
        text("Kept", 1100, 0, #{ size: 30 });
    });
    assert_near(ink(1000, 0, 100, 50), before, 0.01);
    assert_near(ink(1100, 0, 100, 50), before, 0.01);
}

fn test_bad_styles_are_named() {
    assert_error(|| text("a", 0, 0, #{ size: 0 }), "size");
    assert_error(|| text("a", 0, 0, #{ align: "middle" }), "center");
    assert_error(|| load_font("builtin:assets/leaf.png"), "leaf.png");
}
