//! Every function that a script can call, given values that nobody means. Errors are fine; panics and GL errors are not.

use std::collections::BTreeSet;
use std::ops::Range;

use sandlot::script::tokens::{Kind, tokens};
use sandlot::script::{Entry, lint::native_functions};
use sandlot::tools::reference::{PRELUDE, entries, machine};

use crate::support::{Project, endurance};

/// Defines `awkward()`, the values, and `survive(value)`, which puts a result to use and draws the game.
const HARNESS: &str = include_str!("../data/awkward.rhai");
const VARIABLES: [&str; 7] = ["e", "v", "lamp", "curve", "bricks", "puppet", "pistol"];

/// An entry's example, with `x` in turn for each literal, each variable and each option that its description names.
fn variations(entry: &Entry) -> Vec<String> {
    let (example, words) = (entry.example, tokens(entry.example));
    let with = |span: Range<usize>, text: &str| format!("{}{text}{}", &example[..span.start], &example[span.end..]);
    let mut found = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let is_fraction = |at: usize| words[at].text == "." && words[at + 1].kind == Kind::Number;
        let end = if at + 2 < words.len() && is_fraction(at + 1) { at + 2 } else { at };
        let is_value = matches!(word.kind, Kind::Number | Kind::Quoted) || VARIABLES.contains(&word.text);
        if (is_value || ["true", "false"].contains(&word.text)) && (at == 0 || words[at - 1].text != ".") {
            found.push(with(word.start..words[end].span().end, "x"));
        }
    }
    let call = words.windows(2).position(|pair| pair[0].text == entry.name && pair[1].text == "(");
    if let Some(call) = call.filter(|_| entry.signature.contains("options") || entry.signature.contains("properties")) {
        let mut depth = 0;
        let close = words[call + 1..].iter().position(|word| {
            depth += i32::from("([{".contains(word.text)) - i32::from(")]}".contains(word.text));
            depth == 0
        });
        let (close, last) = close.map(|after| (words[call + 1 + after], words[call + after])).unwrap();
        let options = entry.description.split('`').skip(1).step_by(2).filter_map(|named| named.split(':').next());
        for option in options.filter(|name| name.chars().all(|c| c.is_ascii_lowercase() || c == '_')) {
            let added = match last.text {
                "}" => format!(" + #{{ \"{option}\": x }}"),
                "(" => format!("#{{ \"{option}\": x }}"),
                _ => format!(", #{{ \"{option}\": x }}"),
            };
            found.push(with(close.start..close.start, &added));
        }
    }
    if found.is_empty() { vec![example.to_owned()] } else { found }
}

/// Runs each body as a test of its own, and returns the numbers of those in which something was accepted.
fn run(bodies: &[String]) -> BTreeSet<usize> {
    let test = |(body, number): (&String, usize)| format!("fn test_{number}() {{ let number = {number}; {body} }}\n");
    let project = Project::new(PRELUDE);
    let mut accepted = BTreeSet::new();
    for batch in bodies.iter().zip(0..).map(test).collect::<Vec<_>>().chunks(500) {
        project.write("main.test.rhai", [HARNESS, &batch.concat()].concat());
        let ended = project.sandlot("test").succeeds();
        accepted.extend(ended.out.lines().filter_map(|line| line.strip_prefix("accepted ")?.parse::<usize>().ok()));
    }
    accepted
}

#[test]
fn no_example_can_be_made_to_panic_or_to_upset_opengl() {
    let (seed, tries) = endurance().map_or((1, 3), |seed| (seed, 1000));
    let cases: Vec<(&str, String)> =
        entries().iter().flat_map(|entry| variations(entry).into_iter().map(|code| (entry.signature, code))).collect();
    let body = |(_, code): &(&str, String)| {
        format!("try_each(rng({seed} * 10000 + number), {tries}, number, |x| {{ {code} }});")
    };
    let accepted = run(&cases.iter().map(body).collect::<Vec<_>>());
    // If all were refused for their types, nothing behind the bindings would have been tried.
    assert!(accepted.len() > cases.len() / 4, "{} of {} were ever accepted", accepted.len(), cases.len());
    println!("{} variations, of which {} took an awkward value", cases.len(), accepted.len());
}

#[test]
fn no_function_panics_whatever_its_arguments() {
    let (seed, tries) = endurance().map_or((1, 60), |seed| (seed, 6000));
    let (machine, mut calls) = (machine(), Vec::new());
    // `exit` would end the test that calls it.
    for (name, arities) in native_functions(&machine).into_iter().filter(|(name, _)| name != "exit") {
        for arity in arities {
            let arguments: Vec<String> = (0..arity).map(|at| format!("x[{at}]")).collect();
            let call = match (name.split_once('$'), &arguments[..]) {
                (Some(("get", property)), [owner]) => format!("{owner}.{property}"),
                (Some(("set", property)), [owner, value]) => format!("{owner}.{property} = {value}"),
                (_, [left, right]) if !name.starts_with(char::is_alphabetic) => format!("{left} {name} {right}"),
                _ => format!("{name}({})", arguments.join(", ")),
            };
            // Some of Rhai's own have no form that a script can write.
            if rhai::Engine::new_raw().compile(call.replace("spawn", "spawn_")).is_ok() {
                calls.push(format!(
                    "try_many(rng({seed} * 10000 + number), {tries}, {arity}, number, |x| {{ {call} }});"
                ));
            }
        }
    }
    let accepted = run(&calls);
    assert!(accepted.len() > calls.len() / 4, "{} of {} were ever accepted", accepted.len(), calls.len());
    println!("{} functions, of which {} took awkward values", calls.len(), accepted.len());
}
