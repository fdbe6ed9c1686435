//! Finds script tests and runs each in a fresh game.

mod assertions;
mod controls;
mod pictures;
mod playthrough;
mod rig;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::playthrough::write_test;
pub use self::rig::Rig;
use crate::assets::Library;
use crate::base::{Files, Location, Result, Root, decode_text, fault, read_builtin};
use crate::game::Version;
use crate::script::{Budget, Machine, Tests};

const TEST_SUFFIX: &str = ".test.rhai";

#[derive(Clone, Default)]
pub struct TestOptions {
    pub folder: Option<PathBuf>,
    pub args: Vec<String>,
    /// Write reference images in place of comparing with them.
    pub update_images: bool,
}

/// A game, and the test file beside it if there is one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Suite {
    pub game: Location,
    pub test_file: Option<Location>,
}

impl Suite {
    /// The suite that a script belongs to. A test file with no game beside it is its own game.
    pub fn of(file: &Location) -> Self {
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        let stem = name.strip_suffix(TEST_SUFFIX).or(name.strip_suffix(".rhai")).unwrap_or(&name);
        let [game, tests] = [".rhai", TEST_SUFFIX]
            .map(|suffix| Some(file.sibling(&format!("{stem}{suffix}"))).filter(Location::exists));
        Self { game: game.unwrap_or_else(|| file.clone()), test_file: tests }
    }

    /// Every suite in a folder and below it, less hidden folders and build output.
    pub fn find_in(folder: &Path) -> Result<Vec<Self>> {
        let is_searched = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !name.starts_with('.') && !entry.path().join("CACHEDIR.TAG").exists()
        };
        let mut suites = std::collections::BTreeSet::new();
        for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(is_searched) {
            let entry = entry.map_err(|error| fault!("cannot search for tests: {error}"))?;
            if entry.path().extension().is_some_and(|extension| extension == "rhai") {
                suites.insert(Self::of(&Location::on_disk(entry.path())));
            }
        }
        Ok(suites.into_iter().filter(Self::mentions_tests).collect())
    }

    /// Tells a game with tests from a file that is only imported, which need not compile alone.
    fn mentions_tests(&self) -> bool {
        let bytes = match &self.game {
            Location::Disk(path) => std::fs::read(path).ok(),
            Location::Builtin(path) => read_builtin(&path.to_string_lossy()).map(Into::into),
        };
        let text = decode_text(&bytes.unwrap_or_default());
        self.test_file.is_some() || text.match_indices("test_").any(|(at, _)| text[..at].trim_end().ends_with("fn"))
    }

    /// What linking needs to know, given a [`Rig`]'s machine.
    pub fn tests(&self, machine: &Machine) -> Tests {
        let own = machine.entries.iter().filter(|entry| entry.topic == rig::TOPIC);
        let functions = own.flat_map(|entry| entry.arities().map(|arity| (entry.name, arity))).collect();
        Tests { file: self.test_file.clone(), functions }
    }

    pub fn compile(&self, rig: &Rig, options: &TestOptions) -> Result<Compiled> {
        let root = Root { main: self.game.clone(), folder: options.folder.clone(), args: options.args.clone() };
        let library = Rc::new(Library::new(Rc::new(Files::new(root))));
        let machine = Rc::new(rig.machine(library.clone()));
        let version = Version::load(&machine, library, &self.tests(&machine))?;
        let names = version.program.tests(&[&self.game].into_iter().chain(&self.test_file).collect::<Vec<_>>())?;
        Ok(Compiled { machine, version, names })
    }
}

pub struct Compiled {
    machine: Rc<Machine>,
    version: Rc<Version>,
    pub names: Vec<String>,
}

impl Compiled {
    pub fn run(&self, name: &str, rig: &Rig, options: &TestOptions) -> Result<()> {
        let result = rig
            .start(&self.machine, &self.version, options)
            .and_then(|()| self.machine.guard(Budget::Test, || self.machine.call(name, &mut []).map(drop)));
        rig.finish(&self.machine);
        result
    }
}
