//! Functions that nothing calls, and whose names say that their author expects Sandlot to.

use super::survey::{Survey, is_for_tests};
use crate::base::{Diagnostic, fault};
use crate::script::Program;
use crate::script::link::at_function;

pub(super) fn misspelt(program: &Program, survey: &Survey) -> Vec<Diagnostic> {
    let units = program.units.iter().enumerate();
    let own =
        units.filter(|(number, unit)| !program.is_partial && unit.namespace == 0 && !is_for_tests(program, *number));
    let findings = own.flat_map(|(_, unit)| &unit.functions).filter_map(|function| {
        let name = function.name.as_str();
        let hint = hint(name).filter(|_| !survey.is_mentioned(name) && !survey.strings.contains(name))?;
        Some(at_function(fault!("Sandlot never calls `{name}`").with_hint(hint), &program.files, function))
    });
    findings.collect()
}

fn hint(name: &str) -> Option<&'static str> {
    let plain = name.to_lowercase().replace('_', "");
    let word = plain.strip_prefix("on").unwrap_or(&plain);
    let is_slip = |callback| strsim::damerau_levenshtein(word, callback) <= 1;
    Some(match word {
        _ if name == "update" || name == "draw" => return None,
        "init" | "initialize" | "initialise" | "setup" | "start" | "load" | "ready" | "main" | "awake" | "create" => {
            "the top-level statements are the set-up: move its body there, or call it from there"
        }
        "tick" | "process" | "fixedupdate" | "gameloop" => "the callback is `fn update(dt)`",
        _ if is_slip("update") => "the callback is `fn update(dt)`",
        _ if is_slip("draw") || word == "render" => "the callback is `fn draw()`",
        "keypressed" | "keydown" | "mousepressed" | "input" => "ask in `update`, as with `key_pressed(\"space\")`",
        _ => return None,
    })
}
