//! A game's saves on disk: one readable, versioned JSON file, and its `data:` files. Each is replaced whole.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::base::{Diagnostic, Location, fault, replace_file};
use crate::world::{SaveKey, Saves};

const FORMAT: u64 = 1;
/// A game that saves in every step does not write in every step.
const BETWEEN_WRITES: Duration = Duration::from_millis(250);

/// Holds what was delivered, so rewinding the game never takes a best score off the disk. The default
/// one writes nothing.
#[derive(Default)]
pub struct Store {
    /// `None` where writing could destroy something.
    path: Option<PathBuf>,
    pub values: Saves,
    files: Option<PathBuf>,
    unwritten: BTreeSet<SaveKey>,
    last_write: Option<Instant>,
}

impl Store {
    /// Also returns what the user should know about a file that could not be used.
    pub fn open(game: &Location) -> (Self, Option<Diagnostic>) {
        let folder = game.data_folder();
        let [path, files] = ["saves.json", "files"].map(|name| folder.as_ref().map(|folder| folder.join(name)));
        let mut store = Self { path, files, values: Saves::new(), unwritten: BTreeSet::new(), last_write: None };
        store.read_files();
        let problem = store.path.clone().and_then(|path| store.read(&path).err());
        (store, problem.map(Diagnostic::into_warning))
    }

    /// Links, and files that no script could have written, are passed over.
    fn read_files(&mut self) {
        let Some(folder) = &self.files else { return };
        let read = |entry: walkdir::DirEntry| {
            let name = entry.path().strip_prefix(folder).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
            let key = SaveKey::file(&format!("{}{name}", SaveKey::FILE_PREFIX)).ok()?;
            entry.metadata().ok().filter(|about| about.is_file() && about.len() <= SaveKey::LARGEST_FILE as u64)?;
            Some((key, encoding_rs::UTF_8.decode(&fs::read(entry.path()).ok()?).0.into_owned().into()))
        };
        self.values.extend(walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(read));
    }

    fn read(&mut self, path: &Path) -> Result<(), Diagnostic> {
        let shown = path.display();
        let mut leave_alone = |why: String| {
            self.path = None;
            Err(fault!("{why}").with_note("it is left as it is, and `save` keeps nothing from this run"))
        };
        let file = match fs::read(path) {
            Ok(bytes) => parsed(&bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return leave_alone(format!("cannot read the saves in `{shown}`: {error}")),
        };
        match (file["format"].as_u64(), file["values"].as_object()) {
            (Some(FORMAT), Some(values)) => {
                self.values.extend(values.iter().map(|(key, value)| (SaveKey::Value(key.clone()), value.clone())));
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
            if self.values.insert(key.clone(), value.clone()) != Some(value) {
                self.unwritten.insert(key);
            }
        }
    }

    /// Writes what is new, unless it has only just written and this is not the `last` chance.
    pub fn flush(&mut self, last: bool) -> Result<(), Diagnostic> {
        if self.unwritten.is_empty() || !last && self.last_write.is_some_and(|at| at.elapsed() < BETWEEN_WRITES) {
            return Ok(());
        }
        self.last_write = Some(Instant::now());
        // Values sort first, and all go in one write.
        let has_values = matches!(self.unwritten.first(), Some(SaveKey::Value(_)));
        let mut outcome = self.path.as_ref().filter(|_| has_values).map_or(Ok(()), |path| self.write_values(path));
        // A file that cannot be written is tried again later, and does not hold up the others.
        let values_wait = outcome.is_err();
        self.unwritten.retain(|key| {
            let SaveKey::File(name) = key else { return values_wait };
            let Some(folder) = &self.files else { return false };
            let written = replace(&folder.join(name), self.values[key].as_str().unwrap_or_default());
            written.map_err(|problem| outcome = Err(problem)).is_err()
        });
        outcome
    }

    /// Another copy of the game may be running, so only what this one has changed replaces what is in the file.
    fn write_values(&self, path: &Path) -> Result<(), Diagnostic> {
        let mut file = parsed(&fs::read(path).unwrap_or_default());
        let mut values = if let Value::Object(values) = file["values"].take() { values } else { Default::default() };
        for (key, value) in &self.values {
            if let SaveKey::Value(name) = key
                && (self.unwritten.contains(key) || !values.contains_key(name))
            {
                values.insert(name.clone(), value.clone());
            }
        }
        replace(path, &format!("{:#}\n", json!({ "format": FORMAT, "values": values })))
    }
}

fn parsed(bytes: &[u8]) -> Value {
    serde_json::from_str(&crate::base::decode_text(bytes)).ok().filter(Value::is_object).unwrap_or(Value::Null)
}

fn replace(path: &Path, text: &str) -> Result<(), Diagnostic> {
    replace_file(path, text.as_bytes()).map_err(Diagnostic::into_warning)
}
