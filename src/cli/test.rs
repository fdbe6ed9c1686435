//! `sandlot test`

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::time::Duration;

use clap::Args;

use super::Exit;
use super::game::{Surroundings, locate, parse_seconds};
use crate::base::{Files, Location, Result, bail, fault};
use crate::host::{join_game_thread, print_lines, spawn_game_thread};
use crate::tools::testing::grading::{Grader, Marker};
use crate::tools::testing::{Filter, Outcome, Rig, Suite, TestOptions, Watch, write_junit};

#[derive(Args)]
pub struct Test {
    /// A script, a folder to search, or the name of a bundled game. With --against, the file of tests
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run only the tests whose name, or whose FILE::NAME, contains this
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// The filter must be the whole name
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Print the tests' names and run nothing
    #[arg(long, conflicts_with_all = ["watch", "junit", "against"])]
    list: bool,
    /// Have `assert_image` write its reference images
    #[arg(long)]
    update_images: bool,
    /// Run the tests again whenever a file that they use is saved
    #[arg(long, short, conflicts_with = "against")]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = super::output::xml)]
    junit: Option<PathBuf>,
    #[command(flatten)]
    surroundings: Surroundings,
    /// Run PATH's tests on each of these games, and write a CSV row and a screenshot for each
    #[arg(long, value_name = "DIR", num_args = 1.., help_heading = "Grading")]
    against: Vec<PathBuf>,
    /// Where the results go [default: a new folder called grades, grades-2 and so on]
    #[arg(long, short, value_name = "DIR", requires = "against", help_heading = "Grading")]
    out: Option<PathBuf>,
    /// Replace the results that are already in --out
    #[arg(long, requires = "out", help_heading = "Grading")]
    overwrite: bool,
    /// The seconds that all the tests of one submission may take
    #[arg(long, value_name = "S", default_value = "120", value_parser = parse_seconds)]
    #[arg(requires = "against", help_heading = "Grading")]
    timeout: Duration,
    /// How grading starts the process for one submission
    #[arg(long, hide = true)]
    marker_job: Option<PathBuf>,
}

impl Test {
    pub fn execute(self) -> Result<(), Exit> {
        if self.update_images && self.against.len() > 1 {
            return Err(Exit::WrongUsage(fault!(
                "--update-images takes its pictures from one game, so name only that"
            )));
        }
        let (folder, args) = (self.surroundings.folder()?, self.surroundings.args.clone());
        let options = TestOptions { folder, args, update_images: self.update_images, grading: None };
        let is_searched = self.path.is_dir() && self.against.is_empty();
        let file = if is_searched { None } else { Some(locate(&self.path)?) };
        let all_passed = join_game_thread(spawn_game_thread(move || match (&self.marker_job, file) {
            (Some(job), _) => Marker::work_on(job).map(|()| true),
            (None, Some(file)) if !self.against.is_empty() => self.grade(&file, options),
            (None, file) if self.watch => self.keep_running(file.as_ref(), &options),
            (None, file) => self.run(&self.suites(file.as_ref())?, &Rig::default(), &options, &mut Vec::new()),
        })?)?;
        if all_passed { Ok(()) } else { Err(Exit::Failed(None)) }
    }

    fn filter(&self) -> Filter {
        Filter { text: self.filter.clone(), is_exact: self.exact }
    }

    fn suites(&self, file: Option<&Location>) -> Result<Vec<Suite>> {
        file.map_or_else(|| Suite::find_in(&self.path), |file| Ok(vec![Suite::of(file)]))
    }

    /// Returns whether all passed, and adds to `read` the files of each suite.
    fn run(&self, suites: &[Suite], rig: &Rig, options: &TestOptions, read: &mut Vec<Rc<Files>>) -> Result<bool> {
        let (filter, mut outcomes) = (self.filter(), Vec::new());
        let mut conclude = |outcome: Outcome| {
            if self.list && outcome.fault.is_none() {
                print_lines(&[outcome.label()])
            } else {
                outcome.show()
            }
            outcomes.push(outcome);
        };
        for suite in suites {
            let library = suite.library(options);
            read.push(library.files.clone());
            match suite.compile(library, rig, options) {
                Ok(compiled) => compiled.tests.iter().filter(|test| filter.wants(test)).for_each(|test| {
                    conclude(match self.list {
                        true => Outcome::new(&test.file, &test.name, Duration::ZERO, Ok(())),
                        false => compiled.run(test, rig, options),
                    });
                }),
                Err(error) => conclude(Outcome::new(&suite.game, "", Duration::ZERO, Err(error))),
            }
        }
        let failed = self.report(&outcomes)?;
        match &self.filter {
            Some(filter) if outcomes.is_empty() => {
                bail!("found no tests that match `{filter}` in `{}`", self.path.display())
            }
            None if outcomes.is_empty() => {
                bail!("found no tests in `{}`: a test is a `fn test_name()`", self.path.display())
            }
            _ if self.list => {}
            _ => print_lines(&[format!("{} passed, {failed} failed", outcomes.len() - failed)]),
        }
        Ok(failed == 0)
    }

    /// Returns how many failed.
    fn report(&self, outcomes: &[Outcome]) -> Result<usize> {
        self.junit.iter().try_for_each(|file| write_junit(file, outcomes))?;
        Ok(outcomes.iter().filter(|outcome| outcome.fault.is_some()).count())
    }

    fn keep_running(&self, file: Option<&Location>, options: &TestOptions) -> ! {
        let (rig, watch) =
            (Rig::default(), Watch::new(file.and_then(|file| file.path().parent()).unwrap_or(&self.path)));
        loop {
            let (suites, mut read) = (self.suites(file), Vec::new());
            if let Err(error) = suites.clone().and_then(|suites| self.run(&suites, &rig, options, &mut read)) {
                eprintln!("{error}");
            }
            print_lines(&["waiting for a save; Ctrl+C stops\n".into()]);
            watch.wait(&read, || self.suites(file) != suites);
        }
    }

    fn grade(&self, file: &Location, options: TestOptions) -> Result<bool> {
        let grader = Grader {
            spec: Suite::of(file).test_file.unwrap_or_else(|| file.clone()),
            options,
            filter: self.filter(),
            time_limit: self.timeout,
            out: self.out.clone(),
            overwrites: self.overwrite,
            marker_command,
        };
        Ok(self.report(&grader.grade(&self.against)?)? == 0)
    }
}

fn marker_command(job: &Path) -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["test", "--marker-job"]).arg(job);
    Ok(command)
}
