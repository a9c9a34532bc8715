//! Authors' own rules: types of damage, the attack's numbers, weapons, garments and spells, and
//! the library modules that build on them.

mod attack;
mod bundles;
mod conditions;
mod damage;
mod gear;
mod growth;
mod spells;

use crate::support::{Play, check_part, describe, files, has};

/// Every blow hits, and none is critical. Nobody moves or runs. `top` and `tables` are added.
fn arena(top: &str, tables: &str) -> String {
    format!(
        "format = 2\ndamage_types = ['slashing', 'fire', 'cold']\n{top}\n\
         [rules]\ncritical_odds = 0\nmin_odds = 100\nmax_odds = 100\n\
         [room.pit]\nlength = 40\n\
         [monster.base]\nhardiness = 500\nagility = 10\ncourage = 200\nposition = 1\ntravel_code = 'none'\nnatural_damage = 0\n{tables}"
    )
}

fn start(top: &str, tables: &str, lua: &str) -> Play {
    Play::new(&arena(top, tables), lua)
}

impl Play {
    /// The health that someone loses while a line is played.
    fn loss(&mut self, who: &str, line: &str) -> i64 {
        let health = format!("world.{who}.health");
        let before = self.int(&health);
        self.send(line);
        before - self.int(&health)
    }
}

/// The errors of an arena, as text.
fn errors(top: &str, tables: &str) -> String {
    let mut found = check_part(&files(&arena(top, tables), "")).diagnostics;
    found.retain(|found| found.severity() == varn_engine::Severity::Error);
    describe(&found)
}

/// Whatever `varn check` finds in an arena with a script, as text.
fn warnings(tables: &str, lua: &str) -> String {
    describe(&check_part(&files(&arena("", tables), lua)).diagnostics)
}

#[test]
fn a_name_from_the_library_is_repaired_by_the_line_that_its_error_gives() {
    for tables in [
        "[player]\narmor_class = 12",
        "[condition.sick]\nturns = 2",
        "[item.quiver]\nammo = 'arrow'\nrounds = 9\n[weapon.bow]\ntype = 'bow'\ndamage = 1",
        "[level.veteran]\nexperience = 9",
        "[loot.purse]\ngold = 9",
    ] {
        let found = errors("", tables);
        has(&found, "For the library's");
        let line = found.rsplit(", put ").next().unwrap().split(" in main.lua").next().unwrap();
        assert_eq!(warnings(tables, line), "", "{line}");
    }
}
