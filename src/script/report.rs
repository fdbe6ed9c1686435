//! Rhai's errors, retold in the script author's words.

use rhai::{EvalAltResult as Error, ImmutableString, ParseError, ParseErrorType, Position};

use super::globals::DETACHED;
use super::link::located;
use super::program::ProgramFile;
use super::values::{plain_type, with_article};
use super::{EntryKind, Machine, Program, describe};
use crate::base::{Diagnostic, closest, fault};

const MOST_CALLS_SHOWN: usize = 12;

pub(super) fn syntax_error(error: &ParseError, files: &[ProgramFile]) -> Diagnostic {
    let diagnostic = match &*error.0 {
        ParseErrorType::Reserved(word) => {
            fault!("`{word}` is a reserved word in Rhai").with_hint(match word.as_str() {
                "var" => "a variable starts with `let`",
                "null" | "nil" | "void" => "nothing is written `()`",
                "match" | "case" => "choose another name; to branch, Rhai has `switch`",
                _ => "choose another name",
            })
        }
        ParseErrorType::AssignmentToInvalidLHS(_) => fault!("Rhai cannot assign to this")
            .with_hint("put the result of the call in a variable first")
            .with_note("on an entity, `find(\"door\").set(#{ color: \"red\" })` does it in one line"),
        ParseErrorType::PropertyExpected | ParseErrorType::VariableExpected => {
            fault!("expected a name here").with_hint("keywords such as `loop`, `in` and `fn` cannot be names")
        }
        ParseErrorType::FnDuplicatedDefinition(name, _) => {
            fault!("`{name}` is already defined in this file, with as many parameters")
                .with_hint("join the two, or rename one")
        }
        ParseErrorType::WrongFnDefinition => {
            fault!("a function cannot be defined inside another").with_hint("is a `}` missing above?")
        }
        other => Diagnostic::error(lower_first(&other.to_string().replace('\'', "`"))),
    };
    let last_line = files.last().map_or(1, |file| file.offset + file.source.text.lines().count().max(1));
    super::habits::explain(located(diagnostic, files, error.1.or_else(Position::new(last_line as u16, 0))))
}

pub(super) fn runtime_error(mut error: Error, program: &Program, machine: &Machine) -> Diagnostic {
    let mut calls = Vec::new();
    while let Error::ErrorInFunctionCall(name, _, inner, position) = error {
        calls.push((name, position));
        error = *inner;
    }
    let mut positions = [error.position()].into_iter().chain(calls.iter().rev().map(|(_, position)| *position));
    let position = positions.find(|position| !position.is_none()).unwrap_or(Position::NONE);
    error.clear_position();
    let mut diagnostic = located(explain(error, program, machine), &program.files, position);

    // Rhai lists an array method such as `map` among the calls, at the same place as its closure.
    calls.retain(|(name, _)| name.contains('$') || program.overloads(name).next().is_some());
    let depth = calls.len();
    // Recursion makes one call again and again.
    calls.dedup();
    let hidden = depth - calls.len() + calls.len().saturating_sub(MOST_CALLS_SHOWN);
    for (name, position) in calls.iter().rev().take(MOST_CALLS_SHOWN) {
        let function = if name.contains('$') { "a closure".to_owned() } else { format!("`{}`", as_written(name)) };
        let caller = program.place(*position).map_or(String::new(), |place| format!(", called at {place}"));
        diagnostic.notes.push(format!("in {function}{caller}"));
    }
    diagnostic.notes.extend((hidden > 0).then(|| format!("and {hidden} more calls")));
    diagnostic
}

/// Undoes the prefix that linking gives the names of a file imported with `as`.
pub fn as_written(name: &str) -> String {
    name.trim_start_matches(DETACHED).replacen("__", "::", 1)
}

fn explain(error: Error, program: &Program, machine: &Machine) -> Diagnostic {
    let words = &program.words;
    match error {
        Error::ErrorRuntime(value, _) => value.try_cast_result().unwrap_or_else(|thrown| match thrown.into_string() {
            Ok(text) => Diagnostic::error(text),
            Err(kind) => fault!("the script threw {}", with_article(plain_type(kind))),
        }),
        Error::ErrorVariableNotFound(name, _) if program.variables.contains(name.as_str()) => {
            fault!("`{}` is used before its `let` has run", as_written(&name))
        }
        Error::ErrorVariableNotFound(name, _) if let Some(function) = entry(&machine.entries, None, &name) => {
            fault!("there is no variable `{name}` here")
                .about(&name)
                .with_hint(format!("there is the function `{}`", function.signature))
        }
        Error::ErrorVariableNotFound(name, _) => {
            let built_in = machine.entries.iter().filter(|entry| entry.kind == EntryKind::Variable);
            let known = words.locals.iter().chain(program.functions.keys().map(|(name, _)| name));
            let known = known.map(ImmutableString::as_str).chain(built_in.map(|entry| entry.name));
            suggest(fault!("there is no variable `{name}` here"), &name, known)
        }
        Error::ErrorPropertyNotFound(name, _) => {
            let error = fault!("this map has no property `{name}`");
            suggest(error, &name, words.keys.iter().map(ImmutableString::as_str))
                .with_note("where a property may be missing, give a fallback with `??`")
        }
        Error::ErrorDotExpr(ref message, _)
            if let [_, name, _, owner, ..] = message.split('\'').collect::<Vec<_>>()[..] =>
        {
            unknown_property(&machine.entries, plain_type(owner), name)
        }
        Error::ErrorFunctionNotFound(signature, _) if signature.contains("anon$") => {
            fault!("this closure has another number of parameters than it is given")
        }
        Error::ErrorFunctionNotFound(signature, _) => unknown_function(&signature, program, machine),
        Error::ErrorAssignmentToConstant(name, _) if !name.is_empty() => {
            fault!("`{}` is a constant, and cannot be changed", as_written(&name))
        }
        Error::ErrorNonPureMethodCallOnConstant(..) => {
            fault!("a constant cannot be changed").with_hint("declare it with `let`")
        }
        Error::ErrorMismatchDataType(wanted, got, _) if !wanted.is_empty() && !got.is_empty() => {
            let (wanted, got) = (plain_type(&wanted), plain_type(&got));
            let error = fault!("expected {}, but got {}", with_article(wanted), with_article(got));
            match (wanted, got) {
                ("integer", "float") => error.with_hint("`x.to_int()` makes a float an integer"),
                ("bool", _) => error.with_hint("a condition must compare, as `count > 0` or `hit != ()` do"),
                _ => error,
            }
        }
        Error::ErrorFor(_) => fault!("`for` needs an array, a range or a string")
            .with_hint("for a map write `map.keys()`, and to count write `0..n`"),
        Error::ErrorDataRace(what, _) => fault!("a closure uses the value whose method is changing it: {what}")
            .with_hint("work out what the closure needs before the call, or use a `for` loop"),
        Error::Exit(value, _) => {
            fault!("the script called `exit({})`", describe(&value)).with_hint("`quit()` ends a game")
        }
        other => Diagnostic::error(lower_first(&other.to_string())),
    }
}

pub(super) fn entry<'a>(entries: &'a [super::Entry], owner: Option<&str>, name: &str) -> Option<&'a super::Entry> {
    entries.iter().find(|entry| entry.owner == owner && entry.name == name)
}

pub(super) fn unknown_property(entries: &[super::Entry], owner: &str, name: &str) -> Diagnostic {
    let own = || entries.iter().filter(|entry| entry.owner == Some(owner));
    let error = fault!("{} has no property `{name}`", with_article(owner));
    if own().any(|entry| entry.name == name && entry.kind == EntryKind::Function) {
        return error.about(name).with_hint(format!("it is a method: write `{name}(...)`"));
    }
    let is_like = |name, word| strsim::damerau_levenshtein(name, word) <= 1;
    let meant = match (owner, name) {
        ("entity", _) if is_like(name, "position") || name == "location" => Some("pos".to_owned()),
        ("entity", _) if is_like(name, "velocity") => Some("vel".to_owned()),
        ("entity", "x" | "y" | "z") => Some(format!("pos.{name}")),
        ("array" | "string", "length" | "size" | "count") => Some("len()".to_owned()),
        _ => None,
    };
    if let Some(meant) = meant {
        return error.about(name).with_hint(format!("did you mean `{meant}`?"));
    }
    let error = suggest(error, name, own().map(|entry| entry.name));
    match (owner, &error.hint) {
        ("entity", None) => error.with_hint(format!("keep your own values in `data`, as `e.data.{name}`")),
        ("()", _) => error.with_hint("the value before the dot is `()`, which means nothing"),
        _ => error,
    }
}

fn unknown_function(signature: &str, program: &Program, machine: &Machine) -> Diagnostic {
    let (name, arguments) = signature.split_once(" (").unwrap_or((signature, ")"));
    let arguments = arguments.strip_suffix(')').unwrap_or(arguments).split(", ").filter(|kind| !kind.is_empty());
    let given: Vec<&str> = arguments.map(plain_type).collect();
    if !name.starts_with(char::is_alphabetic) {
        let given: Vec<String> = given.into_iter().map(with_article).collect();
        return fault!("`{name}` does not work on {}", given.join(" and "));
    }
    // Rhai reports some failures of its own array functions this way.
    if name.contains(' ') {
        return Diagnostic::error(name);
    }
    let declared = || machine.entries.iter().filter(|entry| entry.kind == EntryKind::Function);
    let own = program.overloads(name).map(|function| format!("fn {function}"));
    let forms: Vec<String> = own.chain(declared().filter(|e| e.name == name).map(|e| e.signature.to_owned())).collect();
    let standard = machine.engine.collect_fn_metadata(None, |function| Some(function.metadata.name.to_string()), true);
    if !forms.is_empty() || standard.iter().any(|known| known == name) {
        let mut error = fault!("`{name}` cannot be called with ({})", given.join(", "));
        if given.contains(&"()") && ["after", "every", "during", "scene", "on_touch", "on_leave"].contains(&name) {
            error = error.with_hint("`f()` calls the function at once; to have it called later, write `|| f()`");
        }
        let is_method = !given.is_empty() && program.function(name, given.len()).is_some();
        return with_forms(error, forms, is_method);
    }
    let own = program.functions.keys().map(|(name, _)| name.as_str());
    let is_property = entry(&machine.entries, given.first().copied(), name).is_some();
    no_function(name, is_property, program.words.locals.contains(name), own.chain(standard.iter().map(String::as_str)))
}

/// Lists the ways in which a function can be called. `lacks_this` is for a method call that counted on its receiver
/// being a parameter.
pub(super) fn with_forms(mut error: Diagnostic, forms: Vec<String>, lacks_this: bool) -> Diagnostic {
    if lacks_this {
        error = error.with_hint("the value before the dot becomes `this`, not the first parameter");
    } else if error.message.starts_with("`print`") {
        error = error.with_hint("join values with backticks, as print(`${a} ${b}`)");
    }
    forms.into_iter().fold(error, |error, form| error.with_note(format!("there is `{form}`")))
}

pub(super) fn no_function<'a>(
    name: &str,
    is_property: bool,
    is_variable: bool,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let error = fault!("there is no function `{name}`").about(name);
    if is_property {
        error.with_hint("it is a property: leave out the brackets")
    } else if is_variable {
        error.with_hint(format!("to call a function that a variable holds, write `{name}.call(...)`"))
    } else {
        suggest(error, name, known.filter(|name| name.starts_with(char::is_alphabetic) && !name.contains('$')))
    }
}

pub(super) fn suggest<'a>(error: Diagnostic, word: &str, known: impl Iterator<Item = &'a str>) -> Diagnostic {
    let hint = closest(word, known).map(|near| format!("did you mean `{near}`?"));
    hint.into_iter().fold(error.about(word), Diagnostic::with_hint)
}

fn lower_first(message: &str) -> String {
    let mut characters = message.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
