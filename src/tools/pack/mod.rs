//! Makes one executable from a game's folder.

mod contents;
mod needs;

use std::path::Path;

use self::needs::Needs;
use super::scaffold::copy_game;
use crate::base::{Archive, Diagnostic, Location, Manifest, PackedFile, Result, fault, replace_file_with};

pub struct PackOptions {
    pub main: Location,
    /// Decides, with the game's name, which saves it has.
    pub id: Option<String>,
    /// For the trial run of the set-up.
    pub args: Vec<String>,
}

pub struct Packed {
    pub files: Vec<PackedFile>,
    pub warnings: Vec<Diagnostic>,
}

pub fn pack(options: &PackOptions, output: &Path) -> Result<Packed> {
    if output.symlink_metadata().is_ok_and(|about| !about.is_file() || !Archive::is_in(output)) {
        let error = fault!("`{}` already exists and is not a packed game", output.display());
        return Err(error.with_hint("choose another name after -o"));
    }
    let name = options.main.game_name();
    // The scratch folder must outlive the writing.
    let (main, _scratch) = match &options.main {
        Location::Disk(main) => (main.clone(), None),
        Location::Builtin(_) => {
            let scratch = tempfile::tempdir().map_err(|error| fault!("cannot make a temporary folder: {error}"))?;
            copy_game(&name, scratch.path())?;
            (scratch.path().join("main.rhai"), Some(scratch))
        }
    };
    let mut needs = Needs::of(&main, &options.args)?;
    let files = contents::gather(&mut needs)?;
    let warnings = needs.met_by(&files)?;

    let replaced = || Archive::open(output).ok().map(|archive| archive.manifest).filter(|old| old.name == name);
    let id = options.id.as_ref().map(|id| crc32fast::hash(id.as_bytes())).or_else(|| Some(replaced()?.id));
    let main = main.file_name().unwrap_or_default().to_string_lossy().into();
    let manifest = Manifest { id: id.unwrap_or_else(|| options.main.checksum()), name, main };
    replace_file_with(output, |file| {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Archive::write(file, &manifest, &files)
    })?;
    Ok(Packed { files, warnings })
}
