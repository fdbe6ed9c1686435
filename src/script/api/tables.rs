//! JSON and CSV files.

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::saves::{JsonObject, from_json, source};
use crate::assets::table::{Cell, Table};
use crate::base::{Place, Result, bail, fault};
use crate::script::{Api, Live, Options};

fn plain_object(entries: &JsonObject) -> Dynamic {
    entries.iter().map(|(key, item)| (key.into(), from_json(item, plain_object))).collect::<Map>().into()
}

fn from_cell(cell: Cell) -> Dynamic {
    match cell {
        Cell::Empty => Dynamic::UNIT,
        Cell::Integer(number) => number.into(),
        Cell::Float(number) => number.into(),
        Cell::Flag(flag) => flag.into(),
        Cell::Text(text) => text.into(),
    }
}

fn from_text(text: &str) -> serde_json::Result<Dynamic> {
    serde_json::from_str(text).map(|value| from_json(&value, plain_object))
}

fn read_json(live: &mut Live, path: ImmutableString) -> Result<Dynamic> {
    let source = source(live, &path)?;
    if let Some(line) = source.text.lines().position(|line| line.contains('\u{fffd}')) {
        return Err(fault!("this file is not UTF-8").at(Place::line(&source, line + 1)));
    }
    from_text(&source.text).map_err(|error| {
        fault!("this is not JSON: {error}")
            .at(Place::line(&source, error.line().clamp(1, source.text.lines().count().max(1))))
    })
}

fn read_csv(live: &mut Live, path: ImmutableString, mut options: Options) -> Result<Array> {
    let mark = match options.get::<ImmutableString>("decimal")?.as_deref() {
        Some(other) if other != "." && other != "," => bail!("`decimal` is \".\" or \",\", not \"{other}\""),
        mark => mark.and_then(|mark| mark.chars().next()),
    };
    let has_header = options.or("header", true)?;
    let Table { names, rows, warnings } = Table::parse(&source(live, &path)?, options.finish(has_header)?, mark)?;
    warnings.into_iter().for_each(|warning| live.library.warn(warning));
    let row = |cells: Vec<Cell>| -> Dynamic {
        let cells = cells.into_iter().map(from_cell);
        if has_header {
            names.iter().map(Into::into).zip(cells).collect::<Map>().into()
        } else {
            cells.collect::<Array>().into()
        }
    };
    Ok(rows.into_iter().map(row).collect())
}

pub fn declare(api: &mut Api) {
    api.function(
        "read_json(path)",
        "A JSON file as maps, arrays and plain values, with `()` for null.",
        r#"write_text("data:a.json", "[1, 2]"); read_json("data:a.json")[1]"#,
        read_json,
    );
    api.function(
        "parse_json(text)",
        "The same from a string.",
        r#"parse_json("[1, 2]")[1]"#,
        // Rhai's own reads only maps, and fails in a way that `try` cannot catch.
        |text: ImmutableString| from_text(&text).map_err(|error| fault!("this is not JSON: {error}")),
    );
    api.function(
        "read_csv(path, options?)",
        "A [CSV file](files.md#csv) as an array with a map for each row. Options: `header: false` for arrays instead, and the `decimal` mark.",
        r#"write_text("data:a.csv", "name;hp\norc;1,5"); read_csv("data:a.csv")[0].hp"#,
        read_csv,
    );
}
