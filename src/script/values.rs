//! Sandlot's own value types: their names, how they print, and when two values are the same.

use glam::{DMat4, DQuat, DVec2, DVec3};
use rhai::{Array, Dynamic, Engine, FnPtr, Map};

use super::api::{Blueprint, Setting};
use super::cell_address;
use crate::assets::{Clip, Font, Model, Shader, Texture};
use crate::base::{Color, Diagnostic};
use crate::world::{
    Ambient, Audio, Bezier, Entity, Fog, Gamepads, Graphics, Grid, PhysicsSettings, Ray, Sky, Volume, Window,
};

/// Values nested deeper than this hold a closure that captured itself.
const DEEPEST: usize = 64;
const LONGEST_DESCRIPTION: usize = 100_000;

macro_rules! value_types {
    ($($type:ty, $name:literal, $show:expr;)*) => {
        pub(super) fn register(engine: &mut Engine) {
            $(
                let show: fn(&$type) -> String = $show;
                engine.register_type_with_name::<$type>($name);
                engine.register_fn("to_string", move |value: $type| show(&value));
                engine.register_fn("to_debug", move |value: $type| show(&value));
                engine.register_fn("==", |a: $type, b: $type| a == b);
                engine.register_fn("!=", |a: $type, b: $type| a != b);
            )*
        }

        fn same_own(a: &Dynamic, b: &Dynamic) -> bool {
            $(if let (Some(a), Some(b)) = (a.read_lock::<$type>(), b.read_lock::<$type>()) {
                return *a == *b;
            })*
            false
        }

        fn show_own(value: &Dynamic) -> Option<String> {
            $(if let Some(value) = value.read_lock::<$type>() {
                let show: fn(&$type) -> String = $show;
                return Some(show(&value));
            })*
            None
        }

        fn own_type_name(rust_name: &str) -> Option<&'static str> {
            [$((std::any::type_name::<$type>(), $name)),*].into_iter().find(|(rust, _)| *rust == rust_name).map(|(_, name)| name)
        }
    };
}

value_types! {
    DVec2, "vec2", |v| format!("vec2({}, {})", v.x, v.y);
    DVec3, "vec3", show_point;
    DQuat, "quat", |q| format!("quat({}, {}, {}, {})", q.x, q.y, q.z, q.w);
    DMat4, "mat4", |m| format!("mat4({:?})", m.transpose().to_cols_array());
    Color, "color", |c| format!("rgba({}, {}, {}, {})", c.r, c.g, c.b, c.a);
    Bezier, "bezier", |curve| format!("bezier({})", curve.0.each_ref().map(show_point).join(", "));
    Ray, "ray", |ray| format!("ray({}, {})", show_point(&ray.origin), show_point(&ray.direction));
    Volume, "volume", |volume| match volume {
        Volume::Sphere { center, radius } => format!("sphere_at({}, {radius})", show_point(center)),
        Volume::Box(bounds) => format!("box_between({}, {})", show_point(&bounds.min), show_point(&bounds.max)),
        Volume::Turned(bounds, q) => {
            format!("box_at({}, {}, quat({}, {}, {}, {}))", show_point(&bounds.center()), show_point(&bounds.size()), q.x, q.y, q.z, q.w)
        }
        Volume::Plane { point, normal } => format!("plane_at({}, {})", show_point(point), show_point(normal)),
    };
    Entity, "entity", |entity| format!("entity #{}", entity.serial);
    Model, "model", |model| format!("model of {} triangles", model.triangle_count());
    Texture, "texture", |texture| format!("texture {}×{}", texture.size().x, texture.size().y);
    Font, "font", |font| format!("font {}", font.faces[0].file);
    std::sync::Arc<Shader>, "shader", |_| "shader".into();
    std::sync::Arc<Clip>, "sound", |clip| format!("sound of {:.2} s", clip.seconds());
    Grid, "grid", |grid| format!("grid({:?})", grid.rows());
    fastrand::Rng, "rng", |_| "rng".into();
    Setting<PhysicsSettings>, "physics", |_| "physics".into();
    Setting<Audio>, "audio", |_| "audio".into();
    Setting<Gamepads>, "gamepads", |_| "gamepads".into();
    Blueprint, "blueprint", |_| "blueprint".into();
    Setting<Sky>, "sky", |_| "sky".into();
    Setting<Ambient>, "ambient", |_| "ambient".into();
    Setting<Fog>, "fog", |_| "fog".into();
    Setting<Graphics>, "graphics", |_| "graphics".into();
    Setting<Window>, "window", |_| "window".into();
    Diagnostic, "error", |error| error.place.as_ref().map_or(error.message.clone(), |place| format!("{place}: {}", error.message));
}

fn show_point(point: &DVec3) -> String {
    format!("vec3({}, {}, {})", point.x, point.y, point.z)
}

/// The script's word for a type that Rhai or Rust has named.
pub fn plain_type(name: &str) -> &str {
    match name {
        "i64" => "integer",
        "f64" => "float",
        "Fn" => "function",
        _ if name.contains("Range") => "range",
        _ if name.contains("ImmutableString") => "string",
        _ => own_type_name(name).unwrap_or(name),
    }
}

pub fn type_of(value: &Dynamic) -> &'static str {
    plain_type(value.type_name())
}

pub fn with_article(kind: &str) -> String {
    match kind {
        "()" => "`()`".to_owned(),
        _ if kind.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {kind}"),
        _ => format!("a {kind}"),
    }
}

pub fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_float().ok().or(value.as_int().ok().map(|whole| whole as f64))
}

/// A value as it would be written in a script, or the beginning of that.
pub fn describe(value: &Dynamic) -> String {
    let mut text = String::new();
    describe_into(&mut text, value, DEEPEST);
    text
}

fn describe_into(text: &mut String, value: &Dynamic, depth: usize) {
    let Some((value, depth)) = value.read_lock::<Dynamic>().zip(depth.checked_sub(1)) else { return text.push('…') };
    let mut list = |[open, close]: [&str; 2], items: &mut dyn Iterator<Item = (String, &Dynamic)>| {
        text.push_str(open);
        for (number, (label, item)) in items.enumerate() {
            text.extend([if number > 0 { ", " } else { "" }, &label]);
            if text.len() > LONGEST_DESCRIPTION {
                text.push('…');
                break;
            }
            describe_into(text, item, depth);
        }
        text.push_str(close);
    };
    if let Some(items) = value.read_lock::<Array>() {
        list(["[", "]"], &mut items.iter().map(|item| (String::new(), item)));
    } else if let Some(map) = value.read_lock::<Map>() {
        list(["#{ ", " }"], &mut map.iter().map(|(key, item)| (format!("{key}: "), item)));
    } else {
        *text += &show_own(&value)
            .unwrap_or_else(|| if value.is_string() { format!("{:?}", *value) } else { value.to_string() });
    }
}

/// Whether two values are equal all the way down. An integer and a float never are.
pub fn same(a: &Dynamic, b: &Dynamic) -> bool {
    same_within(a, b, &mut Vec::new())
}

/// `open` holds the pairs of cells that are being compared further up.
fn same_within(a: &Dynamic, b: &Dynamic, open: &mut Vec<(usize, usize)>) -> bool {
    if a.is_shared() || b.is_shared() {
        let cells = cell_address(a).zip(cell_address(b));
        if cells.is_some_and(|cells| cells.0 == cells.1 || open.contains(&cells)) || open.len() > DEEPEST {
            return true;
        }
        let (Some(a), Some(b)) = (a.read_lock::<Dynamic>(), b.read_lock::<Dynamic>()) else { return false };
        open.push(cells.unwrap_or_default());
        let equal = same_within(&a, &b, open);
        open.pop();
        return equal;
    }
    let mut all =
        |a: &[Dynamic], b: &[Dynamic]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_within(a, b, open));
    if a.type_id() != b.type_id() {
        false
    } else if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        a == b
    } else if let (Ok(a), Ok(b)) = (a.as_float(), b.as_float()) {
        a == b || a.is_nan() && b.is_nan()
    } else if let (Some(a), Some(b)) = (a.read_lock::<Array>(), b.read_lock::<Array>()) {
        all(&a, &b)
    } else if let (Some(a), Some(b)) = (a.read_lock::<FnPtr>(), b.read_lock::<FnPtr>()) {
        a.fn_name() == b.fn_name() && all(a.curry(), b.curry())
    } else if let (Some(a), Some(b)) = (a.read_lock::<Map>(), b.read_lock::<Map>()) {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same_within(a, b, open))
    } else if a.is_variant() {
        // Ranges are the standard types that Rhai keeps boxed.
        same_own(a, b) || show_own(a).is_none() && a.to_string() == b.to_string()
    } else {
        a.to_string() == b.to_string()
    }
}
