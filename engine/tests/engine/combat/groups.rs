//! Groups, and monsters with several attacks.

use super::*;

#[test]
fn wounds_fall_on_one_member_and_the_excess_is_lost() {
    let mut play = arena("");
    play.set("orc", "count = 3; hardiness = 10");
    for (damage, left) in [(6, "3  4"), (50, "2  10"), (10, "1  10")] {
        play.lua(&format!("combat.damage(world.orc, {damage})"));
        assert_eq!(play.lua("world.orc.count, world.orc.health"), left);
    }
    // Its losses shake it, though the last member is unhurt.
    assert_eq!(numbers_after(&play.turn("wait"), "orc courage: rolled")[1], 5);
    has(&play.lua("combat.damage(world.orc, 10)"), "The orc is dead.");
}

#[test]
fn at_most_five_members_act_each_with_all_its_attacks() {
    let mut play = arena("");
    for (members, attacks, blows) in
        [(1, 1, 1), (4, 1, 4), (6, 1, 5), (1000, 2, 10), (1, -25, 25), (3, 0, 0)]
    {
        play.set("orc", &format!("count = {members}; attacks = {attacks}"));
        assert_eq!(count(&play.turn("wait"), "orc attacks player"), blows);
    }
}

#[test]
fn spare_weapons_go_to_the_other_members() {
    let mut play = arena(
        "on('before_attack', function(e) print('with ' .. (e.weapon or 'claws')) return false end)",
    );
    play.set("orc", "count = 4; weapon = 'club'; weapon = 'sword'");
    let reply = play.turn("wait");
    assert_eq!(
        ["with sword", "with club", "with claws"].map(|part| count(&reply, part)),
        [1, 1, 2]
    );
}

#[test]
fn when_a_group_breaks_all_of_it_moves_or_some_of_it_vanishes() {
    let mut play = arena(NO_BLOWS);
    play.set("arena", "exits = { north = 'yard' }");
    let mut outcomes = Vec::new();
    for _ in 0..90 {
        play.set("orc", "count = 3; courage = 0; location = 'arena'");
        play.turn("wait");
        outcomes.push(play.lua("world.orc.location.id, world.orc.count"));
    }
    let seen =
        ["arena  2", "arena  1", "yard  3"].map(|outcome| count(&outcomes.join(","), outcome));
    assert_eq!(seen.iter().sum::<usize>(), 90);
    seen.into_iter().for_each(|times| about(times, 90, 1.0 / 3.0));
}

#[test]
fn under_classic_only_negative_attacks_change_target_within_a_turn() {
    for (enhanced, attacks, is_spread) in [(false, 25, false), (false, -25, true), (true, 25, true)]
    {
        let mut play = arena("");
        play.place("elf", 0);
        play.send(&format!("set enhancedcombat {enhanced}"));
        play.set("orc", &format!("attacks = {attacks}"));
        let reply = play.turn("wait");
        let blows = ["orc attacks elf", "orc attacks player"].map(|part| count(&reply, part));
        assert_eq!((blows[0] + blows[1], !blows.contains(&0)), (25, is_spread));
    }
}

#[test]
fn the_player_may_have_several_attacks_too() {
    let mut play = arena("");
    play.set("player", "attacks = 3");
    assert_eq!(count(&play.turn("attack orc"), "player attacks orc"), 3);
}
