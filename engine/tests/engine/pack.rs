//! Packs, sound and hostile.

use std::io::{Cursor, Write};

use varn_engine::{Files, Game, MemoryFiles, pack, unpack};
use zip::write::SimpleFileOptions;

use crate::support::{describe, examples, files, has, lacks};

/// A pack that `pack` would never write.
fn forged(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    unpack(bytes).map(drop).unwrap_err().to_string()
}

const VERSION: (&str, &[u8]) = (".varn-pack", b"1\n");

#[test]
fn an_example_comes_back_whole_but_for_its_tests_and_packs_to_the_same_bytes() {
    for (name, files) in examples() {
        let mut kept = files.list().unwrap();
        kept.retain(|path| !path.starts_with("tests/"));
        let bytes = pack(&files).unwrap();
        for path in [
            "saves/a.save",
            ".git/config",
            "old.varn",
            "main.lua~",
            "Icon\r",
            "data/Icon\r",
            "Thumbs.db",
            "data/desktop.ini",
        ] {
            files.write(path, "left out");
        }
        assert!(pack(&files).unwrap() == bytes, "{name}");
        let back = unpack(&bytes).unwrap();
        assert_eq!(back.list().unwrap(), kept);
        assert!(kept.iter().all(|path| back.read(path).unwrap() == files.read(path).unwrap()));
    }
}

#[test]
fn what_would_not_load_for_a_player_is_not_packed() {
    let errors = |files: &MemoryFiles| describe(&pack(files).unwrap_err().diagnostics);
    has(&errors(&files("[room.yard]\nlenght = 3", "")), "unknown-field");
    let leaning = files("[room.yard]", "require 'tests.cheats'");
    leaning.write("tests/cheats.lua", "");
    has(&errors(&leaning), "tests.cheats");
}

#[test]
fn a_name_that_could_leave_the_folder_is_refused() {
    for name in [
        "../up.lua",
        "/root.lua",
        "a/../../b",
        "a\\..\\b",
        "C:x",
        "a//b",
        ".git/hooks/x",
        "nul.toml",
        "a\u{1B}b",
    ] {
        let refusal = refusal(&forged(&[VERSION, (name, b"")]));
        has(&refusal, "inside a folder");
        lacks(&refusal, "\u{1B}");
    }
    has(&refusal(&forged(&[VERSION, ("a.lua", b""), ("A.lua", b"")])), "other capitals");
    for [first, second] in [["a", "a/b"], ["a/b", "A"]] {
        has(&refusal(&forged(&[VERSION, (first, b""), (second, b"")])), "a folder's");
    }
}

#[test]
fn a_damaged_foreign_newer_or_swollen_pack_is_refused() {
    let good = pack(&files("[room.yard]", "")).unwrap();
    has(&refusal(&good[..good.len() - 9]), "damaged");
    has(&refusal(&forged(&[("adventure.toml", b"")])), "not a Varn pack");
    has(&refusal(&forged(&[(VERSION.0, b"2\n")])), "newer Varn");
    has(&refusal(&forged(&[VERSION, ("a", &vec![0; 33 << 20])])), "32 MB in one file");
    has(&refusal(&vec![0; 65 << 20]), "64 MB in a pack");
}

#[test]
fn a_player_has_no_authors_commands_and_sees_nothing_that_is_printed() {
    let files = files("[room.yard]\n[room.vault]", "on('turn', function() print 'secret' end)");
    let (mut game, _) = Game::for_players(files, 1).unwrap();
    for line in [
        "/lua game.win()",
        "/goto vault",
        "/record a",
        "/sim",
        "/help",
        "wait",
        "restart",
        "/lua game.win()",
    ] {
        let reply = game.command(line);
        assert!(reply.recording.is_none() && reply.simulation.is_none() && game.ending().is_none());
        ["secret", "vault", "CODE"]
            .iter()
            .for_each(|word| lacks(&reply.text().to_lowercase(), &word.to_lowercase()));
    }
}
