//! The process that runs one submission. It answers through a file, since a script can print anything.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::super::{Compiled, Grading, Outcome, Rig, Suite, TestOptions};
use crate::base::{Location, Result, bail, fault, follow_links};
use crate::host::save_image;

const STEPS_BEFORE_SCREENSHOT: usize = 60;

#[derive(Serialize, Deserialize)]
pub enum Task {
    Tests(Vec<String>),
    Screenshot(PathBuf),
}

#[derive(Serialize, Deserialize)]
pub struct Job {
    spec: PathBuf,
    spec_is_bundled: bool,
    game: PathBuf,
    /// The other submissions.
    others: Vec<PathBuf>,
    folder: Option<PathBuf>,
    args: Vec<String>,
    update_images: bool,
    pictures: PathBuf,
    task: Task,
}

fn answers_to(job: &Path) -> PathBuf {
    job.with_extension("answers")
}

impl Job {
    pub fn new(
        spec: &Location,
        game: &Path,
        class: &[PathBuf],
        options: &TestOptions,
        pictures: PathBuf,
        task: Task,
    ) -> Self {
        let TestOptions { folder, args, update_images, .. } = options.clone();
        let (spec, spec_is_bundled) = (spec.path().to_path_buf(), matches!(spec, Location::Builtin(_)));
        let real = class.iter().map(|path| follow_links(Location::on_disk(path).path()));
        let others = real.filter(|other| !follow_links(game).starts_with(other)).collect();
        Self { spec, spec_is_bundled, game: game.to_path_buf(), others, folder, args, update_images, pictures, task }
    }

    pub fn post_in(&self, folder: &Path) -> io::Result<PathBuf> {
        let file = folder.join("job.json");
        fs::write(&file, serde_json::to_vec(self)?).map(|()| file)
    }

    /// Those that were reached, however the process ended.
    pub fn outcomes(file: &Path) -> Vec<Outcome> {
        let answers = fs::read(answers_to(file)).unwrap_or_default();
        serde_json::Deserializer::from_slice(&answers).into_iter().map_while(Result::ok).collect()
    }
}

pub struct Marker {
    task: Task,
    suite: Suite,
    others: Vec<PathBuf>,
    options: TestOptions,
    answers: File,
    rig: Rig,
}

impl Marker {
    pub fn work_on(file: &Path) -> Result<()> {
        let cannot = |error: io::Error| fault!("cannot work on `{}`: {error}", file.display());
        Self::open(file).map_err(cannot)?.work().map_err(cannot)
    }

    fn open(file: &Path) -> io::Result<Self> {
        let Job { spec, spec_is_bundled, game, others, folder, args, update_images, pictures, task } =
            serde_json::from_slice(&fs::read(file)?)?;
        let spec = if spec_is_bundled { Location::Builtin(spec) } else { Location::on_disk(&spec) };
        Ok(Self {
            task,
            others,
            suite: Suite { game: Location::on_disk(&game), test_file: Some(spec.clone()) },
            options: TestOptions { folder, args, update_images, grading: Some(Grading { spec, pictures }) },
            answers: File::create_new(answers_to(file))?,
            rig: Rig::default(),
        })
    }

    fn work(&self) -> io::Result<()> {
        let compiled = self.suite.compile(self.suite.library(&self.options), &self.rig, &self.options);
        match (&self.task, compiled.and_then(|compiled| self.if_own_work(compiled))) {
            (Task::Tests(_), Err(error)) => {
                self.answer(&Outcome::new(&self.suite.game, "", Duration::ZERO, Err(error)))
            }
            (Task::Tests(names), Ok(compiled)) => {
                let mut tests = compiled.tests.iter().filter(|test| names.contains(&test.name));
                tests.try_for_each(|test| self.answer(&compiled.run(test, &self.rig, &self.options)))
            }
            (Task::Screenshot(file), compiled) => {
                let taken = compiled.and_then(|compiled| self.photograph(&compiled, file));
                taken.unwrap_or_else(|error| eprintln!("no screenshot: {}", error.message));
                Ok(())
            }
        }
    }

    /// A submission that is one script shares its folder with the others.
    fn if_own_work(&self, compiled: Compiled) -> Result<Compiled> {
        for file in compiled.version.program.files.iter().map(|file| &file.location) {
            if self.others.iter().any(|other| follow_links(file.path()).starts_with(other))
                && self.suite.test_file.as_ref() != Some(file)
            {
                bail!("it imports `{file}`, which is another submission's");
            }
        }
        Ok(compiled)
    }

    fn answer(&self, outcome: &Outcome) -> io::Result<()> {
        outcome.show();
        (&self.answers).write_all(&serde_json::to_vec(outcome)?)
    }

    fn photograph(&self, compiled: &Compiled, file: &Path) -> Result<()> {
        self.rig.start(&compiled.machine, &compiled.version, &self.options)?;
        // A failed step is undone, which leaves a picture of how far the game got.
        self.rig.running()?.step(STEPS_BEFORE_SCREENSHOT).ok();
        save_image(&*self.rig.picture()?, file)
    }
}
