//! From the author's folder to a player, and back.

use std::fs;

use crate::support::{Cave, WEAPONS, has, varn_in};

const PACK: &str = "../cave.varn";

fn packed(cave: &Cave) -> Vec<u8> {
    let run = cave.run(&["pack", "-o", PACK], "");
    assert_eq!(run.status, 0, "{}", run.err);
    fs::read(cave.path(PACK)).unwrap()
}

#[test]
fn a_pack_is_read_like_its_folder_and_unpacks_to_the_same_pack() {
    let cave = Cave::new();
    let bytes = packed(&cave);
    for args in [
        &["check"][..],
        &["map"],
        &["table", "weapons"],
        &["sim", "--room", "gallery", "--show", "1"],
    ] {
        let folder = cave.run(args, "");
        let pack = cave.run(&[args, &[PACK]].concat(), "");
        assert_eq!((pack.status, pack.out), (0, folder.out), "{args:?}");
    }
    assert_eq!(cave.run(&["unpack", PACK, "../copy"], "").status, 0);
    assert_eq!(cave.read("../copy/main.lua"), cave.read("main.lua"));
    assert!(!cave.path("../copy/tests").exists());
    cave.run(&["pack", "../copy", "-o", "../again.varn"], "");
    assert!(fs::read(cave.path("../again.varn")).unwrap() == bytes);
    assert_eq!(cave.run(&["unpack", PACK, "."], "").status, 2);
}

#[test]
fn packing_replaces_only_a_pack_and_only_with_a_sound_one() {
    let cave = Cave::new();
    let bytes = packed(&cave);
    let script = cave.read("main.lua");
    assert_eq!(cave.run(&["pack", "-o", "main.lua"], "").status, 2);
    assert_eq!(cave.read("main.lua"), script);
    cave.edit(WEAPONS, "1d8", "1d");
    let run = cave.run(&["pack", "-o", PACK], "");
    has(&run.err, "bad-dice");
    assert!(run.status == 1 && fs::read(cave.path(PACK)).unwrap() == bytes);
}

#[test]
fn a_pack_has_no_authors_commands_and_no_watcher() {
    let cave = Cave::new();
    packed(&cave);
    let run = cave.run(&["play", PACK, "--saves", "../kept"], "/goto gallery\n/record a\n");
    assert!(
        run.status == 0 && run.err.is_empty() && !run.out.contains("Long gallery"),
        "{}",
        run.out
    );
    for args in [&["play", PACK, "--watch"][..], &["check", PACK, "--fix"], &["test", PACK]] {
        let run = cave.run(args, "");
        assert_eq!(run.status, 2);
        has(&run.err, "varn unpack");
    }
}

/// Windows has no variable that moves the data folder.
#[cfg(unix)]
#[test]
fn saves_are_in_the_users_data_folder_and_open_in_later_editions() {
    let cave = Cave::new();
    packed(&cave);
    has(&cave.run(&["play", PACK], "north\nsave\n").out, "Saved");
    let data = [".home/.local/share/varn/saves", ".home/Library/Application Support/varn/saves"];
    assert!(data.iter().any(|folder| cave.path(folder).is_dir()) && !cave.path("saves").exists());

    cave.edit(WEAPONS, "1d8", "3d8");
    cave.edit("adventure.toml", "title = \"Cave\"", "title = 'Deeper'\nrenamed_from = 'Cave'");
    cave.run(&["pack", "-o", "../second.download"], "");
    let later = cave.run(&["play", "../second.download"], "restore\nstatus\n").out;
    ["Restored", "Long gallery", "3d8"].iter().for_each(|part| has(&later, part));
}

#[test]
fn every_example_can_be_the_start_of_a_new_adventure() {
    let scratch = tempfile::tempdir().unwrap();
    for &(name, path, text) in varn_examples::FILES {
        if !scratch.path().join(name).exists() {
            assert_eq!(varn_in(scratch.path(), &["new", name, "--from", name], b"").status, 0);
            assert_eq!(varn_in(scratch.path(), &["check", name, "--deny-warnings"], b"").status, 0);
        }
        let copy = fs::read_to_string(scratch.path().join(name).join(path)).unwrap();
        let lines = copy.split_inclusive('\n').filter(|line| !line.starts_with("ifid = "));
        assert_eq!(lines.collect::<String>(), text);
        for (path, bytes) in varn_examples::files_of(name).filter(|file| file.0.ends_with(".xlsx"))
        {
            assert_eq!(fs::read(scratch.path().join(name).join(path)).unwrap(), bytes);
        }
    }
    has(&varn_in(scratch.path(), &["new", "x", "--from", "watchtowr"], b"").err, "'watchtower'");
}

#[cfg(unix)]
#[test]
fn a_files_name_cannot_steer_the_terminal() {
    let cave = Cave::new();
    for args in [
        &["pack", "-o", "../\u{1B}[2J.varn"][..],
        &["unpack", "../\u{1B}[2J.varn"],
        &["new", "../\u{1B}"],
        &["map", "-o", "../\u{1B}.svg"],
    ] {
        let run = cave.run(args, "");
        assert!(run.status == 0 && !(run.out + &run.err).contains('\u{1B}'), "{args:?}");
    }
}
