//! The tactical battlefield, open space and special moves.

mod battlefield;
mod crowds;
mod open_space;
mod planner;
mod trials;

use crate::support::Play;

/// Power 10, finesse 10 and 70 kg on both sides. The player always goes first, and Bob never moves or dies.
const FIELD: &str = r#"
combat = "tactical"
[player]
name = "Alice"
hardiness = 5000
power = 10
finesse = 10
perception = 100
weapon = "sword"
spells.heal = 90
[room.field]
exits.north = "lane"
[room.lane]
combat = "enhanced"
exits.south = "field"
[weapon.sword]
type = "sword"
damage = "1d8"
weight = 0
magic = true
[monster.bob]
name = "Bob"
location = "field"
hardiness = 5000
agility = 16
power = 10
finesse = 10
courage = 200
travel_code = "none"
"#;

fn field(more: &str, lua: &str) -> Play {
    Play::new(&format!("{FIELD}{more}"), lua)
}

/// Bob stands this many metres in front of the player.
fn apart(metres: i32, more: &str, lua: &str) -> Play {
    field(&format!("position = {}\n{more}", 100 + metres), lua)
}
