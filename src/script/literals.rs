//! The literals that constants are made of, and how to write a value as one.

use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};
use rhai::{ASTFlags, Array, Dynamic, Expr, ImmutableString, Map, Stmt};

use super::{Machine, describe};
use crate::base::{Color, Place, Source};

/// Anything deeper is taken to hold itself.
const DEEPEST: usize = 32;

#[derive(Clone)]
pub struct Literal {
    /// The constant's name, and the way to this part of it.
    pub label: String,
    pub span: Range<usize>,
    /// A number, a string or a bool; or a colour, for a call of `rgb` or `rgba`.
    pub value: Dynamic,
}

impl Machine {
    /// The literals in a file's top-level constants: alone, or in a call, a map or a short array.
    pub fn literals(&self, source: &Arc<Source>) -> Vec<Literal> {
        let (ast, mut found) =
            (self.engine.compile(source.text.replacen("#!", "//", 1)).unwrap_or_default(), Vec::new());
        for statement in ast.statements() {
            if let Stmt::Var(definition, flags, _) = statement
                && flags.contains(ASTFlags::CONSTANT)
            {
                collect(source, &definition.0.name, &definition.1, &mut found);
            }
        }
        found
    }
}

fn number(expression: &Expr) -> Option<f64> {
    let value = expression.get_literal_value(None)?;
    value.as_float().ok().or(value.as_int().ok().map(|whole| whole as f64))
}

fn collect(source: &Arc<Source>, label: &str, expression: &Expr, found: &mut Vec<Literal>) {
    let parts: Vec<(String, &Expr)> = match expression {
        Expr::FnCall(call, _) if call.name == "deg" => {
            call.args.iter().map(|inner| (" (degrees)".into(), inner)).collect()
        }
        Expr::FnCall(call, _) if matches!(call.name.as_str(), "vec2" | "vec3") => {
            [".x", ".y", ".z"].map(String::from).into_iter().zip(&call.args).collect()
        }
        Expr::Map(map, _) => map.0.iter().map(|(key, inner)| (format!(".{}", key.name), inner)).collect(),
        Expr::Array(items, _) if items.len() <= 8 => {
            items.iter().zip(0..).map(|(inner, at)| (format!("[{at}]"), inner)).collect()
        }
        _ => return found.extend(literal(source, label, expression)),
    };
    parts.into_iter().for_each(|(part, inner)| collect(source, &format!("{label}{part}"), inner, found));
}

fn literal(source: &Arc<Source>, label: &str, expression: &Expr) -> Option<Literal> {
    let position = expression.position();
    let start = Place::word_at(source, position.line()?, position.position()?).span.start;
    let rest = &source.text[start..];
    let (length, value) = match expression {
        Expr::IntegerConstant(..) | Expr::FloatConstant(..) => {
            let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"._+-".contains(c)).unwrap_or(rest.len());
            // Hex digits and the like would lose their form.
            let is_plain = rest[..length].replace('_', "").parse::<f64>().ok() == number(expression);
            (length, expression.get_literal_value(None).filter(|_| is_plain)?)
        }
        Expr::BoolConstant(flag, _) => (flag.to_string().len(), (*flag).into()),
        Expr::StringConstant(text, _) if Color::parse(text).is_ok() && rest.starts_with(&quoted(text)) => {
            (text.len() + 2, text.clone().into())
        }
        Expr::FnCall(call, _) if matches!((call.name.as_str(), call.args.len()), ("rgb", 3) | ("rgba", 4)) => {
            let channels: Vec<f64> = call.args.iter().map(number).chain([Some(1.0)]).collect::<Option<_>>()?;
            (rest.find(')')? + 1, Dynamic::from(Color::from(glam::DVec4::from_slice(&channels))))
        }
        _ => return None,
    };
    Some(Literal { label: label.into(), span: start..start + length, value })
}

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
