//! `varn.shop` with stacks, ALL and money.

use super::format_2::{assert_explorer_wins, told_after_restoring, town};
use crate::support::{Play, has, lacks};

const SHOP: &str = "shop.keeper('ida', { endless = { 'tonic' } })
function count(holder, id)
  local sum = 0
  for _, thing in ipairs(holder.contents) do sum = sum + (thing.original.id == id and thing.quantity or 0) end
  return sum
end\n";

/// The player's gold, how many of a thing the player has, and how many the keeper has.
fn tally(play: &mut Play, id: &str) -> [i64; 3] {
    ["player.gold".into(), format!("count(player, '{id}')"), format!("count(world.ida, '{id}')")]
        .map(|expression| play.int(&expression))
}

#[test]
fn a_stack_is_traded_by_number_at_the_price_of_each() {
    let mut play = town(SHOP);
    has(&play.send("wares"), "12 arrows, 3 gold each");
    has(&play.send("buy arrow"), "give a number");
    has(&play.send("buy 4 arrows from ida"), "You pay 12 gold");
    assert_eq!(tally(&mut play, "arrow"), [35, 5, 7]);
    has(&play.send("sell 3 arrows"), "pays you 4 gold");
    assert_eq!(tally(&mut play, "arrow"), [39, 2, 10]);
    play.send("undo");
    assert_eq!(tally(&mut play, "arrow"), [35, 5, 7]);
    play.send("sell all arrows");
    assert_eq!(tally(&mut play, "arrow"), [42, 0, 12]);
    has(&play.send("wares"), "12 arrows");
    play.send("buy all arrows");
    assert_eq!(tally(&mut play, "arrow"), [6, 12, 0]);
}

#[test]
fn an_order_that_cannot_be_met_changes_nothing() {
    let mut play = town(SHOP);
    play.lua("player.gold = 10");
    for (line, reply) in [
        ("buy 13 arrows", "only 12 arrows"),
        ("buy 4 arrows", "cost 12 gold, and you have 10"),
        ("buy 0 arrows", "give a number"),
        ("buy three arrows", "in figures"),
        ("buy 99999999999 tonics", "and you have 10"),
        ("buy 2 ropes", "only a rope"),
    ] {
        has(&play.send(line), reply);
    }
    assert_eq!((tally(&mut play, "arrow"), play.game.turn()), ([10, 0, 12], 0));
}

#[test]
fn an_order_for_an_endless_ware_is_filled_once() {
    let mut play = town(&format!(
        "{SHOP} on('shop_bought', function(e) state.last = e.value.item.location == player and e.value.quantity end)"
    ));
    play.send("buy tonic. buy tonic. buy 3 tonics");
    assert_eq!((tally(&mut play, "tonic"), play.int("state.last")), ([40, 5, 1], 3));
    play.send("drink tonic");
    play.send("buy 2 arrows and tonic");
    assert_eq!(tally(&mut play, "tonic"), [32, 5, 1]);
}

#[test]
fn all_is_every_ware_or_everything_that_can_be_spared() {
    let mut play = town(SHOP);
    play.send("buy all");
    assert_eq!((tally(&mut play, "arrow"), play.game.turn()), ([50 - 4 - 2 - 36, 12, 0], 1));
    play.send("sell all");
    assert_eq!(tally(&mut play, "arrow"), [8 + 2 + 1 + 18, 0, 12]);
    assert_eq!(
        play.lua("player.weapon == world.sword and world.locket.location == player"),
        "true"
    );
    has(&play.send("sell all"), "nothing to spare");
    play.send("north");
    assert_eq!(play.send("buy all"), "Nobody here is trading.");
}

#[test]
fn money_is_not_a_ware_and_is_worth_its_whole_value() {
    let mut play = town(SHOP);
    lacks(&play.send("wares"), "ducat");
    has(&play.send("buy ducats"), "not for sale");
    play.lua("world.florin.location = player");
    play.send("sell florins");
    assert_eq!(tally(&mut play, "florin"), [64, 0, 0]);
}

#[test]
fn split_stacks_come_through_a_save_and_the_explorer_shops() {
    let told = told_after_restoring(SHOP, &["buy 5 arrows"], &["sell 2 arrows", "wares"]);
    has(&told, "Nine arrows");
    assert_explorer_wins(&format!("{SHOP} on('after_get', 'rope', function() game.win() end)"));
}
