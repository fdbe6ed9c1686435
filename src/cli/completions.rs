//! `sandlot completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Exit};
use crate::host::print_lines;

#[derive(Args)]
#[command(after_help = "To load them in each new shell:
  bash  add `source <(sandlot completions bash)` to ~/.bashrc
  zsh   add `source <(sandlot completions zsh)` to ~/.zshrc, after compinit
  fish  sandlot completions fish > ~/.config/fish/completions/sandlot.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Result<(), Exit> {
        // Given a closed pipe, the generator would panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sandlot", &mut script);
        print_lines(&[String::from_utf8_lossy(&script).trim_end().to_owned()]);
        Ok(())
    }
}
