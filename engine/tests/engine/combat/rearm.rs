//! Changing weapon by choice, and being disarmed.

use super::*;

fn armed(orc: &str) -> Play {
    let tactic = "tactic.rearm('user3', function(_, weapons) return weapons[#weapons] end)";
    let mut play = arena(&format!("{NO_BLOWS} {tactic}"));
    play.set("orc", &format!("travel_code = 'none'; {orc}"));
    play
}

fn next_weapon(play: &mut Play) -> String {
    play.turn("wait");
    play.lua("world.orc.weapon and world.orc.weapon.id or 'claws'")
}

#[test]
fn by_default_it_keeps_even_a_useless_weapon() {
    assert_eq!(next_weapon(&mut armed("weapon = 'sword'; weapon = 'bow'")), "bow");
}

#[test]
fn best_for_range_takes_the_legal_weapon_with_the_nearest_optimal_band() {
    let mut play =
        armed("rearm_code = 'best_for_range'; weapon = 'sword'; weapon = 'spear'; weapon = 'bow'");
    play.set("spear", "max_range = 8");
    // At 6 the spear is 3 from its band and the bow 4; at 7 it is the other way about.
    for (distance, weapon) in [
        (0, "sword"),
        (1, "sword"),
        (2, "spear"),
        (1, "spear"),
        (61, "spear"),
        (20, "bow"),
        (6, "spear"),
        (7, "bow"),
    ] {
        play.place("orc", distance);
        assert_eq!(next_weapon(&mut play), weapon, "at {distance}");
    }
}

#[test]
fn strongest_needs_a_higher_average_whatever_the_range() {
    let mut play = armed("rearm_code = 'strongest'; weapon = 'bow'; weapon = 'sword'");
    play.set("sword", "damage = '2d6'");
    for (damage, weapon) in [("1d12", "sword"), ("1d13", "sword"), ("1d4+5", "bow")] {
        play.set("bow", &format!("damage = '{damage}'"));
        assert_eq!(next_weapon(&mut play), weapon, "{damage}");
    }
}

#[test]
fn the_choice_is_among_loaded_weapons_carried_or_underfoot() {
    let mut play =
        armed("rearm_code = 'random'; weapon = 'bow'; weapon = 'spear'; weapon = 'sword'");
    play.set("bow", "ammo_count = 0");
    play.place("axe", 0);
    play.place("club", 1);
    let held: Vec<_> = (0..40).map(|_| next_weapon(&mut play)).collect();
    assert!(held.windows(2).any(|pair| pair[0] == pair[1]), "it may pick the one it holds");
    assert_eq!(BTreeSet::from_iter(held), ["axe", "spear", "sword"].map(String::from).into());
}

#[test]
fn a_switch_takes_the_turn_and_a_script_may_choose_it() {
    let mut play = armed("rearm_code = 'user3'; weapon = 'sword'; weapon = 'axe'");
    let reply = play.turn("wait");
    has(&reply, "The orc readies the sword.");
    lacks(&reply, "orc target");
    has(&play.turn("wait"), "orc target: player");
}

#[test]
fn a_monster_that_never_had_a_weapon_fetches_none() {
    let mut play = armed("rearm_code = 'strongest'; travel_code = 'maintain'");
    play.place("axe", 0);
    has(&play.turn("wait"), "orc target: player");
    assert_eq!(next_weapon(&mut play), "claws");
}

#[test]
fn a_disarmed_monster_wants_its_own_then_the_nearest_then_the_strongest() {
    let mut play = armed("weapon = 'sword'; travel_code = 'maintain'; travel_turns = 0");
    play.set("club", "damage = '1d8'");
    play.set("spear", "damage = '9d9'");
    for (id, position) in [("sword", 90), ("spear", 80), ("axe", 70), ("club", 70)] {
        play.place(id, position);
    }
    for wanted in ["sword", "club", "axe", "spear"] {
        let reply = play.turn("wait");
        has(&reply, &format!("goes for {wanted}"));
        lacks(&reply, "orc target");
        play.set(wanted, "location = nil");
    }
    play.place("orc", 0);
    has(&play.turn("wait"), "orc target: player");
}

#[test]
fn it_walks_to_the_weapon_before_it_readies_it() {
    let mut play = armed("weapon = 'sword'; travel_code = 'maintain'; min_travel_range = 5");
    play.place("sword", 8);
    for (position, weapon) in [(5, "claws"), (8, "claws"), (8, "sword")] {
        assert_eq!(next_weapon(&mut play), weapon);
        assert_eq!(play.field("orc", "position"), position);
    }
}

#[test]
fn under_classic_it_takes_its_weapon_from_anywhere_in_place_of_attacking() {
    let mut play = arena("");
    play.set("orc", "weapon = 'sword'");
    play.place("sword", 90);
    play.send("set enhancedcombat false");
    let reply = play.turn("wait");
    has(&reply, "The orc readies the sword.");
    lacks(&reply, "orc attacks");
}

#[test]
fn a_monster_that_never_travels_fights_on_without_a_weapon_out_of_reach() {
    let mut play = armed("weapon = 'sword'");
    play.place("sword", 2);
    has(&play.turn("wait"), "orc target: player");
    assert_eq!(play.field("orc", "position"), 0);
}
