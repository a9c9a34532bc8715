//! The explorer, held to what it claims by replaying that in an ordinary game.

mod puzzles;
mod reports;

use std::ops::ControlFlow;

use varn_engine::explore::{Exploration, Options, Progress, explore};
use varn_engine::{Ending, MemoryFiles};

use crate::support::{Play, describe, files};

const STEPS: u64 = 3000;

fn explored_until(
    files: &MemoryFiles,
    seed: u64,
    steps: u64,
    is_done: fn(&Progress) -> bool,
) -> Exploration {
    let mut options = Options::default();
    (options.seed, options.steps) = (seed, steps);
    let watch = |progress: &Progress| match is_done(progress) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    explore(files, &options, watch)
        .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)))
}

fn explored_with(files: &MemoryFiles, seed: u64, steps: u64) -> Exploration {
    explored_until(files, seed, steps, |_| false)
}

fn explored(toml: &str, lua: &str) -> Exploration {
    explored_with(&files(toml, lua), 1, STEPS)
}

/// The walkthrough, once it has won a new game with no author's commands.
#[track_caller]
fn confirmed_win(files: MemoryFiles, found: &Exploration) -> Vec<String> {
    let commands = found.win.clone().unwrap_or_else(|| panic!("no win: {found:#?}")).commands;
    let mut play = Play::of(files, 1);
    for command in &commands {
        assert!(!command.starts_with('/') && play.game.ending().is_none(), "{commands:?}");
        play.send(command);
    }
    assert_eq!(play.game.ending(), Some(Ending::Won), "{commands:?}");
    commands
}

#[track_caller]
fn win(toml: &str, lua: &str) -> Vec<String> {
    confirmed_win(files(toml, lua), &explored(toml, lua))
}

#[test]
fn it_wins_every_example_within_the_usual_steps() {
    for (_, files) in crate::support::examples() {
        // Fewer steps make for shorter expeditions, which mostly win sooner.
        let run = |steps| explored_until(&files, 1, steps, |progress| progress.won);
        let quick = Some(run(12_000)).filter(|found| found.win.is_some());
        let found = quick.unwrap_or_else(|| run(Options::default().steps));
        assert!(found.errors.is_empty(), "{:#?}", found.errors);
        confirmed_win(files, &found);
    }
}

#[test]
fn it_gets_past_several_questions_before_the_intro() {
    let toml = "format = 2\nroom.hall.exits.north = 'yard'\nroom.yard.exits.out = '@exit'";
    let lua =
        "on('before_intro', function() ask('Name?', 'a') ask('Brave?', 'a', { 'yes', 'no' }) end)
        on('a', function() end)";
    assert!(win(toml, lua).len() >= 4);
}

#[test]
fn it_batters_a_door_down_in_every_format() {
    for format in [1, 2] {
        let toml = format!(
            "format = {format}
            room.hall.exits.north = {{ to = 'yard', door = 'door' }}
            room.yard.exits.out = '@exit'
            item.door.strength = 20"
        );
        assert!(win(&toml, "").len() > 4);
    }
}
