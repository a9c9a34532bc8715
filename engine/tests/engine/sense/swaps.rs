//! Nobody changes weapon to and fro.

use super::*;

const BEST: &str = "rearm_code = 'best_for_range'\n";

fn changes(done: &[String]) -> usize {
    done.concat().matches('+').count()
}

#[test]
fn the_player_draws_an_axe_once_and_keeps_it() {
    let done = |format| {
        let setup = Setup { format, positions: [10, 20], ..TACTICAL };
        turns(&mut setup.after(&arm("player", &["axe", "bow"])), "attack", 12, "player")
    };
    assert!(changes(&done(1)) > 2, "{:?}", done(1));
    let done = done(2);
    assert_eq!(changes(&done), 1, "{done:?}");
    assert!(done[8..].iter().all(|turn| turn.starts_with("axe")), "{done:?}");
}

#[test]
fn the_planner_still_changes_to_a_weapon_that_does_more_or_that_reaches() {
    // Two turns of the axe are 4 blows of 3.5, and of the maul 3 blows of 7.
    let setup = Setup { orc: "fights = false", ..TACTICAL };
    let mut play = setup.after(&arm("player", &["maul", "axe"]));
    assert_eq!(turns(&mut play, "attack", 2, "player"), ["+maul maul", "maul maul"]);
    let setup = Setup { positions: [0, 30], orc: "travel_code = 'none'", ..TACTICAL };
    let mut play = setup.after(&arm("player", &["bow", "axe"]));
    assert_eq!(turns(&mut play, "attack", 2, "player"), ["+bow bow", "bow bow"]);
}

#[test]
fn an_archer_does_not_keep_drawing_its_sword_for_a_charge_that_never_comes() {
    let orc = &format!("{BEST}travel_code = 'none'");
    let weapons = format!("world.bow.strike_ap = 4 {}", arm("orc", &["sword", "bow"]));
    let done = |format| {
        let setup = Setup { format, positions: [0, 15], orc, ..TACTICAL };
        turns(&mut setup.after(&weapons), "defend", 4, "orc")
    };
    assert!(changes(&done(1)) > 2, "{:?}", done(1));
    assert_eq!(done(2), ["bow"; 4]);
}

#[test]
fn stepping_in_and_out_does_not_keep_a_monster_changing_weapon() {
    let orc = &format!("{BEST}travel_code = 'none'");
    let done = |format| {
        let setup = Setup { format, positions: [1, 0], orc, ..ENHANCED };
        let mut play = setup.after(&arm("orc", &["sword", "bow"]));
        for position in [1, 9, 1, 9] {
            play.lua(&format!("player.position = {position}"));
            play.send("wait");
        }
        turns(&mut play, "wait", 0, "orc")
    };
    assert_eq!(done(1), ["+sword", "+bow", "+sword", "+bow"]);
    assert_eq!(done(2), ["+sword", "-", "sword", "+bow"]);
}

#[test]
fn an_archer_that_is_rushed_draws_its_blade_at_once() {
    let setup = Setup { positions: [9, 0], orc: BEST, ..ENHANCED };
    let mut play = setup.after(&arm("orc", &["bow", "sword"]));
    play.send("wait");
    play.lua("player.position = 1");
    assert_eq!(turns(&mut play, "wait", 2, "orc"), ["+bow", "+sword", "sword"]);
}

#[test]
fn it_takes_no_weapon_that_its_own_travel_would_make_it_put_away() {
    for (travel, distance, weapons) in
        [("close", 20, ["bow", "sword"]), ("open", 1, ["sword", "bow"])]
    {
        for (format, swaps) in [(1, 2), (2, 0)] {
            let orc = &format!("{BEST}travel_code = '{travel}'\ntravel_odds = 100");
            let setup = Setup { format, positions: [0, distance], orc, ..ENHANCED };
            let done = turns(&mut setup.after(&arm("orc", &weapons)), "wait", 12, "orc");
            assert_eq!(changes(&done), swaps, "{travel}: {done:?}");
        }
    }
}

#[test]
fn random_strikes_twice_with_each_weapon_and_picks_none_that_cannot_reach() {
    let setup = Setup { orc: "rearm_code = 'random'", ..ENHANCED };
    let done = turns(&mut setup.after(&arm("orc", &["bow", "axe", "sword"])), "wait", 40, "orc");
    assert!(changes(&done) > 3 && !done.concat().contains("bow"), "{done:?}");
    for three in done.windows(3) {
        if let Some(weapon) = three[0].strip_prefix('+') {
            assert_eq!(three[1..], [weapon; 2], "{done:?}");
        }
    }
}
