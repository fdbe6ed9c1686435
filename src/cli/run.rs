//! `sandlot run`, and the command line of a packed game.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser};
use glam::UVec2;

use super::Exit;
use super::game::{Surroundings, parse_seconds, parse_size};
use crate::base::{Manifest, Root};
use crate::game::Recording;
use crate::host::{self, RunOptions};
use crate::tools::testing::write_test;
use crate::world::Input;

#[derive(Args)]
#[command(
    after_help = "Keys: F6 pause, F7 back, F8 forward, F9 slow, F10 restart the scene, Shift+F10 the game, F11 full screen,\nF12 the overlay, Shift+F12 a screenshot, Ctrl+F12 a GIF, Shift+F6 a recording, Shift+F9 the profiler."
)]
pub struct Run {
    /// A .rhai file, a folder with main.rhai, or the name of a bundled game
    game: PathBuf,
    #[command(flatten)]
    playing: Playing,
    /// When the game ends, save all its input as a recording
    #[arg(long, value_name = "FILE", value_parser = super::output::recording)]
    record: Option<PathBuf>,
    /// Play a recording. With --headless, do so as fast as possible and exit
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "size"])]
    replay: Option<PathBuf>,
    /// When the game ends, save its last seconds as a GIF
    #[arg(long, value_name = "FILE", value_parser = super::output::image)]
    gif: Option<PathBuf>,
    /// How much play a GIF covers
    #[arg(long, value_name = "S", default_value = "5", value_parser = parse_seconds)]
    gif_seconds: Duration,
    /// When the game ends, add a test that plays it again and asserts these variables, or those that changed
    #[arg(long, value_name = "NAME", num_args = 0.., value_delimiter = ',')]
    make_test: Option<Vec<String>>,
    #[command(flatten)]
    surroundings: Surroundings,
}

// The options that a packed game has too.
#[derive(Args)]
struct Playing {
    /// Run with no window
    #[arg(long)]
    headless: bool,
    /// Run N steps as fast as possible, then exit. An error ends the run
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Save the last frame as an image
    #[arg(long, value_name = "FILE", value_parser = super::output::image)]
    screenshot: Option<PathBuf>,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Seed the random numbers [default: 1 with --frames, otherwise a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Plays the game that is packed in this file. It was made with Sandlot.
#[derive(Parser)]
#[command(name = "sandlot", version, long_version = super::long_version())]
pub struct Packed {
    #[command(flatten)]
    playing: Playing,
    /// Strings for the game. It may read files named here
    #[arg(last = true)]
    args: Vec<String>,
}

impl Run {
    pub fn execute(self) -> Result<(), Exit> {
        let Self { mut playing, record, gif, gif_seconds: gif_length, make_test, .. } = self;
        let replay = self.replay.as_deref().map(Recording::read).transpose()?;
        if let Some(replay) = &replay {
            playing.frames = playing.frames.or(playing.headless.then_some(replay.steps));
            playing.size = replay.first_input.screen.as_uvec2().min(UVec2::splat(Input::LONGEST_SIDE as u32));
        }
        let plain = playing.options(self.surroundings.root_of(&self.game)?);
        Ok(host::run(&RunOptions { record, replay, gif, gif_length, make_test, ..plain })?)
    }
}

impl Packed {
    pub fn execute(self, manifest: &Manifest) -> Result<(), Exit> {
        let root = Root { main: manifest.location(), folder: None, args: self.args };
        Ok(host::run(&RunOptions { is_packed: true, ..self.playing.options(root) })?)
    }
}

impl Playing {
    fn options(self, root: Root) -> RunOptions {
        let Self { headless, frames, screenshot, size, seed } = self;
        RunOptions {
            root,
            headless,
            frames,
            screenshot,
            size,
            seed: seed.or(frames.map(|_| 1)).unwrap_or_else(|| fastrand::u64(..)),
            is_packed: false,
            record: None,
            replay: None,
            gif: None,
            gif_length: Duration::ZERO,
            make_test: None,
            write_test,
        }
    }
}
