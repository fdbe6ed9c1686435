//! Colours.

use crate::base::{Color, Fraction, Result, fault};
use crate::script::Api;

/// A channel can pass 1 a little, for a bright light, but 255 is a habit from elsewhere.
fn rgba(r: f64, g: f64, b: f64, a: f64) -> Result<Color> {
    if r.max(g).max(b) > 16.0 {
        return Err(fault!("a colour's channels go from 0 to 1, not to 255").with_hint("divide each by 255.0"));
    }
    Ok(Color { r, g, b, a })
}

pub fn declare(api: &mut Api) {
    api.function(
        "rgb(r, g, b)",
        "An sRGB colour, with channels from 0 to 1.",
        "rgb(1, 0.5, 0)",
        |r: f64, g: f64, b: f64| rgba(r, g, b, 1.0),
    );
    api.function("rgba(r, g, b, a)", "The same with alpha: 0 is clear.", "rgba(1, 1, 1, 0.5)", rgba);
    api.function(
        "hsv(hue, saturation, value)",
        "A colour by hue, which goes once around the wheel from 0 to 1.",
        "hsv(time() / 10, 0.7, 1)",
        |hue: f64, saturation: Fraction, value: Fraction| {
            let color = csscolorparser::Color::from_hsva(
                (hue.rem_euclid(1.0) * 360.0) as f32,
                saturation.f32(),
                value.f32(),
                1.0,
            );
            Color::rgb(color.r.into(), color.g.into(), color.b.into())
        },
    );
    api.function(
        "color(name)",
        "A CSS name or hex string as a colour. Anything that takes a colour takes these too.",
        r#"color("tomato").r"#,
        |color: Color| color,
    );
    api.component("color.r", "Red.", "e.color.r = 0.5", |color: &mut Color| &mut color.r);
    api.component("color.g", "Green.", "e.color.g = 0.5", |color: &mut Color| &mut color.g);
    api.component("color.b", "Blue.", "e.color.b = 0.5", |color: &mut Color| &mut color.b);
    api.component("color.a", "Alpha.", "e.color.a = 0.5", |color: &mut Color| &mut color.a);
    api.function(
        "mix(from, to, t)",
        "The colour `t` of the way from one to the other.",
        r#"mix("red", "blue", 0.5)"#,
        Color::mix,
    );
    api.function(
        "with_alpha(color, alpha)",
        "The colour with another alpha.",
        r#"with_alpha("black", 0.5)"#,
        Color::with_alpha,
    );

    // So that `e.color == "red"` means what it says.
    let is_named = |color: Color, name: &str| {
        Color::parse(name).map(|named| named == color).map_err(crate::script::declare::raise)
    };
    api.engine.register_fn("==", is_named).register_fn("==", move |name: &str, color: Color| is_named(color, name));
    api.engine.register_fn("!=", move |color: Color, name: &str| is_named(color, name).map(|equal| !equal));
    api.engine.register_fn("!=", move |name: &str, color: Color| is_named(color, name).map(|equal| !equal));
}
