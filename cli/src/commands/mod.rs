//! A module for each subcommand: arguments in, report out. None of them uses another.

mod check;
mod completions;
mod editor;
mod explain;
mod explore;
mod hall;
mod import;
mod lsp;
mod map;
mod new;
mod pack;
mod play;
mod release;
mod sim;
mod studio;
mod table;
mod test;
mod unpack;

use clap::{CommandFactory, Parser};

use crate::failure::Failure;

/// Write, check and playtest text adventures with tactical combat.
#[derive(Parser)]
#[command(name = "varn", version, after_help = examples(&["new cave", "play cave", "help sim"]))]
pub enum Command {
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
    /// Playtest in a browser, with the fight, the tables, the balance and the map beside the game
    #[command(after_help = examples(&["studio cave"]))]
    Studio(studio::Args),
    /// Visit the Main Hall: make and equip a character, and take them on the adventures in a folder
    #[command(after_help = examples(&["hall adventures", "hall adventures --character ada.toml"]))]
    Hall(hall::Args),
    /// Replay the transcripts in tests/, and check the balance targets
    #[command(after_help = examples(&["test cave"]))]
    Test(test::Args),
    /// Fight an encounter many times, and report who wins and why
    #[command(after_help = examples(&["sim cave", "sim cave --room den --set goblin.armor=2", "sim cave --room den --solve goblin.hardiness=4..40 --target 0.7"]))]
    Sim(Box<sim::Args>),
    /// Play by itself, to find a win, script errors and rooms that cannot be reached
    #[command(after_help = examples(&["explore cave --save"]))]
    Explore(explore::Args),
    /// Draw the rooms and their exits
    #[command(after_help = examples(&["map cave -o cave.svg"]))]
    Map(map::Args),
    /// Convert an Eamon Remastered file, an Eamon CS folder or an Apple II disk
    #[command(after_help = examples(&["import beginners-cave.json cave --combat enhanced"]))]
    Import(import::Args),
    /// Check an adventure, and write it as a web page that plays in any browser
    #[command(after_help = examples(&["release cave -o cave.html", "release cave -o cave.zip"]))]
    Release(release::Args),
    /// Check an adventure, and write it as one file for players who have Varn
    #[command(after_help = examples(&["pack cave -o cave.varn"]))]
    Pack(pack::Args),
    /// Make a folder of a pack again
    #[command(after_help = examples(&["unpack cave.varn copy"]))]
    Unpack(unpack::Args),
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

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::New(args) => new::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Explain(args) => explain::run(&args),
            Self::Table(args) => table::run(&args),
            Self::Play(args) => play::run(&args),
            Self::Studio(args) => studio::run(&args),
            Self::Hall(args) => hall::run(&args),
            Self::Test(args) => test::run(&args),
            Self::Sim(args) => sim::run(&args),
            Self::Explore(args) => explore::run(&args),
            Self::Map(args) => map::run(&args),
            Self::Import(args) => import::run(&args),
            Self::Release(args) => release::run(&args),
            Self::Pack(args) => pack::run(&args),
            Self::Unpack(args) => unpack::run(&args),
            Self::Editor(args) => editor::run(&args),
            Self::Lsp(args) => lsp::run(&args),
            Self::Completions(args) => completions::run(&args, Self::command()),
        }
    }
}

fn examples(calls: &[&str]) -> String {
    calls.iter().fold("Examples:".into(), |text, call| format!("{text}\n  varn {call}"))
}
