//! Writing files so that nothing is lost.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use super::{Diagnostic, Result, fault};

fn unwritable(path: &Path, cause: impl fmt::Display) -> Diagnostic {
    fault!("cannot write `{}`: {cause}", path.display())
}

/// Leaves the old file or the new, whenever the process is stopped. A link to the file, and its permissions, stay.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let (folder, old) = (path.parent().unwrap_or(&path), fs::metadata(&path).map(|about| about.permissions()));
        if old.as_ref().is_ok_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        fs::create_dir_all(folder)?;
        // Made as any file is, and not private as a temporary one would be.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        old.map_or(Ok(()), |permissions| file.as_file().set_permissions(permissions))?;
        file.as_file().sync_all()?;
        file.persist(&path).map(drop).map_err(io::Error::from)
    };
    write().map_err(|error| unwritable(path, error))
}

/// Writes `STEM-1.ENDING` in the working directory, or the next number that is free.
pub fn write_numbered(stem: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let path = PathBuf::from(format!("{stem}-{number}.{ending}"));
        match fs::File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(unwritable(&path, error)),
        }
    }
}

/// Replaces `old` with `new` at a line and a column of characters, both from 0, or adds `new` at the end. The file's
/// encoding and line ends stay. `None` if `old` is not there.
pub fn spliced(bytes: &[u8], at: Option<(usize, usize)>, old: &str, new: &str) -> Option<Vec<u8>> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((encoding_rs::UTF_8, 0));
    let (is_wide, (head, body)) = (encoding != encoding_rs::UTF_8, bytes.split_at(mark));
    let mut text =
        if is_wide { encoding.decode_without_bom_handling(body).0.as_bytes().to_vec() } else { body.to_vec() };
    let new = if text.windows(2).any(|pair| pair == b"\r\n") { new.replace('\n', "\r\n") } else { new.to_owned() };
    let start = at.map_or(Some(text.len()), |(line, column)| {
        let is_line_end = |at: &usize| text[*at] == b'\n' || text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n');
        let first = [0].into_iter().chain((0..text.len()).filter(is_line_end).map(|end| end + 1)).nth(line)?;
        let widths = text[first..].utf8_chunks().flat_map(|run| {
            run.valid().chars().map(char::len_utf8).chain(Some(run.invalid().len()).filter(|length| *length > 0))
        });
        Some(first + widths.take(column).sum::<usize>())
    })?;
    text[start..].starts_with(old.as_bytes()).then(|| drop(text.splice(start..start + old.len(), new.bytes())))?;
    if is_wide {
        let to_bytes = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        text = String::from_utf8_lossy(&text).encode_utf16().flat_map(to_bytes).collect();
    }
    Some([head, &text].concat())
}
