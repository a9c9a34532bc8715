//! Someone too close to shoot, who cannot back off.

use super::*;

const ARCHER: &str = "weapon = 'bow'\ntravel_odds = 100\n";
const CORNER: Setup = Setup { length: 20, positions: [19, 20], orc: ARCHER, ..TACTICAL };
/// Natural weapons cost 2.0 AP.
const PUNCHES: &str = "hands hands hands";

#[test]
fn a_tactical_archer_punches_whatever_its_codes_and_keeps_its_bow() {
    for codes in [
        "",
        "rearm_code = 'best_for_range'",
        "rearm_code = 'strongest'",
        "travel_code = 'none'",
        "travel_code = 'open'",
        "travel_code = 'close'",
        "focus_code = 'none'",
    ] {
        let mut play = Setup { orc: &format!("{ARCHER}{codes}"), ..CORNER }.start();
        assert_eq!(turns(&mut play, "defend", 2, "orc"), [PUNCHES; 2], "{codes}");
        play.lua("player.position = 5");
        assert_eq!(play.lua("world.orc.weapon.type"), "bow");
        if !codes.contains("close") {
            assert_eq!(turns(&mut play, "defend", 1, "orc")[2], "bow bow", "{codes}");
        }
    }
    assert_eq!(turns(&mut Setup { format: 1, ..CORNER }.start(), "defend", 2, "orc"), ["-"; 2]);
}

#[test]
fn it_shoots_if_it_can_back_off_and_draws_a_blade_if_it_may() {
    let mut play = Setup { positions: [17, 18], ..CORNER }.start();
    assert_eq!(turns(&mut play, "defend", 1, "orc"), ["bow"]);
    let orc = &format!("{ARCHER}rearm_code = 'best_for_range'");
    let mut play = Setup { orc, ..CORNER }.after("world.sword.location = 'orc'");
    assert_eq!(turns(&mut play, "defend", 2, "orc"), ["+sword sword sword", "sword sword sword"]);
}

#[test]
fn it_steps_up_to_an_enemy_that_is_too_near_to_shoot_and_too_far_to_punch() {
    // The metre costs 0.7 AP, which leaves enough for two blows.
    let mut play = Setup { positions: [18, 20], ..CORNER }.start();
    assert_eq!(turns(&mut play, "defend", 1, "orc"), ["hands hands"]);
}

#[test]
fn each_member_of_a_cornered_group_strikes() {
    let orc = &format!("{ARCHER}count = 2");
    let mut play = Setup { orc, ..CORNER }.after("world.sword.location = 'orc'");
    assert_eq!(turns(&mut play, "defend", 1, "orc"), ["hands sword hands sword hands sword"]);
}

#[test]
fn the_player_punches_a_crowd_although_a_fourth_enemy_is_in_bowshot() {
    let more = "monster.rat = { like = 'model', location = 'hall', position = 1, fights = false }
        monster.bat = { like = 'rat', location = 'hall' }
        monster.owl = { like = 'rat', location = 'hall', position = 25 }";
    for (format, done) in [(1, "-"), (2, PUNCHES)] {
        let setup = Setup { format, positions: [0, 1], more, ..TACTICAL };
        let mut play = setup.after(&arm("player", &["bow"]));
        assert_eq!(turns(&mut play, "attack", 1, "player"), [done]);
    }
}

#[test]
fn under_enhanced_a_rearm_code_lets_one_that_can_never_get_clear_use_its_claws() {
    for (length, positions, fields) in [
        (2, [1, 2], ""),
        (2, [0, 2], ""),
        (4, [2, 4], ""),
        (30, [28, 30], "max_travel_range = 2\nmin_travel_range = 2"),
        (30, [10, 11], "travel_code = 'none'"),
        (30, [10, 11], "travel_code = 'close'"),
    ] {
        for (format, code, last) in
            [(2, "strongest", "hands"), (2, "none", "-"), (1, "strongest", "-")]
        {
            let orc = &format!("{ARCHER}rearm_code = '{code}'\n{fields}");
            let mut play = Setup { format, length, positions, orc, ..ENHANCED }.start();
            let done = turns(&mut play, "wait", 4, "orc");
            assert_eq!(done[1..], [last; 3], "format {format}, {length} {positions:?} {orc}");
        }
    }
}

#[test]
fn under_enhanced_an_archer_that_can_wrap_around_still_does_or_idles() {
    let orc = "weapon = 'bow'\nrearm_code = 'best_for_range'";
    let mut play = Setup { positions: [29, 30], orc, ..ENHANCED }.start();
    let done = turns(&mut play, "wait", 12, "orc");
    assert!(done[11] == "bow" && !done.contains(&"hands".into()), "{done:?}");
}

#[test]
fn under_enhanced_an_archer_with_a_shot_wraps_around_only_into_more_space() {
    for (format, length, done) in [(2, 6, "bow"), (2, 7, "-"), (1, 6, "-")] {
        let orc = &format!("{ARCHER}min_travel_range = 5");
        let mut play = Setup { format, length, positions: [3, 0], orc, ..ENHANCED }.start();
        assert_eq!(turns(&mut play, "wait", 1, "orc"), [done], "format {format}, length {length}");
    }
}

#[test]
fn a_beast_that_picked_up_a_bow_goes_back_to_its_claws_at_close_quarters() {
    let setup = Setup { positions: [0, 12], orc: "rearm_code = 'strongest'", ..ENHANCED };
    let mut play = setup.after(&put("bow", 12));
    turns(&mut play, "wait", 2, "orc");
    play.lua("player.position = 11");
    assert_eq!(turns(&mut play, "wait", 1, "orc"), ["+bow", "bow", "hands"]);
}
