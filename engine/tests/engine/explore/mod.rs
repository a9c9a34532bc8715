//! The explorer, held to what it claims by replaying that in an ordinary game.

mod puzzles;
mod reports;

use std::ops::ControlFlow;

use varn_engine::explore::{Exploration, Options, explore};
use varn_engine::{Ending, MemoryFiles};

use crate::support::{Play, describe, files};

const STEPS: u64 = 3000;

fn explored_with(files: &MemoryFiles, seed: u64, steps: u64) -> Exploration {
    let mut options = Options::default();
    (options.seed, options.steps) = (seed, steps);
    explore(files, &options, |_| ControlFlow::Continue(()))
        .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)))
}

fn explored(toml: &str, lua: &str) -> Exploration {
    explored_with(&files(toml, lua), 1, STEPS)
}

/// The walkthrough, once it has won a new game with no author's commands.
#[track_caller]
fn win_of(files: MemoryFiles, seed: u64, steps: u64) -> Vec<String> {
    let found = explored_with(&files, seed, steps);
    let commands = found.win.clone().unwrap_or_else(|| panic!("no win: {found:#?}")).commands;
    let mut play = Play::of(files, seed);
    for command in &commands {
        assert!(!command.starts_with('/') && play.game.ending().is_none(), "{commands:?}");
        play.send(command);
    }
    assert_eq!(play.game.ending(), Some(Ending::Won), "{commands:?}");
    commands
}

#[track_caller]
fn win(toml: &str, lua: &str) -> Vec<String> {
    win_of(files(toml, lua), 1, STEPS)
}
