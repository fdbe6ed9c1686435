//! Finds the game in each submission, and gives each a name of its own.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::super::TEST_SUFFIX;
use crate::base::{Location, follow_links};

const LONGEST_NAME: usize = 50;

pub struct Submission {
    /// As the command line gave it.
    pub shown: String,
    /// For its files among the results.
    pub name: String,
    /// The script to start, or why there is none.
    pub game: Result<PathBuf, String>,
}

impl Submission {
    pub fn list(paths: &[PathBuf], spec: &Location) -> Vec<Self> {
        let whole: Vec<PathBuf> = paths.iter().map(|path| Location::on_disk(path).path().to_path_buf()).collect();
        let is_shared = |folder: &&Path| whole.iter().all(|path| path.starts_with(folder) && path != folder);
        let shared = whole.first().and_then(|first| first.ancestors().find(is_shared)).unwrap_or(Path::new(""));
        let mut taken = BTreeSet::new();
        let submission = |(given, path): (&PathBuf, &PathBuf)| {
            let plain = file_name_for(path.strip_prefix(shared).unwrap_or(path));
            let mut names = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
            // Some file systems ignore letter case.
            let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
            Self { shown: given.display().to_string(), name, game: game_in(path, spec) }
        };
        paths.iter().zip(&whole).map(submission).collect()
    }
}

/// `ada/game` gives `ada-game`.
fn file_name_for(path: &Path) -> String {
    let text = path.to_string_lossy();
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
    if words.is_empty() { "submission".into() } else { words.join("-").chars().take(LONGEST_NAME).collect() }
}

/// `NAME.rhai` for a spec called `NAME.test.rhai`, or else `main.rhai`, or else the folder's only script.
fn game_in(path: &Path, spec: &Location) -> Result<PathBuf, String> {
    if path.to_str().is_none() {
        return Err("its name is not UTF-8".into());
    } else if path.is_file() {
        return Ok(path.to_path_buf());
    }
    let entries = fs::read_dir(path).map_err(|error| format!("cannot read it: {error}"))?;
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let is_script = |name: &String| name.ends_with(".rhai") && !name.ends_with(TEST_SUFFIX) && !name.starts_with('.');
    let scripts: Vec<String> = names.filter(is_script).collect();
    let tested = spec.path().file_name().unwrap_or_default().to_string_lossy().replace(TEST_SUFFIX, ".rhai");
    let usual = [tested.as_str(), "main.rhai"].into_iter().find_map(|name| scripts.iter().find(|it| *it == name));
    let game = path.join(usual.or(scripts.first().filter(|_| scripts.len() == 1)).ok_or("it has no main.rhai")?);
    if !follow_links(&game).starts_with(follow_links(path)) {
        return Err("its script is a link to a file outside it".into());
    }
    Ok(game)
}
