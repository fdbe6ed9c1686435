//! `sandlot check`

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::game::Surroundings;
use crate::assets::Library;
use crate::base::Root;
use crate::host::{join_game_thread, spawn_game_thread};
use crate::tools::testing::Suite;
use crate::tools::{check, reference};

#[derive(Args)]
pub struct Check {
    /// A script, a folder with main.rhai, or the name of a bundled game
    #[arg(default_value = ".")]
    game: PathBuf,
    #[command(flatten)]
    surroundings: Surroundings,
}

impl Check {
    pub fn execute(self) -> Result<(), Exit> {
        let root = self.surroundings.root_of(&self.game)?;
        // Deeply nested code needs the game thread's stack.
        let findings = join_game_thread(spawn_game_thread(move || {
            let suite = Suite::of(&root.main);
            let library = Library::of(Root { main: suite.game.clone(), ..root });
            Ok(check::findings(&reference::machine(), &library, &suite))
        })?)?;
        findings.iter().for_each(|finding| eprintln!("{finding}\n"));
        check::summary(&findings).into_iter().for_each(|summary| eprintln!("{summary}"));
        if findings.iter().all(|finding| finding.is_warning) { Ok(()) } else { Err(Exit::Failed(None)) }
    }
}
