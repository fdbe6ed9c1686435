//! Values that outlive a run, kept as JSON, and text files.

use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4};
use rhai::{Array, Dynamic, ImmutableString, Map};
use serde_json::{Value, json};

use crate::base::{Color, Diagnostic, Result, Source, bail, decode_text};
use crate::script::convert::mismatch;
use crate::script::{Api, Arg, Live};
use crate::world::SaveKey;

pub(super) type JsonObject = serde_json::Map<String, Value>;

/// The JSON reader's own limit is 128 levels, less the file's wrapping.
const DEEPEST: usize = 100;

pub fn declare(api: &mut Api) {
    values(api);
    files(api);
}

fn values(api: &mut Api) {
    api.function(
        "save(key, value)",
        "Keeps a value for later runs: a number, string, bool, vector or colour, or an array or map of them.",
        r#"save("best", 120)"#,
        |live: &mut Live, key: ImmutableString, value: Dynamic| {
            to_json(value, 0).map(|value| keep(live, SaveKey::Value(key.into()), value))
        },
    );
    api.function(
        "saved(key, fallback)",
        "The value last saved under `key`, or `fallback`.",
        r#"saved("best", 0)"#,
        |live: &mut Live, key: ImmutableString, fallback: Dynamic| {
            live.world.saves.get(&SaveKey::Value(key.into())).map_or(fallback, |value| from_json(value, saved_object))
        },
    );
}

fn files(api: &mut Api) {
    api.function(
        "read_text(path)",
        r"The contents of a text file, with `\n` for each line end.",
        r#"read_text("builtin:fonts/LICENSE").split("\n")"#,
        |live: &mut Live, path: ImmutableString| source(live, &path).map(|source| source.text.clone()),
    );
    api.function(
        "write_text(path, text)",
        "Writes a file in the game's own data folder, whose paths start with `data:`. It is the only place a script can write.",
        r#"write_text("data:maps/mine.txt", "1 1 1")"#,
        |live: &mut Live, path: ImmutableString, text: ImmutableString| {
            let key = SaveKey::file(&path)?;
            key.allow(&live.world.saves, text.len()).map(|()| keep(live, key, text.as_str().into()))
        },
    );
    api.function(
        "data_files()",
        "The paths of the files there.",
        r#""data:maps/mine.txt" in data_files()"#,
        |live: &mut Live| data_files(live),
    );
    api.function(
        "data_folder()",
        "Where those files are on this computer, to show to a player who wants to open one.",
        "text(data_folder(), 16, 16)",
        |live: &mut Live| {
            live.library.files.root.main.data_folder().map(|folder| folder.join("files").display().to_string())
        },
    );
}

pub(super) fn source(live: &Live, path: &str) -> Result<Arc<Source>> {
    if !path.starts_with(SaveKey::FILE_PREFIX) {
        return live.library.text(&live.locate(path));
    }
    let Some(text) = live.world.saves.get(&SaveKey::file(path)?).and_then(Value::as_str) else {
        return Err(Diagnostic::unknown(
            format!("there is no file `{path}`"),
            path,
            data_files(live).iter().map(String::as_str),
        ));
    };
    Ok(Arc::new(Source { name: path.into(), text: decode_text(text.as_bytes()) }))
}

fn data_files(live: &Live) -> Vec<String> {
    live.world
        .saves
        .keys()
        .filter_map(
            |key| if let SaveKey::File(name) = key { Some(format!("{}{name}", SaveKey::FILE_PREFIX)) } else { None },
        )
        .collect()
}

fn keep(live: &mut Live, key: SaveKey, value: Value) {
    if live.world.saves.get(&key) != Some(&value) {
        Arc::make_mut(&mut live.world.saves).insert(key.clone(), value.clone());
    }
    live.effects.saved.insert(key, value);
}

/// Vectors and colours become `{"$vec3": [...]}`. A script's own key that starts with `$` gains another.
fn to_json(value: Dynamic, depth: usize) -> Result<Value> {
    let value = &mut value.flatten();
    crate::base::memory::allow(0)?;
    if depth > DEEPEST {
        bail!("a saved value can be nested at most {DEEPEST} levels deep");
    }
    Ok(if value.is_unit() {
        Value::Null
    } else if let Ok(flag) = value.as_bool() {
        flag.into()
    } else if let Ok(number) = value.as_int() {
        number.into()
    } else if let Ok(number) = value.as_float() {
        serde_json::Number::from_f64(number).ok_or_else(|| mismatch("a finite number to save", value))?.into()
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

/// `object` says what an object becomes, at any depth.
pub(super) fn from_json(value: &Value, object: fn(&JsonObject) -> Dynamic) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Dynamic::from)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(|item| from_json(item, object)).collect::<Array>().into(),
        Value::Object(entries) => object(entries),
    }
}

/// Undoes what [`to_json`] does to vectors, colours and maps.
fn saved_object(entries: &JsonObject) -> Dynamic {
    let tagged = |tag: &str| entries.get(tag)?.as_array()?.iter().map(Value::as_f64).collect::<Option<Vec<f64>>>();
    if let Some(&[x, y]) = tagged("$vec2").as_deref() {
        Dynamic::from(DVec2::new(x, y))
    } else if let Some(&[x, y, z]) = tagged("$vec3").as_deref() {
        Dynamic::from(DVec3::new(x, y, z))
    } else if let Some(&[r, g, b, a]) = tagged("$color").as_deref() {
        Dynamic::from(Color::from(DVec4::new(r, g, b, a)))
    } else {
        let entry = |(key, item): (&String, &Value)| {
            (key.strip_prefix('$').unwrap_or(key).into(), from_json(item, saved_object))
        };
        entries.iter().map(entry).collect::<Map>().into()
    }
}
