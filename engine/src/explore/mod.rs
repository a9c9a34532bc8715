//! A player that explores by itself, to find a win, script errors and what cannot be reached.
//!
//! It types only what a player could, and replays what it reports in a new game.
//!
//! ```
//! use std::ops::ControlFlow;
//! use varn_engine::MemoryFiles;
//! use varn_engine::explore::{Options, explore};
//!
//! let files = MemoryFiles::from_iter([("adventure.toml", "room.well.exits.up = '@exit'")]);
//! let mut options = Options::default();
//! options.steps = 100;
//! let found = explore(&files, &options, |_| ControlFlow::Continue(())).unwrap();
//! assert_eq!(found.win.unwrap().commands, ["up"]);
//! ```

mod candidates;
mod driver;
mod episode;
mod explorer;
mod fight;
mod nearby;
mod novelty;
mod obstacle;
mod path;
mod report;
mod script_index;
mod search;
mod shorten;
mod travel;

use std::ops::ControlFlow;

use crate::compile::Report;
use crate::diagnostic::Diagnostic;
use crate::game::snapshot::Rewindable;
use crate::sim::Memory;
use crate::source::Files;

/// Explores an adventure. The same files and options always give the same result.
///
/// `watch` is told how it is going every few hundred steps, and may cut it short.
/// It fails only if the adventure does not load.
pub fn explore(
    files: &dyn Files,
    options: &Options,
    mut watch: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Result<Exploration, Report> {
    let (game, opening) = Rewindable::new(files, options.seed)?;
    let driver = driver::Driver::new(game, &opening, options.steps, &mut watch);
    let mut explorer = explorer::Explorer::new(driver);
    explorer.search_all();
    let steps = explorer.driver.progress.steps;
    explorer.driver.progress.is_shortening = true;
    explorer.shorten_all(options.steps / 2);
    report::report(&explorer, steps)
}

/// How to explore.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Fixes the game's dice and the explorer's choices.
    pub seed: u64,
    /// The most commands to try. Shortening what is found may take half as many again.
    pub steps: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: 1, steps: 200_000 }
    }
}

/// How an exploration is going.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// The commands tried so far.
    pub steps: u64,
    /// The rooms in the adventure.
    pub rooms: usize,
    /// How many of them it has been in.
    pub rooms_reached: usize,
    /// Whether it has won.
    pub won: bool,
    /// How many script errors it has met.
    pub errors: usize,
    /// Whether the search is over, and it is shortening what it found.
    pub is_shortening: bool,
}

/// What an exploration found. What it did not find may still exist.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// The commands tried in the search.
    pub steps: u64,
    /// The shortest win found.
    pub win: Option<Playthrough>,
    /// One for each line of script that failed, in the order of the files.
    pub errors: Vec<ScriptError>,
    /// How many rooms the player has been in.
    pub rooms_reached: usize,
    /// The other rooms, in definition order.
    pub rooms_not_reached: Vec<UnreachedRoom>,
    /// How many of the author's handlers, commands, tactics and moves ran.
    pub handlers_run: usize,
    /// Those that did not, in the order of the files.
    pub handlers_not_run: Vec<UnrunHandler>,
    /// False if something that it met did not happen again in a new game.
    pub is_repeatable: bool,
    /// Where a script keeps something outside `state`. Going back then means playing again from the
    /// start, which uses up steps.
    pub memory: Option<Memory>,
    /// Whether the caller cut it short.
    pub was_interrupted: bool,
}

/// Play from the start of a new game with the exploration's seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playthrough {
    /// The lines to type.
    pub commands: Vec<String>,
    /// The same with their output, for `replay_transcript`.
    pub transcript: String,
}

/// A script that failed in play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScriptError {
    /// What went wrong, and where.
    pub diagnostic: Diagnostic,
    /// The shortest way found to it, unless it did not happen again in a new game.
    pub playthrough: Option<Playthrough>,
}

/// A room that the explorer never stood in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnreachedRoom {
    /// The room's id.
    pub id: String,
    /// What kept it out, going by the exits in the files.
    pub obstacle: Obstacle,
    /// The same in words, with the ids of the exit, door or key.
    pub reason: String,
}

/// What kept the explorer out of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// No chain of exits leads to it from any room that was reached.
    NoWayIn,
    /// A door that was never opened.
    Door,
    /// A fight that was not won.
    Fight,
    /// An exit that a script refused, or that there were no steps left to try.
    Untaken,
    /// Another room on the way to it was not reached.
    Beyond,
}

/// A function of the author's that never ran.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnrunHandler {
    /// What it was registered for, such as `on before_get for wand`.
    pub name: String,
    /// The file that registers it.
    pub file: String,
    /// The line there, from 1.
    pub line: usize,
}
