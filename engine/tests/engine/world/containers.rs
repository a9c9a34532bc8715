use super::hall;
use crate::support::lacks;

#[test]
fn a_shut_container_hides_and_keeps_what_is_in_it() {
    let mut play = hall(
        "item.chest = { HERE, container = 'in', open = false }
        item.gem = { location = 'chest' }
        item.pin = { HELD }",
    );
    play.at_once("get gem", "You see no \"gem\"");
    play.at_once("get all from chest", "The chest is closed");
    play.at_once("put pin in chest", "Open the chest first");
    play.at_once("close chest", "already closed");
    play.does("open chest", "In the chest you see a gem");
    play.at_once("open chest", "already open");
    play.does("remove gem from chest", "You take the gem");
    play.does("put pin into chest", "You put the pin in the chest");
    play.at_once("put pin in chest", "already in the chest");
    play.does("close chest", "You close");
    lacks(&play.does("x chest", "is closed"), "pin");
    play.at_once("open gem", "does not open");
}

#[test]
fn what_is_on_a_thing_is_always_in_sight() {
    let mut play = hall("item.table = { HERE, container = 'on' }\nitem.cup = { HELD }");
    play.at_once("put cup in table", "cannot put things in the table");
    play.does("put cup on table", "on the table");
    play.at_once("look", "On the table you see a cup");
    play.does("take cup off table", "You take the cup");
}

#[test]
fn what_is_under_or_behind_is_found_by_looking_there() {
    for way in ["under", "behind"] {
        let mut play = hall(&format!(
            "item.bed = {{ HERE, fixed = true, container = '{way}' }}\nitem.coin.location = 'bed'"
        ));
        lacks(&play.send("look"), "coin");
        play.at_once("get coin", "You see no");
        play.does(&format!("look {way} bed"), "the bed you see a coin");
        play.does(&format!("get coin from {way} bed"), "You take the coin");
        play.does(&format!("put coin {way} bed"), &format!("{way} the bed"));
    }
}

#[test]
fn moving_a_cover_leaves_what_it_hid_and_brings_what_is_on_it() {
    let mut play = hall(
        "item.rug = { HERE, container = ['under', 'on'] }
        item.coin = { location = 'rug' }
        item.crack = { location = 'rug', hidden = true }
        item.cup = { location = 'rug', placement = 'on' }",
    );
    lacks(&play.does("get rug", "uncovers a coin"), "crack");
    assert_eq!([play.place_of("coin"), play.place_of("cup")], ["hall", "rug"]);
}

#[test]
fn containers_are_limited_by_weight_and_by_count() {
    let mut play = hall(
        "item.bag = { HERE, container = 'in', capacity = 5 }
        item.box = { HERE, container = 'in', max_items = 1 }
        item.brick = { HELD, weight = 5 }
        item.pin = { HELD }
        item.nail = { HELD }",
    );
    play.does("put brick in bag", "You put");
    play.at_once("put pin in bag", "no room");
    play.does("put pin in box", "You put");
    play.at_once("put nail in box", "no room");
}

#[test]
fn nothing_goes_inside_itself() {
    let mut play = hall(
        "item.bag = { HELD, container = 'in' }\nitem.box = { location = 'bag', container = 'in' }",
    );
    play.at_once("put bag in bag", "cannot hold itself");
    play.at_once("put bag in box", "cannot hold itself");
    play.at_once("i", "  a bag\n    a box");
}

#[test]
fn a_monster_comes_out_when_its_container_is_opened() {
    let mut play = hall(
        "item.urn = { HERE, container = 'in', open = false }\nmonster.imp = { location = 'urn', ENEMY }",
    );
    play.does("open urn", "An imp comes out of the urn");
    assert_eq!(play.place_of("imp"), "hall");
}

#[test]
fn a_smashed_container_spills_and_is_open_for_good_and_worthless() {
    let mut play = hall(
        "player.weapon = 'axe'
        weapon.axe = { type = 'axe', damage = 4 }
        item.crate = { HERE, container = 'in', strength = 8, value = 50 }
        item.gem.location = 'crate'",
    );
    play.at_once("open crate", "stuck fast");
    play.does("attack crate", "which holds");
    play.does("smash crate", "Out of the crate falls a gem");
    assert_eq!((play.place_of("gem"), play.int("world.crate.value")), ("hall".into(), 0));
    play.at_once("close crate", "too broken");
    play.at_once("attack crate", "nowhere");
    play.at_once("attack gem", "nowhere");
}

#[test]
fn open_effects_show_once_before_the_contents_and_undo_brings_them_back() {
    let mut play = hall(
        "item.coffin = { HERE, container = 'in', open = false, open_effects = ['dust'] }
        item.ring = { location = 'coffin' }
        effect.dust.text = 'Dust rises.'",
    );
    play.at_once("read coffin", "nothing to read");
    play.does("open coffin", "You open the coffin.\nDust rises.\nIn the coffin");
    play.send("undo");
    play.does("open coffin", "Dust rises.");
    play.send("close coffin");
    play.does("open coffin", "You open the coffin.\nIn the coffin");
}
