//! Writes a value as the Rhai that gives it.

use glam::{DQuat, DVec2, DVec3};
use rhai::{Array, Dynamic, ImmutableString, Map};

use super::describe;
use crate::base::Color;

/// Anything deeper is taken to hold itself.
const DEEPEST: usize = 32;

/// A string literal that can hold any text.
pub fn quoted(text: &str) -> String {
    let mut code = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => code.extend(['\\', character]),
            '\n' => code.push_str("\\n"),
            _ if character.is_control() || character == '\u{fffd}' => {
                code += &format!("\\u{:04x}", u32::from(character))
            }
            _ => code.push(character),
        }
    }
    format!("{code}\"")
}

/// Code that gives this value. `None` for one that no literal can, such as an entity.
pub fn as_code(value: &Dynamic) -> Option<String> {
    code_within(value, DEEPEST)
}

fn code_within(value: &Dynamic, depth: usize) -> Option<String> {
    let (value, depth) = (value.flatten_clone(), depth.checked_sub(1)?);
    let float = |number: f64| number.is_finite().then(|| format!("{number:?}"));
    let call = |name: &str, numbers: &[f64]| {
        let whole = |number: &f64| Some(float(*number)?.trim_end_matches(".0").to_owned());
        Some(format!("{name}({})", numbers.iter().map(whole).collect::<Option<Vec<_>>>()?.join(", ")))
    };
    if let Some(items) = value.read_lock::<Array>() {
        let items = items.iter().map(|item| code_within(item, depth));
        return Some(format!("[{}]", items.collect::<Option<Vec<_>>>()?.join(", ")));
    }
    if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, item)| Some(format!("{}: {}", quoted(key), code_within(item, depth)?)));
        return Some(format!("#{{ {} }}", entries.collect::<Option<Vec<_>>>()?.join(", ")));
    }
    None.or_else(|| Some(quoted(&value.read_lock::<ImmutableString>()?)))
        .or_else(|| float(value.as_float().ok()?))
        .or_else(|| call("vec2", &value.read_lock::<DVec2>()?.to_array()))
        .or_else(|| call("vec3", &value.read_lock::<DVec3>()?.to_array()))
        .or_else(|| call("quat", &value.read_lock::<DQuat>()?.to_array()))
        .or_else(|| call("rgba", &value.read_lock::<Color>()?.channels().to_array()))
        .or_else(|| (value.is_int() || value.is_bool()).then(|| describe(&value)))
        .or_else(|| value.is_unit().then(|| "()".into()))
}
