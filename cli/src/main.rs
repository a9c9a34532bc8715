//! The `varn` command: arguments, the terminal, the watcher and reports.

mod check;
mod completions;
mod disk;
mod editor;
mod explain;
mod explore;
mod folder;
mod import;
mod interrupt;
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
#[command(name = "varn", version, after_help = examples(&["new cave", "play cave", "help sim"]))]
enum Command {
    /// Start an adventure from a small, commented one
    #[command(after_help = examples(&["new cave", "new tower --from watchtower"]))]
    New(new::Args),
    /// Report every mistake in an adventure, with its place and its repair
    #[command(after_help = examples(&["check cave", "check weapons.csv", "check --fix"]))]
    Check(check::Args),
    /// Tell more about one of the codes that `check` reports
    #[command(after_help = examples(&["explain range-order"]))]
    Explain(explain::Args),
    /// Show the weapons or the monsters, with defaults and inheritance resolved
    #[command(after_help = examples(&["table weapons cave", "table monsters cave --format csv"]))]
    Table(table::Args),
    /// Play a pack, or playtest a folder, where saving a file changes the running game
    #[command(after_help = examples(&["play cave", "play cave.varn"]))]
    Play(play::Args),
    /// Replay the transcripts in tests/, and check the balance targets
    #[command(after_help = examples(&["test cave"]))]
    Test(test::Args),
    /// Fight an encounter many times, and report who wins and why
    #[command(after_help = examples(&["sim cave", "sim cave --room den --set goblin.armor=2", "sim cave --room den --solve goblin.hardiness=4..40 --target 0.7"]))]
    Sim(sim::Args),
    /// Play by itself, to find a win, script errors and rooms that cannot be reached
    #[command(after_help = examples(&["explore cave --save"]))]
    Explore(explore::Args),
    /// Draw the rooms and their exits
    #[command(after_help = examples(&["map cave -o cave.svg"]))]
    Map(map::Args),
    /// Convert an Eamon Remastered file or an Eamon CS folder
    #[command(after_help = examples(&["import beginners-cave.json cave --combat enhanced"]))]
    Import(import::Args),
    /// Check an adventure, and write it as one file for players
    #[command(after_help = examples(&["pack cave -o cave.varn"]))]
    Pack(pack::PackArgs),
    /// Make a folder of a pack again
    #[command(after_help = examples(&["unpack cave.varn copy"]))]
    Unpack(pack::UnpackArgs),
    /// Write the schemas and stubs that TOML and Lua editors read
    #[command(after_help = examples(&["editor cave"]))]
    Editor(editor::Args),
    /// Serve diagnostics, completion and repairs to an editor
    #[command(after_help = examples(&["lsp"]))]
    Lsp(lsp::Args),
    /// Print the script with which a shell completes these commands
    #[command(after_help = examples(&["completions bash"]))]
    Completions(completions::Args),
}

fn examples(calls: &[&str]) -> String {
    calls.iter().fold("Examples:".into(), |text, call| format!("{text}\n  varn {call}"))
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
        Command::Completions(args) => completions::run(&args),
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
