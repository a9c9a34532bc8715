//! The combat rules. Expected values come from the rules, and `/trace` ties each outcome to its roll.

mod ammunition;
mod blows;
mod close_pace;
mod defaults;
mod fleeing;
mod groups;
mod movement;
mod odds;
mod parry;
mod properties;
mod range;
mod rearm;
mod sides;
mod spells;
mod targets;
mod travel;
mod turns;

use std::collections::BTreeSet;

use crate::support::{Play, has, lacks};

/// The player and an orc share position 0 of a long, closed room. The rest wait offstage.
const ARENA: &str = r#"
player = { hardiness = 100000 }
room.arena = { length = 100 }
room.yard = { length = 30 }
monster.orc = { hardiness = 100000, agility = 16, courage = 1000, location = "arena", position = 0 }
monster.troll = { hardiness = 100000, agility = 16, courage = 1000, position = 0, fights = false }
monster.elf = { like = "troll", friendliness = "friend" }
monster.monk = { like = "elf" }
weapon.axe = { type = "axe", damage = "1d6" }
weapon.bow = { type = "bow", damage = "1d6" }
weapon.club = { type = "club", damage = "1d6" }
weapon.spear = { type = "spear", damage = "1d6" }
weapon.sword = { type = "sword", damage = "1d6" }
item.coin = {}
item.mail = { wear = "leather" }
"#;

/// Calls off every blow, so that no fumble disturbs a test of tactics.
const NO_BLOWS: &str = "on('before_attack', function() return false end)";

/// The arena, with tracing on.
fn arena(lua: &str) -> Play {
    arena_with("", lua)
}

fn arena_with(toml: &str, lua: &str) -> Play {
    let mut play = Play::new(&format!("{ARENA}{toml}"), lua);
    play.send("/trace on");
    play
}

trait Staging {
    /// Assigns fields in order: `set("orc", "position = 5; parry = 0")`.
    fn set(&mut self, id: &str, fields: &str);
    /// Brings something into the arena.
    fn place(&mut self, id: &str, position: i64);
    fn field(&mut self, id: &str, name: &str) -> i64;
    /// Plays a line that must take no time.
    fn free(&mut self, line: &str) -> String;
    /// Plays a line that must take one turn.
    fn turn(&mut self, line: &str) -> String;
}

impl Staging for Play {
    #[track_caller]
    fn set(&mut self, id: &str, fields: &str) {
        let code: String = fields.split("; ").map(|field| format!("world.{id}.{field} ")).collect();
        self.lua(&code);
    }

    #[track_caller]
    fn place(&mut self, id: &str, position: i64) {
        self.set(id, &format!("location = 'arena'; position = {position}"));
    }

    fn field(&mut self, id: &str, name: &str) -> i64 {
        self.int(&format!("world.{id}.{name}"))
    }

    #[track_caller]
    fn free(&mut self, line: &str) -> String {
        let before = self.game.turn();
        let reply = self.send(line);
        assert_eq!(self.game.turn(), before, "{line} took time:\n{reply}");
        reply
    }

    #[track_caller]
    fn turn(&mut self, line: &str) -> String {
        let before = self.game.turn();
        let reply = self.send(line);
        assert_eq!(self.game.turn(), before + 1, "{line} did not take one turn:\n{reply}");
        reply
    }
}

/// The whole numbers that follow `marker` on its line, signs aside.
#[track_caller]
fn numbers_after(text: &str, marker: &str) -> Vec<i64> {
    let (_, rest) = text.split_once(marker).unwrap_or_else(|| panic!("no {marker:?} in:\n{text}"));
    let line = rest.lines().next().unwrap_or_default();
    line.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn count(text: &str, part: &str) -> usize {
    text.matches(part).count()
}

/// Rounds half to even, apart from the engine's own arithmetic.
fn rounded(numerator: i64, denominator: i64) -> i64 {
    (numerator as f64 / denominator as f64).round_ties_even() as i64
}

/// Asserts that a frequency is within four standard deviations of its chance.
#[track_caller]
fn about(seen: usize, trials: usize, chance: f64) {
    let expected = trials as f64 * chance;
    let slack = 4.0 * (expected * (1.0 - chance)).sqrt();
    assert!(
        trials > 0 && (seen as f64 - expected).abs() <= slack,
        "{seen} of {trials} is not {chance}"
    );
}
