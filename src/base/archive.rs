//! A packed game: a ZIP archive at the end of a copy of Sandlot. Its files are read in place, as embedded ones are.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::location::with_slashes;
use super::{Location, Result, builtin_files, fault, read_builtin};

/// The archive's comment, and so the last bytes of the file.
const SIGNATURE: &[u8] = b"A game packed by Sandlot";
const MANIFEST: &str = "sandlot.json";
/// Other entries stand in for the embedded files of the same path.
const GAME_FOLDER: &str = "game/";

static MOUNTED: OnceLock<Archive> = OnceLock::new();

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// Tells the game from others of the same name.
    pub id: u32,
    pub name: String,
    /// The name of the script that it starts in.
    pub main: String,
}

impl Manifest {
    /// This decides the game's data folder, so it has nothing to do with where the executable is.
    fn folder(&self) -> String {
        format!("packed/{:08x}/{}/", self.id, self.name)
    }

    pub fn location(&self) -> Location {
        Location::Builtin(Path::new(&self.folder()).join(&self.main))
    }
}

pub struct PackedFile {
    /// From the game's folder.
    pub name: PathBuf,
    pub source: PathBuf,
    pub bytes: u64,
}

pub struct Archive {
    pub manifest: Manifest,
    zip: Mutex<ZipArchive<File>>,
    /// From each `builtin:` path to the number of its entry.
    entries: BTreeMap<String, usize>,
}

pub(super) fn mounted() -> Option<&'static Archive> {
    MOUNTED.get()
}

/// The path from the packed game's folder, for one of its files.
pub(super) fn within_packed_game(path: &Path) -> Option<&Path> {
    path.strip_prefix(mounted()?.manifest.folder()).ok()
}

impl Archive {
    /// Makes the files that are packed with this executable readable, if there are any.
    pub fn mount_own() -> Result<Option<&'static Manifest>> {
        let Some(path) = std::env::current_exe().ok().filter(|path| Self::is_in(path)) else { return Ok(None) };
        let archive =
            Self::open(&path).map_err(|error| fault!("the game in `{}` is damaged: {error}", path.display()))?;
        Ok(Some(&MOUNTED.get_or_init(|| archive).manifest))
    }

    /// Whether a file is a packed game.
    pub fn is_in(path: &Path) -> bool {
        let ending = || -> io::Result<_> {
            let (mut file, mut ending) = (File::open(path)?, [0; SIGNATURE.len()]);
            file.seek(SeekFrom::End(-(SIGNATURE.len() as i64)))?;
            file.read_exact(&mut ending).map(|()| ending)
        };
        path.is_file() && ending().is_ok_and(|ending| ending == SIGNATURE)
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        let mut zip = ZipArchive::new(File::open(path)?)?;
        let manifest: Manifest = serde_json::from_reader(zip.by_name(MANIFEST)?)?;
        let mut entries = BTreeMap::new();
        for (number, name) in zip.file_names().enumerate() {
            let name = name?;
            let own = name.strip_prefix(GAME_FOLDER).map(|rest| manifest.folder() + rest);
            entries.insert(own.unwrap_or_else(|| name.to_string()), number);
        }
        Ok(Self { manifest, zip: Mutex::new(zip), entries })
    }

    /// Writes a copy of this executable with a game in it.
    pub fn write(output: &mut File, manifest: &Manifest, files: &[PackedFile]) -> io::Result<()> {
        io::copy(&mut File::open(std::env::current_exe()?)?, output)?;
        let (mut zip, options) = (ZipWriter::new(output), SimpleFileOptions::default());
        zip.start_file(MANIFEST, options)?;
        serde_json::to_writer(&mut zip, manifest)?;
        for file in files {
            let named = |error: io::Error| io::Error::other(format!("`{}`: {error}", file.source.display()));
            zip.start_file(format!("{GAME_FOLDER}{}", with_slashes(&file.name)), options)?;
            io::copy(&mut File::open(&file.source).map_err(named)?, &mut zip)?;
        }
        // A debug build reads the font and the rest from its checkout, which the player does not have.
        if cfg!(debug_assertions) {
            for path in builtin_files() {
                zip.start_file(&path, options)?;
                zip.write_all(&read_builtin(&path).unwrap_or_default())?;
            }
        }
        zip.set_raw_comment(SIGNATURE.into())?;
        zip.finish()?.sync_all()
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.entries.contains_key(path)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &String> {
        self.entries.keys()
    }

    pub(super) fn read(&self, path: &str) -> Option<Vec<u8>> {
        let (number, mut bytes) = (*self.entries.get(path)?, Vec::new());
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        zip.by_index(number).ok()?.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}
