//! Workbooks on disk: each format of report, and saves as spreadsheets make them.

use std::fs;

use crate::support::{Cave, has};
use crate::watching::Piped;

const ARMOURY: &[u8] = include_bytes!("../../../engine/tests/fixtures/workbooks/armoury.xlsx");
const MISTAKES: &[u8] = include_bytes!("../../../engine/tests/fixtures/workbooks/mistakes.xlsx");
const BOOK: &str = "data/book.xlsx";

fn cave_with(book: &[u8]) -> Cave {
    let cave = Cave::new();
    fs::write(cave.path(BOOK), book).unwrap();
    cave
}

#[test]
fn every_format_names_the_sheet_and_the_cell() {
    let cave = cave_with(MISTAKES);
    for (format, expected) in [
        ("human", "[data/book.xlsx:6:2]\n 6 │ dirk | swrod | 1d4\n"),
        ("human", "╰── weapons!B6"),
        ("human", "'cave items'!B2, on a hidden sheet"),
        ("short", "data/book.xlsx:6:2: error[unknown-code]: weapons!B6: "),
        ("github", "::error file=data/book.xlsx,line=6,col=2,title=unknown-code::weapons!B6: "),
        ("json", r#""cell":"B6""#),
    ] {
        has(&cave.run(&["check", "--format", format], "").out, expected);
    }
}

#[test]
fn fix_leaves_a_workbook_as_it_is() {
    let cave = cave_with(MISTAKES);
    for path in [".", BOOK] {
        let run = cave.run(&["check", path, "--fix"], "");
        has(&run.out, "weapons!B6");
        has(&run.err, "never changes a workbook");
        assert_eq!(fs::read(cave.path(BOOK)).unwrap(), MISTAKES);
    }
}

#[test]
fn a_save_by_renaming_reloads_the_game() {
    let cave = Cave::new();
    let rename = |from, to| fs::rename(cave.path(from), cave.path(to)).unwrap();
    let mut play = Piped::start(&cave, &["play", "--watch"]);
    play.send("wait");
    play.until("You wait.");

    // As LibreOffice saves.
    cave.write("data/.~lock.book.xlsx#", "lock");
    fs::write(cave.path("data/lu4711ab.tmp"), ARMOURY).unwrap();
    rename("data/lu4711ab.tmp", BOOK);
    play.until("Reloaded data/book.xlsx\n");
    play.until("pike: new weapon");

    // As Excel saves. The same cells are in this file, stored in another way.
    cave.write("data/~$book.xlsx", "lock");
    let again = include_bytes!("../../../engine/tests/fixtures/workbooks/armoury.ods");
    fs::write(cave.path("data/5F3A1000"), again).unwrap();
    rename(BOOK, "data/8C21D4E0.tmp");
    rename("data/5F3A1000", BOOK);
    fs::remove_file(cave.path("data/8C21D4E0.tmp")).unwrap();
    let before = play.until("Reloaded data/book.xlsx: no change to the game");
    assert!(!before.contains("deleted"), "{before}");
    play.finish();
}
