//! `sandlot lsp`

use clap::Args;

use super::Exit;
use crate::host::{join_game_thread, spawn_game_thread};
use crate::tools::lsp;

#[derive(Args)]
pub struct Lsp {
    /// Does nothing. Some editors pass it
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub fn execute(self) -> Result<(), Exit> {
        Ok(join_game_thread(spawn_game_thread(lsp::serve)?)?)
    }
}
