//! The command line, a file for each command.

mod api;
mod bench;
mod check;
mod completions;
mod game;
mod lsp;
mod new;
mod output;
mod pack;
mod run;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::{Archive, Diagnostic};
use crate::host::about_sdl;

/// The game that `sandlot` alone plays.
const FIRST_GAME: &str = "menu";

/// A 3D game sandbox: write a game as a Rhai script, edit it while you play, rewind it and test it.
#[derive(Parser)]
#[command(
    name = "sandlot",
    version,
    long_version = long_version(),
    after_help = "`sandlot GAME` is short for `sandlot run GAME`, and `sandlot` alone opens a menu of the bundled games.

To begin:
  sandlot new pond            write a small game
  sandlot pond                play it, and edit pond/main.rhai as you do
  sandlot test pond           run its tests
  sandlot pack pond -o frogs  make one file to send to a friend"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a game in a new folder
    New(new::New),
    /// Play a game and watch its files
    Run(run::Run),
    /// Run script tests
    Test(test::Test),
    /// Find mistakes in a game without running it
    Check(check::Check),
    /// Time a game and print one JSON line
    Bench(bench::Bench),
    /// Show or search the script API
    Api(api::Api),
    /// Make one executable that plays a game
    Pack(pack::Pack),
    /// Print a script that has a shell complete these commands
    Completions(completions::Completions),
    /// Serve an editor, as a language server on standard input and output
    Lsp(lsp::Lsp),
}

enum Exit {
    /// A script, asset or test failed. `None` if that has been reported already.
    Failed(Option<Diagnostic>),
    WrongUsage(Diagnostic),
}

impl From<Diagnostic> for Exit {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(Some(error))
    }
}

fn command_names() -> Vec<String> {
    Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect()
}

fn long_version() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| format!("{}\n{}", env!("CARGO_PKG_VERSION"), about_sdl()));
    &TEXT
}

/// The command line, with the `run` that it may leave out.
fn words() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    match words.get(1).map(|word| word.to_string_lossy().into_owned()) {
        None => words.extend(["run".into(), FIRST_GAME.into()]),
        Some(first)
            if command_names().contains(&first) || ["help", "-h", "--help", "-V", "--version"].contains(&&*first) => {}
        Some(_) => words.insert(1, "run".into()),
    }
    words
}

fn execute() -> Result<(), Exit> {
    match Archive::mount_own()? {
        Some(manifest) => run::Packed::parse().execute(manifest),
        None => Cli::parse_from(words()).command.execute(),
    }
}

pub fn main() -> ExitCode {
    let (error, status) = match execute() {
        Ok(()) => (None, 0),
        Err(Exit::Failed(error)) => (error, 1),
        Err(Exit::WrongUsage(error)) => (Some(error), 2),
    };
    error.into_iter().for_each(|error| eprintln!("{error}"));
    ExitCode::from(status)
}

impl Command {
    fn execute(self) -> Result<(), Exit> {
        match self {
            Self::New(new) => new.execute(),
            Self::Run(run) => run.execute(),
            Self::Test(test) => test.execute(),
            Self::Bench(bench) => bench.execute(),
            Self::Api(api) => api.execute(),
            Self::Pack(pack) => pack.execute(),
            Self::Completions(completions) => completions.execute(),
            Self::Check(check) => check.execute(),
            Self::Lsp(lsp) => lsp.execute(),
        }
    }
}
