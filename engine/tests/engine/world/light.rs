use super::hall;
use crate::support::{Play, has, lacks};

fn cellar(things: &str) -> Play {
    hall(&format!("room.hall.dark = true\nroom.hall.description = 'Damp walls.'\n{things}"))
}

#[test]
fn a_dark_room_shows_nothing_until_it_is_lit() {
    let mut play = cellar("item.lamp = { HELD, light = true }\nitem.gem = { HERE }");
    has(&play.opening, "Darkness");
    ["Damp", "gem", "north"].iter().for_each(|part| lacks(&play.opening, part));
    has(&play.does("light lamp", "Damp walls."), "a gem");
    play.send("extinguish lamp");
    play.does("use lamp", "You light");
}

#[test]
fn a_dark_room_may_have_its_own_name_and_description() {
    let play =
        cellar("room.hall.dark_name = 'Somewhere'\nroom.hall.dark_description = 'Dripping.'");
    has(&play.opening, "Somewhere\nDripping.");
}

#[test]
fn few_commands_work_in_the_dark_and_attack_is_not_one() {
    let mut play = cellar("item.pie = { HELD, edible = true }\nmonster.bat = { HERE, ENEMY }");
    for line in ["attack bat", "attack", "eat pie", "drop pie", "x pie", "get all", "smile"] {
        play.at_once(line, "too dark");
    }
    play.at_once("inventory", "a pie");
    play.at_once("status", "Health");
    play.does("north", "Yard");
}

#[test]
fn fuel_burns_a_unit_a_turn_with_warnings_from_twenty() {
    let mut play = cellar("item.torch = { HELD, light = true, fuel = 22 }");
    lacks(&play.send("light torch"), "dim");
    play.does("wait", "growing dim");
    assert_eq!(play.int("world.torch.fuel"), 20);
    lacks(&play.send(&"z. ".repeat(19)), "burnt out");
    play.does("z", "has burnt out");
    play.at_once("look", "Darkness");
    play.at_once("light torch", "burnt out");
}

#[test]
fn a_light_burns_wherever_in_the_room_it_stands_unless_it_is_endless() {
    let mut play = cellar(
        "item.shelf = { HERE, container = 'on' }
        item.candle = { location = 'shelf', light = true, lit = true, fuel = 1 }
        item.orb = { HELD, light = true, lit = true }",
    );
    play.does("wait", "The candle has burnt out");
    play.at_once("look", "Damp walls.");
}

#[test]
fn only_one_light_burns_at_a_time() {
    let mut play = hall(
        "item.lamp = { HELD, light = true, lit = true }\nitem.torch = { HERE, light = true }\nitem.rock = { HERE }",
    );
    play.does("light torch", "The lamp goes out");
    play.at_once("i", "a torch (lit)");
    play.at_once("extinguish lamp", "not lit");
    play.at_once("light rock", "cannot light");
}

#[test]
fn dropping_giving_or_stowing_a_light_puts_it_out() {
    for line in ["drop lamp", "give lamp to monk", "put lamp in box"] {
        let mut play = hall(
            "item.lamp = { HELD, light = true, lit = true }
            item.box = { HERE, container = 'in' }
            monster.monk = { HERE, FRIEND }",
        );
        play.does(line, "The lamp goes out");
    }
}

#[test]
fn a_light_dropped_in_the_dark_is_found_by_touch() {
    let mut play = cellar("item.lamp = { HELD, light = true, lit = true }");
    play.send("drop lamp");
    play.does("light lamp", "You light the lamp");
    assert_eq!(play.place_of("lamp"), "player");
}

#[test]
fn lighting_what_is_lit_offers_to_put_it_out() {
    let mut play = hall("item.lamp = { HELD, light = true, lit = true }");
    play.at_once("light lamp", "Put it out?");
    play.at_once("n", "Very well");
    assert_eq!(play.lua("(game.act(player, 'light', { item = world.lamp }))"), "false");
    play.send("light lamp");
    play.does("yes", "The lamp goes out");
}

#[test]
fn coming_into_the_light_offers_to_save_fuel_and_n_is_still_north() {
    let mut play = cellar("item.lamp = { HELD, light = true, lit = true, fuel = 99 }");
    play.does("north", "Put it out?");
    play.at_once("n", "cannot go that way");
    play.send("south. north");
    play.does("y", "The lamp goes out");
}
