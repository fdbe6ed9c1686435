// Has `f` draw on black. The example leaves x from 320 to 600 and y up to 300 empty.
fn show(f) {
    for e in entities() { e.despawn(); }
    sky.visible = false;
    sky.background = "black";
    every(1.0 / 60, f);
    step(2);
}

fn area() { average_color(320, 0, 280, 300).g * 280 * 300 }

fn test_anchors_survive_a_resize() {
    let anchors = ["top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"];
    show(|| for name in anchors { rect(0, 0, 12, 12, #{ anchor: name, color: "lime" }); });
    for size in [vec2(640, 360), vec2(500, 700)] {
        resize(size.x.to_int(), size.y.to_int());
        step(1);
        for (name, i) in anchors {
            let corner = (size - vec2(12, 12)) * vec2(i % 3, i / 3) / 2;
            assert(pixel(corner) == color("lime") && pixel(corner + vec2(11, 11)) == color("lime"), name);
        }
        assert_eq(pixel(size.x - 90, 90), "gold");
        assert_eq(pixel(size.x / 2, size.y - 20), "gold");
    }
}

fn test_the_bar_is_as_long_as_the_health() {
    health = 0.5;
    show(|| ());
    assert_eq(pixel(26 + 130, 38), "crimson");
    assert(pixel(26 + 138, 38).r < 0.2);
}

fn test_shapes_cover_the_area_of_their_formulas() {
    let cases = [
        [|| rect(400, 50, 100, 60), 6000],
        [|| rect(400, 50, 100, 60, #{ radius: 30 }), 2400 + 900 * PI],
        [|| rect(400, 50, 100, 60, #{ thickness: 5 }), 320 * 5],
        [|| circle(450, 100, 50), 2500 * PI],
        [|| circle(450, 100, 50, #{ thickness: 10 }), 100 * PI * 10],
        [|| line(400, 50, 460, 130, #{ thickness: 8 }), 800],
        [|| polygon([vec2(400, 0), vec2(450, 50), vec2(500, 0), vec2(500, 100), vec2(400, 100)]), 7500],
        [|| polygon([vec2(400, 100), vec2(500, 100), vec2(500, 0), vec2(450, 50), vec2(400, 0)]), 7500],
        [|| polygon([vec2(400, 20), vec2(500, 20), vec2(500, 120), vec2(400, 120)], #{ thickness: 4 }), 1600],
        [|| { clip(450, 100, 99, 99); circle(450, 100, 50); clip(); }, 625 * PI],
    ];
    show(|| ());
    for entry in cases {
        let timer = every(1.0 / 60, entry[0]);
        step(2);
        let covered = area();
        timer.cancel();
        assert_near(covered / entry[1], 1, 0.03);
    }
}

fn test_the_news_is_cut_off_at_its_panel() {
    show(|| ());
    assert(average_color(200, 72, 100, 28).r > 0.12);
    assert_eq(average_color(301, 68, 200, 36), "black");
}

fn test_a_clear_outline_is_not_darker_at_its_corners() {
    let square = [vec2(400, 20), vec2(500, 20), vec2(500, 120), vec2(400, 120)];
    show(|| polygon(square, #{ thickness: 12, color: rgba(1, 1, 1, 0.5) }));
    assert_near(pixel(450, 22).g, 0.5, 0.02);
    assert_near(pixel(402, 22), pixel(450, 22), 0.01);
}

fn test_images_are_scaled_turned_cropped_and_tinted() {
    let flag = pixel_texture([["red", "lime"], ["blue", "white"]]);
    show(|| {
        image(flag, 320, 0, #{ width: 40 });
        image(flag, 380, 0, #{ height: 40, angle: deg(90) });
        image(flag, 440, 0, #{ width: 40, region: [1, 0, 1, 1] });
        image(flag, 500, 0, #{ width: 40, color: "teal" });
    });
    assert_eq([pixel(330, 10), pixel(350, 10), pixel(330, 30)], [color("red"), color("lime"), color("blue")]);
    assert_eq([pixel(390, 10), pixel(410, 10)], [color("blue"), color("red")]);
    assert_eq(average_color(440, 0, 40, 40), "lime");
    assert_near(pixel(530, 30), color("teal"), 0.005);
}

fn test_bad_values_are_named() {
    assert_error(|| circle(0, 0, -1), "radius");
    assert_error(|| rect(0, 0, 5, 5, #{ anchor: "topleft" }), "top_left");
    assert_error(|| line(0, 0, 5, 5, #{ thickness: -1 }), "thickness");
}
