//! Workbooks that LibreOffice wrote. Each fixture was made from the `.fods` file beside it, with
//! `soffice --headless --convert-to xlsx` and `ods`.

use varn_engine::editor::Analysis;
use varn_engine::{Files, Game, MemoryFiles, Project};

use super::workbook_files::{ods, row, sheet, xlsx};
use crate::support::{MANIFEST, Play, check_part, describe, files, has};

macro_rules! both {
    ($name:literal) => {
        [
            (
                "data/book.xlsx",
                include_bytes!(concat!("../../fixtures/workbooks/", $name, ".xlsx")),
            ),
            ("data/book.ods", include_bytes!(concat!("../../fixtures/workbooks/", $name, ".ods"))),
        ]
    };
}

pub const ARMOURY: [(&str, &[u8]); 2] = both!("armoury");
const MISTAKES: [(&str, &[u8]); 2] = both!("mistakes");

/// What the armoury's sheets show.
const WEAPONS: &str = r#"name,type,damage,far damage,far odds,magic,data.ratio,description
épée,sword,1d6,,,true,0.3,"Thin & ""keen"",
with a bell guard."
yew bow,bow,2d4,0.57,-7,false,toml: 1.125,
elm bow,bow,3,0.285,,,,
pike,spear,1d8,,,,,
"#;
const MONSTERS: &str = "id,hardiness,agility,weapon\nnewt,12,12,yew_bow\n";

pub fn with(path: &str, contents: impl Into<Vec<u8>>) -> MemoryFiles {
    let files = files("format = 2\n[room.yard]", "");
    files.write(path, contents);
    files
}

/// A line for each finding, with its cell.
pub fn findings(files: &MemoryFiles) -> Vec<String> {
    let line = |found: &varn_engine::Diagnostic| {
        let place = found.cell_reference().unwrap_or(found.file().into());
        format!("{place} {}: {} | {}", found.code(), found.message(), found.help())
    };
    check_part(files).diagnostics.iter().map(line).collect()
}

#[track_caller]
pub fn assert_finds(files: &MemoryFiles, expected: &[&str]) {
    let found = findings(files);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found.iter().zip(expected).for_each(|(line, part)| has(line, part));
}

fn tables(files: &MemoryFiles) -> [String; 2] {
    let project = Project::adventure(files);
    [project.weapons(), project.monsters()]
        .map(|table| table.unwrap_or_else(|report| panic!("{}", describe(&report.diagnostics))).csv)
}

#[test]
fn a_workbook_gives_the_records_that_its_sheets_show() {
    let exported = with("data/weapons.csv", WEAPONS);
    exported.write("data/monsters.csv", MONSTERS);
    for (path, bytes) in ARMOURY {
        let files = with(path, bytes);
        assert_eq!(tables(&files), tables(&exported), "{path}");
        assert_eq!(findings(&files).len(), findings(&exported).len(), "{:?}", findings(&files));
        let mut play = Play::of(files, 1);
        has(&play.send("/lua world.yew_bow.data.ratio == 1.125"), "true");
        has(&play.send("/lua world['épée'].data.ratio == 0.3"), "true");
    }
}

#[test]
fn each_mistake_is_named_at_its_cell() {
    for (path, bytes) in MISTAKES {
        assert_finds(
            &with(path, bytes),
            &[
                "weapons!C2 csv-cell: a spreadsheet has turned this cell into the date or time `2020-12-01`",
                "weapons!D3 csv-cell: a spreadsheet has turned this cell into the date or time `2020-01-04`",
                "weapons!E4 csv-cell: `#DIV/0!` is a spreadsheet's own error",
                "weapons!B6 unknown-code",
                "weapons!C7 csv-cell: this cell is merged across the columns `damage` and `description`",
                "weapons!A9 csv-layout: this row's `name` is merged with the row above",
                "weapons!A10 csv-cell: `#N/A` is a spreadsheet's own error",
                "weapons!E11 csv-cell",
                "'cave items'!B2 wrong-type",
                "monstrs!A1 csv-layout: the name of the sheet `monstrs` does not say what it holds | did you mean `monster`?",
                "Sheet4!A1 ignored-file",
            ],
        );
    }
}

#[test]
fn json_has_the_real_file_and_the_cell() {
    let (path, bytes) = MISTAKES[0];
    let report = check_part(&with(path, bytes));
    let found = serde_json::to_value(&report.diagnostics[3]).unwrap();
    let place = ["file", "sheet", "cell", "line", "column"].map(|key| found[key].to_string());
    assert_eq!(place, ["\"data/book.xlsx\"", "\"weapons\"", "\"B6\"", "6", "2"]);
}

#[test]
fn no_repair_touches_a_workbook() {
    for (path, bytes) in MISTAKES {
        let files = with(path, bytes);
        assert!(Project::adventure(&files).fix().files.is_empty());
        let analysis = Analysis::new(Project::adventure(&files));
        for (found, _) in analysis.findings().filter(|(found, _)| found.file() == path) {
            let mut places = analysis.repairs(found).into_iter().flat_map(|repair| repair.places);
            assert!(places.all(|place| place.file != path), "{found}");
        }
    }
}

#[test]
fn a_workbook_beside_its_export_or_its_copy_is_explained_once() {
    let files = with(ARMOURY[0].0, ARMOURY[0].1);
    // This export is a row behind.
    files.write("data/book - Weapons.csv", WEAPONS.replace("pike,spear,1d8,,,,,\n", ""));
    files.write("data/monsters.csv", MONSTERS);
    let errors = |files| {
        let found = findings(files).into_iter().filter(|line| line.contains("duplicate-id"));
        (check_part(files).errors(), found.collect::<String>())
    };
    let (count, message) = errors(&files);
    assert_eq!(count, 1);
    has(&message, "`Weapons` has the same records as data/book - Weapons.csv and `cave monsters`");

    let copied = MemoryFiles::from_iter(ARMOURY);
    copied.write(MANIFEST, "format = 2\n[room.yard]");
    let (count, message) = errors(&copied);
    assert_eq!(count, 1);
    has(&message, "the sheet `Weapons` of data/book.ods");
}

#[test]
fn one_shared_id_is_a_duplicate_like_any_other() {
    let files = with(ARMOURY[0].0, ARMOURY[0].1);
    files.write("data/weapons.csv", "id,type,damage\npike,club,1d4");
    has(&findings(&files).concat(), "used twice, here and at data/weapons.csv:2");
}

#[test]
fn format_1_reads_no_workbook_and_says_how_to_move() {
    let files = with("data/weapons.xlsx", "not even a workbook");
    files.write(MANIFEST, "[room.yard]");
    assert_finds(&files, &["data/weapons.xlsx needs-newer-format"]);
    assert_eq!(check_part(&files).deniable_warnings(), 0);

    files.write("data/weapons.csv", "");
    assert_finds(&files, &[]);
    let mut play = Play::of(files, 1);
    play.files.write("data/weapons.xlsx", "saved again");
    assert!(play.game.reload().is_none());
}

#[test]
fn a_sheets_name_or_else_its_workbooks_says_what_it_holds() {
    let table = row(&["name", "weight"]) + &row(&["rope", "2"]);
    let prose = row(&["Remember the rope."]);
    for (path, sheets, items, expected) in [
        ("data/items.ods", sheet("Sheet1", &table) + &sheet("Sheet2", &prose), 1, &[][..]),
        ("data/a.ods", sheet("v1.2 Items", &table) + &sheet("item notes", &table), 1, &[]),
        ("data/a.ods", sheet("items", &table) + &sheet("Notes on items", &prose), 1, &[]),
        ("data/a.ods", sheet("items", &table) + &sheet("'file:///b.ods'#items", &table), 1, &[]),
        (
            "data/items.ods",
            sheet("items", &table) + &sheet("sums", &table),
            1,
            &["sums!A1 ignored"],
        ),
        ("data/a.ods", sheet("items", &prose), 0, &["items!A1 csv-layout"]),
        ("data/a.ods", sheet("Sheet1", &prose), 0, &["no sheet of data/a.ods is read"]),
        ("data/a.ods", sheet("items", ""), 0, &[]),
        ("drafts/items.ods", sheet("items", &table), 0, &[]),
    ] {
        let files = with(path, ods(&sheets));
        assert_finds(&files, expected);
        assert_eq!(check_part(&files).counts.items, items, "{sheets}");
    }
}

#[test]
fn a_sheet_can_hold_a_declared_kind() {
    let percent = r#"<table:table-cell office:value-type="percentage" office:value="0.07"/>"#;
    let number = r#"<table:table-cell office:value-type="float" office:value="1.125"/>"#;
    let rows = row(&["id", "chance", "worth"]) + &row(&["gem", percent, number]);
    let files = with("data/a.ods", ods(&sheet("loot", &rows)));
    let fields = "[fields.loot]\nchance = { type = 'percent' }\nworth = { type = 'number' }";
    files.write("data/fields.toml", fields);
    assert_finds(&files, &[]);
    has(
        &Play::of(files, 1).send("/lua world.gem.chance == 7 and world.gem.worth == 1.125"),
        "true",
    );
}

#[test]
fn a_formula_needs_its_saved_result_and_a_number_keeps_fifteen_digits() {
    let book = |cell: &str| xlsx(&[&["name", "data.n"], &["rope", cell]]);
    let unsaved = r#"<table:table-cell table:formula="of:=1+1"/>"#;
    let in_ods = ods(&sheet("items", &(row(&["name", "weight"]) + &row(&["rope", unsaved]))));
    for bytes in [book("<c><f>1+1</f><v/></c>"), in_ods] {
        assert_finds(
            &with("data/a.xlsx", bytes),
            &["items!B2 csv-cell: this formula has no saved"],
        );
    }
    let files = with("data/a.xlsx", book("<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>"));
    has(&Play::of(files, 1).send("/lua world.rope.data.n == 0.3"), "true");
    let long = with("data/a.xlsx", book("<c><v>12345678901234567890</v></c>"));
    assert_finds(&long, &["may have dropped its last digits"]);
}

#[test]
fn a_save_reloads_and_half_a_save_does_not() {
    let book = |weight| xlsx(&[&["name", "weight"], &["rope", weight]]);
    let mut play = Play::of(with("data/a.xlsx", book("2")), 1);
    for temporary in ["data/~$a.xlsx", "data/.~lock.a.xlsx#", "data/lu81ab.tmp", "data/5F3A1000"] {
        play.files.write(temporary, "?");
    }
    assert!(play.game.reload().is_none());

    play.files.write("data/a.xlsx", &book("5")[..300]);
    has(&describe(&play.game.reload().unwrap().diagnostics), "only partly saved");
    play.files.write("data/a.xlsx", book("heavy"));
    assert_eq!(play.game.reload().unwrap().diagnostics[0].cell_reference().unwrap(), "items!B2");
    play.files.write("data/a.xlsx", book("5"));
    has(&play.game.reload().unwrap().text(), "Reloaded data/a.xlsx\n  rope: weight 2 → 5");

    play.send("/replay");
    has(&play.send("/lua world.rope.weight"), "5");
    // This starts again from what was loaded, and not from the files.
    play.files.remove("data/a.xlsx");
    play.send("restart");
    has(&play.send("/lua world.rope.weight"), "5");
}

#[test]
fn a_pack_keeps_workbooks_whole() {
    let (path, bytes) = ARMOURY[0];
    let files = with(path, bytes);
    files.write("data/lu81ab.tmp", "?");
    // Each is an archive too, and must not be taken for the end of the pack.
    (0..20).for_each(|number| files.write(&format!("drafts/{number}.ods"), ARMOURY[1].1));
    let unpacked = varn_engine::unpack(&varn_engine::pack(&files).unwrap()).unwrap();
    assert_eq!(unpacked.read(path).unwrap(), bytes);
    assert!(unpacked.read("data/lu81ab.tmp").is_err());
    assert!(Game::new(unpacked, 1).is_ok());
}

#[test]
fn a_workbook_can_be_checked_alone() {
    let files = MemoryFiles::from_iter([("armoury.ods", ARMOURY[1].1)]);
    assert_eq!(Project::table(&files, "armoury.ods").weapons().unwrap().rows.len(), 4);
}
