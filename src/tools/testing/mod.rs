//! Finds script tests and runs each in a fresh game.

mod assertions;
mod controls;
pub mod grading;
mod junit;
mod outcome;
mod pictures;
mod playthrough;
mod rig;
mod watch;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

pub use self::junit::write_junit;
pub use self::outcome::{Fault, Outcome};
pub use self::playthrough::write_test;
pub use self::rig::Rig;
pub use self::watch::Watch;
use crate::assets::Library;
use crate::base::{Files, Location, Result, Root, decode_text, fault};
use crate::game::Version;
use crate::script::{Budget, Machine, Tests};

pub const TEST_SUFFIX: &str = ".test.rhai";

#[derive(Clone, Default)]
pub struct TestOptions {
    pub folder: Option<PathBuf>,
    pub args: Vec<String>,
    /// Write reference images in place of comparing with them.
    pub update_images: bool,
    pub grading: Option<Grading>,
}

/// The game is someone else's, and the tests are those of `spec`.
#[derive(Clone)]
pub struct Grading {
    pub spec: Location,
    /// The only folder that the run writes pictures in.
    pub pictures: PathBuf,
}

/// Which tests to run.
#[derive(Clone, Default)]
pub struct Filter {
    pub text: Option<String>,
    /// The text must be a whole name, or a whole `FILE::NAME`.
    pub is_exact: bool,
}

impl Filter {
    pub fn wants(&self, test: &Test) -> bool {
        let label = format!("{}::{}", test.file, test.name);
        self.text.as_ref().is_none_or(|text| match self.is_exact {
            true => test.name == *text || label == *text,
            false => label.contains(text),
        })
    }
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
        let mut suites = std::collections::BTreeSet::new();
        for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| !is_passed_over(entry)) {
            let entry = entry.map_err(|error| fault!("cannot search for tests: {error}"))?;
            if entry.path().extension().is_some_and(|extension| extension == "rhai") {
                suites.insert(Self::of(&Location::on_disk(entry.path())));
            }
        }
        Ok(suites.into_iter().filter(Self::mentions_tests).collect())
    }

    /// Tells a game with tests from a file that is only imported, which need not compile alone.
    fn mentions_tests(&self) -> bool {
        let text =
            decode_text(&Files::new(Root::plain(self.game.clone())).read(&self.game, None).0.unwrap_or_default());
        self.test_file.is_some() || text.match_indices("test_").any(|(at, _)| text[..at].trim_end().ends_with("fn"))
    }

    /// What linking needs to know, given a [`Rig`]'s machine.
    pub fn tests(&self, machine: &Machine) -> Tests {
        let own = machine.entries.iter().filter(|entry| entry.topic == rig::TOPIC);
        let functions = own.flat_map(|entry| entry.arities().map(|arity| (entry.name, arity))).collect();
        Tests { file: self.test_file.clone(), functions, spec: None }
    }

    pub fn library(&self, options: &TestOptions) -> Rc<Library> {
        library_at(&self.game, options)
    }

    pub fn compile(&self, library: Rc<Library>, rig: &Rig, options: &TestOptions) -> Result<Compiled> {
        let machine = Rc::new(rig.machine(library.clone()));
        let spec = options.grading.as_ref().map(|grading| library_at(&grading.spec, options));
        let version = Version::load(&machine, library, &Tests { spec, ..self.tests(&machine) })?;
        let game = Some(&self.game).filter(|game| self.test_file.as_ref() != Some(game));
        let mut tests = Vec::new();
        for file in game.into_iter().chain(&self.test_file) {
            tests.extend(version.program.tests(file)?.into_iter().map(|name| Test { file: file.clone(), name }));
        }
        Ok(Compiled { machine, version, tests })
    }
}

fn library_at(main: &Location, options: &TestOptions) -> Rc<Library> {
    let root = Root { main: main.clone(), folder: options.folder.clone(), args: options.args.clone() };
    Rc::new(Library::of(root))
}

/// Whether a search of a game's folder passes over this entry, as hidden or as build output.
pub fn is_passed_over(entry: &walkdir::DirEntry) -> bool {
    let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
    entry.depth() > 0 && (is_hidden || entry.path().join("CACHEDIR.TAG").exists())
}

/// Whether a file is one that a failed `assert_image` writes.
pub fn is_failure_picture(name: &str) -> bool {
    name.ends_with(".actual.png") || name.ends_with(".diff.png")
}

pub struct Test {
    /// The file that holds it.
    pub file: Location,
    pub name: String,
}

pub struct Compiled {
    machine: Rc<Machine>,
    pub version: Rc<Version>,
    pub tests: Vec<Test>,
}

impl Compiled {
    pub fn run(&self, test: &Test, rig: &Rig, options: &TestOptions) -> Outcome {
        let (started, result) = (Instant::now(), self.result(test, rig, options));
        Outcome::new(&test.file, &test.name, started.elapsed(), result)
    }

    fn result(&self, test: &Test, rig: &Rig, options: &TestOptions) -> Result<()> {
        let function = format!("{}{}", self.version.program.test_prefix, test.name);
        let result = rig
            .start(&self.machine, &self.version, options)
            .and_then(|()| self.machine.guard(Budget::Test, || self.machine.call(&function, &mut []).map(drop)));
        rig.finish(&self.machine);
        result
    }
}
