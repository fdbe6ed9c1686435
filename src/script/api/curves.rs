//! Cubic Béziers and easing.

use glam::DVec3;

use crate::base::count;
use crate::script::{Api, ok};
use crate::world::{Bezier, Easing};

pub fn declare(api: &mut Api) {
    api.function(
        "bezier(start, control1, control2, end)",
        "A cubic Bézier curve. It stays inside any box or sphere that holds its four points.",
        "bezier(vec3(0, 0, 0), vec3(0, 2, 0), vec3(3, 2, 0), vec3(3, 0, 0))",
        |a: DVec3, b: DVec3, c: DVec3, d: DVec3| Bezier([a, b, c, d]),
    );
    api.function("bezier.at(t)", "The point at `t`, from 0 to 1.", "e.pos = curve.at(0.5)", |curve: Bezier, t: f64| {
        curve.at(t)
    });
    api.function(
        "bezier.tangent(t)",
        "The derivative at `t`: which way it goes, and how fast.",
        "curve.tangent(0.5)",
        |curve: Bezier, t: f64| curve.velocity(t),
    );
    api.function("bezier.length()", "How long it is.", "curve.length()", |curve: Bezier| curve.length());
    api.function(
        "bezier.points(count)",
        "Points from end to end, evenly spaced in `t`.",
        "curve.points(10)",
        |curve: Bezier, number: i64| ok(curve.points(count("the number of points", number, 2..=1_000_000)?)),
    );
    api.read_only("bezier.controls", "Its four points.", "curve.controls[3]", |_, curve: Bezier| curve.0.to_vec());
    api.function(
        "ease(kind, t)",
        "Reshapes `t` from 0 to 1: `linear`, `in`, `out`, `in_out`, `cubic_in`, `cubic_out`, `cubic_in_out`, `sine`, \
         `back`, `elastic` or `bounce`.",
        r#"lerp(0, 10, ease("in_out", 0.25))"#,
        Easing::apply,
    );
}
