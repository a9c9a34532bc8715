//! Comments, and the transcript that a tester sends.

use std::io;

use varn_engine::{Game, MemoryFiles, MemorySaves, Saves, replay_transcript};

use crate::support::{MANIFEST, Play, describe, files, has, lacks};

const DEN: &str =
    "format = 2\nplayer.hardiness = 200\nroom.den = {}\nitem.cup = { location = 'den' }
monster.rat = { location = 'den', hardiness = 200, agility = 12, friendliness = 'enemy' }";

fn sitting(files: &MemoryFiles, seed: u64, saves: impl Saves + 'static, lines: &[&str]) -> Game {
    let (mut game, _) = Game::for_players(files.clone(), seed).unwrap();
    game.set_saves(saves);
    lines.iter().for_each(|line| drop(game.command(line)));
    game
}

/// Returns the commands in it.
#[track_caller]
fn replays(files: &MemoryFiles, transcript: &str) -> Vec<String> {
    files.write("tests/t.transcript", transcript);
    let replayed = replay_transcript(files, "tests/t.transcript").unwrap();
    assert!(replayed.differences.is_empty(), "{:?}\n{transcript}", replayed.differences);
    assert_eq!(describe(&replayed.failures), "");
    transcript.lines().filter_map(|line| line.strip_prefix("> ")).map(String::from).collect()
}

#[test]
fn a_comment_takes_no_turn_and_leaves_a_question_open() {
    let mut play = Play::new(
        DEN,
        "command('pray', function() ask('Why?', 'why') end) on('why', function(e) say(e.answer) end)",
    );
    play.send("get");
    has(&play.send("* which. one?"), "Noted");
    assert_eq!(play.game.turn(), 0);
    has(&play.send("cup"), "cup");
    play.send("pray");
    play.send("*odd");
    assert_eq!(play.send("because"), "because");
}

#[test]
fn format_1_keeps_its_words_but_a_host_gives_it_transcript() {
    let mut play = Play::new("room.den = {}", "");
    lacks(&play.send("* hello"), "Noted");
    assert!(play.game.command("transcript").transcript.is_none());
    play.game.set_saves(MemorySaves::default());
    has(&play.game.command("Transcript").transcript.unwrap(), "> * hello");

    let mut own =
        Play::new(DEN, "command('transcript', { free = true }, function() say 'Mine.' end)");
    assert_eq!(own.send("transcript"), "Mine.");
}

#[test]
fn a_players_game_replays_as_a_players() {
    let files = files(DEN, "on('turn', function() print 'debug' say '! bang' end)");
    let lines = [
        "approach",
        "attack. attack",
        "undo",
        "/lua 1",
        "save a",
        "restart",
        "wait",
        "restore a",
        "attack",
    ];
    let mut game = sitting(&files, 9, MemorySaves::default(), &lines);
    game.set_width(40);
    game.command("map");
    let transcript = game.transcript();
    assert_eq!(replays(&files, &transcript), [&lines[..], &["map"]].concat());
    lacks(&transcript, "debug");
    lacks(&transcript, "! save ");
    files.write("tests/t.transcript", transcript.replace("seed 9", "seed 10"));
    assert!(!replay_transcript(&files, "tests/t.transcript").unwrap().differences.is_empty());
}

#[test]
fn earlier_sittings_come_with_their_comments_and_what_was_undone() {
    let (files, saves) = (files(DEN, ""), MemorySaves::default());
    sitting(&files, 1, saves.clone(), &["approach", "attack", "* ouch", "undo", "wait", "save a"]);
    sitting(&files, 2, saves.clone(), &["restore a", "attack", "save b"]);
    let last = ["restore a", "saves", "restore b", "attack", "restore c"];
    let game = sitting(&files, 3, saves.clone(), &last);
    let earlier = ["approach", "attack", "* ouch", "undo", "wait", "attack"];
    assert_eq!(replays(&files, &game.transcript()), [&earlier[..], &last].concat());

    files.write(MANIFEST, DEN.replace("agility = 12", "agility = 12, attacks = 3"));
    let transcript = sitting(&files, 4, saves, &["restore b", "attack"]).transcript();
    assert_eq!(replays(&files, &transcript), ["restore b", "attack"]);
    has(&transcript, "# > * ouch");
}

struct FullDisk;

impl Saves for FullDisk {
    fn write(&mut self, _: &str, _: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::StorageFull.into())
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

#[test]
fn a_save_that_failed_fails_in_the_replay_too() {
    let files = files(DEN, "");
    let transcript =
        sitting(&files, 1, FullDisk, &["wait", "save. wait", "restore", "restart", "wait"])
            .transcript();
    has(&transcript, "! failure");
    replays(&files, &transcript);
}

#[test]
fn a_scripts_error_is_in_it_and_fails_the_replay_at_its_line() {
    let files = files(DEN, "\ncommand('pull', function() error 'stuck' end)");
    let transcript = sitting(&files, 1, MemorySaves::default(), &["pull", "wait"]).transcript();
    has(&transcript, "# error[lua-error] at main.lua:2: stuck");
    files.write("tests/t.transcript", transcript);
    let replayed = replay_transcript(&files, "tests/t.transcript").unwrap();
    assert!(replayed.differences.is_empty());
    assert_eq!(replayed.failures.iter().map(|it| it.line()).collect::<Vec<_>>(), [2]);
}

#[test]
fn after_a_reload_the_replies_are_those_of_the_present_files() {
    let mut play = Play::new(DEN, "");
    play.send("x cup");
    play.edit(MANIFEST, "item.cup = {", "item.cup = { description = 'Chipped.',");
    let transcript = play.game.transcript();
    has(&transcript, "> x cup\nChipped.");
    replays(&play.files, &transcript);
}

#[test]
fn a_broken_instruction_is_an_error_at_its_line_but_only_in_format_2() {
    let files = files("room.den = {}", "on('turn', function() say '! save me' end)");
    let transcript = "format 1\nseed 1\n...\n> wait\n...\n! save me\n";
    replays(&files, transcript);
    files.write("tests/t.transcript", transcript.replace("format 1", "format 2"));
    let found = replay_transcript(&files, "tests/t.transcript").unwrap_err().diagnostics.remove(0);
    assert_eq!((found.code(), found.line()), ("bad-transcript", 6));
}
