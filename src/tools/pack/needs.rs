//! The files that a game is known to need: its imports, the paths written in it, and what its set-up and models read.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::assets::Library;
use crate::base::{Diagnostic, Files, Location, PackedFile, Result, Root, fault, follow_links};
use crate::game::{Session, Version};
use crate::script::{Machine, Program, Tests, WrittenString};
use crate::tools::testing::Rig;
use crate::world::{Input, World};

pub struct Needs {
    folder: PathBuf,
    /// May read the whole disk, so that one run finds every file that is out of place. What the run makes is dropped.
    library: Rc<Library>,
    /// The scripts that games start in: the main one, and those that it launches.
    starts: BTreeSet<Location>,
    inside: BTreeSet<PathBuf>,
    /// Each with why it is needed.
    outside: BTreeMap<PathBuf, String>,
    /// Why the set-up failed.
    failure: Option<Diagnostic>,
}

fn unconfined(main: &Location, args: &[String]) -> Rc<Library> {
    let folder = main.path().ancestors().last().map(Path::to_path_buf);
    Rc::new(Library::of(Root { main: main.clone(), folder, args: args.to_vec() }))
}

impl Needs {
    pub fn of(main: &Path, args: &[String]) -> Result<Self> {
        let start = Location::on_disk(main);
        let mut needs = Self {
            folder: start.path().parent().unwrap_or(main).to_path_buf(),
            library: unconfined(&start, args),
            starts: BTreeSet::from([start]),
            inside: BTreeSet::new(),
            outside: BTreeMap::new(),
            failure: None,
        };
        let library = needs.library.clone();
        let (machine, version) = needs.follow_scripts(&library)?;
        let world = World::new(Rig::SEED, Input::new(Rig::SCREEN), Arc::default(), args.into());
        needs.failure = Session::start(&machine, version, world).err().map(|failure| failure.error);
        needs.note_read(&library, "the set-up loads it");
        Ok(needs)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn is_inside(&self, path: &Path) -> bool {
        path.starts_with(&self.folder) && follow_links(path).starts_with(follow_links(&self.folder))
    }

    pub fn includes(&self, path: &Path) -> bool {
        self.inside.contains(path)
    }

    /// The first reason is kept.
    pub fn note_outside(&mut self, path: &Path, why: String) {
        self.outside.entry(path.to_path_buf()).or_insert(why);
    }

    /// Notes what a model refers to. One that does not load is the set-up's to report, if it is used at all.
    pub fn follow_model(&mut self, path: &Path) {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ["obj", "gltf", "glb"].iter().any(|known| ending == *known) {
            let (model, library) = (Location::on_disk(path), self.library.clone());
            library.geometry(&model).ok();
            self.note_read(&library, &format!("`{model}` refers to it"));
        }
    }

    /// Fails unless the game would find all that it needs among `files`. Returns the warnings that loading gave.
    pub fn met_by(self, files: &[PackedFile]) -> Result<Vec<Diagnostic>> {
        let shown = |path: &Path| match path.is_symlink() {
            true => format!("`{}`, a link to `{}`", Location::on_disk(path), Location::Disk(follow_links(path))),
            false => format!("`{}`", Location::on_disk(path)),
        };
        if !self.outside.is_empty() {
            let error = fault!("the game needs files outside its folder")
                .with_hint("copy them into it, and name them by their paths from there");
            return Err(self
                .outside
                .iter()
                .fold(error, |e, (path, why)| e.with_note(format!("{}: {why}", shown(path)))));
        }
        let taken: BTreeSet<&PathBuf> = files.iter().map(|file| &file.source).collect();
        let mut left_out = self.inside.iter().filter(|path| !taken.contains(path)).peekable();
        if left_out.peek().is_some() {
            let error = fault!("the game needs files that are left out of a packed game")
                .with_hint("dot-files, tests and build output are never packed, so rename them");
            return Err(left_out.fold(error, |error, path| error.with_note(shown(path))));
        }
        match self.failure {
            Some(error) => {
                Err(error.with_note("a game must start to be packed; if it needs arguments, put them after --"))
            }
            None => Ok(self.library.take_warnings()),
        }
    }

    fn follow_scripts(&mut self, library: &Rc<Library>) -> Result<(Rc<Machine>, Rc<Version>)> {
        let machine = Rc::new(Machine::new(library.clone(), |_| {}));
        let version = Version::load(&machine, library.clone(), &Tests::default())?;
        self.note_read(library, "the game imports it");
        for literal in version.program.written_strings() {
            self.follow_literal(&literal, &version.program, &library.files)?;
        }
        Ok((machine, version))
    }

    fn follow_literal(&mut self, literal: &WrittenString, program: &Program, files: &Files) -> Result<()> {
        let place = || program.place(literal.position).map_or("a script".into(), |place| place.to_string());
        let function = literal.given_to.as_ref().map_or("", |name| name.as_str());
        if function == "launch" {
            let confined = Files::new(Root { folder: None, ..files.root.clone() });
            match confined.game(&literal.text).or_else(|_| files.game(&literal.text)) {
                Ok(Location::Disk(path)) if !self.is_inside(&path) => {
                    self.note_outside(&path, format!("{} launches it", place()));
                }
                Ok(start @ Location::Disk(_)) if self.starts.insert(start.clone()) => {
                    self.follow_scripts(&unconfined(&start, &[]))?;
                }
                _ => {}
            }
            return Ok(());
        }
        let Location::Disk(path) = files.root.main.sibling(&literal.text) else { return Ok(()) };
        let is_native = program.overloads(function).next().is_none();
        let is_read = is_native && (function.starts_with("load_") || function.starts_with("read_"));
        // Any other string is taken for a path only if it leads to something, and is more than a separator.
        let leads_up = literal.text.starts_with("..") && literal.text.contains(char::is_alphanumeric);
        let is_path = is_read || path.is_file() || leads_up && path.is_dir();
        if is_path && (!self.is_inside(&path) || Path::new(literal.text.as_str()).is_absolute()) {
            self.note_outside(&path, format!("{} names it", place()));
        } else if is_read && path.is_file() {
            self.inside.insert(path);
        }
        Ok(())
    }

    /// Notes the files that a library has read. Those named in the arguments are the player's to supply.
    fn note_read(&mut self, library: &Library, why: &str) {
        let given: Vec<Location> =
            library.files.root.args.iter().map(|arg| Location::on_disk(Path::new(arg))).collect();
        let is_given = |path: &Path| given.iter().any(|file| file.path() == path);
        for path in library.files.watched().into_iter().filter(|path| path.is_file() && !is_given(path)) {
            if self.is_inside(&path) {
                self.inside.insert(path);
            } else {
                self.note_outside(&path, why.into());
            }
        }
    }
}
