//! Seats, switches, stacks, the score and quests.

use super::{check, expect, play};
use crate::support::has;

#[test]
fn the_player_sits_and_gets_up_to_leave() {
    check(
        r#"
        room.hall.exits.north = "yard"
        room.yard.exits.south = "hall"
        item.stool = { location = "hall", enterable = true, fixed = false }
        "#,
        "",
        "
        > sit
        You sit down on the stool.
        > get stool
        You would have to get off the stool first.
        > look
        Hall
        Here, you see a stool.
        Exits: north.
        You are on the stool.
        > stand up
        You get off the stool.
        > stand
        You are on your feet already.
        > lie on stool. n
        You lie down on the stool.
        You get off the stool.
        Yard
        ...
        > /lua player.inside
        nil
        ",
    );
}

#[test]
fn a_vehicle_goes_with_the_player() {
    check(
        r#"
        room.hall.exits.north = "yard"
        room.yard.exits.south = "hall"
        item.cart = { location = "hall", vehicle = true, container = "in", open = true }
        item.sack.location = "cart"
        "#,
        "",
        "
        > get in cart
        You get into the cart.
        > ride north
        Yard
        Here, you see a cart.
        Exits: south.
        You are in the cart.
        > close cart. out
        You close the cart.
        Open the cart first.
        > open cart. get out. s
        ...
        > /lua world.sack.room.id, player.room.id
        yard  hall
        ",
    );
}

#[test]
fn a_switch_is_worked_by_several_verbs() {
    check(
        r#"
        room.hall = {}
        item.lever = { location = "hall", fixed = true, switched_on = false }
        "#,
        r#"on("after_switch_on", function() say "Clank." end)"#,
        "
        > turn off lever
        The lever is off already.
        > pull lever
        You switch the lever on.
        Clank.
        > x lever
        You see nothing special about the lever.
        The lever is switched on.
        > use lever
        You switch the lever off.
        ",
    );
}

#[test]
fn a_stack_is_split_and_joined_and_weighs_what_its_parts_do() {
    let toml = r#"
        room.hall = {}
        item.arrow = { location = "hall", quantity = 12, weight = 2, points = 5 }
        item.bun = { location = "player", quantity = 3, edible = true, weight = 0 }
        item.bag = { location = "player", container = "in", weight = 0 }
    "#;
    let mut game = play(toml, "");
    expect(
        &mut game,
        "
        > get three arrows
        You take the three arrows.
        Your score goes up by 5.
        > get arrows
        You take the nine arrows.
        > drop 2 arrows
        You drop the two arrows.
        > put arrow in bag
        You put the arrow in the bag.
        > eat bun
        You eat the bun.
        > save
        ...
        > restore
        ...
        > i
        You are carrying:
          nine arrows
          two buns
          a bag
            an arrow
        Weight 20 of 180. Gold 0.
        > get all
        You take the two arrows.
        > /lua world.arrow.quantity, game.score()
        11  5
    ",
    );
}

#[test]
fn money_goes_to_the_purse_and_can_be_dropped_again() {
    check(
        r#"
        room.hall = {}
        item.ducat = { location = "hall", money = true, value = 5, quantity = 4 }
        "#,
        "",
        "
        > get ducats
        You take the four ducats.
        That is 20 gold for your purse.
        > drop 2 coins
        You drop the two gold coins.
        > drop 50 gold
        You have 18 gold to give.
        > get gold
        ...
        > /lua player.gold
        20
        ",
    );
}

#[test]
fn each_record_and_reason_scores_once() {
    check(
        r#"
        room.hall.exits.north = "vault"
        room.vault = { points = 2, exits = { south = "hall", out = "@exit" } }
        monster.rat = { location = "hall", hardiness = 1, agility = 1, friendliness = "neutral", points = 3 }
        item.gem = { location = "hall", points = 10 }
        "#,
        r#"on("after_pray", function() game.award(-1, "impiety") end)"#,
        "
        > n. s. n. pray. pray
        ...
        > /lua combat.damage(world.rat, 9)
        ...
        > score
        You have scored 4 out of 15, in 5 turns.
          -1 for impiety
          2 for vault
          3 for rat
        > out
        *** You have won ***
        You have scored 4 out of 15, in 6 turns.
        ...
        ",
    );
}

#[test]
fn quests_begin_and_end_by_their_conditions() {
    check(
        r#"
        room.hall = {}
        item.note = { location = "hall" }
        item.crown = { location = "hall" }
        quest.crown_hunt = { name = "Find the crown", description = "It is {if crown.seen: near|lost}.", starts_when = "has note", done_when = "has crown", points = 7 }
        quest.stay_quiet = { starts_when = "crown_hunt.status = done", failed_when = "state.sang" }
        "#,
        r#"
        on("after_sing", function() state.sang = true end)
        on("quest", "crown_hunt", function(e) table.insert(e.quest.notes, "Now " .. e.status .. ".") end)
        "#,
        "
        > journal
        There is nothing in your journal.
        > get note
        You take the note.
        New in your JOURNAL: Find the crown.
        > journal
        Find the crown
          It is near.
          Now active.
        > get crown
        You take the crown.
        Done: Find the crown.
        Your score goes up by 7.
        New in your JOURNAL: stay quiet.
        > sing
        You get through a few bars.
        Failed: stay quiet.
        > quests
        Find the crown (done)
        Stay quiet (failed)
        ",
    );
}

#[test]
fn questions_can_come_before_the_intro() {
    let lua = r#"
        on("before_intro", function() ask("Your name?", "named") end)
        on("named", function(e) player.name = e.answer; ask("Brave?", "chosen", { "yes", "no" }) end)
        on("chosen", function(e) state.brave = e.choice == 1 end)
        on("start", function() say("Brave: " .. tostring(state.brave)) end)
    "#;
    let mut game = play(
        "title = 'T'\nintro = 'Hello, *{player}*.'\nroom.hall = {}\nitem.mat = { location = 'hall', description = 'Worn.' }",
        lua,
    );
    assert_eq!(game.opening, "T\n\nYour name?");
    assert_eq!(game.send("Ann *Lee* {cycle: a|b}"), "Brave?\n  1. yes\n  2. no");
    game.send("save");
    has(&game.send("restore"), "Brave?");
    assert_eq!(
        game.send("1").trim(),
        "Hello, Ann *Lee* {cycle: a|b}.\n\nBrave: true\nHall\nNearby, you see a mat.\nMat: Worn."
    );
}
