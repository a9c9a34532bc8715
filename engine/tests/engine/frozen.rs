//! A sample of each stored format, as its release wrote it. None of them may ever be edited.

use std::fs;
use std::path::{Path, PathBuf};

use varn_engine::sim::{Adventure, Options};
use varn_engine::studio::Timeline;
use varn_engine::{
    Character, Files, Game, MemoryFiles, MemorySaves, Saves, WithCharacter, check,
    replay_transcript, unpack,
};

use crate::scripting::YARD;
use crate::support::{Play, describe, has};

const TOUR: &str = "tests/tour.transcript";

fn adventure() -> MemoryFiles {
    let root = fixture("format-1");
    let tables = ["adventure.toml", "data/world.toml", "data/weapons.csv", "data/monsters.csv"];
    let paths =
        tables.into_iter().chain(["main.lua", "story/events.lua", "story/library.lua", TOUR]);
    paths.map(|path| (path, fs::read(root.join(path)).unwrap())).collect()
}

fn assert_tour_passes(files: &MemoryFiles) {
    let report = check(files);
    assert_eq!(report.errors(), 0, "{}", describe(&report.diagnostics));
    assert_passes(files, TOUR);
}

fn assert_passes(files: &MemoryFiles, transcript: &str) {
    let replayed = replay_transcript(files, transcript).unwrap();
    assert_eq!(describe(&replayed.failures), "");
    assert!(replayed.differences.is_empty(), "{:#?}", replayed.differences);
}

#[test]
fn the_adventure_with_the_whole_lua_api_passes_its_transcript() {
    assert_tour_passes(&adventure());
}

/// The files of a folder and of those inside it.
fn folder(root: &Path) -> MemoryFiles {
    let files = MemoryFiles::default();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
                files.write(&name, fs::read(&path).unwrap());
            }
        }
    }
    files
}

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}

#[test]
fn the_examples_as_released_in_each_format_pass_their_transcripts() {
    assert_eq!(["format-1-examples", "format-2-examples"].map(transcripts_passed), [7, 5]);
}

fn transcripts_passed(examples: &str) -> usize {
    let mut passed = 0;
    for example in fs::read_dir(fixture(examples)).unwrap() {
        let files = folder(&example.unwrap().path());
        let report = check(&files);
        let failures = report.errors() + report.deniable_warnings();
        assert_eq!(failures, 0, "{}", describe(&report.diagnostics));
        for path in files.list().unwrap().iter().filter(|path| path.ends_with(".transcript")) {
            assert_passes(&files, path);
            passed += 1;
        }
    }
    passed
}

/// User1 to User3 on all four codes, refill code `none`, and an author's own penalties.
#[test]
fn the_scripted_tactics_pass_their_transcript() {
    let root = fixture("format-1-tactics");
    assert_passes(&folder(&root), "tests/tactics.transcript");
}

#[test]
fn its_policy_still_plays() {
    let mut options = Options::default();
    (options.runs, options.policy) = (2, "waiter".into());
    let encounter = Adventure::load(&adventure(), &[]).unwrap().encounter("yard").unwrap();
    assert_eq!(encounter.simulate(&options).unwrap().stalemates, 2);
}

#[test]
fn the_pack_opens_with_that_adventure_in_it() {
    let files = unpack(include_bytes!("../fixtures/format-1.varn")).unwrap();
    files.write(TOUR, adventure().read(TOUR).unwrap());
    assert_eq!(files.list().unwrap(), adventure().list().unwrap());
    assert_tour_passes(&files);
}

fn restored(mut play: Play, save: &[u8]) -> Play {
    let mut saves = MemorySaves::default();
    saves.write("frozen", save).unwrap();
    play.game.set_saves(saves);
    let reply = play.send("restore frozen");
    assert!(reply.starts_with("Restored") && !reply.contains("left out"), "{reply}");
    play
}

#[test]
fn the_save_opens() {
    let play = Play::new(YARD, "on('bell', function(e) say(e.value) end)");
    let mut play = restored(play, include_bytes!("../fixtures/format-1.save"));
    assert_eq!(
        play.lua("world.orc.health, world.cup.location, world.sword.damage, state"),
        "4321  player  1d7  { made = world.cup#1, marks = { 1.5, \"two\" } }"
    );
    has(&play.send("wait"), "Dong.");
}

/// It was made in the tour, just after `glare ogre`.
#[test]
fn the_save_from_the_middle_of_a_tactical_turn_opens() {
    let mut play =
        restored(Play::of(adventure(), 1), include_bytes!("../fixtures/format-1-battle.save"));
    assert_eq!(play.game.prompt(), "[5.0 AP] > ");
    assert_eq!(
        play.lua("world.orc.health, player.weapon, state.made.location"),
        "0  world.club  player"
    );
}

fn ember_vault() -> MemoryFiles {
    unpack(include_bytes!("../fixtures/format-2/ember-vault.varn")).unwrap()
}

const ADA: &str = "player.name, player.gold, player.skills.axe, player.weapon.damage, player.memory.doors[7], player.memory.oaths[2]";

#[test]
fn the_character_opens() {
    let ada = Character::new("ada.toml", include_bytes!("../fixtures/format-2/ada.toml"));
    let (mut game, _) = Game::new(WithCharacter(ember_vault(), Some(ada)), 1).unwrap();
    let shown = game.command(&format!("/lua say(table.concat({{ {ADA} }}, ' '))")).text();
    assert_eq!(shown.trim(), "Ada 60 40 2d5 open iron");
}

/// It was made after `north` and `sleet`.
#[test]
fn the_save_with_that_character_opens() {
    let mut play =
        restored(Play::of(ember_vault(), 1), include_bytes!("../fixtures/format-2/visitor.save"));
    let values = format!("world.moth.health, player.location.id, {ADA}");
    assert_eq!(
        play.lua(&format!("say(table.concat({{ {values} }}, ' '))")),
        "0 gallery Ada 60 40 2d5 open iron"
    );
}

/// It has two sittings, a character, a restored save and a comment.
#[test]
fn the_testers_transcript_replays() {
    let files = ember_vault();
    files.write(TOUR, fs::read(fixture("format-2/tester.transcript")).unwrap());
    assert_passes(&files, TOUR);
}

#[test]
fn the_studios_branches_open() {
    let (mut game, _) = Game::new(ember_vault(), 9).unwrap();
    let timeline =
        Timeline::resume(include_bytes!("../fixtures/format-2/studio.json"), &mut game).unwrap();
    let commands =
        |branch| timeline.steps(branch).filter_map(|step| step.command.clone()).collect::<Vec<_>>();
    assert_eq!(
        [commands(1), commands(2)],
        [["north", "sleet", "east"], ["north", "sleet", "south"]]
    );
    has(&game.command("look").text(), "Foot of the stair");
}
