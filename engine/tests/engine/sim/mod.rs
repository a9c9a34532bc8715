//! The simulator, through the public API.

mod agreement;
mod d20;
mod exact;
mod memory;
mod policies;
mod runs;
mod scripts;
mod studies;

use varn_engine::sim::{Adventure, Combatant, Encounter, Options, Summary};

use crate::support::{describe, files};

const DUEL: &str = "
[player]
hardiness = 12
weapon = 'sword'
[room.pit]
[weapon.sword]
type = 'sword'
damage = '1d8'
[monster.orc]
location = 'pit'
hardiness = 12
agility = 16
courage = 200
weapon = 'sword'
";

#[track_caller]
fn pit(toml: &str, lua: &str, overrides: &[&str]) -> Encounter {
    let loaded = Adventure::load(&files(toml, lua), overrides);
    loaded
        .unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics)))
        .encounter("pit")
        .unwrap()
}

fn options(runs: u64) -> Options {
    let mut options = Options::default();
    options.runs = runs;
    options.threads = 2;
    options
}

#[track_caller]
fn fight(encounter: &Encounter, runs: u64) -> Summary {
    encounter.simulate(&options(runs)).unwrap()
}

#[track_caller]
fn combatant<'a>(summary: &'a Summary, id: &str) -> &'a Combatant {
    summary.combatants.iter().find(|who| who.id == id).unwrap()
}
