//! Values that outlive a run, kept as JSON.

use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4};
use rhai::{Array, Dynamic, ImmutableString, Map};
use serde_json::{Value, json};

use crate::base::{Color, Result, bail};
use crate::script::convert::mismatch;
use crate::script::{Api, Arg, Live, ok};

/// The JSON reader's own limit is 128 levels, less the file's wrapping.
const DEEPEST: usize = 100;

pub fn declare(api: &mut Api) {
    api.function(
        "save(key, value)",
        "Keeps a value for later runs: a number, string, bool, vector or colour, or an array or map of them.",
        r#"save("best", 120)"#,
        |live: &mut Live, key: ImmutableString, value: Dynamic| {
            let value = to_json(value, 0)?;
            if live.world.saves.get(key.as_str()) != Some(&value) {
                Arc::make_mut(&mut live.world.saves).insert(key.to_string(), value.clone());
            }
            live.effects.saved.insert(key.into(), value);
            ok(())
        },
    );
    api.function(
        "saved(key, fallback)",
        "The value last saved under `key`, or `fallback`.",
        r#"saved("best", 0)"#,
        |live: &mut Live, key: ImmutableString, fallback: Dynamic| {
            live.world.saves.get(key.as_str()).map_or(fallback, from_json)
        },
    );
}

/// Vectors and colours become `{"$vec3": [...]}`. A script's own key that starts with `$` gains another.
fn to_json(value: Dynamic, depth: usize) -> Result<Value> {
    let value = &mut value.flatten();
    if depth > DEEPEST {
        bail!("a saved value can be nested at most {DEEPEST} levels deep");
    }
    Ok(if value.is_unit() {
        Value::Null
    } else if let Ok(flag) = value.as_bool() {
        flag.into()
    } else if let Ok(number) = value.as_int() {
        number.into()
    } else if value.is_float() {
        f64::from_script(value)?.into()
    } else if value.is_string() {
        value.to_string().into()
    } else if value.is_array() {
        Array::from_script(value)?.into_iter().map(|item| to_json(item, depth + 1)).collect::<Result<_>>()?
    } else if value.is_map() {
        let escaped = |key: &str| if key.starts_with('$') { format!("${key}") } else { key.to_owned() };
        let entries =
            Map::from_script(value)?.into_iter().map(|(key, item)| Ok((escaped(&key), to_json(item, depth + 1)?)));
        Value::Object(entries.collect::<Result<_>>()?)
    } else if value.is::<DVec2>() {
        json!({ "$vec2": DVec2::from_script(value)?.to_array() })
    } else if value.is::<DVec3>() {
        json!({ "$vec3": DVec3::from_script(value)?.to_array() })
    } else if value.is::<Color>() {
        json!({ "$color": Color::from_script(value)?.channels().to_array() })
    } else {
        return Err(mismatch("a number, string, bool, vector, colour, array or map to save", value));
    })
}

fn from_json(value: &Value) -> Dynamic {
    let tagged = |tag: &str| value.get(tag)?.as_array()?.iter().map(Value::as_f64).collect::<Option<Vec<f64>>>();
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Dynamic::from)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(from_json).collect::<Array>().into(),
        _ if let Some(&[x, y]) = tagged("$vec2").as_deref() => Dynamic::from(DVec2::new(x, y)),
        _ if let Some(&[x, y, z]) = tagged("$vec3").as_deref() => Dynamic::from(DVec3::new(x, y, z)),
        _ if let Some(&[r, g, b, a]) = tagged("$color").as_deref() => {
            Dynamic::from(Color::from(DVec4::new(r, g, b, a)))
        }
        Value::Object(entries) => {
            let entry = |(key, item): (&String, &Value)| (key.strip_prefix('$').unwrap_or(key).into(), from_json(item));
            entries.iter().map(entry).collect::<Map>().into()
        }
    }
}
