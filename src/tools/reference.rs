//! The API reference, made from the same declarations that bind the functions.

use std::fmt::Write;
use std::rc::Rc;

use super::testing::Rig;
use crate::assets::Library;
use crate::base::{Diagnostic, Result};
use crate::script::lint::native_functions;
use crate::script::{Entry, EntryKind, Machine};

/// The variables that the examples use.
pub const PRELUDE: &str = r#"let e = spawn(cube(1));
let v = vec3(1, 2, 3);
let lamp = spawn(spot_light());
let curve = bezier(v, v * 2, -v, vec3(0, 0, 0));
let bricks = load_texture("builtin:assets/bricks.png");
let puppet = spawn(load_model("builtin:assets/puppet.glb"));
let pistol = load_model("builtin:scripts/chase/models/pistol.obj");
"#;

/// A machine with every function, the tests' included, and no game.
pub fn machine() -> Machine {
    Rig::default().machine(Rc::new(Library::empty()))
}

pub fn entries() -> Vec<Entry> {
    machine().entries
}

pub fn description(entry: &Entry) -> String {
    format!("{}{}", entry.description, if entry.kind == EntryKind::ReadOnly { " Read only." } else { "" })
}

/// Every name, by topic.
pub fn index(entries: &[Entry]) -> String {
    let topics = entries.chunk_by(|a, b| a.topic == b.topic).map(|topic| {
        let signatures: Vec<&str> = topic.iter().map(|entry| entry.signature).collect();
        format!("{}\n  {}\n", topic[0].topic, signatures.join("\n  "))
    });
    topics.collect::<Vec<_>>().join("\n")
}

/// The entries with this name or, if there are none, those that mention it.
pub fn look_up(entries: &[Entry], word: &str) -> Result<String> {
    let lower = word.to_lowercase();
    let is_named = |entry: &&Entry| entry.name == word || entry.signature.split('(').next() == Some(word);
    let mentions = |entry: &&Entry| {
        [entry.signature, entry.description, entry.topic].iter().any(|text| text.to_lowercase().contains(&lower))
    };
    let mut found: Vec<&Entry> = entries.iter().filter(is_named).collect();
    if found.is_empty() && native_functions(&machine()).contains_key(word) {
        return Ok(format!("`{word}` is one of Rhai's own functions: see docs/rhai.md, or https://rhai.rs/book/"));
    }
    if found.is_empty() {
        found = entries.iter().filter(mentions).collect();
    }
    if found.is_empty() {
        return Err(Diagnostic::unknown(
            format!("the API has nothing about `{word}`"),
            word,
            entries.iter().map(|entry| entry.name),
        ));
    }
    let texts = found
        .iter()
        .map(|entry| format!("{}\n  {}\n  Example: {}\n", entry.signature, description(entry), entry.example));
    Ok(texts.collect::<Vec<_>>().join("\n"))
}

pub fn markdown(entries: &[Entry]) -> String {
    let mut page = format!(
        "# API reference\n\n`make docs` writes this page from the declarations in `src/`, and `sandlot api NAME` searches it. \
         A parameter with `?` can be left out. Rhai's own functions for strings, arrays, maps and numbers are there too. \
         The examples assume:\n\n```rhai\n{PRELUDE}```\n"
    );
    let cell = |text: &str| text.replace('|', "\\|");
    for topic in entries.chunk_by(|a, b| a.topic == b.topic) {
        write!(page, "\n## {}\n\n| name | what it does | example |\n|---|---|---|\n", topic[0].topic).ok();
        for entry in topic {
            writeln!(page, "| `{}` | {} | `{}` |", entry.signature, cell(&description(entry)), cell(entry.example))
                .ok();
        }
    }
    page
}
