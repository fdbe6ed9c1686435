//! Writes the constant entries of map literals out again, for the tools that read a script. Rhai keeps only their
//! values, with no place in the file.

use rhai::{Array, Dynamic, Expr, Ident, Map, Position};

use super::tokens::{Kind, tokens};
use super::walk::Visitor;

type Placed<'a> = (&'a str, Position);

/// The tokens of a file.
pub(super) struct Unfolder<'a>(Vec<Placed<'a>>);

impl<'a> Unfolder<'a> {
    /// `offset` is the number of lines that Rhai has counted before the file.
    pub fn new(text: &'a str, offset: usize) -> Self {
        let (mut line, mut column, mut reached) = (offset + 1, 1_u16, 0);
        let placed = tokens(text).into_iter().filter(|token| token.kind != Kind::Comment).map(|token| {
            for passed in text[std::mem::replace(&mut reached, token.start)..token.start].chars() {
                (line, column) = if passed == '\n' { (line + 1, 1) } else { (line, column.saturating_add(1)) };
            }
            (token.text, Position::new(u16::try_from(line).unwrap_or(u16::MAX), column))
        });
        Self(placed.collect())
    }
}

/// What the commas divide, within the bracket that `code` starts with.
fn items<'a, 'b>(code: &'a [Placed<'b>]) -> Vec<&'a [Placed<'b>]> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 1);
    for (at, (text, _)) in code.iter().enumerate() {
        depth += i32::from(matches!(*text, "(" | "[" | "{") || text.ends_with("${"));
        depth -= i32::from(text.starts_with([')', ']', '}']));
        if depth <= 0 || depth == 1 && *text == "," {
            found.extend(code.get(std::mem::replace(&mut start, at + 1)..at).filter(|item| !item.is_empty()));
        }
        if depth <= 0 {
            break;
        }
    }
    found
}

fn written_out(value: Dynamic, code: &[Placed]) -> Expr {
    let code = &code[code.iter().take_while(|(text, _)| *text == "(").count()..];
    let position = code.first().map_or(Position::NONE, |(_, position)| *position);
    match value.try_cast_result::<Array>().map_err(Dynamic::try_cast_result::<Map>) {
        Ok(values) => {
            Expr::Array(values.into_iter().zip(items(code)).map(|(v, c)| written_out(v, c)).collect(), position)
        }
        Err(Ok(map)) => Expr::Map(Box::new((Default::default(), map)), position),
        Err(Err(other)) => Expr::from_dynamic(other, position),
    }
}

impl Visitor for Unfolder<'_> {
    fn expression(&mut self, expression: &mut Expr) {
        let Expr::Map(map, position) = expression else { return };
        let (written, values) = &mut **map;
        let computed: rustc_hash::FxHashSet<_> = written.iter().map(|(key, _)| key.name.clone()).collect();
        // The literal is placed at its `#`, and the brace comes next.
        let brace = self.0.partition_point(|(_, at)| at <= position);
        for entry in items(&self.0[brace..]) {
            let [(key, pos), _, code @ ..] = entry else { continue };
            let name = key.trim_matches('"');
            if let Some(value) = values.get(name).filter(|_| !computed.contains(name)) {
                written.push((Ident { name: name.into(), pos: *pos }, written_out(value.clone(), code)));
            }
        }
        written.sort_by_key(|(key, _)| key.pos);
    }
}
