//! `sandlot run`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use glam::UVec2;

use super::Exit;
use super::game::{Surroundings, parse_seconds, parse_size};
use crate::base::fault;
use crate::game::Recording;
use crate::host::{self, RunOptions};
use crate::tools::testing::write_test;

#[derive(Args)]
#[command(
    after_help = "Keys: F6 pause, F7 back, F8 forward, F9 slow, F10 restart the scene, Shift+F10 the game, F11 full screen,\nF12 the overlay, Shift+F12 a screenshot, Ctrl+F12 a GIF, Shift+F6 a recording, Shift+F9 the profiler."
)]
pub struct Run {
    /// A .rhai file, a folder with main.rhai, or the name of a bundled game
    game: PathBuf,
    /// Run with no window
    #[arg(long)]
    headless: bool,
    /// Run N steps as fast as possible, then exit. An error ends the run
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Save the last frame as an image
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Seed the random numbers [default: 1 with --frames, otherwise a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// When the game ends, save all its input as a recording
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording. With --headless, do so as fast as possible and exit
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "size"])]
    replay: Option<PathBuf>,
    /// When the game ends, save its last seconds as a GIF
    #[arg(long, value_name = "FILE")]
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

impl Run {
    pub fn execute(self) -> Result<(), Exit> {
        let Self { headless, frames, screenshot, size, record, gif, gif_seconds: gif_length, make_test, .. } = self;
        if let Some(path) = record.as_ref().filter(|path| Recording::would_destroy(path)) {
            return Err(Exit::WrongUsage(fault!(
                "--record: `{}` is there already, and is not a recording",
                path.display()
            )));
        }
        let replay = self.replay.as_deref().map(Recording::read).transpose()?;
        let frames = frames.or(replay.as_ref().filter(|_| headless).map(|replay| replay.steps));
        let size = replay.as_ref().map_or(size, |replay| replay.first_input.screen.as_uvec2().min(UVec2::splat(8192)));
        let seed = self.seed.or(frames.map(|_| 1)).unwrap_or_else(|| fastrand::u64(..));
        Ok(host::run(&RunOptions {
            root: self.surroundings.root_of(&self.game)?,
            headless,
            frames,
            screenshot,
            size,
            seed,
            is_packed: false,
            record,
            replay,
            gif,
            gif_length,
            make_test,
            write_test,
        })?)
    }
}
