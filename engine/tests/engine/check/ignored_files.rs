//! A file that looks meant to be read, and is not, gets a warning.

use varn_engine::MemoryFiles;

use crate::support::{MANIFEST, Play, check_part, describe, has};

fn adventure(paths: &[&str]) -> MemoryFiles {
    paths.iter().map(|&path| (path, "")).chain([(MANIFEST, "[room.hall]")]).collect()
}

#[test]
fn the_first_of_these_files_is_named_with_its_repair() {
    for (paths, repair) in [
        (&["Main.lua", "Lib.lua"][..], "in small letters"),
        (&["scripts/main.lua"], "beside adventure.toml"),
        (&["story.lua"], "rename this file"),
        (&["data/more.lua", "main.lua"], "require this file"),
        (&["main.lua.txt"], "rename it to main.lua;"),
        (&["data/more.toml.txt"], "rename it to data/more.toml;"),
        (&["data/weapons.CSV.TXT"], "rename it to data/weapons.CSV;"),
        (&["tests/win.transcript.txt"], "rename it to tests/win.transcript;"),
        (&["data/items.txt"], "end its name in .csv"),
        (&["data/Cave Monsters (2).tsv"], "end its name in .csv"),
        (&["data/monsters - Sheet1.tsv"], "end its name in .csv"),
        (&["data/items_v2.txt"], "end its name in .csv"),
        (&["data/castle.tml"], "or .toml"),
        (&["data/weapons.xls", "data/items.csv"], "export it as CSV"),
        (&["data/bestiary.numbers"], "export it as CSV"),
    ] {
        let report = check_part(&adventure(paths));
        let found = describe(&report.diagnostics);
        assert!(found.starts_with(&format!("{}:1:1 ignored-file", paths[0])), "{paths:?} {found}");
        has(&found, repair);
        assert_eq!((report.warnings(), report.deniable_warnings()), (1, 0));
    }
}

#[test]
fn notes_backups_working_copies_and_required_scripts_are_left_in_peace() {
    let files = adventure(&[
        "notes.txt",
        "items.txt",
        "data/notes.txt",
        "data/mushrooms.txt",
        "data/monster ideas.txt",
        "data/items.csv.bak",
        "data/.items.txt",
        "data/weapons.xlsx",
        "data/weapons.csv",
        "data/more.lua",
        "lib/spare.lua",
    ]);
    files.write("main.lua", "require 'data.more'");
    assert_eq!(describe(&check_part(&files).diagnostics), "");
}

#[test]
fn one_that_appears_during_play_is_reported_by_the_reload() {
    let mut play = Play::of(adventure(&[]), 1);
    play.files.write("data/more.toml.txt", "[item.rope]");
    has(&describe(&play.game.reload().unwrap().diagnostics), "ignored-file");
}
