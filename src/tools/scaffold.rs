//! Copies a game out of the binary and into a folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::testing::is_failure_picture;
use crate::base::{Result, builtin_files, fault, read_builtin};

/// Copies `scripts/GAME/`, and returns the files that it wrote. It writes none if any is already there.
pub fn copy_game(game: &str, folder: &Path) -> Result<Vec<PathBuf>> {
    let (sources, home) = (builtin_files(), format!("scripts/{game}/"));
    let wanted = sources.iter().filter(|source| !is_failure_picture(source));
    let copies: Vec<_> = wanted.filter_map(|source| Some((source, folder.join(source.strip_prefix(&home)?)))).collect();
    for (_, target) in &copies {
        let is_in_the_way = |path: &&Path| path.symlink_metadata().is_ok() && (path == target || !path.is_dir());
        if let Some(existing) = target.ancestors().find(is_in_the_way) {
            let error = fault!("`{}` already exists, so nothing was written", existing.display());
            return Err(error.with_hint("name a new or empty folder"));
        }
    }
    for (source, target) in &copies {
        let made = fs::create_dir_all(target.parent().unwrap_or(folder)).and_then(|()| File::create_new(target));
        let written = made.and_then(|mut file| file.write_all(&read_builtin(source).unwrap_or_default()));
        written.map_err(|error| fault!("cannot write `{}`: {error}", target.display()))?;
    }
    Ok(copies.into_iter().map(|(_, target)| target).collect())
}
