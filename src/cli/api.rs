//! `sandlot api`

use clap::Args;

use super::Exit;
use crate::host::print_lines;
use crate::tools::reference;

#[derive(Args)]
pub struct Api {
    /// A function, a property, or a word to search for
    name: Option<String>,
    /// Print the whole reference as Markdown
    #[arg(long, conflicts_with = "name")]
    markdown: bool,
}

impl Api {
    pub fn execute(self) -> Result<(), Exit> {
        let entries = reference::entries();
        let text = match self.name {
            Some(name) => reference::look_up(&entries, &name)?,
            None if self.markdown => reference::markdown(&entries),
            None => reference::index(&entries),
        };
        print_lines(&[text.trim_end().to_owned()]);
        Ok(())
    }
}
