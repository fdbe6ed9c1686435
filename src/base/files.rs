//! Finds and reads a game's files, within what the game may see, and remembers what it read.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::location::with_slashes;
use super::{Diagnostic, Location, Result, bail, bundled_games, digest, fault, follow_links, read_builtin};

const LARGEST_FILE: u64 = 1 << 30;

/// A digest of a file's bytes, or `None` while it cannot be read.
pub type Fingerprint = Option<u64>;

/// What a game is made from and may read.
#[derive(Clone, Debug)]
pub struct Root {
    pub main: Location,
    /// A wider folder to allow, given by `--root`.
    pub folder: Option<PathBuf>,
    pub args: Vec<String>,
}

impl Root {
    pub fn plain(main: Location) -> Self {
        Self { main, folder: None, args: Vec::new() }
    }
}

pub struct Files {
    pub root: Root,
    /// Every file on disk that the game has asked for, as last seen.
    seen: RefCell<BTreeMap<PathBuf, Fingerprint>>,
    /// The files that the user has dropped on the window.
    dropped: RefCell<Vec<Location>>,
}

impl Files {
    pub fn new(root: Root) -> Self {
        Self { root, seen: RefCell::default(), dropped: RefCell::default() }
    }

    pub fn allow_dropped(&self, path: &str) {
        self.dropped.borrow_mut().push(Location::on_disk(Path::new(path)));
    }

    /// The main script of the game that a script means by `name`.
    pub fn game(&self, name: &str) -> Result<Location> {
        // A readable copy in a folder beside this game's comes before the bundled one, so that it can be edited.
        let places = [
            name.into(),
            format!("{name}/main.rhai"),
            format!("../{name}/main.rhai"),
            format!("builtin:scripts/{name}/main.rhai"),
        ];
        let is_usable = |file: &Location| {
            (matches!(file, Location::Builtin(_)) || self.may_read(file.path(), None)) && file.exists()
        };
        places.iter().map(|place| self.root.main.sibling(place)).find(is_usable).ok_or_else(|| {
            Diagnostic::unknown(format!("there is no game `{name}`"), name, bundled_games().iter().map(String::as_str))
        })
    }

    /// The file that a script means by `name`.
    pub fn locate(&self, name: &str) -> Location {
        let as_argument = Location::on_disk(Path::new(name));
        if self.root.args.iter().any(|arg| arg == name) && as_argument.exists() {
            return as_argument;
        }
        self.root.main.sibling(name)
    }

    /// Reads a file. `named_by` is the model that mentions it, which may reach in and below its own folder.
    pub fn read(&self, file: &Location, named_by: Option<&Location>) -> (Result<Cow<'static, [u8]>>, Fingerprint) {
        let Location::Disk(path) = file else {
            return (read_builtin(&with_slashes(file.path())).ok_or_else(|| file.missing()), None);
        };
        if !self.may_read(path, named_by) {
            let error = fault!("`{file}` is outside the game's folder");
            return (Err(error.with_hint("move it there, or allow a wider folder with --root")), None);
        }
        let bytes = read_disk(file);
        let fingerprint = bytes.as_ref().ok().map(digest);
        self.seen.borrow_mut().entry(path.clone()).or_insert(fingerprint);
        (bytes.map(Cow::Owned), fingerprint)
    }

    pub fn may_read(&self, path: &Path, named_by: Option<&Location>) -> bool {
        let folder_of = |file: &Location| match file {
            Location::Disk(path) => path.parent().map(Path::to_path_buf),
            Location::Builtin(_) => None,
        };
        let folders = [folder_of(&self.root.main), self.root.folder.clone(), named_by.and_then(folder_of)];
        let real = follow_links(path);
        folders.iter().flatten().any(|folder| real.starts_with(follow_links(folder)))
            || path == self.root.main.path()
            || self.dropped.borrow().iter().any(|file| file.path() == path)
            || self.root.args.iter().any(|arg| Location::on_disk(Path::new(arg)).path() == path)
    }

    /// Tests and tools write only in the game's own folder, and not through a link that leaves it.
    pub fn may_write(&self, path: &Path) -> bool {
        let Location::Disk(main) = &self.root.main else { return false };
        let is_dangling = path.is_symlink() && !path.exists();
        !is_dangling && main.parent().is_some_and(|folder| follow_links(path).starts_with(follow_links(folder)))
    }

    pub fn watched(&self) -> Vec<PathBuf> {
        self.seen.borrow().keys().cloned().collect()
    }

    pub fn watched_count(&self) -> usize {
        self.seen.borrow().len()
    }

    pub fn last_seen(&self, path: &Path) -> Fingerprint {
        self.seen.borrow().get(path).copied().flatten()
    }

    pub fn was_empty(&self, path: &Path) -> bool {
        self.last_seen(path) == Some(digest(Vec::<u8>::new()))
    }

    /// Reads `suspects` again, and returns those whose contents are new.
    pub fn look_again(&self, suspects: impl IntoIterator<Item = PathBuf>) -> Vec<Location> {
        let mut seen = self.seen.borrow_mut();
        let mut is_new = |file: &Location| {
            let now = read_disk(file).ok().as_ref().map(digest);
            seen.insert(file.path().to_path_buf(), now) != Some(now)
        };
        suspects.into_iter().map(Location::Disk).filter(|file| is_new(file)).collect()
    }
}

fn read_disk(file: &Location) -> Result<Vec<u8>> {
    match fs::metadata(file.path()) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(file.missing()),
        Ok(about) if !about.is_file() => bail!("`{file}` is not a file"),
        Ok(about) if about.len() > LARGEST_FILE => bail!("`{file}` is larger than the limit of 1 GiB"),
        _ => fs::read(file.path()).map_err(|error| fault!("cannot read `{file}`: {error}")),
    }
}
