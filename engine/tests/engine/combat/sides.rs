//! Friends, neutrals and enemies, and what moves a monster between them.

use super::*;

/// How many of 400 monsters begin as enemies, neutrals and friends.
fn sides(percentage: i32, charisma: i32) -> [usize; 3] {
    let toml = format!("player.charisma = {charisma}\nroom.cave = {{}}");
    let crowd = format!(
        "for i = 1, 400 do monster('m' .. i) {{ hardiness = 1, agility = 1, friendliness = {percentage} }} end"
    );
    let text =
        Play::new(&toml, &crowd).lua("for i = 1, 400 do print(world['m' .. i].friendliness) end");
    ["enemy", "neutral", "friend"].map(|side| count(&text, side))
}

#[test]
fn a_percentage_is_rolled_twice_with_charisma_added() {
    for (percentage, charisma, chance) in
        [(50, 10, 0.5), (50, 20, 0.7), (50, 1, 0.32), (40, 100, 0.68)]
    {
        let [enemies, _, friends] = sides(percentage, charisma);
        about(enemies, 400, 1.0 - chance);
        about(friends, 400, chance * chance);
    }
}

#[test]
fn charisma_cannot_move_0_or_100() {
    assert_eq!(sides(0, 100), [400, 0, 0]);
    assert_eq!(sides(100, 1), [0, 0, 400]);
}

#[test]
fn friends_fight_enemies_and_neutrals_are_left_out() {
    let mut play = arena("");
    play.set("elf", "location = 'arena'; fights = true");
    play.set("monk", "location = 'arena'; fights = true; friendliness = 'neutral'");
    let text: String = (0..30).map(|_| play.turn("wait")).collect();
    assert_eq!(count(&text, "elf attacks orc"), 30);
    assert_eq!(count(&text, "orc attacks elf") + count(&text, "orc attacks player"), 30);
    lacks(&text, "monk");
}

#[test]
fn attacking_a_non_enemy_asks_first_and_costs_one_step_of_goodwill() {
    for attack in ["attack elf", "blast elf"] {
        let mut play = arena("");
        play.set("player", "spells.blast = 100");
        play.place("elf", 0);
        has(&play.free(attack), "Attack anyway?");
        play.free("no");
        for side in ["neutral", "enemy"] {
            has(&play.free(attack), "Attack anyway?");
            play.turn("yes");
            assert_eq!(play.lua("world.elf.friendliness"), side);
        }
        play.turn(attack);
    }
}

#[test]
fn a_monster_struck_through_its_disguise_takes_offence() {
    for attack in ["attack chest", "blast chest"] {
        let mut play =
            arena_with("item.chest = { disguises = 'elf', location = 'arena', position = 0 }", "");
        play.set("player", "spells.blast = 100");
        has(&play.turn(attack), "really an elf");
        assert_eq!(play.lua("world.elf.friendliness"), "neutral", "{attack}");
    }
}

#[test]
fn a_rich_gift_wins_a_neutral_and_an_enemy_takes_none() {
    let mut play = arena("");
    play.set("player", "gold = 20000");
    play.place("elf", 0);
    for (gift, value, side) in [
        ("coin", 2999, "neutral"),
        ("coin", 3000, "friend"),
        ("4999", 0, "neutral"),
        ("5000", 0, "friend"),
    ] {
        play.set("elf", "friendliness = 'neutral'");
        play.set("coin", &format!("location = player; value = {value}"));
        has(&play.free(&format!("give {gift} to orc")), "wants nothing");
        play.turn(&format!("give {gift} to elf"));
        assert_eq!(play.lua("world.elf.friendliness"), side, "{gift} {value}");
    }
}
