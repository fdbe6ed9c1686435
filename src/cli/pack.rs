//! `sandlot pack`

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::game::locate;
use crate::host::{IS_SDL_BUILT_IN, join_game_thread, print_lines, spawn_game_thread};
use crate::tools::pack::{PackOptions, pack};

#[derive(Args)]
#[command(after_help = "It takes everything in the game's folder except dot-files, tests and other packed games.")]
pub struct Pack {
    /// A .rhai file, a folder with main.rhai, or the name of a bundled game
    game: PathBuf,
    /// The executable to write. Only a packed game is ever replaced
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Any text. Packs with the same game name and ID share saves, wherever they were made
    #[arg(long, value_name = "TEXT")]
    id: Option<String>,
    /// Strings for `args()` in the trial run of the set-up. They are not packed
    #[arg(last = true)]
    args: Vec<String>,
}

impl Pack {
    pub fn execute(self) -> Result<(), Exit> {
        let Self { game, mut output, id, args } = self;
        if cfg!(windows) && output.extension().is_none() {
            output.set_extension("exe");
        }
        let (options, target) = (PackOptions { main: locate(&game)?, id, args }, output.clone());
        let packed = join_game_thread(spawn_game_thread(move || pack(&options, &target))?)?;
        packed.warnings.iter().for_each(|warning| eprintln!("{warning}\n"));
        let mut lines: Vec<String> =
            packed.files.iter().map(|file| format!("{:>9}  {}", size(file.bytes), file.name.display())).collect();
        let (count, total) = (packed.files.len(), output.metadata().map_or(0, |about| about.len()));
        let files = if count == 1 { "file" } else { "files" };
        lines.push(format!(
            "packed {count} {files} with Sandlot and its font into `{}` ({})",
            output.display(),
            size(total)
        ));
        if !IS_SDL_BUILT_IN {
            lines.push("it will need SDL2 installed; a Sandlot built by `make dist` packs games that do not".into());
        }
        print_lines(&lines);
        Ok(())
    }
}

fn size(bytes: u64) -> String {
    if bytes < 1_000_000 { format!("{:.1} kB", bytes as f64 / 1e3) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
