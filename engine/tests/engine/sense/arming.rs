//! Unarmed monsters fetch weapons, and only ones that they can ready.

use super::*;
use crate::support::check_part;

const STRONGEST: &str = "rearm_code = 'strongest'\n";

#[test]
fn every_rearm_code_but_none_takes_up_a_better_weapon() {
    let lua = "tactic.rearm('user1', function() end)";
    for setup in [ENHANCED, TACTICAL] {
        for code in ["strongest", "best_for_range", "random", "user1", "none"] {
            for (format, place) in [
                (2, put("maul", setup.positions[1])),
                (2, put("maul", setup.positions[1] + 7)),
                (2, "world.maul.location = 'orc'".into()),
                (1, put("maul", setup.positions[1] + 7)),
            ] {
                let orc = &format!("rearm_code = '{code}'");
                let mut play = Setup { format, orc, lua, ..setup }.after(&place);
                let done = turns(&mut play, "wait", 8, "orc");
                let is_armed = done[7].contains("maul");
                assert_eq!(is_armed, format == 2 && code != "none", "{orc} {place}: {done:?}");
            }
        }
    }
}

#[test]
fn it_fights_on_as_it_is_when_fetching_would_not_pay() {
    // Claws of 1d4 hit half the time, and kill a player of 10 in 8 turns. The maul takes 3, and 1 to ready.
    let frail = "player.hardiness = 10 ";
    for (setup, orc, fetches) in [
        (format!("{frail}{}", put("maul", 4)), "", true),
        (format!("{frail}{}", put("maul", 16)), "", false),
        (put("maul", 16), "", true),
        (put("maul", 0), "natural_damage = '2d6'", false),
        (put("maul", 0), "rearm_odds = 0", false),
        (put("maul", 0), "routine = ['axe']", false),
        (put("maul", 1), "travel_code = 'none'", false),
        (put("bow", 0), "", false),
        (put("bow", 12), "", true),
        (put("bow", 12), "travel_code = 'close'", false),
    ] {
        let mut play = Setup { orc: &format!("{STRONGEST}{orc}"), ..ENHANCED }.after(&setup);
        let done = turns(&mut play, "wait", 1, "orc");
        assert_eq!(done == ["-"], fetches, "{setup} {orc}: {done:?}");
        assert!(!done[0].contains('+'));
    }
}

#[test]
fn rearm_codes_do_not_apply_under_classic_or_out_of_a_fight() {
    let mut play = Setup { combat: "classic", orc: STRONGEST, ..ENHANCED }.after(&put("maul", 0));
    assert_eq!(turns(&mut play, "wait", 2, "orc"), ["hands", "hands"]);
    let orc = &format!("{STRONGEST}friendliness = 'friend'");
    let mut play = Setup { orc, ..ENHANCED }.after(&put("maul", 0));
    assert_eq!(turns(&mut play, "wait", 2, "orc"), ["-", "-"]);
}

#[test]
fn nobody_goes_for_a_weapon_that_its_shield_rules_out() {
    let shield = "world.shield.location = 'orc' world.shield.worn = true ";
    for setup in [ENHANCED, TACTICAL, Setup { combat: "classic", ..ENHANCED }] {
        let near = setup.positions[1] + 3;
        for lost in [String::new(), arm("orc", &["sword"])] {
            let mut play = Setup { orc: STRONGEST, ..setup }
                .after(&format!("{shield}{lost}{}", put("maul", near)));
            if !lost.is_empty() {
                play.lua(&put("sword", near));
                play.lua("world.sword.location = nil");
            }
            let done = turns(&mut play, "wait", 3, "orc");
            assert!(done.iter().all(|turn| turn.starts_with("hands")), "{lost}: {done:?}");
        }
    }
    // The strongest that it can ready is the sword.
    let mut play = Setup { orc: STRONGEST, ..ENHANCED }.after(&format!(
        "world.sword.damage = '1d8' {}{shield}",
        arm("orc", &["maul", "sword", "axe"])
    ));
    assert_eq!(turns(&mut play, "wait", 2, "orc"), ["+sword", "sword"]);
}

#[test]
fn a_weapon_that_a_script_refuses_is_tried_once_in_a_fight() {
    for answer in ["false", "'done'"] {
        let lua = &format!(
            "on('before_ready', function() state.tries = (state.tries or 0) + 1 return {answer} end)"
        );
        for setup in [ENHANCED, TACTICAL] {
            let orc = "rearm_code = 'best_for_range'";
            let mut play = Setup { orc, lua, ..setup }.after(&put("maul", setup.positions[1] + 5));
            let done = turns(&mut play, "wait", 10, "orc");
            assert!(done[7..].iter().all(|turn| turn.starts_with("hands")), "{done:?}");
            assert_eq!(play.int("state.tries"), 1);
            play.lua("world.orc.friendliness = 'neutral'");
            play.send("wait");
            play.lua("world.orc.friendliness = 'enemy'");
            turns(&mut play, "wait", 6, "orc");
            assert_eq!(play.int("state.tries"), 2, "{}", setup.combat);
        }
    }
}

#[test]
fn check_warns_of_an_unarmed_rearmer_only_if_it_cannot_arm_itself() {
    for (format, place, warns) in [(1, "hall", true), (2, "hall", false), (2, "yard", true)] {
        let toml = format!(
            "format = {format}\nstart = 'hall'\nroom.hall = {{}}\nroom.yard = {{}}
            weapon.axe = {{ location = '{place}', type = 'axe', damage = '2d6' }}
            monster.orc = {{ location = 'hall', hardiness = 9, agility = 9, rearm_code = 'strongest' }}"
        );
        let report = check_part(&crate::support::files(&toml, ""));
        let found = report.diagnostics.iter().any(|found| found.code() == "nothing-to-rearm");
        assert_eq!(found, warns, "{toml}");
    }
}
