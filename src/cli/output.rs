//! Keeps an option that names a file to write from destroying a file of another kind.

use std::io::Read;
use std::path::PathBuf;

use crate::game::RECORDING_MARK;

fn replacing(text: &str, kind: &str, is_one: impl Fn(&[u8]) -> bool) -> Result<PathBuf, String> {
    let (path, mut start) = (PathBuf::from(text), Vec::new());
    if path.is_file() {
        std::fs::File::open(&path).and_then(|file| file.take(64).read_to_end(&mut start)).ok();
    }
    if start.is_empty() || is_one(&start) { Ok(path) } else { Err(format!("it is there already, and is not {kind}")) }
}

pub fn recording(text: &str) -> Result<PathBuf, String> {
    replacing(text, "a recording", |start| start.starts_with(RECORDING_MARK.as_bytes()))
}

pub fn image(text: &str) -> Result<PathBuf, String> {
    // A TGA file has no signature.
    replacing(text, "an image", |start| image::guess_format(start).is_ok() || text.ends_with(".tga"))
}

pub fn xml(text: &str) -> Result<PathBuf, String> {
    replacing(text, "a JUnit report", |start| start.starts_with(b"<?xml") || start.starts_with(b"<testsuite"))
}
