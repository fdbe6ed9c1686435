//! `sandlot new`

use std::path::{Path, PathBuf};

use clap::Args;

use super::Exit;
use crate::base::{Diagnostic, STARTER, bundled_games};
use crate::host::print_lines;
use crate::tools::scaffold::copy_game;

#[derive(Args)]
pub struct New {
    /// The folder to write. Nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy a bundled game, such as maze, to take apart
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

impl New {
    pub fn execute(self) -> Result<(), Exit> {
        let games = bundled_games();
        if let Some(name) = self.from.as_ref().filter(|name| !games.contains(name)) {
            let message = format!("there is no bundled game `{name}`");
            return Err(Exit::WrongUsage(Diagnostic::unknown(message, name, games.iter().map(String::as_str))));
        }
        let written = copy_game(self.from.as_deref().unwrap_or(STARTER), &self.folder)?;
        let (game, main) = (as_typed(&self.folder), self.folder.join("main.rhai"));
        print_lines(&[
            format!("wrote {} files in `{}`. Next:", written.len(), self.folder.display()),
            format!("  sandlot run {game}     plays it; edit {} and save to see the change", main.display()),
            format!("  sandlot test {game}    runs its tests"),
        ]);
        Ok(())
    }
}

/// A path as a shell needs it.
fn as_typed(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "_-./\\:".contains(c));
    if is_plain { text } else { format!("\"{text}\"") }
}
