//! The strings that are written out in a program, from which the packer learns the files that it names.

use rhai::{Expr, ImmutableString, Position};

use super::program::Program;
use super::walk::Visitor;

pub struct WrittenString {
    pub text: ImmutableString,
    pub position: Position,
    /// The function whose first argument is this string, or starts with it.
    pub given_to: Option<ImmutableString>,
}

#[derive(Default)]
struct Finder(Vec<WrittenString>);

impl Visitor for Finder {
    fn expression(&mut self, expression: &mut Expr) {
        let (string, given_to) = match &*expression {
            Expr::FnCall(call, _) if call.op_token.is_none() => (call.args.first().map(start_of), Some(&call.name)),
            other => (Some(other), None),
        };
        if let Some(Expr::StringConstant(text, position)) = string {
            self.0.push(WrittenString { text: text.clone(), position: *position, given_to: given_to.cloned() });
        }
    }
}

/// The first piece of a string that is joined from several.
fn start_of(string: &Expr) -> &Expr {
    match string {
        Expr::InterpolatedString(pieces, _) => pieces.first().unwrap_or(string),
        Expr::FnCall(call, _) if call.name == "+" => call.args.first().map_or(string, start_of),
        _ => string,
    }
}

impl Program {
    /// One that is given to a function is listed twice: with that function, and without.
    pub fn written_strings(&self) -> Vec<WrittenString> {
        let mut finder = Finder::default();
        self.units.iter().for_each(|unit| unit.clone().walk(&mut finder));
        finder.0
    }
}
