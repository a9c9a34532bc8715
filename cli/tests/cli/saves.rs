//! Saves on the disk, from one run of `varn play` to the next.

use std::fs;

use crate::support::{Cave, has};
use crate::watching::Piped;

#[test]
fn a_new_game_tells_of_the_last_one_and_keeps_it() {
    let cave = Cave::new();
    assert!(!cave.run(&["play"], "north\nquit\n").err.contains("RESTORE"));
    let second = cave.run(&["play"], "wait\nquit\n");
    has(&second.err, "RESTORE AUTOSAVE goes on");
    has(&second.err, "RESTORE AUTOSAVE-1");
    has(&cave.run(&["play"], "RESTORE AUTOSAVE-1\n").out, "Long gallery");
}

#[test]
fn an_autosave_that_came_too_soon_is_made_up() {
    let cave = Cave::new();
    let mut play = Piped::start(&cave, &["play"]);
    play.send("wait\nnorth");
    play.until("Long gallery");
    let has_moved =
        || fs::read_to_string(cave.path("saves/autosave.save")).is_ok_and(|s| s.contains("north"));
    let began = std::time::Instant::now();
    while !has_moved() {
        assert!(began.elapsed() < crate::support::PATIENCE, "no autosave came");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    play.kill();
    has(&cave.run(&["play"], "restore autosave\n").out, "Long gallery");
}

#[test]
#[cfg(unix)]
fn a_signal_ends_piped_play_after_an_autosave() {
    for (signal, status) in [("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let cave = Cave::new();
        let mut play = Piped::start(&cave, &["play"]);
        play.send("wait\nundo\nnorth");
        play.until("Long gallery");
        assert_eq!(play.signal(signal), Some(status));
        has(&cave.run(&["play"], "restore autosave\n").out, "Long gallery");
    }
}

/// Windows has no variable that moves the data folder, so there this would write in the real one.
#[cfg(unix)]
#[test]
fn packs_of_one_title_keep_their_own_saves_and_find_those_of_the_first_release() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |args: &[&str], input: &str| {
        crate::support::varn_in(scratch.path(), args, input.as_bytes())
    };
    for (author, room) in [("a", "hall"), ("b", "pit")] {
        fs::create_dir(scratch.path().join(author)).unwrap();
        let manifest = format!("title = 'The Cave'\nauthor = '{author}'\n[room.{room}]\n");
        fs::write(scratch.path().join(author).join("adventure.toml"), manifest).unwrap();
        assert_eq!(run(&["pack", author, "-o", &format!("{author}.varn")], "").status, 0);
        has(&run(&["play", &format!("{author}.varn")], "save\n").out, "Saved");
    }
    has(&run(&["play", "a.varn"], "restore\n").out, "Restored \"quicksave\".\nHall");

    let data =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    let by_title = format!(".home/{data}/varn/saves/the-cave-88e0e6cc");
    run(&["play", "a.varn", "--saves", &by_title], "save old\n");
    has(&run(&["play", "a.varn"], "restore old\n").out, "Restored \"old\"");
}

#[test]
fn each_new_adventure_has_an_ifid_of_its_own() {
    let ifid = |flags: &[&str]| {
        let manifest: toml::Table = Cave::with(flags).read("adventure.toml").parse().unwrap();
        uuid::Uuid::parse_str(manifest["ifid"].as_str().unwrap()).unwrap()
    };
    let mut all = vec![ifid(&[]), ifid(&[])];
    let examples = varn_examples::FILES.iter().filter(|file| file.1 == "adventure.toml");
    all.extend(examples.map(|file| ifid(&["--from", file.0])));
    assert_eq!(std::collections::BTreeSet::from_iter(&all).len(), all.len());
}
