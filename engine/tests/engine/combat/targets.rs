//! Focus codes, and the three tiers from which a blow's target comes.

use super::*;

/// An orc at 50 that stays put, against the player at 0, an elf at 45 and a monk at 60.
fn outnumbered(orc: &str) -> Play {
    let tactic = "tactic.focus('user2', function(_, enemies) return enemies[#enemies] end)";
    let mut play = arena(&format!("{NO_BLOWS} {tactic}"));
    play.set("orc", &format!("position = 50; travel_code = 'none'; {orc}"));
    play.place("elf", 45);
    play.place("monk", 60);
    play
}

fn next_focus(play: &mut Play) -> String {
    play.turn("wait");
    play.lua("world.orc.focus and world.orc.focus.id or 'nobody'")
}

#[test]
fn each_focus_code_picks_its_opponent() {
    let mut play = outnumbered("focus_turns = 1; focus_odds = 100");
    // Injury is a share of hardiness: the player has the most wounds, and the monk the fewest.
    play.set("player", "hardiness = 1000; health = 900");
    play.set("elf", "hardiness = 100; health = 10");
    play.set("monk", "hardiness = 10; health = 5");
    for (code, focus) in [
        ("closest", "elf"),
        ("farthest", "player"),
        ("weakest", "monk"),
        ("strongest", "player"),
        ("most_injured", "elf"),
        ("least_injured", "player"),
        ("user2", "monk"),
        ("none", "nobody"),
    ] {
        play.set("orc", &format!("focus_code = '{code}'"));
        assert_eq!([(); 4].map(|()| next_focus(&mut play)), [focus; 4], "{code}");
    }
}

#[test]
fn ties_and_the_random_code_are_even_chances() {
    for (code, chances) in [("random", [1.0 / 3.0; 3]), ("closest", [0.0, 0.5, 0.5])] {
        let mut play =
            outnumbered(&format!("focus_code = '{code}'; focus_turns = 1; focus_odds = 100"));
        play.place("monk", 55);
        let picks: String = (0..90).map(|_| next_focus(&mut play)).collect();
        for (id, chance) in ["player", "elf", "monk"].into_iter().zip(chances) {
            about(count(&picks, id), 90, chance);
        }
    }
}

#[test]
fn a_focus_is_kept_until_it_is_gone() {
    for gone in ["health = 0", "location = 'yard'", "friendliness = 'neutral'"] {
        let mut play = outnumbered("focus_turns = 1; focus_odds = 0");
        assert_eq!(next_focus(&mut play), "elf");
        play.place("monk", 50);
        assert_eq!(next_focus(&mut play), "elf");
        play.set("elf", gone);
        assert_eq!(next_focus(&mut play), "monk", "{gone}");
    }
}

#[test]
fn without_a_focus_it_neither_travels_nor_rearms_for_range_but_attacks() {
    let mut play =
        outnumbered("focus_code = 'none'; travel_code = 'close'; rearm_code = 'best_for_range'");
    play.set("orc", "weapon = 'bow'; weapon = 'axe'");
    has(&play.turn("wait"), "idles");
    assert_eq!(play.lua("world.orc.position, world.orc.weapon.id"), "50  axe");
    play.place("elf", 51);
    has(&play.turn("wait"), "orc target: elf, by tier 2");
}

/// The trace of 300 blows by an archer that tracks the player.
fn volleys(player: i64, elf: i64, monk: i64) -> String {
    let mut play = outnumbered("weapon = 'bow'; attacks = 25; focus = player; focus_turns = 0");
    for (id, distance) in [("player", player), ("elf", elf), ("monk", monk)] {
        play.place(id, 50 - distance);
    }
    (0..12).map(|_| play.turn("wait")).collect()
}

#[test]
fn a_focus_in_the_optimal_band_is_preferred_two_times_in_three() {
    let text = volleys(20, 30, 5);
    about(count(&text, "player, by tier 1"), 300, 0.66);
    about(count(&text, "player, by tier 2"), 300, 0.17);
    about(count(&text, "elf, by tier 2"), 300, 0.17);
    lacks(&text, "target: monk");
}

#[test]
fn anyone_in_the_optimal_band_comes_before_a_focus_outside_it() {
    assert_eq!(count(&volleys(5, 30, 45), "elf, by tier 2"), 300);
}

#[test]
fn anyone_in_legal_range_comes_last_and_with_nobody_it_idles() {
    let text = volleys(5, 2, 45);
    about(count(&text, "player, by tier 3"), 300, 0.5);
    about(count(&text, "monk, by tier 3"), 300, 0.5);
    lacks(&text, "target: elf");
    assert_eq!(count(&volleys(0, 1, 2), "idles"), 12);
}

#[test]
fn under_classic_every_opponent_is_as_likely() {
    let mut play = arena("");
    play.place("elf", 100);
    play.send("set enhancedcombat false");
    play.set("orc", "natural_damage = 0; focus = player");
    let text: String = (0..200).map(|_| play.turn("wait")).collect();
    about(count(&text, "orc attacks elf"), 200, 0.5);
}
