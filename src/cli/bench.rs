//! `sandlot bench`

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use glam::UVec2;

use super::Exit;
use super::game::{Surroundings, parse_seconds, parse_size};
use crate::host::print_lines;
use crate::tools::bench::{self, BenchOptions, Drawing};

#[derive(Args)]
pub struct Bench {
    /// A .rhai file, a folder with main.rhai, or the name of a bundled game
    game: PathBuf,
    /// Time this many frames, each a step and a picture
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u64).range(1..))]
    frames: u64,
    /// Or stop after this long
    #[arg(long, value_name = "S", default_value = "3", value_parser = parse_seconds)]
    seconds: Duration,
    /// Untimed frames to run first
    #[arg(long, value_name = "N", default_value_t = 6)]
    warm_up: u64,
    /// Where to draw
    #[arg(long = "draw", value_name = "WHERE", default_value = "offscreen")]
    drawing: Drawing,
    /// Move the mouse and press keys at random
    #[arg(long)]
    random_input: bool,
    /// Also time rewinding and applying a save
    #[arg(long)]
    timeline: bool,
    /// Save the last timed frame as an image, just as it is drawn in play
    #[arg(long, value_name = "FILE", value_parser = super::output::image)]
    screenshot: Option<PathBuf>,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: UVec2,
    /// Seed the random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    surroundings: Surroundings,
}

impl Bench {
    pub fn execute(self) -> Result<(), Exit> {
        let root = self.surroundings.root_of(&self.game)?;
        let Self { frames, seconds: longest, warm_up, drawing, random_input, timeline, screenshot, size, seed, .. } =
            self;
        let options =
            BenchOptions { root, warm_up, frames, longest, drawing, size, seed, random_input, timeline, screenshot };
        print_lines(&[bench::run(&options)?.to_string()]);
        Ok(())
    }
}
