//! No game is lost: not to a new game, RESTART or RESTORE, and not to another adventure's saves.

use varn_engine::{MemorySaves, Saves};

use crate::support::{MANIFEST, Play, has, lacks};

const ROOMS: &str = "
room.hall = { exits = { north = 'den' } }
room.den = { exits = { south = 'hall' } }
item.key = { location = 'hall' }
weapon.bow = { type = 'bow', damage = '1d6', location = 'player' }
";
const IFID: &str = "ifid = '0B7A5C1E-3F62-4D8B-9A41-6C2E8F0D7B35'\n";

fn start(saves: &MemorySaves, heading: &str, seed: u64) -> Play {
    let mut play = Play::seeded(&format!("{heading}\n{ROOMS}"), "", seed);
    play.game.set_saves(saves.clone());
    play
}

/// Plays a new game and leaves it as a host would.
fn session(saves: &MemorySaves, seed: u64, line: &str) -> Vec<String> {
    let mut play = start(saves, "", seed);
    play.send(line);
    play.game.autosave().unwrap();
    play.game.take_kept_saves()
}

/// The turn of each save, by name.
fn turns(saves: &MemorySaves) -> Vec<(String, u32)> {
    let turn = |name: String| {
        let mut play = start(saves, "", 0);
        has(&play.send(&format!("restore {name}")), "Restored");
        (name, play.game.turn())
    };
    saves.list().unwrap().into_iter().map(turn).collect()
}

#[test]
fn a_new_game_keeps_the_last_autosave_and_going_on_with_it_does_not() {
    let saves = MemorySaves::default();
    assert!(session(&saves, 1, "get key. north").is_empty());
    assert!(session(&saves, 2, "look").is_empty());
    assert!(session(&saves, 3, "restore autosave. south").is_empty());
    assert_eq!(session(&saves, 4, "wait"), ["autosave-1"]);
    assert_eq!(turns(&saves), [("autosave".into(), 1), ("autosave-1".into(), 3)]);
}

#[test]
fn false_starts_never_push_out_a_long_game() {
    let saves = MemorySaves::default();
    session(&saves, 0, "z. z. z. z. z");
    (1..30).for_each(|seed| drop(session(&saves, seed, "wait")));
    let kept = turns(&saves);
    assert_eq!((kept.len(), &kept[1]), (10, &("autosave-1".into(), 5)));
}

#[test]
fn two_games_at_once_keep_one_save_each() {
    let saves = MemorySaves::default();
    let mut games = [1, 2].map(|seed| start(&saves, "", seed));
    for _ in 0..12 {
        for play in &mut games {
            play.send("wait");
            play.game.autosave().unwrap();
        }
    }
    let kept: Vec<u32> = turns(&saves).into_iter().map(|(_, turn)| turn).collect();
    assert_eq!(kept, [12, 12, 11]);
}

#[test]
fn the_autosave_follows_changes_that_leave_the_turn_as_it_was() {
    let saves = MemorySaves::default();
    let mut play = start(&saves, "", 1);
    for (line, holder) in [("wait", "hall"), ("undo. get key", "player"), ("undo", "hall")] {
        play.send(line);
        play.game.autosave().unwrap();
        let mut later = start(&saves, "", 2);
        later.send("restore autosave");
        assert_eq!(later.lua("world.key.location.id"), holder, "{line}");
    }
}

#[test]
fn a_game_that_is_left_is_kept_as_a_save_in_every_format() {
    for format in ["format = 1", "format = 2"] {
        for leaving in ["restart", "restore", "load"] {
            let saves = MemorySaves::default();
            let mut play = start(&saves, format, 1);
            play.send("save. get key");
            play.send(leaving);
            assert_eq!(play.lua("world.key.location"), "world.hall");
            assert_eq!(play.game.take_kept_saves(), ["autosave-1"]);
            play.send("restore autosave 1");
            assert_eq!(play.lua("world.key.location"), "player");
        }
    }
}

#[test]
fn a_game_that_was_just_saved_or_never_played_is_not_kept_again() {
    let saves = MemorySaves::default();
    start(&saves, "", 1).send("look. restart. get key. save. restore. restart");
    assert_eq!(saves.list().unwrap(), ["quicksave"]);
}

#[test]
fn format_1_keeps_its_replies() {
    let mut play = Play::new(ROOMS, "");
    play.send("save bow. get key");
    let restored = play.send("load bow");
    has(&restored, "Restored \"bow\".");
    lacks(&restored, "UNDO");
    assert_eq!(play.send("undo"), "There is nothing to undo.");
    play.send("get key");
    assert_eq!(play.send("restart"), play.opening);
    assert_eq!(play.send("undo"), "There is nothing to undo.");
    lacks(&play.send("saves"), "autosave");
}

#[test]
fn in_format_2_undo_goes_back_through_restart_and_restore() {
    let mut play = start(&MemorySaves::default(), "format = 2", 1);
    play.send("save. get key. north");
    has(&play.send("restore"), "UNDO goes back");
    play.send("wait");
    has(&play.send("restart"), "UNDO goes back");
    play.edit(MANIFEST, "1d6", "2d6");
    let mut seen = Vec::new();
    for _ in 0..5 {
        play.send("undo");
        seen.push((play.game.turn(), play.lua("player.room, world.key.location")));
    }
    let expected = [
        (1, "world.hall  world.hall"),
        (0, "world.hall  world.hall"),
        (2, "world.den  player"),
        (1, "world.hall  player"),
        (0, "world.hall  world.hall"),
    ];
    assert_eq!(seen, expected.map(|(turn, places)| (turn, places.into())));
    assert_eq!(play.lua("world.bow.damage"), "2d6");
    has(&play.send("undo"), "nothing to undo");
}

#[test]
fn in_format_2_loading_a_bow_readies_it() {
    let mut play = start(&MemorySaves::default(), "format = 2", 1);
    play.send("save bow. save. get key");
    lacks(&play.send("load bow"), "Restored");
    assert_eq!(play.lua("player.weapon, world.key.location"), "world.bow  player");
    has(&play.send("load game"), "Restored \"quicksave\"");
}

#[test]
fn the_folder_of_saves_follows_the_ifid_or_else_the_first_title_and_the_author() {
    let folders = |heading: &str| start(&MemorySaves::default(), heading, 1).game.save_folders();
    let first = folders("title = 'The Cave'\nauthor = 'A'");
    // Python's uuid.uuid5, of the engine's namespace and "The Cave\0A".
    assert_eq!(first[0], "05022b6b-2026-5106-8722-60c0c3c289ac");
    assert_ne!(folders("title = 'The Cave'\nauthor = 'B'")[0], first[0]);
    let renamed = folders("title = 'The Pit'\nauthor = 'A'\nrenamed_from = 'The Cave'");
    assert_eq!(renamed[0], first[0]);
    let stated = folders(&format!("{IFID}title = 'The Cave'\nauthor = 'A'"));
    assert_eq!(stated[0], "0b7a5c1e-3f62-4d8b-9a41-6c2e8f0d7b35");
    for later in [renamed, stated] {
        assert!(first.iter().all(|folder| later.contains(folder)), "{later:?}");
    }
}

#[test]
fn a_save_belongs_to_its_ifid_whatever_the_title() {
    let saves = MemorySaves::default();
    start(&saves, "title = 'The Cave'", 1).send("save old");
    start(&saves, &format!("{IFID}title = 'The Cave'"), 1).send("save new");
    let reply = |heading: &str, line| start(&saves, heading, 1).send(line);
    has(&reply(&format!("{IFID}title = 'The Cave'"), "restore old"), "Restored");
    has(&reply(&format!("{IFID}title = 'The Pit'"), "restore new"), "Restored");
    let other = IFID.replace("0B7A", "1111");
    has(&reply(&format!("{other}title = 'The Cave'"), "restore new"), "another adventure");
}

#[test]
fn a_kept_game_can_be_restored_again_and_again() {
    let mut play = start(&MemorySaves::default(), "", 1);
    play.send("get key. restart");
    for _ in 0..3 {
        play.send("restore autosave 1");
        assert_eq!(play.lua("world.key.location"), "player");
        play.send("drop key. restart");
    }
}

#[test]
fn a_game_that_ends_before_its_autosave_is_saved_as_it_was_a_turn_before() {
    let saves = MemorySaves::default();
    let mut play = Play::new(ROOMS, "command('die', function() game.create 'key' game.lose() end)");
    play.game.set_saves(saves.clone());
    play.send("get key. north. die");
    play.game.autosave().unwrap();
    assert_eq!(turns(&saves), [("autosave".into(), 2)]);
    play.send("restart");
    assert_eq!(turns(&saves), [("autosave".into(), 2), ("autosave-1".into(), 2)]);
}
