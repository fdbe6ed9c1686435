//! What Rhai's own maths leaves out.

use std::f64::consts::{PI, TAU};

use crate::base::{Amount, bail, count};
use crate::script::{Api, ok};

const ZEROS: &str = "00000000000000000000";

pub fn declare(api: &mut Api) {
    api.function(
        "to_number(text)",
        "The finite float that a word spells, or `()`.",
        r#"to_number("1.5") ?? 0"#,
        |text: rhai::ImmutableString| text.trim().parse::<f64>().ok().filter(|number| number.is_finite()),
    );
    api.variable("PI", "Half a turn.", "e.yaw = PI", PI.into());
    api.variable("TAU", "A whole turn.", "e.yaw = TAU / 8", TAU.into());
    api.function("deg(degrees)", "Degrees as radians. Rhai's `to_degrees` goes back.", "deg(90)", f64::to_radians);
    api.function(
        "clamp(x, low, high)",
        "`x`, kept between two numbers. Integers stay integers.",
        "clamp(1.5, 0, 1)",
        |x: f64, low: f64, high: f64| {
            if low > high {
                bail!("`low` is {low}, which is above `high`, {high}");
            }
            Ok(x.clamp(low, high))
        },
    );
    api.engine.register_fn("clamp", |x: i64, low: i64, high: i64| x.min(high).max(low));
    api.function(
        "lerp(from, to, t)",
        "The number or vector `t` of the way from one to the other.",
        "lerp(10, 20, 0.25)",
        |a: f64, b: f64, t: f64| a + (b - a) * t,
    );
    api.function(
        "move_toward(from, to, step)",
        "The number or vector at most `step` nearer to `to`, without passing it.",
        "e.yaw = move_toward(e.yaw, 0, 0.1)",
        |from: f64, to: f64, step: Amount| {
            if (to - from).abs() <= *step { to } else { from + step.copysign(to - from) }
        },
    );
    api.function("wrap_angle(angle)", "The same angle, from -PI up to PI.", "wrap_angle(e.yaw)", |angle: f64| {
        (angle + PI).rem_euclid(TAU) - PI
    });
    api.function("atan2(y, x)", "The angle of the point (x, y).", "atan2(1, 1)", f64::atan2);
    api.function("pow(x, power)", "`x` to a power, as a float.", "pow(2, -1)", f64::powf);
    api.function("ceil(x)", "Rounds up, like Rhai's `ceiling`.", "ceil(1.2)", f64::ceil);
    api.function(
        "fixed(x, digits)",
        "A number as text with this many decimals.",
        "fixed(PI, 2)",
        |x: f64, digits: i64| {
            let text = format!("{x:.*}", count("the number of digits", digits, 0..=17)?);
            // A small negative number would show as "-0.0".
            ok(if text.contains(|c| matches!(c, '1'..='9')) { text } else { text.replace('-', "") })
        },
    );

    api.function(
        "padded(n, digits)",
        "A whole number as text, with zeros in front up to this many digits.",
        "`${padded(7, 2)}:${padded(5, 2)}`",
        |number: i64, digits: i64| {
            let (mut buffer, sign) = (itoa::Buffer::new(), if number < 0 { "-" } else { "" });
            let text = buffer.format(number.unsigned_abs());
            let zeros = count("the number of digits", digits, 0..=ZEROS.len())?.saturating_sub(text.len());
            ok(rhai::ImmutableString::from([sign, &ZEROS[..zeros], text].concat()))
        },
    );

    // Rhai has these for floats alone.
    macro_rules! for_integers {
        ($($name:ident)*) => { $(api.also(stringify!($name), f64::$name);)* };
    }
    for_integers!(sin cos tan asin acos atan sinh cosh tanh sqrt exp ln floor round hypot to_degrees to_radians);
    api.also("atan", f64::atan2);
    api.also("log", f64::log10);
    api.also("log", f64::log);
    api.also("ceiling", f64::ceil);
}
