use super::hall;
use crate::support::{Play, has, lacks};

#[test]
fn the_opening_has_the_title_author_and_introduction() {
    let mut play = hall(
        "title = 'The Mill'\nauthor = 'Ann'\ndescription = 'A short tale.'
        intro = ['Welcome, {player}.', 'Go in.']
        player.name = 'Tam'",
    );
    assert!(play.opening.starts_with("The Mill\nby Ann\n\nWelcome, Tam.\n\nGo in.\n\nHall"));
    play.at_once("info", "by Ann\nA short tale.");
}

#[test]
fn long_descriptions_come_at_first_sight_and_then_on_request() {
    let mut play = hall(
        "room.yard.description = 'Cobbles.'
        item.cart = { location = 'yard', description = 'One wheel.' }
        monster.mule = { location = 'yard', NEUTRAL, description = 'Grey ears.' }",
    );
    let first = play.send("north");
    let second = play.send("south. north");
    for (request, text) in
        [("look", "Cobbles."), ("x cart", "One wheel."), ("look at mule", "Grey ears.")]
    {
        has(&first, text);
        lacks(&second, text);
        has(&play.send(request), text);
    }
}

#[test]
fn a_thing_is_described_when_it_comes_to_light_and_never_for_being_dropped() {
    let mut play = hall(
        "item.box = { HERE, container = ['in', 'on'], open = false }
        item.gem = { location = 'box', description = 'It glitters.' }
        item.cup = { location = 'box', placement = 'on', description = 'Chipped.' }
        item.nail = { HERE, embedded = true, description = 'Rusty.' }
        item.hat = { HELD, description = 'Felt.' }",
    );
    has(&play.opening, "Chipped.");
    play.does("open box", "It glitters.");
    play.does("get nail", "Rusty.");
    assert_eq!(play.send("get gem. drop gem and hat").lines().count(), 3);
}

#[test]
fn an_embedded_thing_is_listed_once_named_and_scenery_never() {
    let mut play =
        hall("item.idol = { HERE, embedded = true }\nitem.mural = { HERE, listed = false }");
    lacks(&play.opening, "You see");
    play.at_once("get all", "nothing");
    play.takes_turns(2, "x idol. x mural", "about the mural");
    play.at_once("look", "You see an idol.");
}

#[test]
fn examining_a_creature_shows_its_health_and_gear() {
    let mut play = hall(
        "monster.monk = { HERE, NEUTRAL, weapon = 'staff' }
        weapon.staff = { type = 'club', damage = 1 }
        item.bell.location = 'monk'",
    );
    play.does("x monk", "is unhurt.\nThe monk wields a staff.\nThe monk carries a bell.");
}

#[test]
fn the_player_as_an_object_is_yourself() {
    let mut play = hall("item.pin = { HELD }");
    play.does("x me", "nothing special about yourself.\nYou are unhurt.");
    play.at_once("get myself", "with yourself");
    play.at_once("put pin in me", "in yourself");
}

#[test]
fn effects_chain_inline_or_by_paragraph() {
    let mut play = hall(
        "room.hall.exits.up = { to = 'yard', effect = 'one' }
        effect.one = { text = 'One.', next = 'two', inline = true }
        effect.two = { text = 'Two.', next = 'three' }
        effect.three = { text = 'Three.' }",
    );
    play.does("up", "One. Two.\nThree.\nYard");
}

#[test]
fn active_hints_are_listed_and_answered_one_at_a_time() {
    let mut play = hall(
        "hint.later = { question = 'Who?', answers = 'Him.', active = false }
        hint.gate = { question = 'How?', answers = ['Look.', 'Dig.'] }",
    );
    lacks(&play.at_once("hints", "1. How?"), "Who?");
    lacks(&play.at_once("hint 1", "(1 of 2) Look."), "Dig.");
    play.at_once("hint 1", "(2 of 2) Dig.");
    play.at_once("hint 0", "1. How?");
    hall("").at_once("hints", "no hints");
}

#[test]
fn articles_and_plurals_are_guessed() {
    let seen =
        |record: &str| Play::new(&format!("[room.hall]\n{record}\nlocation = 'hall'"), "").opening;
    for name in [
        "a honey pot",
        "an hourglass",
        "a unicorn horn",
        "an uninked pen",
        "some gumdrops",
        "a canvas",
        "Excalibur",
    ] {
        let bare = name.split_once(' ').map_or(name, |(_, bare)| bare);
        has(&seen(&format!("[item.thing]\nname = '{bare}'")), &format!("see {name}."));
    }
    for (one, many) in [
        ("grouse", "grouses"),
        ("mouse", "mice"),
        ("wolf", "wolves"),
        ("harpy", "harpies"),
        ("man of straw", "men of straw"),
    ] {
        let group =
            format!("[monster.them]\nname = '{one}'\ncount = 2\nhardiness = 1\nagility = 1");
        has(&seen(&group), &format!("two {many}."));
    }
}
