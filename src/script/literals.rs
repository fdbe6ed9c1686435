//! Finds the literals that constants are made of.

use std::ops::Range;
use std::sync::Arc;

use rhai::{ASTFlags, Dynamic, Expr, Stmt};

use super::maps::Unfolder;
use super::walk::Visitor;
use super::{Machine, as_number, quoted};
use crate::base::{Color, Place, Source};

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
            (self.engine.compile(super::link::without_shebang(&source.text)).unwrap_or_default(), Vec::new());
        let mut unfolder = Unfolder::new(&source.text, 0);
        for mut statement in ast.statements().iter().cloned() {
            unfolder.walk_statement(&mut statement);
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
    as_number(&expression.get_literal_value(None)?)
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
