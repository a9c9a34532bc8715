//! However a stack is divided, nothing of it is made or lost.

use super::play;
use crate::support::{Play, has};

/// How many things made from `id` the holder has.
fn count(game: &mut Play, holder: &str, id: &str) -> String {
    game.lua(&format!(
        "(function() local n = 0 for _, it in ipairs({holder}.contents) do \
         if it.original == world.{id} then n = n + it.quantity end end return n end)()"
    ))
}

fn after(toml: &str, lua: &str, commands: &str) -> Play {
    let guard = "monster.guard = { location = 'hall', hardiness = 20, agility = 9, friendliness = 'friend' }";
    let mut game = play(&format!("room.hall = {{}}\n{guard}\n{toml}"), lua);
    commands.split(',').for_each(|command| drop(game.send(command)));
    game
}

#[test]
fn an_action_that_needs_another_first_keeps_its_part() {
    let mut game = after(
        "item.hat = { location = 'player', wear = 'clothing', quantity = 2 }",
        "",
        "wear hat,drop it",
    );
    assert_eq!(
        [count(&mut game, "player", "hat"), count(&mut game, "world.hall", "hat")],
        ["1", "1"]
    );
    let mut game = after(
        "item.hat = { location = 'hall', wear = 'clothing', quantity = 4 }",
        "",
        "get 2 hats",
    );
    has(&game.send("wear 2 hats"), "You put on the two hats.");
}

#[test]
fn a_part_stays_apart_while_a_script_needs_it_or_has_changed_it() {
    let gems = "item.gem = { location = 'player', quantity = 3, value = 1 }";
    let lua = "command('toss {held}', function(gem) state.gem = gem; ask('Sure?', 'tossed') end)
        on('tossed', function() state.gem.location = world.hall end)
        command('polish {held}', function(gem) gem.value = 100 end)";
    let mut game = after(gems, lua, "toss 1 gem,yes");
    assert_eq!(
        [count(&mut game, "player", "gem"), count(&mut game, "world.hall", "gem")],
        ["2", "1"]
    );
    let mut game = after(gems, lua, "polish 1 gem");
    assert_eq!(
        (game.int("world.gem.quantity"), count(&mut game, "player", "gem")),
        (2, "3".into())
    );
}

#[test]
fn a_friend_drinks_one_and_hands_over_as_many_as_were_asked_for() {
    let mut game = after(
        "item.potion = { location = 'player', quantity = 4, drinkable = true, heals = 2 }",
        "",
        "give potions to guard",
    );
    assert_eq!(game.int("world.potion.quantity"), 3);
    for command in ["request 2 arrows from guard", "request 2 arrows", "ask guard for 2 arrows"] {
        let mut game = after("item.arrow = { location = 'guard', quantity = 12 }", "", command);
        assert_eq!(count(&mut game, "player", "arrow"), "2", "{command}");
    }
}

#[test]
fn a_fumble_breaks_one_weapon_of_a_stack() {
    let mut game = play(
        "room.hall = {}
        player.weapon = 'knife'
        weapon.knife = { quantity = 5, type = 'sword', damage = 1 }
        monster.orc = { location = 'hall', position = 0, hardiness = 9000, agility = 1, fights = false, courage = 200 }",
        "on('before_drop', function() return false end)",
    );
    let broke = (0..2000).any(|_| {
        game.send("/lua player.health = player.hardiness");
        game.send("attack orc").contains("breaks")
    });
    assert!(broke);
    assert_eq!(count(&mut game, "player", "knife"), "4");
}

#[test]
fn loose_money_can_be_put_somewhere_without_going_to_the_purse() {
    let things = "item.ducat = { location = 'hall', money = true, value = 5 }
        item.box = { location = 'hall', container = 'in', open = true }";
    let mut game = after(things, "", "put ducat in box");
    assert_eq!((count(&mut game, "world.box", "ducat"), game.int("player.gold")), ("1".into(), 0));
    let mut game = after(things, "", "rub box with ducat");
    assert_eq!((count(&mut game, "player", "ducat"), game.int("player.gold")), ("0".into(), 5));
}
