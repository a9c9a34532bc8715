//! CSV tables, as people and spreadsheets really save them.

mod encodings;
mod numbers;
mod workbook_files;
pub mod workbooks;

use proptest::prelude::*;
use varn_engine::MemoryFiles;

use crate::support::{Play, check_part, describe, files, has, property_config};

const PATH: &str = "data/weapons.csv";
const CLEAN: &str = "id,name,type,damage,far_odds,far_damage,magic,synonyms\népée,épée,sword,1d6+1,-15,0.75,true,\"foil,blade\"\nyew_bow,yew bow,bow,2d4,,,,\n";

fn with(csv: impl Into<Vec<u8>>) -> MemoryFiles {
    let files = files("[room.yard]", "");
    files.write(PATH, csv);
    files
}

#[test]
fn every_way_of_saving_gives_the_same_records() {
    let semicolons = "id;name;type;damage;far_odds;far_damage;magic;synonyms\népée;épée;sword;1d6+1;-15;0,75;TRUE;foil, blade\nyew_bow;yew bow;bow;2d4;;;;\n";
    let texts = [
        CLEAN.into(),
        semicolons.into(),
        semicolons.replace(';', "\t"),
        format!("sep=;\n{semicolons}"),
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("Weapons, by type,,\n\n{}", CLEAN.replace("\nyew", "\n,,,\n# bows\nyew")),
        ",Name , TYPE,Damage,,Far Odds,Far Damage,Magic,Synonyms,Notes,# cost\n,épée,Sword,1D6 + 1,,−15.0,75%,yes,foil|blade,sharp,3\n,yew bow,bow,=\"2d4\"".into(),
    ];
    let utf16: Vec<u8> =
        format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    for csv in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        let mut play = Play::of(with(csv.clone()), 1);
        let seen = play.lua("local a, b = world['épée'], world.yew_bow print(a.name, a.damage, a.far_odds, a.far_damage, a.magic, a.synonyms, b.name, b.damage, b.far_odds, b.magic)");
        assert_eq!(
            seen,
            "épée  1d6+1  -15  0.75  true  { \"foil\", \"blade\" }  yew bow  2d4  -10  false",
            "{}",
            String::from_utf8_lossy(&csv)
        );
    }
}

#[test]
fn the_manuals_sample_loads_and_reloads_and_is_named_from_other_sheets() {
    let sample = include_str!("../../../docs/spreadsheets.md")
        .split("```csv")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let files = with(sample);
    files.write(
        "data/Cave Monsters.csv",
        "name,hardiness,agility,weapon,data.mood,data.rank\nguard,9,9,Short Sword,sour,2",
    );
    let mut play = Play::of(files, 1);
    assert_eq!(
        play.lua("world.guard.weapon, world.guard.data, world.yew_bow.far_damage"),
        "world.short_sword  { mood = \"sour\", rank = 2 }  0.5"
    );
    has(&play.edit(PATH, "1d6", "2d6"), "short_sword: damage 1d6 → 2d6");
}

#[test]
fn one_mistake_is_one_message_at_its_cell() {
    for (csv, code, said) in [
        ("id,type,damage\na,axe,‸06-Jan\n", "csv-cell", "into the date"),
        ("id,type,damage\na,axe,‸1/6/2024\n", "csv-cell", "into the date"),
        ("id,type,damage\na,axe,‸1.00E+06\n", "csv-cell", "into the number"),
        ("id,type,damage\na,axe,‸#REF!\n", "csv-cell", "formula"),
        ("id;type;damage;value\na;axe;1;‸1,000\n", "csv-cell", "could be 1000"),
        ("id,type,damage,far_damage\na,axe,1,0,‸75\n", "csv-layout", "0,75"),
        ("id,type,damage\na,axe,‸\"1d6\nb,axe,1\n", "csv-layout", "not closed"),
        ("id,type,damage\n‸#REF!,axe,1\n#N/A,#N/A,\n", "csv-cell", "formula"),
        ("id,type,damage,data.a,‸data.a\na,axe,1,2,3\n", "duplicate-field", "`data.a`"),
        ("id,type,damage\n,‸axe,1\n", "csv-layout", "no id"),
        ("‸a,axe,1d6\n", "csv-layout", "no header"),
        ("id,type,‸damge\na,axe,1\nb,axe,2\n", "unknown-field", "`damage`?"),
        ("id,type,damage,‸Damage\na,axe,1,2\nb,axe,2,3\n", "duplicate-field", "twice"),
        ("name,type,damage\né,axe,‸1d\n", "bad-dice", "2d6"),
        ("id,type,damage,optimal min\n\na,bow,1,‸45\n", "range-order", "40 for a bow"),
        ("name,type,damage\nAxe,axe,1\n‸axe,axe,1\n", "duplicate-id", "weapons.csv:2"),
        ("id,type,damage\n‸a,axe\n", "missing-field", "`damage`"),
    ] {
        let before = csv.split_once('‸').unwrap().0;
        let (line, column) =
            (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        let found = describe(&check_part(&with(csv.replace('‸', ""))).diagnostics);
        assert!(
            found.starts_with(&format!("{PATH}:{line}:{column} {code}:"))
                && found.lines().count() == 1,
            "{csv}\n{found}"
        );
        has(&found, said);
    }
    let unnamed = files("[room.yard]", "");
    unnamed.write("data/sheet1.csv", CLEAN);
    has(&describe(&check_part(&unnamed).diagnostics), "cave_weapons.csv");
}

proptest! {
    #![proptest_config(property_config(150))]

    #[test]
    fn any_text_is_read_or_refused_with_a_repair(head in "(sep=.\n)?", body in "[a1é,;\t\"\n #%.−-]{0,40}") {
        let found = check_part(&with(format!("{head}id,type,damage,weight\n{body}"))).diagnostics;
        prop_assert!(found.iter().all(|found| found.file() == PATH && !found.help().is_empty()));
    }
}

#[test]
fn a_row_of_totals_is_not_taken_for_a_record() {
    let findings = |id| {
        describe(&check_part(&with(format!("id,type,damage\naxe,axe,6\n{id},axe,6\n"))).diagnostics)
    };
    has(
        &findings("Total"),
        "data/weapons.csv:3:1 csv-layout: this row looks like a spreadsheet's total",
    );
    assert_eq!([findings("total"), findings("#Total")], ["", ""]);
}
