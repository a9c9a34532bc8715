//! A town of format 2, and the trials that each module's progress must come through.

use std::ops::ControlFlow;

use varn_engine::explore::{self, explore};
use varn_engine::sim::{Adventure, Options};
use varn_engine::{Ending, MemoryFiles, MemorySaves};

use crate::support::{Play, check_part, describe, files, has};

const TOWN: &str = r#"
format = 2

[player]
gold = 50
weapon = "sword"

[room]
square = { exits = { north = "lane" } }
lane = { exits = { south = "square", north = { to = "yard", door = "gate" } } }
yard = { exits = { south = { to = "lane", door = "gate" } } }
pit = {}

[monster]
ida = { name = "Ida", location = "square", hardiness = 9, agility = 9, friendliness = "neutral" }
rat = { location = "pit", hardiness = 2, agility = 1, fights = false, courage = 200 }

[monster.bob]
name = "Bob"
location = "square"
hardiness = 9
agility = 9
friendliness = "neutral"
responses = { talk = "Bob grunts.", ask = "Bob shrugs.", tell = "Bob nods.", sell = "Bob is broke." }

[weapon]
sword = { type = "sword", damage = "1d4", value = 10, magic = true }

[item]
gate = { open = true }
statue = { location = "square", fixed = true, responses = { talk = "Stony silence.", buy = "It is the town's." } }
rope = { location = "ida", value = 4 }
tonic = { location = "ida", value = 2, drinkable = true }
arrow = { location = "ida", value = 3, quantity = 12 }
ducat = { location = "ida", value = 5, quantity = 2, money = true }
florin = { value = 7, quantity = 2, money = true }
locket = { location = "player", responses = { sell = "Never." } }
"#;

/// The author's Lua begins on line 2.
pub fn town_files(lua: &str) -> MemoryFiles {
    let modules = ["talk", "shop", "patrol", "scenes"];
    let requires = modules.map(|name| format!("{name} = require 'varn.{name}' ")).concat();
    files(TOWN, &format!("{requires}\n{lua}"))
}

pub fn town(lua: &str) -> Play {
    Play::of(town_files(lua), 1)
}

pub fn problems(lua: &str) -> String {
    describe(&check_part(&town_files(lua)).diagnostics)
}

#[track_caller]
pub fn assert_mistakes(cases: &[(&str, &str)]) {
    for (lua, message) in cases {
        let found = problems(lua);
        has(&found, message);
        has(&found, "main.lua:2:");
    }
}

/// Plays `before`, saves, and gives what `after` then says, once a fresh game has restored it and said the same.
#[track_caller]
pub fn told_after_restoring(lua: &str, before: &[&str], after: &[&str]) -> String {
    let saves = MemorySaves::default();
    let [mut first, mut second] = [town(lua), town(lua)];
    first.game.set_saves(saves.clone());
    second.game.set_saves(saves);
    before.iter().for_each(|line| drop(first.send(line)));
    first.send("save");
    second.send("restore");
    let told = [first, second]
        .map(|mut play| after.iter().map(|line| play.send(line)).collect::<Vec<_>>().join("\n"));
    assert_eq!(told[0], told[1]);
    told[0].clone()
}

/// The explorer finds a win that a new game repeats, and no script that remembers outside `state`.
#[track_caller]
pub fn assert_explorer_wins(lua: &str) {
    let mut options = explore::Options::default();
    (options.seed, options.steps) = (1, 3000);
    let until_won = |progress: &explore::Progress| match progress.won {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let found = explore(&town_files(lua), &options, until_won).ok().unwrap();
    assert!(found.errors.is_empty() && found.memory.is_none(), "{found:#?}");
    let mut play = town(lua);
    for command in &found.win.as_ref().unwrap_or_else(|| panic!("{found:#?}")).commands {
        play.send(command);
    }
    assert_eq!(play.game.ending(), Some(Ending::Won));
}

/// The share of simulated fights in the pit that the player wins. With no script, the rat cannot win one.
#[track_caller]
pub fn win_rate(lua: &str) -> f64 {
    let adventure = Adventure::load(&town_files(lua), &[]).ok().unwrap();
    let mut options = Options::default();
    options.runs = 20;
    adventure.encounter("pit").unwrap().simulate(&options).unwrap().win_rate()
}
