//! `varn.levels` and `varn.loot`.

use super::{start, warnings};
use crate::support::{Play, has};

const LEVELS: &str = "levels = require 'varn.levels'";
const LOOT: &str = "loot = require 'varn.loot'";

/// Each of the player's blows kills one of three rats.
const RATS: &str = "
[player]
natural_damage = 50
[monster.rat]
like = 'base'
location = 'pit'
hardiness = 20
count = 3
";

#[test]
fn each_of_a_group_is_worth_its_hardiness_and_a_stock_level_comes_at_50() {
    let mut play = start("", RATS, LEVELS);
    let mut kill = || {
        play.send("attack rat");
        play.lua("player.experience, player.level, player.hardiness")
    };
    assert_eq!([kill(), kill(), kill()], ["20  1  18", "40  1  18", "60  2  20"]);
    has(&play.send("status"), "The next level is at 150.");
    play.send("undo");
    assert_eq!(play.lua("player.level, player.hardiness"), "1  18");
}

const LADDER: &str = "
[level.third]
experience = 30
gains = ['agility +1', 'charisma +200']
[level.second]
experience = 10
gains = ['agility +2', 'skills.axe +10']
";

#[test]
fn an_adventures_own_levels_come_in_order_of_experience_and_then_stop() {
    let lua = format!("{LEVELS}\non('level_up', function(e) say('Up to ' .. e.value) end)");
    let mut play = start("", LADDER, &lua);
    let said = play.lua("levels.award(1000)");
    assert!(said.find("Up to 2").unwrap() < said.find("Up to 3").unwrap());
    assert_eq!(
        play.lua(
            "player.level, player.agility, player.skills.axe, player.charisma, levels.needed()"
        ),
        "3  19  15  100  nil"
    );
}

#[test]
fn a_room_or_an_item_gives_its_experience_once_and_a_friend_gives_none() {
    let tables = "[room.shrine]\nexperience = 7\nexits.up = 'pit'\n\
                  [item.idol]\nlocation = 'shrine'\nexperience = 2\n\
                  [monster.dog]\nlike = 'base'\nlocation = 'shrine'\nfriendliness = 'friend'";
    let mut play = start("", tables, LEVELS);
    play.lua("world.pit.exits.down = 'shrine'");
    for line in ["down", "get idol", "drop idol", "get idol", "up", "down"] {
        play.send(line);
    }
    play.lua("combat.damage(world.dog, 1000, player)");
    assert_eq!(play.int("player.experience"), 7 + 2);
}

const HOARD: &str = "
[item.gem]
[item.bone]
[loot.rare]
item = 'gem'
weight = 3
[loot.hoard]
chance = 50
pick = ['rare', 'bone']
[loot.purse]
gold = 4
count = 2
all_of = ['crown']
[loot.crown]
item = 'gem'
once = true
";

fn copies(play: &mut Play, of: &str, holder: &str) -> i64 {
    play.lua(&format!(
        "state.n = 0 for _, thing in ipairs(world.{holder}.contents) do \
         if thing.original == world.{of} then state.n = state.n + 1 end end"
    ));
    play.int("state.n")
}

#[test]
fn loot_follows_its_chance_and_its_weights() {
    let mut play = start("", HOARD, LOOT);
    for _ in 0..8 {
        play.lua("for _ = 1, 100 do loot.give 'hoard' end");
    }
    // Of 800 rolls, 3 in 8 and 1 in 8, to four standard deviations.
    assert!((copies(&mut play, "gem", "pit") - 300).abs() <= 55);
    assert!((copies(&mut play, "bone", "pit") - 100).abs() <= 38);
}

#[test]
fn each_of_a_group_drops_its_loot_and_the_last_gives_up_the_purse() {
    let tables = format!("{RATS}gold = 100\ndrops = ['purse', 'bone']\n{HOARD}");
    let mut play = start("", &tables, LOOT);
    let before = play.int("player.gold");
    has(&play.send("attack rat"), "eight gold coins");
    has(&play.send("attack rat"), "eight gold coins");
    has(&play.send("attack rat"), "108 gold coins");
    assert_eq!(play.int("player.gold"), before);
    play.send("get coins");
    assert_eq!(play.int("player.gold") - before, 24 + 100);
    assert_eq!([copies(&mut play, "bone", "pit"), copies(&mut play, "gem", "pit")], [3, 1]);
}

const CHEST: &str = "[player]\ngold = 0\nnatural_damage = 50\n\
    [item.chest]\nlocation = 'pit'\ncontainer = 'in'\nlocked = false\nopen = false\nstrength = 5\ndrops = ['purse', 'bone']\n";

#[test]
fn a_chest_gives_its_loot_once_whether_it_is_opened_or_smashed() {
    for way in ["open chest", "attack chest"] {
        let mut play = start("", &format!("{CHEST}{HOARD}"), LOOT);
        play.send("wait");
        assert_eq!(play.int("player.gold"), 0);
        play.send(way);
        has(&play.send("get coins"), "8 gold for your purse");
        play.send("close chest. open chest");
        play.send("get coins");
        let bones = copies(&mut play, "bone", "chest") + copies(&mut play, "bone", "pit");
        assert_eq!((play.int("player.gold"), bones), (8, 1), "{way}");
    }
}

#[test]
fn money_that_is_given_to_the_player_goes_to_the_purse() {
    let tables = "[player]\ngold = 0\n[item.ducat]\nmoney = true\nvalue = 5\nquantity = 2\n\
        [loot.wage]\nitem = 'ducat'\ngold = 3\n";
    let mut play = start("", tables, LOOT);
    let held = play.int("#player.contents");
    has(&play.lua("state.n = #loot.give('wage', player)"), "You find 13 gold.");
    assert_eq!(
        ["player.gold", "#player.contents", "state.n"].map(|it| play.int(it)),
        [13, held, 0]
    );
}

#[test]
fn mistakes_get_a_repair() {
    assert_eq!(warnings(LADDER, LEVELS), "");
    has(&warnings(&LADDER.replace("agility +1", "agilty +1"), LEVELS), "did you mean `agility`?");
    has(&warnings(&LADDER.replace("30", "10"), LEVELS), "give the total for each level");
    let tables = format!("{CHEST}{HOARD}");
    assert_eq!(warnings(&tables, LOOT), "");
    has(&warnings(&tables.replace("container = 'in'", ""), LOOT), "not a container");
    let circle = HOARD.replace("once = true", "all_of = ['purse']");
    has(&warnings(&circle, LOOT), "leads back to itself");
    has(start("", &circle, LOOT).fault("/lua loot.give 'purse'").message(), "leads back to itself");
}
