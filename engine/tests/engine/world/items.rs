use super::{hall, scripted};
use crate::support::{has, lacks};

#[test]
fn things_are_taken_listed_and_dropped() {
    let mut play = hall("item.vase = { HERE, weight = 7 }");
    play.at_once("drop vase", "You do not have the vase");
    play.does("get vase", "You take the vase");
    play.at_once("take vase", "already have");
    has(&play.at_once("inventory", "a vase"), "Weight 7 of 180");
    play.takes_turns(2, "north. drop vase", "You drop the vase");
    assert_eq!(play.place_of("vase"), "yard");
    play.at_once("i", "carrying nothing");
}

#[test]
fn the_player_carries_ten_times_hardiness_and_contents_count() {
    let mut play = hall(
        "player.hardiness = 10
        item.sack = { HERE, weight = 40, container = 'in' }
        item.ore = { location = 'sack', weight = 60 }
        item.pin = { HERE }
        item.anvil = { HERE, weight = 101 }",
    );
    play.at_once("get anvil", "too heavy to lift");
    play.does("get sack", "You take");
    play.at_once("get pin", "cannot carry the pin as well");
    play.does("get ore", "You take the ore");
}

#[test]
fn fixed_things_and_creatures_and_their_belongings_stay_put() {
    let mut play = hall(
        "item.altar = { HERE, fixed = true }
        monster.monk = { HERE, NEUTRAL }
        item.bell = { location = 'monk' }",
    );
    play.at_once("get altar", "cannot move the altar");
    play.at_once("get monk", "cannot do that with the monk");
    play.at_once("get bell", "The monk has the bell");
}

#[test]
fn reading_shows_the_text_then_each_effect_once_the_book_is_open() {
    let mut play = hall(
        "item.book = { HERE, open = false, text = 'Preface.', effects = ['one', 'two'] }
        effect.one.text = 'First.'
        effect.two.text = 'Second.'
        item.rock = { HERE }",
    );
    play.at_once("read book", "Open the book first");
    play.send("open book");
    play.does("read book", "Preface.\nFirst.\nSecond.");
    play.at_once("read rock", "nothing to read");
}

#[test]
fn use_stands_for_the_verb_that_suits() {
    let mut play = hall(
        "weapon.axe = { HERE, type = 'axe', damage = 1 }
        item.ale = { HERE, drinkable = true }
        item.pie = { HERE, edible = true }
        item.hat = { HERE, wear = 'clothing' }
        item.lamp = { HERE, light = true }
        item.rock = { HERE }",
    );
    let verbs =
        [("axe", "ready"), ("ale", "drink"), ("pie", "eat"), ("hat", "put on"), ("lamp", "light")];
    for (thing, verb) in verbs {
        play.does(&format!("use {thing}"), &format!("You {verb} "));
    }
    play.at_once("use rock", "cannot think how");
    play.at_once("use rock on axe", "Nothing happens");
}

#[test]
fn a_refusal_takes_back_the_taking_that_led_up_to_it() {
    let mut play = hall(
        "item.cup = { HERE, container = 'in', capacity = 1 }\nitem.brick = { HERE, weight = 2 }",
    );
    lacks(&play.at_once("put brick in cup", "no room"), "You take");
    assert_eq!(play.place_of("brick"), "hall");
}

#[test]
fn a_script_can_stop_the_taking_that_another_verb_needs() {
    let mut play = scripted(
        "item.crown = { HERE, wear = 'clothing' }",
        "on('before_get', 'crown', function() say('It burns.') return false end)",
    );
    play.at_once("wear crown", "It burns.");
    assert_eq!(play.lua("world.crown.worn"), "false");
}
