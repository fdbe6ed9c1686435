//! A game's saves on disk: one readable, versioned JSON file that is replaced whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::base::{Diagnostic, Location, fault};
use crate::world::Saves;

const FORMAT: u64 = 1;
/// A game that saves in every step does not write in every step.
const BETWEEN_WRITES: Duration = Duration::from_millis(250);

/// Holds what was delivered, so rewinding the game never takes a best score off the disk.
pub struct Store {
    /// `None` where writing could destroy something.
    path: Option<PathBuf>,
    pub values: Saves,
    unwritten: bool,
    last_write: Option<Instant>,
}

impl Store {
    /// Also returns what the user should know about a file that could not be used.
    pub fn open(game: &Location) -> (Self, Option<Diagnostic>) {
        let mut store = Self { path: file_for(game), values: Saves::new(), unwritten: false, last_write: None };
        let problem = store.path.clone().and_then(|path| store.read(&path).err());
        (store, problem.map(Diagnostic::into_warning))
    }

    fn read(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let shown = path.display();
        let mut leave_alone = |why: String| {
            self.path = None;
            Err(fault!("{why}").with_note("it is left as it is, and nothing will be saved in this run"))
        };
        let file = match fs::read(path) {
            Ok(bytes) => serde_json::from_str(&crate::base::decode_text(&bytes)).unwrap_or(Value::Null),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return leave_alone(format!("cannot read the saves in `{shown}`: {error}")),
        };
        match (file["format"].as_u64(), file["values"].as_object()) {
            (Some(FORMAT), Some(values)) => {
                self.values = values.clone().into_iter().collect();
                Ok(())
            }
            (Some(format), _) if format > FORMAT => leave_alone(format!("`{shown}` was written by a newer Sandlot")),
            _ => {
                let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
                let aside = names.find(|name| !name.exists()).unwrap_or_default();
                match fs::rename(path, &aside) {
                    Ok(()) => {
                        Err(fault!("the saves in `{shown}` are damaged, and have been moved to `{}`", aside.display()))
                    }
                    Err(error) => {
                        leave_alone(format!("the saves in `{shown}` are damaged, and cannot be moved: {error}"))
                    }
                }
            }
        }
    }

    pub fn put(&mut self, saved: Saves) {
        for (key, value) in saved {
            self.unwritten |= self.values.get(&key) != Some(&value);
            self.values.insert(key, value);
        }
    }

    /// Writes what is new, unless it has only just written and this is not the `last` chance.
    pub fn flush(&mut self, last: bool) -> Result<(), Diagnostic> {
        let is_due = || last || self.last_write.is_none_or(|at| at.elapsed() >= BETWEEN_WRITES);
        let Some(path) = self.path.as_ref().filter(|_| self.unwritten && is_due()) else { return Ok(()) };
        let write = || -> io::Result<()> {
            let folder = path.parent().unwrap_or(path);
            fs::create_dir_all(folder)?;
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(format!("{:#}\n", json!({ "format": FORMAT, "values": self.values })).as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(path).map(drop).map_err(io::Error::from)
        };
        let written =
            write().map_err(|error| fault!("cannot write the saves to `{}`: {error}", path.display()).into_warning());
        (self.unwritten, self.last_write) = (written.is_err(), Some(Instant::now()));
        written
    }
}

/// The checksum of the game's whole path keeps two games called `main.rhai` apart.
fn file_for(game: &Location) -> Option<PathBuf> {
    let path = match game {
        Location::Disk(path) => path.canonicalize().unwrap_or_else(|_| path.clone()),
        Location::Builtin(path) => path.clone(),
    };
    let checksum = crc32fast::hash(path.to_string_lossy().replace('\\', "/").as_bytes());
    let folder = format!("{}-{checksum:08x}", game.game_name());
    Some(directories::ProjectDirs::from("", "", "sandlot")?.data_dir().join(folder).join("saves.json"))
}
