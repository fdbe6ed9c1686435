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
    replace_file_with(path, |file| file.write_all(bytes))
}

pub fn replace_file_with(path: &Path, fill: impl FnOnce(&mut fs::File) -> io::Result<()>) -> Result<()> {
    let write = || -> io::Result<()> {
        if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
            // A device or a pipe is written to, and never replaced.
            return fill(&mut fs::File::create(path)?);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let (folder, old) = (path.parent().unwrap_or(&path), fs::metadata(&path).map(|about| about.permissions()));
        if old.as_ref().is_ok_and(fs::Permissions::readonly) {
            return Err(io::Error::other("it is read-only"));
        }
        fs::create_dir_all(folder)?;
        // Made as any file is, and not private as a temporary one would be.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        fill(file.as_file_mut())?;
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
        match fs::File::create_new(&path) {
            // The empty file holds the name until the whole one replaces it.
            Ok(_) => return replace_file(&path, bytes).inspect_err(|_| drop(fs::remove_file(&path))).map(|()| path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(unwritable(&path, error)),
        }
    }
}
