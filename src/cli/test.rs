//! `sandlot test`

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::game::{Surroundings, locate};
use crate::base::{Result, bail};
use crate::host::{join_game_thread, print_lines, spawn_game_thread};
use crate::tools::testing::{Rig, Suite, TestOptions};

#[derive(Args)]
pub struct Test {
    /// A script, a folder to search, or the name of a bundled game
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Run only the tests whose name, or whose FILE::NAME, contains this
    #[arg(long, short, value_name = "TEXT")]
    filter: Option<String>,
    /// The filter must be the whole name
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Print the tests' names and run nothing
    #[arg(long)]
    list: bool,
    /// Have `assert_image` write its reference images
    #[arg(long)]
    update_images: bool,
    #[command(flatten)]
    surroundings: Surroundings,
}

impl Test {
    pub fn execute(self) -> Result<(), Exit> {
        let suites =
            if self.path.is_dir() { Suite::find_in(&self.path)? } else { vec![Suite::of(&locate(&self.path)?)] };
        let (folder, args) = (self.surroundings.folder()?, self.surroundings.args.clone());
        let options = TestOptions { folder, args, update_images: self.update_images };
        let failed = join_game_thread(spawn_game_thread(move || self.run(&suites, &options))?)?;
        if failed == 0 { Ok(()) } else { Err(Exit::Failed(None)) }
    }

    fn wants(&self, name: &str, label: &str) -> bool {
        self.filter
            .as_deref()
            .is_none_or(|filter| if self.exact { name == filter || label == filter } else { label.contains(filter) })
    }

    /// Returns how many failed.
    fn run(&self, suites: &[Suite], options: &TestOptions) -> Result<usize> {
        let (rig, mut passed, mut failed) = (Rig::default(), 0, 0);
        let mut conclude = |label: String, result: Result<()>| {
            *if result.is_ok() { &mut passed } else { &mut failed } += 1;
            let verdict = if result.is_ok() { "ok" } else { "FAILED" };
            print_lines(&[if self.list && result.is_ok() { label } else { format!("test {label} ... {verdict}") }]);
            result.unwrap_or_else(|error| eprintln!("{error}\n"));
        };
        for suite in suites {
            let compiled = match suite.compile(&rig, options) {
                Ok(compiled) => compiled,
                Err(error) => {
                    conclude(suite.game.to_string(), Err(error));
                    continue;
                }
            };
            for name in &compiled.names {
                let label = format!("{}::{name}", suite.game);
                if self.wants(name, &label) {
                    conclude(label, if self.list { Ok(()) } else { compiled.run(name, &rig, options) });
                }
            }
        }
        match &self.filter {
            Some(filter) if passed + failed == 0 => {
                bail!("found no tests that match `{filter}` in `{}`", self.path.display())
            }
            None if passed + failed == 0 => {
                bail!("found no tests in `{}`: a test is a `fn test_name()`", self.path.display())
            }
            _ if self.list => {}
            _ => print_lines(&[format!("{passed} passed, {failed} failed")]),
        }
        Ok(failed)
    }
}
