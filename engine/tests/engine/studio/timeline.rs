use varn_engine::studio::{KeptTest, Timeline};
use varn_engine::{Game, MemoryFiles, replay_transcript};

use crate::support::{MANIFEST, describe, files, has};

const HOUSE: &str = "format = 2\ntitle = 'T'\nstart = 'hall'\nroom.hall = { exits = { north = 'attic' } }\n\
    room.attic = { exits = { south = 'hall' } }\nitem.key = { location = 'hall', description = 'Brass.' }";

struct Session {
    files: MemoryFiles,
    game: Game,
    timeline: Timeline,
}

impl Session {
    fn after(lines: &[&str]) -> Self {
        let files = files(HOUSE, "");
        let (game, opening) = Game::new(files.clone(), 1).unwrap();
        let mut session = Self { timeline: Timeline::new(&game, &opening), files, game };
        lines.iter().for_each(|line| _ = session.play(line));
        session
    }

    fn play(&mut self, line: &str) -> String {
        let reply = self.game.command(line);
        assert!(self.timeline.add(&mut self.game, &reply));
        reply.text().trim_end().into()
    }

    fn edit(&mut self, old: &str, new: &str) {
        self.files.write(MANIFEST, HOUSE.replace(old, new));
        self.game.reload().unwrap();
        self.timeline.note_reload(&self.game);
    }

    fn commands(&self, branch: u32) -> Vec<&str> {
        self.timeline.steps(branch).filter_map(|step| step.command.as_deref()).collect()
    }

    /// The player's room, and where the key is.
    fn places(&mut self) -> String {
        self.game
            .command("/lua player.location.id .. ' ' .. world.key.location.id")
            .text()
            .trim_end()
            .into()
    }
}

#[test]
fn going_back_keeps_both_branches() {
    let mut it = Session::after(&["get key", "north", "drop key"]);
    it.timeline.go_to(&mut it.game, 1, 1).unwrap();
    it.play("drop key");
    assert_eq!(
        [it.commands(1), it.commands(2)],
        [vec!["get key", "north", "drop key"], vec!["get key", "drop key"]]
    );
    assert_eq!(it.places(), "hall hall");
    it.timeline.go_to(&mut it.game, 1, 3).unwrap();
    assert_eq!(it.places(), "attic attic");
    it.play("undo");
    assert_eq!(it.places(), "attic player");
}

#[test]
fn a_moment_that_is_only_looked_at_leaves_no_branch() {
    let mut it = Session::after(&["get key", "north"]);
    for step in [0, 1, 2] {
        it.timeline.go_to(&mut it.game, 1, step).unwrap();
    }
    assert_eq!(it.timeline.branches().len(), 1);
}

#[test]
fn a_turn_can_be_gone_back_to_although_an_edit_has_closed_the_way_there() {
    let mut it = Session::after(&["get key", "north", "drop key", "south"]);
    it.edit("north = 'attic'", "up = 'attic'");
    has(it.timeline.go_to(&mut it.game, 1, 3).unwrap().unwrap(), "without UNDO");
    assert_eq!(it.places(), "attic attic");
}

#[test]
fn a_replay_shows_just_the_replies_that_an_edit_changed() {
    let mut it = Session::after(&["get key", "x key", "north"]);
    assert_eq!(it.timeline.compare(&it.game, 1), Ok(0));
    it.edit("Brass.", "Iron.");
    it.timeline.compare(&it.game, 1).unwrap();
    let now: Vec<_> = it.timeline.steps(1).skip(1).map(|step| step.now.clone()).collect();
    assert_eq!(now, [None, Some(vec!["Iron.".into()]), None]);
}

#[test]
fn a_branch_is_kept_as_a_test_that_passes() {
    let it = Session::after(&[
        "get key",
        "save one",
        "north",
        "restore one",
        "undo",
        "/lua player.helth",
        "/goto attic",
    ]);
    let KeptTest { path, text, .. } = it.timeline.as_test(&it.game, 1, "keys").unwrap();
    assert_eq!(path, "tests/keys.transcript");
    has(&text, "> restore one\n");
    it.files.write(&path, text);
    let replayed = replay_transcript(&it.files, &path).unwrap();
    assert_eq!((replayed.differences.len(), describe(&replayed.failures)), (0, String::new()));
    assert!(it.timeline.as_test(&it.game, 1, "../keys").is_err());
}

#[test]
fn keeping_a_test_says_when_its_replies_are_not_those_that_were_played() {
    let mut it = Session::after(&["x key", "north"]);
    assert_eq!(it.timeline.as_test(&it.game, 1, "a").unwrap().cautions, [""; 0]);
    // The key is described in the opening too.
    it.edit("Brass.", "Iron.");
    has(
        &it.timeline.as_test(&it.game, 1, "a").unwrap().cautions.concat(),
        "2 of them not as played",
    );
}

#[test]
fn a_testers_report_shows_comments_and_refusals_and_can_be_played_on_from() {
    let mut it = Session::after(&[]);
    let report = "format 2\nseed 5\n! player\n...\n> get key\n...\n> frob key\n...\n> * what now?\n...\n> west\n...\n> north\n...\n";
    let branch = it.timeline.open(&it.game, "ann.transcript", report.as_bytes()).unwrap();
    let refused = it
        .timeline
        .steps(branch)
        .filter(|step| step.is_refused)
        .filter_map(|step| step.command.as_deref());
    assert_eq!(refused.collect::<Vec<_>>(), ["frob key", "west"]);
    it.timeline.go_to(&mut it.game, branch, 3).unwrap();
    it.play("/goto attic");
    let KeptTest { path, text, .. } =
        it.timeline.as_test(&it.game, it.timeline.current(), "ann").unwrap();
    has(&text, "! author\n> /goto attic");
    it.files.write(&path, text);
    assert_eq!(replay_transcript(&it.files, &path).unwrap().differences.len(), 0);
    assert_eq!(it.places(), "attic player");
    has(&it.timeline.open(&it.game, "notes.txt", b"Dear author").unwrap_err(), "notes.txt:1");
}

#[test]
fn a_stored_timeline_brings_back_every_branch_and_the_present_moment() {
    let mut old = Session::after(&["get key", "north"]);
    old.timeline.go_to(&mut old.game, 1, 0).unwrap();
    old.play("north");
    let json = serde_json::to_vec(&old.timeline.stored()).unwrap();
    let mut new = Session::after(&[]);
    new.timeline = Timeline::resume(&json, &mut new.game).unwrap();
    assert_eq!([new.commands(1), new.commands(2)], [vec!["get key", "north"], vec!["north"]]);
    assert_eq!(new.places(), "attic hall");
    assert_eq!(
        Timeline::resume(&json[..json.len() / 2], &mut new.game).err().unwrap(),
        "it is damaged"
    );
    has(&Timeline::resume(br#"{"varn_studio":2}"#, &mut new.game).err().unwrap(), "newer");
}
