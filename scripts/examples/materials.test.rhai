import "support/pixels";

// Where a ball faces halfway between the sun and the camera.
fn highlight(ball) { ball.pos + ((camera.pos - ball.pos).normalize() - sun.direction).normalize() * 0.62 }
fn dark_side(ball) { ball.pos + vec3(0.65, -0.65, 0.39) * 0.62 }

fn test_every_preset_is_brightest_towards_the_sun() {
    small();
    for name in presets {
        assert_above(light(highlight(find(name))), light(dark_side(find(name))) + 0.2);
    }
}

fn test_metals_tint_their_highlights_and_plastic_does_not() {
    small();
    for name in ["gold", "copper", "plastic"] { find(name).set(#{ color: "black" }); }
    for name in ["gold", "copper"] {
        let shine = seen(highlight(find(name)));
        assert_above(shine.r, shine.b + 0.15);
    }
    let shine = seen(highlight(find("plastic")));
    assert_above(shine.r, 0.3);
    assert_near(shine.r, shine.b, 0.08);
}

fn test_shininess_tightens_the_highlight() {
    small();
    let aside = vec3(0.22, 0, 0);
    for name in ["specular", "shininess"] { assert_above(seen(highlight(find(name))).g, 0.6); }
    assert_above(seen(highlight(find("specular")) + aside).g, 0.5);
    assert_below(seen(highlight(find("shininess")) + aside).g, 0.1);
}

fn test_ambient_colour_shows_where_the_sun_does_not_reach() {
    small();
    sun.visible = false;
    let shade = seen(find("ambient").pos);
    assert_above(shade.b, 0.3);
    assert_below(shade.r, 0.02);
}

fn test_only_emission_shows_in_the_dark() {
    small();
    sun.visible = false;
    ambient.intensity = 0;
    assert_color(seen(find("emission").pos), "#c03000");
    assert_color(seen(find("shininess").pos), "black");
    assert_color(seen(find("pearl").pos), "black");
}

fn test_diffuse_light_follows_the_cosine() {
    empty_stage();
    ambient.intensity = 0;
    spawn(quad(2, 2), #{ material: "matte" });
    sun.set(#{ color: "white", intensity: 0.8, direction: vec3(0, 0, -1) });
    assert_near(linear(seen(0, 0, 0).g), 0.8, 0.02);
    sun.direction = vec3(sin(deg(60)), 0, -cos(deg(60)));
    assert_near(linear(seen(0, 0, 0).g), 0.4, 0.02);
}
