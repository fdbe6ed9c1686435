//! The editor's open files, and the games that they belong to.

use std::collections::BTreeMap;
use std::sync::Arc;

use lsp_types::Uri;

use super::outline::Outline;
use super::protocol;
use crate::assets::Library;
use crate::base::{Location, Root, Source, decode_text};
use crate::script::imported_file;
use crate::tools::testing::Suite;

/// How many folders to search for a game that imports a file: its own, and those above.
const FOLDERS_SEARCHED: usize = 3;

#[derive(Default)]
pub struct Workspace {
    open: BTreeMap<Location, (Uri, Arc<Source>)>,
}

pub struct Script {
    pub source: Arc<Source>,
    pub outline: Outline,
    /// Each with its alias, if it has one.
    pub imports: Vec<(Location, Option<String>)>,
}

pub struct Game {
    pub suite: Suite,
    pub scripts: BTreeMap<Location, Script>,
}

impl Workspace {
    pub fn set(&mut self, uri: Uri, text: &str) {
        let file = protocol::location(&uri);
        let source = Source { name: file.to_string(), text: decode_text(text.as_bytes()) };
        self.open.insert(file, (uri, Arc::new(source)));
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(&protocol::location(uri));
    }

    pub fn open_files(&self) -> impl Iterator<Item = &Location> {
        self.open.keys()
    }

    /// Spelt as the editor spells it, where that is known.
    pub fn uri(&self, file: &Location) -> Option<Uri> {
        self.open.get(file).map(|(uri, _)| uri.clone()).or_else(|| protocol::uri(file))
    }

    /// A game's files as they now are, with the open ones as the editor has them.
    pub fn library(&self, suite: &Suite) -> Library {
        let root = Root::plain(suite.game.clone());
        let drafts = self.open.iter().map(|(file, (_, source))| (file.clone(), source.text.clone()));
        Library::of(root).with_drafts(drafts)
    }

    /// The nearest `main.rhai` that imports a file, or else the largest game that does, or else the file's own.
    pub fn game_of(&self, file: &Location) -> Game {
        let folders = || file.path().ancestors().skip(1).take(FOLDERS_SEARCHED);
        let game_with_it = |script: Location| Some(self.game(&script)).filter(|game| game.scripts.contains_key(file));
        let mains = folders().map(|folder| Location::on_disk(&folder.join("main.rhai")));
        mains.filter(Location::exists).find_map(game_with_it).unwrap_or_else(|| {
            let paths = folders().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
            let scripts = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rhai"));
            let games = scripts.map(|path| Location::on_disk(&path)).filter_map(game_with_it);
            let largest = games.max_by_key(|game| (game.scripts.len(), game.suite.game.clone()));
            largest.unwrap_or_else(|| self.game(file))
        })
    }

    fn game(&self, script: &Location) -> Game {
        let suite = Suite::of(script);
        let (library, mut scripts) = (self.library(&suite), BTreeMap::new());
        let mut pending: Vec<Location> = [&suite.game].into_iter().chain(&suite.test_file).cloned().collect();
        while let Some(file) = pending.pop() {
            if !scripts.contains_key(&file)
                && let Ok(source) = library.text(&file)
            {
                let outline = Outline::of(&source.text);
                let found = outline.imports.iter().map(|import| imported_file(&library.files, &file, &import.path));
                let imports: Vec<_> = found.zip(outline.imports.iter().map(|import| import.alias.clone())).collect();
                pending.extend(imports.iter().map(|(file, _)| file.clone()));
                scripts.insert(file, Script { source, outline, imports });
            }
        }
        Game { suite, scripts }
    }
}

impl Game {
    /// A file, and all that it imports without `as`.
    pub fn joined<'a>(&'a self, first: &'a Location) -> Vec<&'a Location> {
        let (mut files, mut pending) = (Vec::new(), vec![first]);
        while let Some(file) = pending.pop() {
            if let Some(script) = self.scripts.get(file).filter(|_| !files.contains(&file)) {
                files.push(file);
                pending.extend(script.imports.iter().filter(|(_, alias)| alias.is_none()).map(|(file, _)| file));
            }
        }
        files
    }
}
