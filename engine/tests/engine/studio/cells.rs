//! An edit of a cell changes one value, and no other byte.

use proptest::prelude::*;
use varn_engine::MemoryFiles;
use varn_engine::studio::{CellEdit, edit_cell, sheet, stamp};

use crate::support::{has, property_config};

const HALL: &str = "format = 2\ntitle = 'T'\nroom.hall = {}\n";

fn with(path: &str, contents: impl AsRef<[u8]>) -> MemoryFiles {
    let files = MemoryFiles::from_iter([("adventure.toml", HALL)]);
    files.write(path, contents.as_ref());
    files
}

fn edit_bytes(files: &MemoryFiles, cell: &str, text: &str) -> Result<Vec<u8>, String> {
    let (id, field) = cell.split_once('.').unwrap();
    let stamp = stamp(files).unwrap();
    edit_cell(files, &CellEdit { id: id.into(), field: field.into(), text: text.into(), stamp })
        .map(|file| file.after)
}

fn edit(files: &MemoryFiles, cell: &str, text: &str) -> Result<String, String> {
    edit_bytes(files, cell, text).map(|bytes| String::from_utf8(bytes).unwrap())
}

/// `«old|new»` marks what an edit must change.
#[track_caller]
fn changes(path: &str, marked: &str, cell: &str, text: &str) {
    let side = |side: usize| -> String {
        let parts = marked.split(['«', '»']).enumerate();
        parts
            .map(
                |(place, part)| {
                    if place % 2 == 0 { part } else { part.split('|').nth(side).unwrap() }
                },
            )
            .collect()
    };
    for ending in ["\n", "\r\n"] {
        let [before, after] = [0, 1].map(|which| side(which).replace('\n', ending));
        assert_eq!(edit(&with(path, before), cell, text), Ok(after));
    }
}

#[test]
fn a_toml_value_is_replaced_where_it_stands() {
    let toml = |marked, cell, text| changes("data/a.toml", marked, cell, text);
    toml(
        "# Rats\n[monster.rat]\nhardiness   = «4|12»   # weak\nagility=9\n",
        "rat.hardiness",
        "12",
    );
    toml("monster.rat = { hardiness = 4, agility = «9|10» }", "rat.agility", " 10 ");
    toml("[monster]\nrat.hardiness = «4|5»\nrat.agility = 9\n", "rat.hardiness", "5");
    toml("[weapon.axe]\ntype = 'axe'\ndamage = «'1d6'|\"2d4+1\"»\n", "axe.damage", "2d4+1");
    toml("[monster.rat]\nhardiness = 4\nagility = 9\nArmor = «1|2»\n", "rat.armor", "2");
    toml(
        "[item.key]\ndescription = «'''\nOld.\n'''|\"Say \\\"no\\\".\"»\nweight = 1\n",
        "key.description",
        "Say \"no\".",
    );
}

#[test]
fn a_new_toml_value_is_added_in_the_way_that_its_record_is_written() {
    let toml = |marked| changes("data/a.toml", marked, "rat.armor", "2");
    toml(
        "[monster.rat]\n  hardiness = 4\n  agility = 9 # quick«|\n  armor = 2»\n\n# Keys\n[item.key]\n",
    );
    toml("[monster.rat]\nhardiness = 4\nagility = 9«|\narmor = 2»");
    toml("monster.rat = { hardiness = 4, agility = 9«|, armor = 2» }\n");
    toml("[monster]\n«|rat.armor = 2\n»rat.hardiness = 4\nrat.agility = 9\n");
    toml(
        "[monster.rat]\nhardiness = 4\nagility = 9«|\narmor = 2»\n[monster.rat.data]\nfleas = 3\n",
    );
    toml(
        "[monster.mouse]\nhardiness = 4\nagility = 9\narmor = 1\n[monster.rat]\nlike = 'mouse'«|\narmor = 2»\n",
    );
    changes(
        "adventure.toml",
        "title = 'T'\nroom.hall = {}\n«|\n[player]\nagility = 20\n»",
        "player.agility",
        "20",
    );
}

#[test]
fn an_emptied_cell_leaves_the_file() {
    let toml = |marked| changes("data/a.toml", marked, "rat.armor", "");
    toml("[monster.rat]\nhardiness = 4\n«armor = 1\n|»agility = 9\n");
    toml("[monster.rat]\nhardiness = 4\n«armor = 1|» # from the book\nagility = 9\n");
    toml("monster.rat = { hardiness = 4,« armor = 1,|» agility = 9 }");
    toml("monster.rat = { hardiness = 4, agility = 9«, armor = 1|» }");
    toml("[monster.rat]\nhardiness = 4\nagility = 9\n");
}

#[test]
fn a_csv_cell_is_replaced_where_it_stands() {
    let csv = |marked, cell, text| changes("data/monsters.csv", marked, cell, text);
    csv("id,hardiness,agility\n\"mouse\",1,2\nrat,«4|12»,9\n", "rat.hardiness", "12");
    csv("id;hardiness;agility;armor\nrat;4;9;«|2»\n", "rat.armor", "2");
    csv("id,hardiness,agility,armor\nrat,4,9,«2|»\n", "rat.armor", "");
    csv("id,hardiness,agility,courage,armor\nrat,4,9«|,,2»\n", "rat.armor", "2");
    csv("id,hardiness,agility«|,armor»\nmouse,1,2\nrat,4,9«|,2»", "rat.armor", "2");
    csv(
        "id,description,hardiness,agility\nrat,«\"Big,\nbad.\"|\"A \"\"rat\"\", no less.\"»,4,9\n",
        "rat.description",
        "A \"rat\", no less.",
    );
}

#[test]
fn a_file_keeps_its_encoding() {
    let table = |hardiness| format!("id,name,hardiness,agility\r\nrat,Rät,{hardiness},9\r\n");
    let encodings: [fn(String) -> Vec<u8>; 2] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encoded in encodings {
        let files = with("data/monsters.csv", encoded(table(4)));
        assert_eq!(edit_bytes(&files, "rat.hardiness", "12"), Ok(encoded(table(12))));
    }
}

#[test]
fn a_bad_value_is_refused_with_the_reason() {
    let files = with(
        "data/a.toml",
        "[monster.rat]\nhardiness = 4\nagility = 9\n[weapon.bow]\ntype = 'bow'\ndamage = '1d6'\n",
    );
    for (cell, text, reason) in [
        ("rat.hardiness", "lots", "whole number"),
        ("rat.hardiness", "", "hardiness"),
        ("rat.location", "hal", "did you mean `hall`?"),
        ("bow.damage", "1d", "dice"),
        ("bow.optimal_min", "400", "optimal"),
        ("rat.colour", "red", "There is no `rat.colour`"),
    ] {
        has(&edit(&files, cell, text).unwrap_err(), reason);
    }
    let named = with("data/monsters.csv", "name,hardiness,agility\nRat,4,9\n");
    has(&edit(&named, "rat.name", "Mouse").unwrap_err(), "would change the id `rat`");
}

#[test]
fn a_broken_table_can_be_mended_a_cell_at_a_time() {
    changes("data/monsters.csv", "id,hardiness,agility\nrat,«four|4»,nine\n", "rat.hardiness", "4");
}

#[test]
fn nothing_is_written_over_a_change_that_the_author_has_not_seen() {
    let files = with("data/a.toml", "monster.rat = { hardiness = 4, agility = 9 }");
    let edit = CellEdit {
        id: "rat".into(),
        field: "agility".into(),
        text: "1".into(),
        stamp: stamp(&files).unwrap(),
    };
    files.write("data/a.toml", "monster.rat = { hardiness = 4, agility = 8 }");
    has(&edit_cell(&files, &edit).err().unwrap(), "nothing was written");
}

#[test]
fn a_record_of_a_script_or_a_workbook_says_where_it_is() {
    let files = with("main.lua", "\nmonster 'rat' { hardiness = 4, agility = 9 }");
    has(&edit(&files, "rat.agility", "1").unwrap_err(), "main.lua:2");
    let road = crate::support::example("barrow-road");
    let rows = sheet(&road, "monster", false, &Default::default()).unwrap().rows;
    let row = rows.iter().find(|row| row.place.contains("bestiary.xlsx")).unwrap();
    assert!(row.is_read_only);
    has(&edit(&road, &format!("{}.agility", row.id), "1").unwrap_err(), "bestiary.xlsx");
}

proptest! {
    #![proptest_config(property_config(48))]

    #[test]
    fn any_words_come_back_as_they_were_typed(text in r##"[a-z=+@'"#,;\\é-]([a-z ='"#,;\\é]{0,12}[a-z'"\\])?"##) {
        for (path, table) in [("data/a.toml", "item.key = { weight = 3 }\n"), ("data/items.csv", "id,name,weight\nkey,key,3\n")] {
            let edited = edit(&with(path, table), "key.name", &text).unwrap();
            let grid = sheet(&with(path, edited), "item", false, &Default::default()).unwrap();
            let cell = |name| &grid.rows[0].cells[grid.columns.iter().position(|it| it.name == name).unwrap()].text;
            prop_assert_eq!((cell("name"), cell("weight").as_str()), (&text, "3"));
        }
    }
}
