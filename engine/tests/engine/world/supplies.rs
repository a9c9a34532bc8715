use super::hall;
use crate::support::lacks;
use varn_engine::Ending;

#[test]
fn a_drink_must_be_open_heals_by_the_serving_and_ends_worthless() {
    let mut play = hall(
        "item.flask = { HELD, drinkable = true, open = false, servings = 2, heals = 3, value = 9 }",
    );
    play.lua("player.health = 13");
    play.at_once("drink flask", "Open the flask first");
    play.at_once("eat flask", "cannot eat");
    play.takes_turns(2, "open flask. drink flask", "regain 3");
    play.does("x flask", "There is 1 serving left");
    play.does("drink from flask", "the last of");
    assert_eq!((play.int("player.health"), play.int("world.flask.value")), (18, 0));
    play.at_once("drink flask", "nothing left");
}

#[test]
fn food_that_is_eaten_up_is_gone_unless_it_is_endless() {
    let mut play = hall(
        "item.pie = { HELD, edible = true }\nitem.moss = { HERE, edible = true, servings = 'endless' }",
    );
    play.at_once("drink pie", "cannot drink");
    play.does("eat pie", "You eat the pie");
    assert_eq!(play.place_of("pie"), "nil");
    play.takes_turns(3, "eat moss. g. g", "some of the moss");
}

#[test]
fn poison_ignores_armour_and_can_kill() {
    let mut play =
        hall("player.armor = 5\nitem.toadstool = { HELD, edible = true, servings = 2, harms = 9 }");
    play.send("eat toadstool");
    assert_eq!(play.int("player.health"), 9);
    play.send("eat toadstool");
    assert_eq!(play.game.ending(), Some(Ending::Lost));
}

#[test]
fn a_monster_takes_one_serving_and_hands_the_rest_back() {
    let mut play = hall(
        "item.loaf = { HELD, edible = true, servings = 2, heals = 4 }\nmonster.monk = { HERE, FRIEND }",
    );
    play.lua("world.monk.health = 1");
    play.does("give loaf to monk", "hands the loaf back");
    assert_eq!((play.int("world.monk.health"), play.place_of("loaf")), (5, "player".into()));
    lacks(&play.does("again", "The monk eats the loaf"), "back");
}

#[test]
fn soup_is_eaten_or_drunk_as_the_player_says() {
    let mut play = hall("item.soup = { HELD, edible = true, drinkable = true, servings = 5 }");
    play.does("drink soup", "a drink of");
    play.does("eat soup", "You eat");
}
