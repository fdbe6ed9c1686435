//! The line syntax that OBJ and MTL share.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::{Diagnostic, Loading, Location, Place, Result, Source, decode_text};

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
        let mut lines = self.bytes.split(|byte| *byte == separator).zip(1..);
        while let Some((first, number)) = lines.next() {
            if number % 0x10000 == 0 {
                // Reading the lines is about a third of loading a model.
                Loading::reach(
                    (first.as_ptr().addr() - self.bytes.as_ptr().addr()) as f64 / self.bytes.len() as f64 * 0.3,
                );
            }
            let mut line = Cow::Borrowed(first.trim_ascii());
            while line.ends_with(b"\\") && !line.starts_with(b"#") {
                let next = lines.next().map_or(&[][..], |(next, _)| next.trim_ascii());
                line = [&line[..line.len() - 1], b" ", next].concat().into();
            }
            let (keyword, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
            visit(keyword, rest.trim_ascii()).map_err(|error| self.locate(error, number))?;
        }
        Ok(())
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

pub fn finite(word: &[u8]) -> Option<f32> {
    number(word).filter(|value: &f32| value.is_finite())
}
