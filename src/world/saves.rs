//! What a game has stored, as a step sees it. The disk is read once, before the game starts.

use std::collections::BTreeMap;

use crate::base::{Result, bail, fault};

/// A file's value is its text.
pub type Saves = BTreeMap<SaveKey, serde_json::Value>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SaveKey {
    Value(String),
    /// A path below the game's data folder, with `/` between its parts.
    File(String),
}

impl std::fmt::Display for SaveKey {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Value(name) => f.write_str(name),
            Self::File(name) => write!(f, "{}{name}", Self::FILE_PREFIX),
        }
    }
}

impl SaveKey {
    pub const FILE_PREFIX: &str = "data:";
    pub const LARGEST_FILE: usize = 16 << 20;
    const MOST_FILES: usize = 10_000;

    /// Refuses any name that could leave the folder, or that some system could not store.
    pub fn file(path: &str) -> Result<Self> {
        let Some(name) = path.strip_prefix(Self::FILE_PREFIX) else {
            return Err(
                fault!("a script can write only to its own data folder").with_hint(format!("write to `data:{path}`"))
            );
        };
        let is_plain = |part: &str| {
            let is_odd = |c: char| c.is_control() || r#"\:*?"<>|"#.contains(c);
            (1..=200).contains(&part.len())
                && !part.starts_with('.')
                && !part.ends_with(['.', ' '])
                && !part.contains(is_odd)
        };
        let is_device = |part: &str| {
            let stem = part.split('.').next().unwrap_or(part).to_lowercase();
            ["con", "prn", "aux", "nul"].contains(&&*stem)
                || matches!(stem.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9'])
        };
        if let Some(part) = name.split('/').find(|part| is_device(part)) {
            bail!("`{part}` is the name of a device on Windows, and cannot be a file's");
        }
        if !name.split('/').all(is_plain) || name.len() > 1000 {
            bail!(
                r#"`{path}` is not a plain name: no part can be empty, start or end with a dot, or have any of \ : * ? " < > |"#
            );
        }
        Ok(Self::File(name.to_owned()))
    }

    /// Whether a file of this many bytes can be written beside those in `saves`.
    pub fn allow(&self, saves: &Saves, bytes: usize) -> Result<()> {
        let Self::File(name) = self else { return Ok(()) };
        if bytes > Self::LARGEST_FILE {
            bail!("a data file can have at most {} bytes, but this has {bytes}", Self::LARGEST_FILE);
        }
        if saves.contains_key(self) {
            return Ok(());
        }
        let files: Vec<&String> =
            saves.keys().filter_map(|key| if let Self::File(other) = key { Some(other) } else { None }).collect();
        if files.len() >= Self::MOST_FILES {
            bail!("a game can have at most {} data files", Self::MOST_FILES);
        }
        // Some systems ignore case, and none lets a name be both a file and a folder.
        let folder = |name: &str| name.to_lowercase() + "/";
        match files
            .iter()
            .find(|other| folder(other).starts_with(&folder(name)) || folder(name).starts_with(&folder(other)))
        {
            Some(other) => bail!("`data:{name}` clashes with `data:{other}`"),
            None => Ok(()),
        }
    }
}
