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

#[test]
fn get_all_passes_over_an_item_that_says_so_and_drop_all_does_not() {
    let mut play = hall(
        "item.bin = { HERE, container = 'in', fixed = true }
        item.rag = { location = 'bin', get_all = false }
        item.rat = { HERE, get_all = false }
        item.cup = { HERE }",
    );
    play.send("get all");
    play.send("get all from bin");
    assert_eq!(["rag", "rat", "cup"].map(|id| play.place_of(id)), ["bin", "hall", "player"]);
    play.does("get rat", "You take the rat");
    play.send("drop all");
    assert_eq!(play.place_of("rat"), "hall");
}

const GUARDED_CROWN: &str = "item.crown = { HERE, wear = 'clothing', guard = 'monk' }
    item.cup = { HERE }
    monster.monk = { HERE, NEUTRAL }";

#[test]
fn from_format_2_a_guard_stops_every_way_of_taking_until_it_is_gone() {
    for gone in ["world.monk.location = world.yard", "world.monk.health = 0"] {
        let mut play = hall(&format!("format = 2\n{GUARDED_CROWN}"));
        for line in ["get crown", "wear crown", "give crown to monk"] {
            play.at_once(line, "The monk will not let you.");
        }
        lacks(&play.does("get all", "You take the cup"), "will not let you");
        assert_eq!(play.place_of("crown"), "hall");
        play.lua(gone);
        play.does("get all", "You take the crown");
    }
}

#[test]
fn a_guard_does_not_stop_a_monster_from_fetching_its_weapon() {
    let mut play = hall(
        "format = 2
        weapon.axe = { type = 'axe', damage = 1, guard = 'monk' }
        monster.monk = { HERE, NEUTRAL, weapon = 'axe' }",
    );
    play.lua("world.axe.location = world.hall");
    play.send("wait");
    assert_eq!(play.place_of("axe"), "monk");
}

#[test]
fn in_format_1_a_guard_does_not_stop_taking() {
    hall(GUARDED_CROWN).does("get crown", "You take the crown");
    has(&hall(GUARDED_CROWN).send("get all"), "You take the crown");
}
