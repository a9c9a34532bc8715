//! The default travel range of a monster whose `travel_code` is `close`.

use varn_engine::MemorySaves;

use super::*;
use crate::support::MANIFEST;

/// A wolf with these fields and a cub that is like it, 5 varns behind the player in a long room.
fn chase(format: u8, wolf: &str) -> Play {
    let toml = format!(
        "format = {format}
        player.position = 5
        room.road.length = 200
        monster.cub.like = 'wolf'
        [monster.wolf]
        location = 'road'
        position = 0
        hardiness = 10
        agility = 10
        {wolf}"
    );
    let charge = "on('after_smile', function() world.wolf.travel_code = 'close' end)";
    Play::new(&toml, &format!("{NO_BLOWS} {charge}"))
}

fn travel_range(play: &mut Play, who: &str) -> [i64; 2] {
    ["min", "max"].map(|end| play.int(&format!("{who}.{end}_travel_range")))
}

#[test]
fn a_retreating_player_gains_ground_in_format_1_and_none_in_format_2() {
    // Four retreats of 8, against four moves of 3 to 5 or of 8 to 10.
    for (format, gaps) in [(1, 17..=25), (2, 0..=5)] {
        let mut play = chase(format, "travel_code = 'close'");
        for _ in 0..4 {
            play.turn("retreat");
        }
        assert_eq!(play.int("player.position"), 37);
        let gap = 37 - play.field("wolf", "position");
        assert!(gaps.contains(&gap), "format {format} leaves a gap of {gap}");
    }
}

#[test]
fn a_written_end_wins_and_is_inherited() {
    for (fields, range) in [
        ("", [8, 10]),
        ("min_travel_range = 3\nmax_travel_range = 5", [3, 5]),
        ("min_travel_range = 3", [3, 10]),
        ("min_travel_range = 12", [12, 12]),
        ("max_travel_range = 4", [4, 4]),
        ("max_travel_range = 20", [8, 20]),
    ] {
        let mut play = chase(2, &format!("travel_code = 'close'\n{fields}"));
        for who in ["world.wolf", "world.cub"] {
            assert_eq!(travel_range(&mut play, who), range, "{who}: {fields}");
        }
    }
}

#[test]
fn the_default_follows_a_script_that_changes_the_code_through_undo_and_restore() {
    let mut play = chase(2, "");
    play.game.set_saves(MemorySaves::default());
    assert_eq!(travel_range(&mut play, "world.wolf"), [3, 5]);
    play.turn("smile");
    assert_eq!(travel_range(&mut play, "world.wolf"), [8, 10]);
    play.send("save closing");
    play.send("undo");
    assert_eq!(travel_range(&mut play, "world.wolf"), [3, 5]);
    play.send("restore closing");
    assert_eq!(travel_range(&mut play, "world.wolf"), [8, 10]);
    play.set("wolf", "min_travel_range = 9; travel_code = 'open'");
    assert_eq!(travel_range(&mut play, "world.wolf"), [9, 9]);

    let mut play = chase(1, "");
    play.turn("smile");
    assert_eq!(travel_range(&mut play, "world.wolf"), [3, 5]);
}

#[test]
fn the_default_follows_a_reload_that_changes_the_format_or_the_code() {
    let mut play = chase(1, "travel_code = 'close'");
    play.edit(MANIFEST, "format = 1", "format = 2");
    assert_eq!(travel_range(&mut play, "world.wolf"), [8, 10]);
    play.edit(MANIFEST, "'close'", "'maintain'");
    assert_eq!(travel_range(&mut play, "world.wolf"), [3, 5]);
}
