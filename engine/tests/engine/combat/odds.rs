//! The chance to hit, step by step.

use super::*;

const ON_THE_ORC: &str = "player, world.orc";

fn odds(play: &mut Play, pair: &str) -> i64 {
    play.int(&format!("(combat.odds({pair}))"))
}

/// The odds after each named step of the player's blow on the orc.
fn steps(play: &mut Play) -> String {
    play.lua(
        "local _, steps = combat.odds(player, world.orc) local shown = {}
        for i, step in ipairs(steps) do shown[i] = step.name .. ' ' .. step.odds end
        print(table.concat(shown, ', '))",
    )
}

#[test]
fn worked_example_of_a_base() {
    let mut play = arena("");
    play.set("mail", "location = player; worn = true");
    play.set("sword", "complexity = 10");
    play.set("player", "agility = 18; weapon = 'sword'; skills.sword = 10");
    play.set("orc", "agility = 12; armor = 2");
    has(&steps(&mut play), "defense_bonus 64, complexity 69, burden 59, skill 62, parry 62");
}

#[test]
fn worked_example_of_two_frenzied_fighters_too_close() {
    let mut play = arena("");
    play.set("player", "attack_bonus = 10; parry = 0; weapon = 'bow'; skills.bow = 0");
    play.set("orc", "parry = 0; position = 5");
    has(&steps(&mut play), "skill 60, parry 86, range 66");
}

#[test]
fn worked_example_of_both_floors() {
    let mut play = arena("");
    play.set("player", "attack_bonus = -44; parry = 100; weapon = 'bow'; skills.bow = 0");
    play.set("orc", "parry = 100; position = 50");
    has(&steps(&mut play), "skill 6, parry 4, floor 5, range -5, limit 5");
    // Only a bonus shows that the first floor comes before the modifiers.
    play.set("bow", "far_odds = 10");
    assert_eq!(odds(&mut play, ON_THE_ORC), 15);
}

#[test]
fn either_sides_parry_scales_the_odds_from_120_to_80_percent() {
    let mut play = arena("");
    for (parry, expected) in [(0, 60), (25, 55), (50, 50), (100, 40)] {
        play.set("player", &format!("parry = {parry}"));
        assert_eq!(odds(&mut play, ON_THE_ORC), expected);
        assert_eq!(odds(&mut play, "world.orc, player"), expected);
    }
}

#[test]
fn agility_armour_and_complexity_are_capped() {
    let mut play = arena("");
    play.set("player", "agility = 31");
    assert_eq!(odds(&mut play, ON_THE_ORC), 50 + 2 * (30 - 16));
    play.set("orc", "agility = 1000; armor = 9");
    assert_eq!(odds(&mut play, ON_THE_ORC), 50 + 2 * 8);
    play.set("sword", "complexity = 100");
    play.set("orc", "weapon = 'sword'");
    assert_eq!(odds(&mut play, "world.orc, player"), 50 - 2 * 8 + 25);
}

#[test]
fn the_skill_that_counts_is_that_of_the_weapons_type() {
    let mut play = arena("");
    // 51.25, 47.5, 55, 52.5 and 50.
    for (weapon, expected) in [("axe", 51), ("bow", 48), ("club", 55), ("spear", 52), ("sword", 50)]
    {
        play.set("player", &format!("weapon = '{weapon}'"));
        play.place("orc", if weapon == "bow" { 10 } else { 1 });
        assert_eq!(odds(&mut play, ON_THE_ORC), expected, "{weapon}");
    }
}

#[test]
fn worn_gear_gives_armour_and_burden() {
    let mut play = arena_with("item.shield = { wear = 'shield', location = 'player' }", "");
    has(&play.send("status"), "Armour 0, burden 0");
    play.set("mail", "location = player; worn = true");
    for (wear, armor, burden) in
        [("leather", 1, 10), ("chain", 2, 20), ("plate", 5, 60), ("magic", 6, 60)]
    {
        play.set("mail", &format!("wear = '{wear}'"));
        has(&play.send("status"), &format!("Armour {armor}, burden {burden},"));
    }
    play.set("mail", "armor = 9");
    play.set("shield", "worn = true");
    has(&play.send("status"), "Armour 10, burden 65,");
    play.set("player", "expertise = 60");
    assert_eq!(odds(&mut play, ON_THE_ORC), 50 - 16 - 5);
    play.set("player", "expertise = 100");
    assert_eq!(odds(&mut play, ON_THE_ORC), 50 - 16);
}

#[test]
fn classic_keeps_only_the_modifiers_of_scripts() {
    let mut play = arena("on('odds', function(e) e.modifiers.wind = -7 end)");
    play.set("player", "parry = 0; weapon = 'bow'; skills.bow = 0");
    play.place("orc", 5);
    has(&steps(&mut play), "parry 60, range 40, wind 33");
    play.send("set enhancedcombat false");
    assert!(steps(&mut play).ends_with("skill 50, wind 43"));
}

#[test]
fn each_distance_falls_in_one_of_five_results() {
    let mut play = arena("");
    let natural = "natural_max_range = 60; natural_optimal_max = 40; natural_optimal_min = 10";
    play.set("orc", &format!("{natural}; natural_min_range = 3"));
    for weapon in ["nil", "'bow'"] {
        play.set("orc", &format!("weapon = {weapon}"));
        for (distances, result) in [
            ([0, 2], "Too close"),
            ([3, 9], "30"),
            ([10, 40], "50"),
            ([41, 60], "40"),
            ([61, 100], "Out of range"),
        ] {
            for distance in distances {
                play.place("orc", distance);
                let shown =
                    play.lua("local odds, why = combat.odds(world.orc, player) print(odds or why)");
                assert!(shown.starts_with(result), "{weapon} at {distance}: {shown}");
            }
        }
    }
}

#[test]
fn weapons_and_natural_weapons_have_penalties_of_their_own() {
    let mut play = arena("");
    play.set("bow", "close_odds = -1; far_odds = -2");
    play.set("orc", "natural_max_range = 60; natural_optimal_max = 40; natural_optimal_min = 10");
    play.set("orc", "natural_close_odds = -3; natural_far_odds = 4");
    for (weapon, distance, expected) in
        [("nil", 5, 47), ("nil", 50, 54), ("'bow'", 5, 49), ("'bow'", 50, 48)]
    {
        play.set("orc", &format!("weapon = {weapon}; position = {distance}"));
        assert_eq!(odds(&mut play, "world.orc, player"), expected);
    }
}

#[test]
fn a_weapons_attack_bonus_counts_in_full_for_whoever_strikes_with_it() {
    let mut play = arena("");
    play.set("axe", "attack_bonus = 12; complexity = 10");
    play.set("orc", "attack_bonus = 3");
    assert_eq!(play.int("(combat.odds(world.orc, player))"), 53);
    play.set("orc", "weapon = 'axe'");
    assert_eq!(play.int("(combat.odds(world.orc, player))"), 53 + 12 + 5);
    play.set("player", "skills.axe = 0; weapon = 'axe'");
    assert_eq!(play.int("(combat.odds(player, world.orc))"), 50 + 12 + 5);
}
