//! The rules about the game. Each rule's own sample and near miss are in the manual, and the command's
//! tests run those; here are the edges, and what scripts and `allow` do to a finding.

mod fights;
mod scripts;
mod suppression;
mod world;

use varn_engine::check;

use crate::support::{describe, files};

const HALL: &str = "[room.hall]\nexits = { out = '@exit' }\n";
const ORC: &str = "[monster.orc]\nlocation = 'hall'\nhardiness = 9\nagility = 9\n";
const BOW: &str = "[weapon.bow]\ntype = 'bow'\ndamage = '1d6'\n";
const SWORD: &str = "[weapon.sword]\ntype = 'sword'\ndamage = '1d8'\n";

/// Asserts the codes of all findings, in reading order, and gives their text. `hall` is added if it is missing.
#[track_caller]
fn warns(toml: &str, lua: &str, codes: &[&str]) -> String {
    let hall = if toml.contains("[room.hall]") { "" } else { HALL };
    let found = check(&files(&format!("{toml}\n{hall}"), lua)).diagnostics;
    let text = describe(&found);
    assert_eq!(found.iter().map(|found| found.code()).collect::<Vec<_>>(), codes, "{text}");
    text
}
