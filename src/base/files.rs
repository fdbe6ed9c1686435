//! Finds and reads a game's files, within what the game may see, and remembers what it read.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use super::archive::within_packed_game;
use super::builtin::has_builtin;
use super::{Diagnostic, Result, bail, builtin_files, bundled_games, closest, digest, fault, read_builtin};

const LARGEST_FILE: u64 = 1 << 30;

/// A digest of a file's bytes, or `None` while it cannot be read.
pub type Fingerprint = Option<u64>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Location {
    /// A file inside the executable: by its path in the repository, or one of a packed game.
    Builtin(PathBuf),
    /// An absolute path with no `.` or `..` in it.
    Disk(PathBuf),
}

impl Location {
    pub fn on_disk(path: &Path) -> Self {
        Self::Disk(tidy(&std::path::absolute(path).unwrap_or_default()))
    }

    pub fn path(&self) -> &Path {
        let (Self::Builtin(path) | Self::Disk(path)) = self;
        path
    }

    /// The file that `name` means when this file mentions it.
    pub fn sibling(&self, name: &str) -> Self {
        let path = tidy(&self.path().parent().unwrap_or(Path::new("")).join(name.replace('\\', "/")));
        match (name.strip_prefix("builtin:"), self) {
            (Some(name), _) => Self::Builtin(tidy(Path::new(name))),
            (None, Self::Builtin(_)) if !path.is_absolute() => Self::Builtin(path),
            (None, _) => Self::Disk(path),
        }
    }

    /// What the game that starts in this file is called: the file's name, or its folder's for `main.rhai`.
    pub fn game_name(&self) -> String {
        let named = self.path().parent().filter(|_| self.path().ends_with("main.rhai")).unwrap_or(self.path());
        named.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Where the game that starts in this file keeps its saves. A checksum of its path keeps two `main.rhai` apart.
    pub fn data_folder(&self) -> Option<PathBuf> {
        let folder = format!("{}-{:08x}", self.game_name(), self.checksum());
        Some(directories::ProjectDirs::from("", "", "sandlot")?.data_dir().join(folder))
    }

    /// Of its path, with links resolved.
    pub fn checksum(&self) -> u32 {
        let path = match self {
            Self::Disk(path) => path.canonicalize().unwrap_or_else(|_| path.clone()),
            Self::Builtin(path) => path.clone(),
        };
        crc32fast::hash(with_slashes(&path).as_bytes())
    }

    pub fn exists(&self) -> bool {
        match self {
            Self::Builtin(path) => has_builtin(&with_slashes(path)),
            Self::Disk(path) => path.is_file(),
        }
    }

    fn neighbours(&self) -> Vec<String> {
        let Some(folder) = self.path().parent() else { return Vec::new() };
        let name_in = |path: &Path| Some(path.strip_prefix(folder).ok()?.iter().next()?.to_string_lossy().into());
        let paths: Vec<PathBuf> = match self {
            Self::Builtin(_) => builtin_files().into_iter().map(PathBuf::from).collect(),
            Self::Disk(_) => fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect(),
        };
        paths.iter().filter_map(|path| name_in(path)).collect::<BTreeSet<String>>().into_iter().collect()
    }

    pub fn missing(&self) -> Diagnostic {
        let name = self.path().file_name().unwrap_or_default().to_string_lossy();
        let error = fault!("there is no file `{self}`").about(&name);
        if self.path().iter().any(|part| part.to_string_lossy().starts_with("data:")) {
            return error.with_hint("only `read_text` reads `data:` files");
        }
        match closest(&name, self.neighbours().iter().map(String::as_str)) {
            Some(near) => error.with_hint(format!("did you mean `{near}`?")),
            None => error,
        }
    }

    /// The file that `name` means in `from`, a file of this model, allowing for quotes, letter case and another
    /// computer's folders.
    pub fn find_named(&self, from: &Self, name: &str) -> Self {
        let name = name.trim_matches('"');
        let steps: Vec<&str> = name.split(['/', '\\']).filter(|step| !step.is_empty()).collect();
        let tails = (1..steps.len()).map(|skipped| steps[skipped..].join("/"));
        let usual = steps.last().map(|last| format!("textures/{last}"));
        let home = self.path().parent().unwrap_or(self.path());
        let candidates = [name.to_owned()].into_iter().chain(tails).chain(usual).map(|name| from.sibling(&name));
        let mut inside = candidates.filter(|file| file.path().starts_with(home));
        inside
            .find_map(|file| if file.exists() { Some(file) } else { file.in_any_case(home) })
            .unwrap_or_else(|| from.sibling(name))
    }

    /// The existing file whose path below `home` differs from this one's in letter case alone.
    fn in_any_case(&self, home: &Path) -> Option<Self> {
        let alike = if matches!(self, Self::Disk(_)) { Self::Disk } else { Self::Builtin };
        let path = self.path().strip_prefix(home).ok()?.iter().try_fold(home.to_path_buf(), |folder, step| {
            let wanted = step.to_string_lossy().to_lowercase();
            Some(folder.join(alike(folder.join(step)).neighbours().iter().find(|name| name.to_lowercase() == wanted)?))
        });
        path.map(alike).filter(Self::exists)
    }
}

/// Shown from the working directory where it is below that, so that terminals can link to it.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Builtin(path) if let Some(inside) = within_packed_game(path) => inside.display().fmt(f),
            Self::Builtin(path) => write!(f, "builtin:{}", path.display()),
            Self::Disk(path) => {
                let here = std::env::current_dir().unwrap_or_default();
                path.strip_prefix(here).unwrap_or(path).display().fmt(f)
            }
        }
    }
}

/// What a game is made from and may read.
#[derive(Clone, Debug)]
pub struct Root {
    pub main: Location,
    /// A wider folder to allow, given by `--root`.
    pub folder: Option<PathBuf>,
    pub args: Vec<String>,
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

/// UTF-8, or UTF-16 where a byte-order mark says so, with `\n` for each line end.
pub fn decode_text(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn read_disk(file: &Location) -> Result<Vec<u8>> {
    match fs::metadata(file.path()) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Err(file.missing()),
        Ok(about) if !about.is_file() => bail!("`{file}` is not a file"),
        Ok(about) if about.len() > LARGEST_FILE => bail!("`{file}` is larger than the limit of 1 GiB"),
        _ => fs::read(file.path()).map_err(|error| fault!("cannot read `{file}`: {error}")),
    }
}

/// Resolves `.` and `..` by the text alone.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}

/// Resolves symbolic links in as much of `path` as exists.
pub fn follow_links(path: &Path) -> PathBuf {
    let resolved = |known: &Path| Some(known.canonicalize().ok()?.join(path.strip_prefix(known).ok()?));
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_path_buf())
}
