//! CSV files that are not Unicode.

use varn_engine::{MemoryFiles, pack, unpack};

use crate::support::{MANIFEST, Play, check_part, describe, files, has};

/// "меч" in Windows-1251.
const SWORD: &[u8] = b"\xEC\xE5\xF7";

fn adventure(setting: &str, name: &[u8]) -> MemoryFiles {
    let files = files(&format!("{setting}\n[room.hall]"), "");
    files.write("data/items.csv", [b"id,name,location\nx,", name, b",hall\n"].concat());
    files
}

fn findings(files: &MemoryFiles) -> String {
    describe(&check_part(files).diagnostics)
}

#[track_caller]
fn assert_name(files: MemoryFiles, name: &str) {
    assert_eq!(Play::of(files, 1).lua("print(world.x.name)"), name);
}

#[test]
fn a_stated_encoding_gives_the_right_text_in_a_folder_and_in_a_pack() {
    for (encoding, bytes, name) in [
        ("windows-1251", SWORD, "меч"),
        ("CP1250", b"\xB3uk \xBFelazny", "łuk żelazny"),
        ("Shift-JIS", b"\x93\x81", "刀"),
        ("macintosh", b"\x8Ep\x8Ee", "épée"),
        ("windows-1251", "épée".as_bytes(), "épée"),
    ] {
        let files = adventure(&format!("encoding = '{encoding}'"), bytes);
        assert_eq!(findings(&files), "");
        assert_name(unpack(&pack(&files).unwrap()).unwrap(), name);
        assert_name(files, name);
    }
}

#[test]
fn an_assumed_encoding_still_loads_and_a_warning_shows_a_word() {
    let files = adventure("", b"fine \xE9p\xE9e");
    let found = findings(&files);
    for part in ["data/items.csv:2:8 assumed-encoding", "`épée`", "encoding = \"windows-1252\""] {
        has(&found, part);
    }
    assert_eq!(check_part(&files).deniable_warnings(), 0);
    assert_name(files, "fine épée");
    assert_eq!(check_part(&adventure("format = 2", SWORD)).deniable_warnings(), 1);
}

#[test]
fn a_change_of_encoding_takes_effect_on_reload() {
    let mut play = Play::of(adventure("encoding = 'windows-1252'", SWORD), 1);
    play.edit(MANIFEST, "1252", "1251");
    has(&play.send("look"), "меч");
}

#[test]
fn a_wrong_encoding_is_one_error_with_its_repair() {
    for (setting, said) in [
        ("encoding = 'russian'", "adventure.toml:1:12 unknown-code: `russian` is not an encoding"),
        ("encoding = 'russian'", "such as `windows-1251`"),
        ("encoding = 'windows1251'", "did you mean `windows-1251`?"),
        ("encoding = 1251", "wrong-type"),
        ("encoding = 'utf-8'", "data/items.csv:2:3 unreadable-file: data/items.csv is not UTF-8"),
        ("encoding = 'shift_jis'", "is not Shift_JIS text"),
        ("Encoding = 'windows-1251'\ntitle = Cave", "toml-syntax"),
    ] {
        let found = findings(&adventure(setting, SWORD));
        has(&found, said);
        assert_eq!(found.lines().count(), 1, "{found}");
    }
}
