//! `varn table`: the values in force, and a CSV file that reads back the same.

use proptest::prelude::*;
use varn_engine::{MemoryFiles, Project};

use crate::support::{Play, files, has, property_config};

const ARMS: &str = "[weapon.bow]\ntype = 'bow'\ndamage = '1d4'\n[weapon.longbow]\nlike = 'bow'\ndamage = '1d6-2'\noptimal_min = 3\nfar_damage = 0.5\n";

#[test]
fn averages_are_those_of_the_rounded_rolls() {
    let table = Project::adventure(&files(&format!("{ARMS}[room.hall]"), "")).weapons().unwrap();
    let bands = |row: usize| {
        ["close", "optimal", "far"].map(|band| {
            &table.rows[row][table.headings.iter().position(|own| *own == band).unwrap()]
        })
    };
    // 1 to 4 at three quarters are 0.75, 1.5, 2.25 and 3, which round to 1, 2, 2 and 3.
    assert_eq!(bands(0), ["3–9: 2.50 at -20%", "10–40: 2.50", "41–60: 2.00 at -10%"]);
    // -1 to 4 count as 0, 0, 1, 2, 3 and 4, and halved, with halves to even, as 0, 0, 0, 1, 2 and 2.
    assert_eq!(bands(1), ["-", "3–40: 1.67", "41–60: 0.83 at -10%"]);
}

#[test]
fn a_lone_table_shows_what_it_cannot_know_as_unknown() {
    let files = MemoryFiles::from_iter([(
        "m.toml",
        "[monster.orc]\nhardiness = 9\nagility = 8\nweapon = 'axe'\ntravel_code = 'user1'",
    )]);
    let table = Project::table(&files, "m.toml").monsters().unwrap();
    has(&table.rows[0].join("|"), "orc|1|enemy|9|8|0|100|1|axe|?|?|?|");
    has(&table.csv, ",axe,");
    has(&table.csv, ",user1,");
}

/// Both tables of an adventure, and the adventure with those files in place of its records.
fn exported(records: &str, rest: &str) -> (Vec<String>, MemoryFiles) {
    let tables = |files: &MemoryFiles| {
        vec![
            Project::adventure(files).weapons().unwrap().csv,
            Project::adventure(files).monsters().unwrap().csv,
        ]
    };
    let sheets = tables(&files(&format!("{rest}\n{records}"), ""));
    let again = files(rest, "");
    again.write("data/weapons.csv", sheets[0].clone());
    again.write("data/monsters.csv", sheets[1].clone());
    let summary = |files: &MemoryFiles| {
        [
            Project::adventure(files).weapons().unwrap().rows,
            Project::adventure(files).monsters().unwrap().rows,
        ]
    };
    assert_eq!(summary(&again), summary(&files(&format!("{rest}\n{records}"), "")));
    (sheets, again)
}

#[test]
fn the_exported_adventure_plays_the_same_and_gains_no_warning() {
    let monsters = "[weapon.knife]\ntype = 'sword'\ndamage = 2\nlocation = 'scout'\n[monster.scout]\nlocation = 'field'\nhardiness = 30\nagility = 12\nweapon = 'bow'\nrearm_code = 'best_for_range'\n\
                    [monster.chief]\nlike = 'scout'\nlocation = 'field'\nname = 'Grak'\narticle = ''\nweapon = 'none'\nrearm_code = 'none'\ndata = { loot = [1, 2], rank = 'first' }\n";
    for combat in ["classic", "enhanced", "tactical"] {
        let rest = format!(
            "combat = '{combat}'\n[player]\nhardiness = 90\nweapon = 'longbow'\n[room.field]\nlength = 40\nexits.out = '@exit'"
        );
        let (_, again) = exported(&format!("{ARMS}{monsters}"), &rest);
        let original = files(&format!("{rest}\n{ARMS}{monsters}"), "");
        assert_eq!(
            varn_engine::check(&again).warnings(),
            varn_engine::check(&original).warnings(),
            "{combat}"
        );
        let mut games = [Play::of(original, 3), Play::of(again, 3)];
        for command in ["attack", "wait", "/lua world.chief.data"].iter().cycle().take(24) {
            let [first, second] = games.each_mut().map(|game| game.send(command));
            assert_eq!(first, second);
        }
    }
}

proptest! {
    #![proptest_config(property_config(60))]

    #[test]
    fn any_text_comes_back_whole_and_starts_no_formula(text in "(toml:|#N/A|[-=+@'\"\t\r\n ,;|#a1é\u{1b}\u{9b}]){0,5}") {
        let quoted = format!("\"{}\"", text.chars().map(|letter| format!("\\u{:04X}", u32::from(letter))).collect::<String>());
        let record = format!("[weapon.-a]\ntype = 'axe'\ndamage = 2\nname = {quoted}\ndescription = {quoted}\nsynonyms = [{quoted}, 'b']\ndata.note = {quoted}");
        let (sheets, again) = exported(&record, "[room.hall]");
        let bytes = text.bytes().map(|byte| format!("\\{byte:03}")).collect::<String>();
        let same = format!("local a, t = world['-a'], '{bytes}' print(a.name == t, a.description == t, a.synonyms[1] == t, a.data.note == t)");
        prop_assert_eq!(Play::of(again, 1).lua(&same).matches("true").count(), 4);
        prop_assert!(!sheets[0].replace('\n', "").contains(char::is_control));
        let mut is_quoted = false;
        let cells = sheets[0].split(|letter| { is_quoted ^= letter == '"'; !is_quoted && ",;\n".contains(letter) });
        for cell in cells.map(|cell| cell.trim_start_matches('"')) {
            prop_assert!(!cell.starts_with(['=', '+', '-', '@']) || cell.parse::<f64>().is_ok(), "{}", cell);
        }
    }
}
