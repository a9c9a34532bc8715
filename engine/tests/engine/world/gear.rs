use super::hall;
use crate::support::{Play, has};

fn armoury() -> Play {
    hall(
        "item.jerkin = { HERE, wear = 'leather' }
        item.hauberk = { HERE, wear = 'chain' }
        item.buckler = { HERE, wear = 'shield' }
        item.targe = { HERE, wear = 'shield' }
        item.hat = { HERE, wear = 'clothing' }
        item.cloak = { HERE, wear = 'clothing' }
        weapon.knife = { HERE, type = 'sword', damage = '1d4' }
        weapon.maul = { HERE, type = 'club', damage = '2d6', hands = 2 }",
    )
}

#[test]
fn one_suit_and_one_shield_go_with_any_clothes() {
    let mut play = armoury();
    play.takes_turns(
        4,
        "wear hauberk. wear buckler. put on hat. put cloak on",
        "You put on the cloak",
    );
    play.at_once("wear jerkin", "Take off the hauberk first");
    play.at_once("wear targe", "Take off the buckler first");
    play.at_once("wear hat", "already wearing");
    play.at_once("wear knife", "cannot wear");
    play.at_once("status", "Armour 3, burden 25");
}

#[test]
fn armour_stops_counting_when_removed_or_dropped() {
    let mut play = armoury();
    play.send("wear jerkin. wear buckler");
    play.does("remove buckler", "You take off the buckler");
    play.at_once("take off buckler", "not wearing");
    play.at_once("status", "Armour 1, burden 10");
    play.does("drop jerkin", "You take off the jerkin.\nYou drop");
    play.at_once("status", "Armour 0, burden 0");
}

#[test]
fn a_shield_and_a_two_handed_weapon_exclude_each_other() {
    let mut play = armoury();
    play.send("ready maul");
    play.at_once("wear buckler", "needs both hands");
    play.takes_turns(2, "wield knife. wear buckler", "You put on");
    play.at_once("ready maul", "needs both hands");
}

#[test]
fn readying_takes_the_weapon_first_and_dropping_unreadies_it() {
    let mut play = armoury();
    play.at_once("ready hat", "no weapon");
    play.does("ready knife", "You take the knife.\nYou ready the knife.");
    play.at_once("ready knife", "already");
    has(&play.send("i"), "a knife (readied)");
    play.send("drop knife");
    play.at_once("status", "bare hands, 1d2");
}
