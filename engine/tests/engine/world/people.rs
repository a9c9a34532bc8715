use super::{hall, scripted};
use crate::support::{Play, has, lacks};

fn company(things: &str) -> Play {
    hall(&format!(
        "player.gold = 6000
        monster.squire = {{ HERE, FRIEND }}
        monster.monk = {{ HERE, NEUTRAL, gold = 4000 }}
        monster.orc = {{ HERE, ENEMY }}\n{things}"
    ))
}

#[test]
fn enemies_refuse_gifts() {
    let mut play = company("item.gem = { HELD, value = 9000 }");
    play.at_once("give gem to orc", "wants nothing");
    play.at_once("give 5000 to orc", "wants nothing");
    assert_eq!((play.place_of("gem"), play.int("player.gold")), ("player".into(), 6000));
}

#[test]
fn an_item_worth_three_thousand_wins_a_neutral_over() {
    let mut play =
        company("item.opal = { HELD, value = 2999 }\nitem.ruby = { HELD, value = 3000 }");
    lacks(&play.does("give opal to monk", "You give"), "friend");
    play.does("give monk the ruby", "now your friend");
    assert_eq!(play.place_of("ruby"), "monk");
}

#[test]
fn five_thousand_gold_wins_a_neutral_over_in_any_number_of_gifts() {
    let mut play = company("");
    lacks(&play.does("give 4999 gold coins to monk", "4999 gold"), "friend");
    play.does("pay monk 1", "now your friend");
    assert_eq!((play.int("player.gold"), play.int("world.monk.gold")), (1000, 9000));
}

#[test]
fn only_gold_in_the_purse_can_be_given() {
    let mut play = company("");
    for amount in ["6001", "0", "-5", "99999999999999999999"] {
        play.at_once(&format!("give {amount} to monk"), "You have 6000 gold");
    }
}

#[test]
fn an_unarmed_friend_readies_a_weapon_and_tries_nothing_else() {
    let mut play = scripted(
        "monster.squire = { HERE, FRIEND }
        weapon.axe = { HELD, type = 'axe', damage = 1 }
        item.hat = { HELD }",
        "on('before_ready', 'hat', function() say('A hat!') end)",
    );
    lacks(&play.does("give hat to squire", "You give"), "A hat!");
    play.does("give axe to squire", "The squire readies the axe");
}

#[test]
fn only_a_friend_grants_a_request() {
    let mut play = company(
        "item.bag = { location = 'squire', container = 'in' }
        item.rope.location = 'bag'
        item.bell.location = 'monk'
        item.rock = { HERE }",
    );
    play.at_once("request bell", "will not part with it");
    play.at_once("request rock", "Nobody else has");
    play.at_once("request rope from monk", "The monk does not have the rope");
    play.does("ask squire for rope", "The squire gives the rope to you");
    assert_eq!(play.place_of("rope"), "player");
}

#[test]
fn smiling_or_waving_shows_each_side() {
    let mut play = company("");
    let said = play.does("smile", "The squire returns it");
    has(&said, "The monk takes no notice");
    has(&said, "The orc glares");
    lacks(&play.does("wave at monk", "The monk takes"), "glares");
}

#[test]
fn speech_keeps_its_capitals_and_its_ands() {
    let mut play = company("");
    play.does("say Speak, friend, and enter!", "\"Speak, friend, and enter!\"");
    play.does("say \"Go. Then stay\" to monk", "\"Go. Then stay\"");
}

#[test]
fn a_captive_is_freed_with_the_key_once_the_guard_is_gone() {
    let mut play = hall(
        "item.prisoner = { HERE, captive = 'duke', guard = 'jailer', key = 'key' }
        monster.duke = { FRIEND }
        monster.jailer = { HERE, NEUTRAL }
        item.key.location = 'yard'",
    );
    play.at_once("free prisoner", "The jailer will not let you");
    play.lua("game.remove(world.jailer)");
    play.at_once("free prisoner", "need a key");
    play.send("north. get key. south");
    play.at_once("free key", "nobody to free");
    play.does("release prisoner", "You set the duke free");
    assert_eq!([play.place_of("duke"), play.place_of("prisoner")], ["hall", "nil"]);
}

const MIMIC: &str = "item.chest = { HERE, disguises = 'mimic', effects = ['teeth'] }
    effect.teeth.text = 'It has teeth!'
    monster.mimic = { hardiness = 500, agility = 1, fights = false, courage = 200 }
    item.sack = { HERE, container = 'in' }
    player.spells.blast = 100";

#[test]
fn any_touch_swaps_a_disguise_for_its_monster() {
    let verbs = ["get", "open", "examine", "read", "eat", "drink", "use", "attack", "blast"];
    for line in
        verbs.map(|verb| format!("{verb} chest")).into_iter().chain(["put chest in sack".into()])
    {
        let mut play = hall(MIMIC);
        play.does(&line, "It has teeth!");
        assert_eq!([play.place_of("mimic"), play.place_of("chest")], ["hall", "nil"], "{line}");
    }
}

#[test]
fn an_attack_on_a_disguise_carries_on_against_the_monster() {
    let mut play = scripted(
        MIMIC,
        "for _, e in ipairs { 'hit', 'miss' } do on(e, 'mimic', function() say('Swung.') end) end",
    );
    play.does("attack chest", "Swung.");
    play.does("attack it", "Swung.");
}

#[test]
fn the_dead_leave_a_body_and_all_they_had() {
    let mut play = hall(
        "monster.orc = { HERE, ENEMY, body = 'corpse' }
        monster.rat = { HERE, ENEMY, body = 'pelt' }
        item.corpse.fixed = true
        item.pelt = {}
        item.ring.location = 'orc'",
    );
    play.lua("combat.damage(world.orc, 10) combat.damage(world.rat, 10)");
    play.at_once("get corpse", "cannot move");
    play.does("get all", "You take the pelt.\nYou take the ring.");
}
