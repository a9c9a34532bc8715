//! The `varn` command: arguments, the terminal, the watcher and reports.

mod check;
mod editor;
mod explain;
mod explore;
mod folder;
mod import;
mod lsp;
mod map;
mod new;
mod output;
mod pack;
mod play;
mod saves;
mod sim;
mod table;
mod target;
mod test;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Write, check and playtest text adventures with tactical combat.
#[derive(Parser)]
#[command(name = "varn", version)]
enum Command {
    /// Start an adventure from a small, commented one
    New(new::Args),
    /// Report every mistake in an adventure, with its place and its repair
    Check(check::Args),
    /// Tell more about one of the codes that `check` reports
    Explain(explain::Args),
    /// Show the weapons or the monsters, with defaults and inheritance resolved
    Table(table::Args),
    /// Playtest an adventure; saving a file changes the running game
    Play(play::Args),
    /// Replay the transcripts in tests/
    Test(test::Args),
    /// Fight an encounter many times, and report who wins and why
    Sim(sim::Args),
    /// Play by itself, to find a win, script errors and rooms that cannot be reached
    Explore(explore::Args),
    /// Draw the rooms and their exits
    Map(map::Args),
    /// Convert an Eamon Remastered file or an Eamon CS folder
    Import(import::Args),
    /// Check an adventure, and write it as one file for players
    Pack(pack::PackArgs),
    /// Make a folder of a pack again
    Unpack(pack::UnpackArgs),
    /// Write the schemas and stubs that TOML and Lua editors read
    Editor(editor::Args),
    /// Serve diagnostics, completion and repairs to an editor
    Lsp(lsp::Args),
}

/// Why a command did not succeed.
pub enum Failure {
    /// The adventure or a test has errors, which have been shown.
    Findings,
    /// The work could not be done.
    Other(String),
    /// The call itself was wrong.
    Usage(String),
    /// Nobody is reading any more, which is no fault.
    ClosedPipe,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Other(error.to_string())
        }
    }
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::New(args) => new::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Table(args) => table::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Sim(args) => sim::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Map(args) => map::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Pack(args) => pack::pack(&args),
        Command::Unpack(args) => pack::unpack(&args),
        Command::Editor(args) => editor::run(&args),
        Command::Lsp(args) => lsp::run(&args),
    };
    let (status, message) = match done {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Findings) => return ExitCode::FAILURE,
        Err(Failure::Other(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
    };
    output::complain(&format!(
        "error: {}\n",
        message.replace(|c: char| c.is_control() && c != '\n', "?")
    ));
    ExitCode::from(status)
}
