//! `sandlot bench`

use std::path::PathBuf;

use clap::Args;
use glam::UVec2;

use super::Exit;
use super::game::{Surroundings, parse_size};
use crate::host::{join_game_thread, print_lines, spawn_game_thread};
use crate::tools::bench::{self, BenchOptions};

#[derive(Args)]
pub struct Bench {
    /// A .rhai file, a folder with main.rhai, or the name of a bundled game
    game: PathBuf,
    /// How many steps to run
    #[arg(long, value_name = "N", default_value_t = 600)]
    frames: u64,
    /// How many of them to draw
    #[arg(long, value_name = "N", default_value_t = 60)]
    pictures: u64,
    /// Move the mouse and press keys at random
    #[arg(long)]
    random_input: bool,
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
        let Self { frames: steps, pictures, random_input, size, seed, .. } = self;
        let options =
            BenchOptions { root: self.surroundings.root_of(&self.game)?, steps, pictures, size, seed, random_input };
        let figures = join_game_thread(spawn_game_thread(move || bench::run(&options))?)?;
        print_lines(&[figures.to_string()]);
        Ok(())
    }
}
