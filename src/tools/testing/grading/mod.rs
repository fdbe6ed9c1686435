//! Runs one file of tests, the spec, on many people's games. Each runs in a process of its own.

mod marker;
mod sheet;
mod submission;
mod supervisor;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

pub use self::marker::Marker;
use self::marker::{Job, Task};
use self::sheet::Sheet;
use self::submission::Submission;
use self::supervisor::{Ending, supervise};
use super::outcome::printable;
use super::{Fault, Filter, Grading, Outcome, Rig, Suite, TestOptions};
use crate::base::{Location, Result, bail, fault, follow_links};
use crate::host::print_lines;

const USUAL_FOLDER: &str = "grades";
/// A software renderer can take seconds over its first picture, however short the limit on the tests.
const LEAST_PICTURE_TIME: Duration = Duration::from_secs(10);

pub struct Grader {
    pub spec: Location,
    pub options: TestOptions,
    pub filter: Filter,
    /// For all the tests of one submission.
    pub time_limit: Duration,
    pub out: Option<PathBuf>,
    /// `out` may have files in it already.
    pub overwrites: bool,
    /// Makes the command that runs a [`Marker`] on a file.
    pub marker_command: fn(&Path) -> io::Result<Command>,
}

/// What became of one submission.
struct Marks {
    /// One for each of the spec's tests.
    outcomes: Vec<Outcome>,
    /// What kept its tests from all being run.
    mishap: Option<&'static str>,
    screenshot: Option<String>,
}

impl Grader {
    /// Returns the outcome of every test of every submission, with the submission as its file.
    pub fn grade(&self, paths: &[PathBuf]) -> Result<Vec<Outcome>> {
        let tests = self.tests()?;
        let out = self.make_folder(paths)?;
        let csv = out.join("grades.csv");
        let cannot_write = |error: io::Error| fault!("cannot write in `{}`: {error}", out.display());
        let mut sheet = Sheet::create(&csv, &tests).map_err(cannot_write)?;
        let mut outcomes = Vec::new();
        for submission in Submission::list(paths, &self.spec) {
            let marks = self.mark(&submission, paths, &tests, &out).map_err(cannot_write)?;
            sheet.add(&submission, &marks).map_err(cannot_write)?;
            let (name, passed, status) = (printable(&submission.shown), marks.passed(), marks.status());
            print_lines(&[format!("{name} ... {status} ({passed} of {})", tests.len())]);
            outcomes.extend(marks.outcomes);
        }
        print_lines(&[format!("wrote `{}`, with a screenshot and a log for each beside it", csv.display())]);
        Ok(outcomes)
    }

    /// Compiles the spec alone, so that its own mistakes are not put down to the submissions.
    fn tests(&self) -> Result<Vec<String>> {
        let grading = Some(Grading { spec: self.spec.clone(), pictures: PathBuf::new() });
        let options = TestOptions { grading, ..self.options.clone() };
        let suite = Suite { game: self.spec.clone(), test_file: Some(self.spec.clone()) };
        let compiled = suite.compile(suite.library(&options), &Rig::default(), &options)?;
        let program = &compiled.version.program;
        if program.function(&format!("{}update", program.test_prefix), 1).is_some() {
            let error = fault!("`{}` is a game, so its tests would see its own variables", self.spec);
            return Err(error.with_hint("move the tests to a file of their own"));
        }
        let wanted = compiled.tests.into_iter().filter(|test| self.filter.wants(test));
        let names: Vec<String> = wanted.map(|test| test.name).collect();
        if names.is_empty() {
            bail!("found no tests to run in `{}`: a test is a `fn test_name()`", self.spec);
        }
        Ok(names)
    }

    fn make_folder(&self, submissions: &[PathBuf]) -> Result<PathBuf> {
        let numbered = (2..).map(|number| format!("{USUAL_FOLDER}-{number}"));
        let mut usual = [USUAL_FOLDER.to_owned()].into_iter().chain(numbered).map(PathBuf::from);
        let out = self.out.clone().or_else(|| usual.find(|folder| folder.symlink_metadata().is_err()));
        let out = out.unwrap_or_default();
        let real = |path: &Path| follow_links(Location::on_disk(path).path());
        if let Some(holder) = submissions.iter().find(|path| real(&out).starts_with(real(path))) {
            let error =
                fault!("the results would go in `{}`, inside the submission `{}`", out.display(), holder.display());
            return Err(error.with_hint("choose another folder with --out"));
        }
        if !self.overwrites && fs::read_dir(&out).is_ok_and(|mut entries| entries.next().is_some()) {
            let error = fault!("`{}` already has files in it", out.display());
            return Err(error.with_hint("choose another folder, or add --overwrite"));
        }
        fs::create_dir_all(&out).map_err(|error| fault!("cannot make `{}`: {error}", out.display()))?;
        Ok(out)
    }

    fn mark(&self, submission: &Submission, class: &[PathBuf], tests: &[String], out: &Path) -> io::Result<Marks> {
        let screenshot = format!("{}.png", submission.name);
        if out.join(&screenshot).exists() {
            fs::remove_file(out.join(&screenshot))?;
        }
        let mut log = File::create(out.join(format!("{}.log", submission.name)))?;
        let mut run = |game: &Path, task, limit| -> io::Result<(Vec<Outcome>, Ending)> {
            let job = Job::new(&self.spec, game, class, &self.options, out.join(&submission.name), task);
            let scratch = tempfile::tempdir()?;
            let file = job.post_in(scratch.path())?;
            let ending = supervise((self.marker_command)(&file)?, limit, &mut log)?;
            Ok((Job::outcomes(&file), ending))
        };
        let (done, mishap, why) = match &submission.game {
            Err(why) => (Vec::new(), "no game", why.clone()),
            Ok(game) => {
                let (done, ending) = run(game, Task::Tests(tests.to_vec()), self.time_limit)?;
                run(game, Task::Screenshot(out.join(&screenshot)), self.time_limit.max(LEAST_PICTURE_TIME))?;
                match (done.first().filter(|first| first.name.is_empty()).and_then(|first| first.fault.clone()), ending)
                {
                    (Some(fault), _) => (done, "does not compile", fault.message),
                    (None, Ending::TimedOut) => (done, "timed out", format!("stopped after {:?}", self.time_limit)),
                    (None, Ending::Exited(status)) => (done, "crashed", format!("its process ended early ({status})")),
                }
            }
        };
        let outcome_of = |name: &String| {
            let found = done.iter().find(|outcome| outcome.name == *name);
            let unreached = || Some(Fault { message: why.clone(), in_full: format!("{mishap}: {why}") });
            let (time, fault) = found.map_or_else(|| (Duration::ZERO, unreached()), |it| (it.time, it.fault.clone()));
            Outcome { file: submission.shown.clone(), name: name.clone(), time, fault }
        };
        let ran = done.iter().filter(|outcome| !outcome.name.is_empty()).count();
        Ok(Marks {
            outcomes: tests.iter().map(outcome_of).collect(),
            mishap: (ran < tests.len()).then_some(mishap),
            screenshot: out.join(&screenshot).exists().then_some(screenshot),
        })
    }
}

impl Marks {
    fn passed(&self) -> usize {
        self.outcomes.iter().filter(|outcome| outcome.fault.is_none()).count()
    }

    fn status(&self) -> &'static str {
        self.mishap.unwrap_or(if self.passed() == self.outcomes.len() { "passed" } else { "failed" })
    }
}
