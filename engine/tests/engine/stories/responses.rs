//! Replies and scenery from tables alone.

use super::{check, findings, play};
use crate::support::{has, lacks};

#[test]
fn a_response_stands_in_for_the_stock_reply() {
    check(
        r#"
        responses.xyzzy = "Not here."
        player.responses.kiss = "Vain."
        room.yard = { responses = { listen = "Crows.", go = "Walls all round." }, exits.north = "yard" }
        item.cart = { location = "yard", fixed = true, responses = { push = "One wheel is gone.", get = "Too big.", attack = "Thud." } }
        item.hat = { location = "yard", wear = "clothing", responses = { wear = "It fits.", cut = "Not the hat.", examine = "Felt." } }
        item.box = { location = "yard", key = "hat", responses.open = "Creak." }
        monster.mule = { location = "yard", hardiness = 9, agility = 9, friendliness = "neutral", responses = { attack = "Never.", show = "It eats it." } }
        "#,
        "",
        "
        > listen
        Crows.
        > listen to cart
        No sound of note comes from the cart.
        > shove cart
        One wheel is gone.
        > take cart
        Too big.
        > hit cart
        Thud.
        > west
        Walls all round.
        > x hat
        Felt.
        > wear hat
        You take the hat.
        It fits.
        > wear hat
        You are already wearing the hat.
        > cut cart with hat
        Cutting the cart would not help.
        > open box
        You unlock the box with the hat.
        Creak.
        > show hat to mule
        It eats it.
        > attack mule
        Never.
        > plugh
        Not here.
        > kiss me
        Vain.
        ",
    );
}

#[test]
fn scenery_is_described_and_never_listed() {
    check(
        r#"
        room.yard = { description = "Mud and straw.", scenery = { "mud|straw" = "Trodden.", "low sky" = "Rain soon.", door = "Painted." }, responses.smell = "Horses." }
        item.straw_hat.location = "yard"
        item.iron_door = { location = "yard", description = "Rusty.", fixed = true }
        "#,
        "",
        r#"
        > x straw
        Trodden.
        > x sky
        Rain soon.
        > get it
        The low sky is best left where it is.
        > smell mud
        Horses.
        > x door
        Rusty.
        > get straw
        You take the straw hat.
        > /lua #world.yard.contents, #game.all "item"
        2  2
        "#,
    );
}

#[test]
fn one_thing_is_in_several_rooms_until_it_leaves_them() {
    check(
        r#"
        room.yard.exits.north = "ford"
        room.ford.exits = { south = "yard", north = "hill" }
        room.hill.exits.south = "ford"
        item.river = { location = "ford", also_in = ["yard"], container = "in" }
        item.fish.location = "river"
        "#,
        "",
        r#"
        > x river
        You see nothing special about the river.
        In the river you see a fish.
        > n. get fish
        ...
        > /lua world.fish.location == player
        true
        > n
        Hill
        Exits: south.
        > /lua game.remove "river"
        > s
        Ford
        Exits: north, south.
        "#,
    );
}

#[test]
fn editing_scenery_shows_at_once_and_loses_nothing() {
    let mut game = play("room.yard.scenery = { mud = 'Wet.', sky = 'Grey.' }", "");
    game.send("x mud. x sky. save");
    let receipt = game.edit("adventure.toml", "mud = 'Wet.', sky = 'Grey.'", "mud = 'Dry.'");
    has(&receipt, "scenery");
    lacks(&receipt, "scenery.yard");
    assert_eq!(game.send("x mud"), "Dry.");
    lacks(&game.send("restore"), "left out");
}

#[test]
fn a_response_that_can_never_be_shown_is_reported_at_its_key() {
    let toml = r#"
        room.hall.responses = { listen = "a", push = "b" }
        item.bed = { location = "hall", responses = { lie = "c", sing = "d", ask = "e" } }
        monster.orc = { location = "hall", hardiness = 5, agility = 5, responses = { talk = "f", kick = "g", wear = "h" } }
    "#;
    let found = findings(toml).into_iter().filter(|found| found.0 == "unused-response");
    let keys: Vec<String> = found.map(|found| found.1.split(' ').next().unwrap().into()).collect();
    assert_eq!(keys, ["push", "sing", "ask", "kick", "wear"]);
}

#[test]
fn a_synonym_as_a_key_is_an_error_that_names_the_action() {
    let report = varn_engine::check(&crate::support::files(
        "room.hall.responses = { take = 'a', sniff = 'b' }",
        "",
    ));
    let errors = crate::support::describe(&report.diagnostics);
    has(&errors, "`get`");
    has(&errors, "`smell`");
}

#[test]
fn a_bystander_s_attack_response_does_not_wait_for_range() {
    super::check(
        r#"
        room.hall = {}
        item.door.location = "hall"
        monster.bob = { location = "hall", hardiness = 5, agility = 5, position = 8, friendliness = "neutral", responses.attack = "Too old." }
        "#,
        "",
        r#"
        > attack bob
        Too old.
        > say "time" to door
        You say, "time"
        "#,
    );
}
