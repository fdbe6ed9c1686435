//! Explains syntax errors that come from the habits of Python, JavaScript and Lua.

use super::tokens::{Kind, Token, tokens};
use crate::base::{Diagnostic, Place};

/// Moves a syntax error to the habit that caused it, if one stands at or just before it.
pub(super) fn explain(error: Diagnostic) -> Diagnostic {
    let Some(place) = &error.place else { return error };
    let text = &place.source.text;
    let mut code = tokens(text);
    code.retain(|token| token.kind != Kind::Comment);
    // Rhai notices only at the next token, and may point at the gap before that.
    let here = code.partition_point(|token| token.span().end <= place.span.start);
    let found = (here.saturating_sub(2)..code.len().min(here + 1)).find_map(|at| Some((code[at], habit(&code, at)?)));
    let Some((token, (message, hint))) = found else { return error };
    Diagnostic::error(message).with_hint(hint).at(Place { source: place.source.clone(), span: token.span() })
}

fn habit(code: &[Token], at: usize) -> Option<(String, String)> {
    let near = |step: isize| at.checked_add_signed(step).and_then(|at| code.get(at));
    let text = |step| near(step).map_or("", |token| token.text);
    let is = |step, kind| near(step).is_some_and(|token| token.kind == kind);
    let word = text(0);
    let lacks = |instead: &str| Some((format!("Rhai has no `{word}`"), format!("write `{instead}`")));
    let says = |message: &str, hint: &str| Some((message.to_owned(), hint.to_owned()));
    // Most of these words are good names too.
    let is_name =
        matches!(text(-1), "." | "let" | "const" | "fn") || matches!(text(1), "" | "=" | "." | "," | ";" | ":" | ")");
    let follows_value = is(-1, Kind::Word) || is(-1, Kind::Number) || matches!(text(-1), ")" | "]");
    match word {
        "function" | "def" | "func" if !is_name && is(1, Kind::Word) => {
            lacks(&format!("fn {}(...) {{ ... }}", text(1)))
        }
        "function" | "lambda" if !is_name => lacks("|x| ..."),
        "and" if !is_name => lacks("&&"),
        "or" if !is_name => lacks("||"),
        "not" if !is_name => lacks("!"),
        "elif" | "elseif" | "elsif" if !is_name => lacks("else if"),
        "local" if is(1, Kind::Word) => lacks("let"),
        "then" if !is_name => lacks("{ ... }"),
        "{" if text(-1) != "#" && (is(1, Kind::Word) || is(1, Kind::Quoted)) && text(2) == ":" => {
            says("braces alone are a block, not a map", "a map starts with `#{`")
        }
        "." if is(1, Kind::Number) && !follows_value => {
            says("a number cannot start with its point", &format!("write `0.{}`", text(1)))
        }
        "+" | "-" if text(1) == word && follows_value && matches!(text(2), ";" | ")" | "}") => {
            says(&format!("Rhai has no `{word}{word}`"), &format!("write `{word}= 1`"))
        }
        "=" if text(1) == ">" && text(-1) == ")" => says("Rhai has no arrow functions", "write `|x| ...`"),
        "=" | "!" if text(1) == "=" && text(2) == "=" => {
            says(&format!("Rhai has no `{word}==`"), &format!("write `{word}=`"))
        }
        "?" if follows_value && !matches!(text(1), "?" | "." | "[") => {
            says("Rhai has no `? :`", "write `if condition { a } else { b }`")
        }
        "let" | "const" if matches!(text(1), "[" | "{" | "(") || is(1, Kind::Word) && text(2) == "," => {
            says(&format!("`{word}` names one variable"), "take each part out by itself, as `let a = pair[0];`")
        }
        "=" if is_in_parameters(&code[..at]) => {
            says("a parameter cannot have a default", "define the function again with fewer parameters, or pass a map")
        }
        "#" if text(1) != "{" => says("`#` does not start a comment", "write `//`"),
        _ if word.starts_with('\'') && word.chars().count() > 3 && !word.starts_with("'\\") => {
            says("single quotes hold one character", &format!("write `\"{}\"`", word.trim_matches('\'')))
        }
        _ => None,
    }
}

/// Whether `code` ends within the brackets of `fn name(`.
fn is_in_parameters(code: &[Token]) -> bool {
    let mut outer = code.iter().rev().skip_while(|token| token.kind == Kind::Word || token.text == ",");
    outer.next().is_some_and(|token| token.text == "(") && outer.nth(1).is_some_and(|token| token.text == "fn")
}
