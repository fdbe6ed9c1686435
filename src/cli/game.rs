//! The arguments that say which game, and what it may read.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use glam::UVec2;

use super::Exit;
use crate::base::{Diagnostic, Location, Root, bundled_games, fault};
use crate::world::Input;

#[derive(Args)]
pub struct Surroundings {
    /// Let scripts read this folder as well as their own
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Strings for the script's `args()`. It may read files named here
    #[arg(last = true)]
    pub args: Vec<String>,
}

impl Surroundings {
    pub fn folder(&self) -> Result<Option<PathBuf>, Exit> {
        match &self.root {
            Some(folder) if !folder.is_dir() => {
                Err(Exit::WrongUsage(fault!("--root: there is no folder `{}`", folder.display())))
            }
            folder => Ok(folder.as_ref().map(|folder| Location::on_disk(folder).path().to_path_buf())),
        }
    }

    pub fn root_of(&self, game: &Path) -> Result<Root, Exit> {
        Ok(Root { main: locate(game)?, folder: self.folder()?, args: self.args.clone() })
    }
}

/// A script, a folder with `main.rhai`, or the name of a bundled game.
pub fn locate(game: &Path) -> Result<Location, Exit> {
    let name = game.to_string_lossy();
    let files = [game.to_path_buf(), game.join("main.rhai")].map(|path| Location::on_disk(&path));
    let bundled = Location::Builtin(Path::new("scripts").join(game).join("main.rhai"));
    let found =
        files.into_iter().chain(bundled_games().contains(&name.to_string()).then_some(bundled)).find(Location::exists);
    found.ok_or_else(|| {
        if game.is_dir() {
            return Exit::from(fault!("the folder `{name}` has no `main.rhai`"));
        }
        // A bare word is more likely a slip for a command than a lost file.
        if game.extension().is_some() || game.components().count() > 1 {
            return Exit::from(Location::on_disk(game).missing());
        }
        let known: Vec<String> = bundled_games().into_iter().chain(super::command_names()).collect();
        let error = Diagnostic::unknown(
            format!("there is no game or command `{name}`"),
            &name,
            known.iter().map(String::as_str),
        );
        let script = game.with_extension("rhai");
        Exit::WrongUsage(if script.is_file() {
            error.with_hint(format!("did you mean `{}`?", script.display()))
        } else {
            error
        })
    })
}

pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=Input::LONGEST_SIDE as u32).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    sides.ok_or_else(|| format!("write it as 1280x720, with each side from 1 to {}", Input::LONGEST_SIDE))
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or_else(|| "write it as a number of seconds, such as 2.5".into())
}
