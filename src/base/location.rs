//! Where a file is, and which file a name means.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs};

use super::archive::within_packed_game;
use super::builtin::has_builtin;
use super::{Diagnostic, builtin_files, closest, fault};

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
            (Some(name), _) => Self::Builtin(tidy(Path::new(&name.replace('\\', "/")))),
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

pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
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
