//! `sandlot run`

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use super::Exit;
use super::game::{Surroundings, parse_size};
use crate::host::{self, RunOptions};

#[derive(Args)]
#[command(
    after_help = "Keys: F6 pause, F7 back, F8 forward, F9 slow, F10 restart the scene, Shift+F10 the game, F11 full screen."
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
    #[command(flatten)]
    surroundings: Surroundings,
}

impl Run {
    pub fn execute(self) -> Result<(), Exit> {
        let Self { headless, frames, screenshot, size, .. } = self;
        let seed = self.seed.or(frames.map(|_| 1)).unwrap_or_else(|| fastrand::u64(..));
        Ok(host::run(&RunOptions {
            root: self.surroundings.root_of(&self.game)?,
            headless,
            frames,
            screenshot,
            size,
            seed,
        })?)
    }
}
