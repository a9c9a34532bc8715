//! A cell keeps its meaning, or a finding names it.

use varn_engine::{Game, MemoryFiles};

use super::with;
use crate::support::{Play, check_part, describe, has};

/// The cell is the first of its row.
fn sheet(column: &str, cell: &str) -> MemoryFiles {
    let files = with(format!("{column};id;like\n{cell};a;base\n"));
    files.write("data/base.toml", "[weapon.base]\ntype = 'bow'\ndamage = 1");
    files
}

fn findings(column: &str, cell: &str) -> String {
    describe(&check_part(&sheet(column, cell)).diagnostics)
}

fn holds(column: &str, cell: &str, lua: &str) -> bool {
    Play::of(sheet(column, cell), 1).lua(&format!("world.a.{column} == {lua}")) == "true"
}

#[test]
fn a_cell_with_one_meaning_keeps_it_with_no_finding() {
    for (column, cell, value) in [
        ("weight", "007", "7"),
        ("weight", "1 000", "1000"),
        ("weight", "12\u{A0}500,00", "12500"),
        ("far_odds", "- 5", "-5"),
        ("far_damage", "75 %", "0.75"),
        ("far_damage", "1,000", "1"),
        ("name", "1,000", "'1,000'"),
        ("data.x", "'007", "'007'"),
        ("data.x", "3 1 4", "'3 1 4'"),
        ("data.x", "1, 2", "'1, 2'"),
        ("data.x", "12345678901234567890", "'12345678901234567890'"),
        ("data.x", "9007199254740993", "9007199254740993"),
        ("data.x", "1.00E+30", "1e30"),
        ("data.x", "1\u{A0}000", "1000"),
        ("data.x", "0", "0"),
        ("data.x", "0,125", "0.125"),
        ("data.x", "−1,5", "-1.5"),
        ("data.x", "toml: 3.142", "3.142"),
    ] {
        assert_eq!(findings(column, cell), "", "{column} {cell}");
        assert!(holds(column, cell, value), "{column} {cell}");
    }
}

#[test]
fn digits_that_may_be_several_numbers_or_a_fraction_are_an_error_in_a_column_of_numbers() {
    for (column, cell) in [
        ("weight", "2 5"),
        ("weight", "1,000"),
        ("far_odds", "1 5%"),
        ("far_damage", "1, 2"),
        ("strike_ap", "2 5"),
        ("damage", "1 6"),
        ("damage", "1,000"),
    ] {
        has(&findings(column, cell), &format!("data/weapons.csv:2:1 csv-cell: `{cell}` could be"));
        assert!(Game::new(sheet(column, cell), 1).is_err());
    }
}

#[test]
fn a_doubtful_number_for_scripts_keeps_its_value_and_gets_a_warning() {
    for (cell, value, said) in [
        ("1,000", "1", "is read as 1, but could mean 1000"),
        ("3.142", "3.142", "is read as 3.142, but could mean 3142"),
        ("555 123", "555123", "is read as the number 555123"),
        ("007", "7", "is read as the number 7"),
        ("1.23457E+11", "123457000000", "is read as 123457000000, but a spreadsheet"),
        ("2E4", "20000", "is read as the number 20000"),
    ] {
        has(&findings("data.x", cell), &format!(":2:1 ambiguous-number: `{cell}` {said}"));
        assert!(holds("data.x", cell, value), "{cell}");
        assert_eq!(check_part(&sheet("data.x", cell)).deniable_warnings(), 0);
    }
    has(&findings("synonyms", "1,000 cuts"), ":2:1 ambiguous-number: the comma in `1,000`");
    assert_eq!(findings("synonyms", "101, 102"), "");
}

#[test]
fn a_thousands_comma_that_splits_a_cell_gets_a_warning() {
    let findings = |cells: &str| {
        let sheet = with(format!("id,type,damage,value,weight\na,axe,1d6,{cells}\n"));
        describe(&check_part(&sheet).diagnostics)
    };
    has(&findings("1,000"), ":2:11 ambiguous-number: the comma in `1,000` splits it");
    has(&findings("2,500,"), "write 2500 for one number");
    assert_eq!(["2,500", "2, 500,", "25,5,"].map(findings), ["", "", ""]);
}

#[test]
fn in_format_2_zeros_in_front_are_kept() {
    let files = sheet("data.x", "007");
    files.write("adventure.toml", "format = 2\nroom.hall = {}");
    assert_eq!(describe(&check_part(&files).diagnostics), "");
    assert_eq!(Play::of(files, 1).lua("world.a.data.x == '007'"), "true");
}

#[test]
fn the_help_for_a_number_gives_the_number_that_was_meant() {
    has(&findings("value", "1,000.00"), "has a thousands separator");
    for (line, help) in [
        ("value = 1,000", "value = 1000"),
        ("weight = 007", "weight = 7"),
        ("fixed = Yes", "fixed = true"),
    ] {
        let files = crate::support::files(&format!("[room.hall]\n[item.a]\n{line}"), "");
        has(check_part(&files).diagnostics[0].help(), &format!("write {help}"));
    }
}

#[test]
fn full_width_digits_are_numbers_and_accounting_negatives_are_explained() {
    let bow = |cell| with(format!("id,type,damage,far_odds\nbow,bow,1d6,{cell}"));
    let shown = Play::of(bow("－１５"), 1).send("/lua world.bow.far_odds");
    has(&shown, "-15");
    for cell in ["(15)", "15-"] {
        let found = check_part(&bow(cell)).diagnostics;
        has(found[0].help(), "write -15");
    }
}
