use super::{among, gets};
use crate::support::lacks;
use crate::world::hall;

#[test]
fn a_list_takes_one_turn() {
    let mut play = among(&["axe", "map", "shield"]);
    gets(&mut play, "get axe and shield", &[0, 2]);
    gets(&mut play, "get axe, map, and a shield", &[0, 1, 2]);
    play.at_once("get axe and anvil", "\"anvil\"");
    play.at_once("open axe and shield", "one thing at a time");
}

#[test]
fn all_may_have_a_name_and_exceptions() {
    let mut play = among(&["gold coin", "tin coin", "rope"]);
    gets(&mut play, "get all", &[0, 1, 2]);
    gets(&mut play, "get all except rope", &[0, 1]);
    gets(&mut play, "take everything but the rope and tin coin", &[0]);
    gets(&mut play, "get all of the coins", &[0, 1]);
    gets(&mut play, "get all coins except for gold", &[1]);
    play.at_once("get all except rop3", "\"rop3\"");
    play.at_once("eat all", "one thing at a time");
}

#[test]
fn all_leaves_out_what_is_fixed_hidden_worn_or_anothers() {
    let mut play = hall(
        "item.altar = { HERE, fixed = true }
        item.niche = { HERE, embedded = true, fixed = true, container = 'on' }
        item.idol.location = 'niche'
        monster.monk = { HERE, NEUTRAL }
        item.bell.location = 'monk'
        item.hat = { HELD, wear = 'clothing', worn = true }
        item.bag = { HERE, container = 'in' }
        item.pin.location = 'bag'",
    );
    assert_eq!(play.send("get all"), "You take the bag.");
    assert_eq!(play.send("get all from bag"), "You take the pin.");
    assert_eq!(play.send("put all in bag"), "You put the pin in the bag.");
    assert_eq!(play.send("drop all"), "You drop the bag.");
}

#[test]
fn it_and_them_stand_for_what_was_last_named() {
    let mut play = among(&["axe", "rope", "pin"]);
    play.at_once("get it", "what \"it\" stands for");
    play.send("x axe");
    gets(&mut play, "get it and rope", &[0, 1]);
    gets(&mut play, "get all but it", &[1, 2]);
    play.send("get rope and pin");
    lacks(&play.does("drop them", "the rope.\nYou drop the pin"), "axe");
    play.send("x axe. north");
    play.at_once("get it", "The axe is not here");
}

#[test]
fn him_and_her_outlast_the_naming_of_things() {
    let mut play = hall("monster.nun = { HERE, FRIEND }\nitem.bell = { HERE }");
    play.takes_turns(3, "x nun. get bell. give it to her", "You give the bell to the nun");
}
