//! What it reports, and how it copes with scripts that misbehave.

use varn_engine::explore::{Exploration, Obstacle};
use varn_engine::replay_transcript;

use super::{STEPS, explored, explored_until, explored_with};
use crate::support::{SCRIPT, files, has};

const TOMB: &str = r#"
    room.hall.exits = { north = { to = "tomb", door = "slab" }, east = "shed", west = "yard", south = "@exit" }
    room.shed.exits.west = "hall"
    room.yard.exits.east = "hall"
    room.tomb.exits.south = { to = "hall", door = "slab" }
    item.slab.key = "key"
    item.key.location = "shed"
    item.idol.location = "tomb"
    item.rake.location = "yard"
    monster.rat = { location = "yard", hardiness = 4, agility = 4 }
"#;
const CURSE: &str = "\non('before_get', 'idol', function() state.curse.depth = 1 end)";

fn ways_to_errors(found: &Exploration) -> Vec<Vec<String>> {
    found.errors.iter().map(|error| error.playthrough.clone().unwrap().commands).collect()
}

#[test]
fn an_error_behind_a_locked_door_comes_with_the_shortest_way_to_it_though_the_win_came_first() {
    for seed in 1..=3 {
        let found = explored_with(&files(TOMB, CURSE), seed, 1000);
        assert_eq!(found.win.as_ref().unwrap().commands, ["south"]);
        assert_eq!(
            ways_to_errors(&found),
            [["east", "get key", "west", "open slab", "north", "get idol"]]
        );
        let fault = &found.errors[0].diagnostic;
        assert_eq!((fault.file(), fault.line()), (SCRIPT, 2));
    }
}

#[test]
fn the_transcript_of_an_error_fails_until_it_is_mended_and_that_of_the_win_passes() {
    let files = files(TOMB, CURSE);
    let found = explored_with(&files, 5, 1000);
    files.write("win", found.win.unwrap().transcript);
    files.write("error", found.errors[0].playthrough.clone().unwrap().transcript);
    let troubles = |path| {
        let replayed = replay_transcript(&files, path).unwrap();
        (replayed.failures.len(), replayed.differences.len())
    };
    assert_eq!([troubles("win"), troubles("error")], [(0, 0), (1, 0)]);
    files.write(SCRIPT, format!("state.curse = {{}}{CURSE}"));
    assert_eq!(troubles("error"), (0, 0));
}

#[test]
fn errors_are_found_in_the_opening_in_answers_in_flight_and_in_death() {
    let toml = r#"
        room.hall.exits.north = "den"
        room.den.exits.south = "hall"
        monster.wolf = { location = "den", hardiness = 8, agility = 20, natural_damage = "2d6", courage = 200 }
    "#;
    let lua = r#"on("start", function() error "one" end)
        command("pray", function() ask("For what?", "wish", { "rain", "gold" }) end)
        on("wish", function(e) assert(e.answer == "rain") end)
        on("after_flee", function() error "three" end)
        on("ending", function() error "four" end)
    "#;
    let found = explored(toml, lua);
    let lines: Vec<usize> = found.errors.iter().map(|error| error.diagnostic.line()).collect();
    assert_eq!(lines, [1, 3, 4, 5]);
    assert_eq!(ways_to_errors(&found)[..3], [&[][..], &["pray", "gold"], &["north", "flee south"]]);
}

#[test]
fn each_room_never_reached_has_its_obstacle_and_no_win_is_made_up() {
    let toml = r#"
        room.hall.exits = { north = { to = "vault", door = "gate" }, east = "club", west = "lair" }
        room.vault.exits = { north = "safe" }
        room.safe.exits.up = "@exit"
        room.club = {}
        room.attic = {}
        room.lair.exits = { east = "hall", west = "hoard" }
        room.hoard = {}
        item.gate.key = "key"
        item.key = {}
        monster.wyrm = { location = "lair", hardiness = 9000, agility = 9, armor = 99, courage = 200 }
    "#;
    let lua = r#"
        on("before_go", "hall", function(e) return e.direction ~= "east" end)
        on("before_flee", function() return false end)
    "#;
    let found = explored(toml, lua);
    assert!(found.win.is_none());
    assert_eq!(found.rooms_reached, 2);
    let rooms: Vec<_> =
        found.rooms_not_reached.iter().map(|it| (it.id.as_str(), it.obstacle)).collect();
    use Obstacle::*;
    assert_eq!(
        rooms,
        [
            ("vault", Door),
            ("safe", Beyond),
            ("club", Untaken),
            ("attic", NoWayIn),
            ("hoard", Fight)
        ]
    );
    has(&found.rooms_not_reached[0].reason, "gate, whose key key starts offstage");
}

#[test]
fn a_room_that_throws_the_player_out_or_kills_counts_as_reached() {
    let toml = r#"
        room.hall.exits = { north = "spring", south = "pit" }
        room.spring = {}
        room.pit = {}
    "#;
    let lua = r#"
        on("enter", "spring", function() player.location = world.hall end)
        on("enter", "pit", function() game.lose() end)
    "#;
    assert_eq!(explored_with(&files(toml, lua), 1, 200).rooms_reached, 3);
}

#[test]
fn only_the_authors_own_unrun_handlers_are_listed() {
    let lua = r#"require "varn.shop"
        local function nothing() end
        on("start", nothing)
        on("enter", "attic", nothing)
        on("before_read", "ghost_book", nothing)
        tactic.travel("lurk", nothing)
        command("hum", nothing)
        command("pat {monster}", nothing)
        on("sim_start", nothing) tactic.policy("idle", nothing)
    "#;
    let found =
        explored_with(&files("room.hall = {}\nroom.attic = {}\nitem.ghost_book = {}", lua), 1, 300);
    let idle: Vec<_> =
        found.handlers_not_run.iter().map(|it| (it.line, it.name.as_str())).collect();
    let expected = [
        (4, "on enter for attic"),
        (5, "on before_read for ghost_book"),
        (6, "travel tactic lurk"),
        (8, "command PAT someone"),
    ];
    assert_eq!((idle.as_slice(), found.handlers_run), (&expected[..], 2));
}

#[test]
fn what_a_local_remembers_does_not_reach_another_line_of_play() {
    // If going back left the local alone, the explorer would get a third ring that no player has.
    let lua = r#"
        local rings = 0
        command("ring", function()
          rings = rings + 1
          if rings > 2 and game.turn() == 0 then game.win() end
        end)
    "#;
    let found = explored_with(&files("room.hall = {}", lua), 1, 300);
    assert!(found.win.is_none() && found.is_repeatable, "{found:#?}");
    assert_eq!(found.memory.unwrap().line, 4);
}

#[test]
fn a_win_that_needs_a_local_is_found() {
    let lua = r#"
        local is_pulled = false
        command("pull", function() is_pulled = true; state.pulled = true end)
        command("push", function() if is_pulled then game.win() end end)
    "#;
    let found = explored_with(&files("room.hall = {}", lua), 1, 2000);
    assert!(found.is_repeatable && found.handlers_not_run.is_empty(), "{found:#?}");
    assert_eq!(found.win.unwrap().commands, ["pull", "push"]);
}

#[test]
fn a_runaway_script_is_an_error_and_uses_up_steps_so_that_the_search_ends() {
    let found = explored("room.hall = {}", "on('turn', function() while true do end end)");
    assert_eq!(ways_to_errors(&found), [["wait"]]);
    has(found.errors[0].diagnostic.message(), "ran past the limit");
}

#[test]
fn it_ends_in_a_game_that_is_over_at_once_or_never_stops_asking() {
    let won = explored("room.hall = {}", "on('start', function() game.win() end)");
    assert_eq!((won.win.unwrap().commands.len(), won.steps), (0, 0));
    let lua = "local function nag() ask('Why?', 'why') end\non('start', nag)\non('why', nag)";
    assert!(explored_with(&files("room.hall = {}", lua), 1, 300).win.is_none());
}

#[test]
fn a_seed_gives_one_result_within_its_steps() {
    let run = || explored_with(&files(TOMB, CURSE), 9, 60);
    assert_eq!(format!("{:?}", run()), format!("{:?}", run()));
    assert_eq!(run().steps, 60);
}

#[test]
fn cut_short_it_reports_what_it_has() {
    let found = explored_until(&files(TOMB, CURSE), 1, 1000 * STEPS, |so_far| so_far.errors > 0);
    assert!(found.was_interrupted && found.steps < STEPS, "{found:#?}");
    assert_eq!(ways_to_errors(&found)[0].last().unwrap(), "get idol");
}

#[test]
fn a_script_that_only_fails_while_it_is_watched_is_no_error() {
    let win = "command('pull', function() game.win() end)";
    let busy = "local t = {} for i = 1, 1e6 do t[1] = i end";
    for lua in [
        format!("{win} on('start', function() {busy} end)"),
        format!("command('pull', function() {busy} game.win() end)"),
        format!("{win} local text = 'a\\z\n\n b'"),
    ] {
        let found = explored_with(&files("room.hall = {}", &lua), 1, 100);
        assert!(found.errors.is_empty() && found.win.is_some(), "{lua}\n{found:#?}");
        assert!(!found.memory.unwrap().is_certain);
    }
}
