//! Splits script text that may not parse. Rhai's own lexer gives no spans, and needs its parser to read backticks.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Number,
    /// With its quotes, single or double.
    Quoted,
    /// A piece of a backtick string, with the backticks, `${` or `}` at its ends.
    Template,
    Comment,
    /// One character, or `::` or `..`.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    // For each open brace, whether it is that of a `${`.
    let (mut found, mut braces, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let word = || rest.find(|c| !in_word(c)).unwrap_or(rest.len());
        let ends_value = first == '}' && braces.pop() == Some(true);
        let (kind, length) = match first {
            _ if first == '`' || ends_value => (Kind::Template, template_length(rest)),
            '"' | '\'' => (Kind::Quoted, quoted_length(rest, first)),
            '#' if let Some(length) = raw_length(rest) => (Kind::Quoted, length),
            '/' if rest.starts_with("//") => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => (Kind::Comment, comment_length(rest)),
            '0'..='9' => (Kind::Number, word()),
            _ if in_word(first) => (Kind::Word, word()),
            _ if rest.starts_with("::") || rest.starts_with("..") => (Kind::Symbol, 2),
            _ => (Kind::Symbol, first.len_utf8()),
        };
        let text = &rest[..length];
        if first == '{' || kind == Kind::Template && text.ends_with("${") {
            braces.push(first != '{');
        }
        found.extend((!first.is_whitespace()).then_some(Token { kind, text, start }));
        start += length;
    }
    found
}

fn template_length(text: &str) -> usize {
    let ends = |(at, c): (usize, char)| (c == '`' || c == '{' && text[..at].ends_with('$')).then_some(at + 1);
    text.char_indices().skip(1).find_map(ends).unwrap_or(text.len())
}

/// One that is not closed ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            '\n' => return at,
            _ if character == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Of a string such as `#"..."#`.
fn raw_length(text: &str) -> Option<usize> {
    let hashes = text.len() - text.trim_start_matches('#').len();
    let inside = text[hashes..].strip_prefix('"')?;
    Some(inside.find(&format!("\"{}", &text[..hashes])).map_or(text.len(), |end| end + 2 * (hashes + 1)))
}

/// Block comments nest.
fn comment_length(text: &str) -> usize {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        (depth, at) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    at
}
