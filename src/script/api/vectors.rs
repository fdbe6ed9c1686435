//! Two- and three-dimensional vectors.

use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::base::{Amount, bail};
use crate::script::Api;

/// Declares what both kinds of vector have. The reference describes it once, for vec3.
macro_rules! for_both {
    ($api:ident, $($signature:literal $name:literal, $description:literal, $example:literal, $native:expr;)*) => {$({
        type V = DVec3;
        $api.function($signature, $description, $example, $native);
    }
    {
        type V = DVec2;
        $api.also($name, $native);
    })*};
}

macro_rules! operators {
    ($api:ident, $($vector:ty),*) => {$(
        $api.also("+", |a: $vector, b: $vector| a + b);
        $api.also("-", |a: $vector, b: $vector| a - b);
        $api.also("-", |a: $vector| 0.0 - a);
        $api.also("*", |a: $vector, b: $vector| a * b);
        $api.also("*", |a: $vector, by: f64| a * by);
        $api.also("*", |by: f64, a: $vector| a * by);
        $api.also("/", |a: $vector, b: $vector| a / b);
        $api.also("/", |a: $vector, by: f64| if by == 0.0 { bail!("a vector cannot be divided by 0") } else { Ok(a / by) });
        // Without these Rhai gets to the same result by way of an error, which is slow.
        $api.engine.register_fn("+=", |a: &mut $vector, b: $vector| *a += b);
        $api.engine.register_fn("-=", |a: &mut $vector, b: $vector| *a -= b);
        $api.engine.register_fn("*=", |a: &mut $vector, by: f64| *a *= by);
        $api.engine.register_fn("*=", |a: &mut $vector, by: i64| *a *= by as f64);
        $api.also("lerp", |a: $vector, b: $vector, t: f64| a.lerp(b, t));
        $api.also("move_toward", |a: $vector, b: $vector, step: Amount| a.move_towards(b, *step));
    )*};
}

pub fn declare(api: &mut Api) {
    api.function(
        "vec3(x, y, z)",
        "A point or direction. Vectors add, subtract, negate and compare, and multiply or divide by a number or each other.",
        "vec3(1, 2, 3) * 2 - v",
        dvec3,
    );
    api.function(
        "vec2(x, y)",
        "The same in two dimensions, with every method below but `cross`.",
        "vec2(3, 4).length()",
        dvec2,
    );
    api.component("vec3.x", "Right.", "v.x += 1", |v: &mut DVec3| &mut v.x);
    api.component("vec3.y", "Up.", "v.y += 1", |v: &mut DVec3| &mut v.y);
    api.component("vec3.z", "Back.", "v.z += 1", |v: &mut DVec3| &mut v.z);
    api.component("vec2.x", "Right.", "mouse_pos().x", |v: &mut DVec2| &mut v.x);
    api.component("vec2.y", "Down, on the screen.", "mouse_pos().y", |v: &mut DVec2| &mut v.y);
    operators!(api, DVec2, DVec3);
    for_both! { api,
        "vec3.length()" "length", "How long it is.", "v.length()", V::length;
        "vec3.normalize()" "normalize", "The same direction with length 1. Zero stays zero.", "v.normalize()", V::normalize_or_zero;
        "vec3.distance(other)" "distance", "How far apart two points are.", "v.distance(e.pos)", V::distance;
        "vec3.dot(other)" "dot", "The dot product.", "v.dot(e.forward)", V::dot;
        "vec3.reflect(normal)" "reflect", "Bounced off a surface.", "v.reflect(vec3(0, 1, 0))", |v: V, normal: V| v.reflect(normal.normalize_or_zero());
        "vec3.angle_to(other)" "angle_to", "The angle between two directions, from 0 to PI.", "v.angle_to(e.up)", |a: V, b: V| a.normalize_or_zero().dot(b.normalize_or_zero()).clamp(-1.0, 1.0).acos();
        "vec3.abs()" "abs", "Each component without its sign.", "v.abs()", V::abs;
        "vec3.min(other)" "min", "The smaller of each component.", "v.min(e.pos)", V::min;
        "vec3.max(other)" "max", "The larger of each component.", "v.max(e.pos)", V::max;
    }
    api.function("vec3.cross(other)", "The cross product.", "v.cross(e.up)", DVec3::cross);
    api.function(
        "vec2.rotated(angle)",
        "Turned from +x towards +y.",
        "vec2(1, 0).rotated(deg(30))",
        |v: DVec2, angle: f64| DVec2::from_angle(angle).rotate(v),
    );
}
