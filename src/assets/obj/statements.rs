//! The line syntax that OBJ and MTL share.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::{Diagnostic, Location, Place, Result, Source, decode_text};

/// Kept as bytes, so that names in old encodings stay distinct.
pub struct Text<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub file: &'a Location,
}

impl<'a> Text<'a> {
    pub fn new(bytes: &'a [u8], file: &'a Location) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).is_some();
        Self { bytes: if marked { decode_text(bytes).into_bytes().into() } else { bytes.into() }, file }
    }

    /// Calls `visit` with each keyword and what follows it. An error gets the statement's line.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8], &[u8]) -> Result<()>) -> Result<()> {
        let separator = if self.bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        let ends = memchr::memchr_iter(separator, &self.bytes).chain([self.bytes.len()]);
        let mut lines = ends.scan(0, |start, end| Some(&self.bytes[std::mem::replace(start, end + 1)..end])).zip(1..);
        while let Some((first, number)) = lines.next() {
            let mut line = Cow::Borrowed(first.trim_ascii());
            while line.ends_with(b"\\") && !line.starts_with(b"#") {
                let next = lines.next().map_or(&[][..], |(next, _)| next.trim_ascii());
                line.to_mut().pop();
                line.to_mut().extend(b" ".iter().chain(next));
            }
            let (keyword, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
            visit(keyword, rest.trim_ascii()).map_err(|error| self.locate(error, number))?;
        }
        Ok(())
    }

    /// How far through the text a part of it is.
    pub fn share_before(&self, part: &[u8]) -> f64 {
        (part.as_ptr().addr().wrapping_sub(self.bytes.as_ptr().addr()) as f64 / self.bytes.len() as f64).min(1.0)
    }

    fn locate(&self, error: Diagnostic, line: usize) -> Diagnostic {
        let source = Arc::new(Source { name: self.file.to_string(), text: decode_text(&self.bytes) });
        error.at(Place::line(&source, line))
    }
}

/// The words of a statement, up to any comment.
pub fn words(rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    let code = rest.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    code.take_while(|word| !word.starts_with(b"#"))
}

pub fn number<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// A face's reference to a vertex.
pub fn index(word: &[u8]) -> Option<i64> {
    match word.len() {
        1..=18 if word.iter().all(u8::is_ascii_digit) => {
            Some(word.iter().fold(0, |n, digit| 10 * n + i64::from(digit - b'0')))
        }
        _ => number(word),
    }
}

/// A short, plain decimal need not be parsed twice to tell.
pub fn is_finite(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    let others = digits.iter().filter(|byte| !byte.is_ascii_digit()).count();
    (2..30).contains(&digits.len()) && others == 1 && digits.contains(&b'.') || finite(word).is_some()
}

pub fn finite(word: &[u8]) -> Option<f32> {
    number(word).filter(|value: &f32| value.is_finite())
}
