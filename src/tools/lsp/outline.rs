//! What a file defines and imports, read from its tokens.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::script::tokens::{Kind, Token, tokens};

pub struct Symbol {
    pub name: String,
    pub span: Range<usize>,
    /// For a function.
    pub parameters: Option<Vec<String>>,
    /// Where a local variable is seen. `None` for what the whole game sees.
    pub scope: Option<Range<usize>>,
    /// Whether `module::name` reaches it.
    pub is_exported: bool,
    /// The function that gives a variable its first value.
    pub made_by: Option<String>,
}

pub struct Import {
    pub path: String,
    pub alias: Option<String>,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Outline {
    pub symbols: Vec<Symbol>,
    pub imports: Vec<Import>,
    /// Keys of map literals, and properties that are assigned.
    pub keys: BTreeSet<String>,
}

pub fn code(text: &str) -> Vec<Token<'_>> {
    tokens(text).into_iter().filter(|token| token.kind != Kind::Comment).collect()
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let (code, mut outline, mut depth) = (code(text), Self::default(), 0_usize);
        let spelling = |at: usize| code.get(at).map_or("", |token| token.text);
        let word = |at: usize| code.get(at).filter(|token| token.kind == Kind::Word);
        // The words from here on that have commas between them.
        let list = |at: usize| {
            let places = (at..).step_by(2).take_while(move |&next| next == at || spelling(next - 1) == ",");
            places.map_while(word).collect::<Vec<_>>()
        };
        for (at, token) in code.iter().enumerate() {
            let before = spelling(at.wrapping_sub(1));
            let mut declare = |names: &[&Token], end: usize| {
                outline.symbols.extend(names.iter().map(|name| Symbol::new(name, Some(name.start..end))));
            };
            match token.text {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                "fn" if let Some(name) = word(at + 1) => {
                    // Functions do not nest, so this makes up for a brace that is missing above.
                    depth = 0;
                    let parameters = list(at + 3);
                    declare(&parameters, body_end(&code[at + 1..]));
                    let parameters = Some(parameters.iter().map(|name| name.text.to_owned()).collect());
                    outline.symbols.push(Symbol {
                        parameters,
                        is_exported: before != "private",
                        ..Symbol::new(name, None)
                    });
                }
                "let" | "const" if let Some(name) = word(at + 1) => {
                    let scope = (depth > 0).then(|| name.start..end_of(&code[at..], &[]));
                    let made_by = word(at + 3).filter(|_| spelling(at + 4) == "(").map(|name| name.text.to_owned());
                    outline.symbols.push(Symbol {
                        is_exported: before == "export",
                        made_by,
                        ..Symbol::new(name, scope)
                    });
                }
                "export" if let Some(name) = word(at + 1) => {
                    outline.symbols.iter_mut().for_each(|symbol| symbol.is_exported |= symbol.name == name.text);
                }
                "for" | "catch" => {
                    declare(&list(at + 1 + usize::from(spelling(at + 1) == "(")), body_end(&code[at..]));
                }
                "|" if matches!(before, "(" | "," | "=" | ":" | "[" | "return") => {
                    let names = list(at + 1);
                    declare(&names, end_of(code.get(at + 2 * names.len()..).unwrap_or_default(), &[",", ";"]));
                }
                "import" if let Some(path) = code.get(at + 1).filter(|token| token.kind == Kind::Quoted) => {
                    let alias = word(at + 3).filter(|_| spelling(at + 2) == "as").map(|name| name.text.to_owned());
                    outline.imports.push(Import { path: path.text.trim_matches('"').into(), alias, span: path.span() });
                }
                key if token.kind == Kind::Word => {
                    let is_assigned = before == "." && spelling(at + 1) == "=" && spelling(at + 2) != "=";
                    outline.keys.extend((is_assigned || spelling(at + 1) == ":").then(|| key.to_owned()));
                }
                _ => {}
            }
        }
        outline
    }
}

impl Symbol {
    fn new(name: &Token, scope: Option<Range<usize>>) -> Self {
        Self { name: name.text.into(), span: name.span(), parameters: None, scope, is_exported: false, made_by: None }
    }

    /// Its declaration, and the `//` comment just above that.
    pub fn describe(&self, text: &str) -> (String, String) {
        let line_start = text[..self.span.start].rfind('\n').map_or(0, |end| end + 1);
        let above = text[..line_start].lines().rev().map_while(|line| line.trim().strip_prefix("//"));
        let mut comment: Vec<&str> = above.map(|line| line.trim_start_matches('/').trim()).collect();
        comment.reverse();
        let declaration = match &self.parameters {
            Some(parameters) => format!("fn {}({})", self.name, parameters.join(", ")),
            None => text[line_start..].lines().next().unwrap_or("").trim().to_owned(),
        };
        (declaration, comment.join("\n"))
    }
}

/// The offset of the bracket that closes around `code`, of one of `stops` outside brackets, or of the next function.
fn end_of(code: &[Token], stops: &[&str]) -> usize {
    let mut depth = 0;
    let ends = |token: &&Token| {
        depth += i32::from(matches!(token.text, "(" | "[" | "{")) - i32::from(matches!(token.text, ")" | "]" | "}"));
        depth < 0 || token.text == "fn" || depth == 0 && stops.contains(&token.text)
    };
    code.iter().find(ends).map_or(usize::MAX, |token| token.start)
}

/// Where the first block in `code` ends.
fn body_end(code: &[Token]) -> usize {
    let opens = code.windows(2).position(|pair| pair[1].text == "{" && pair[0].text != "#");
    opens.map_or(usize::MAX, |before| end_of(&code[before + 2..], &[]))
}
