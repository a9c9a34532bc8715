//! The standard library's conversations, shops, patrols, wanderers and conditions. This file has what they do in
//! format 1, and its modules what format 2 adds.

mod dialogue;
mod format_2;
mod scenes;
mod stock_replies;
mod timetables;
mod trade;

use varn_engine::{Game, MemorySaves, check};

use crate::support::{MANIFEST, Play, SCRIPT, describe, files, has, lacks};

const TOWN: &str = r#"
[player]
gold = 10
weapon = "sword"

[room]
square = { exits = { north = "lane", south = "@exit" } }
lane = { exits = { south = "square", north = { to = "yard", door = "gate" } } }
yard = { exits = { south = { to = "lane", door = "gate" } } }

[monster]
ida = { name = "Ida", location = "square", hardiness = 9, agility = 9, friendliness = "neutral" }
rat = { hardiness = 50, agility = 1, fights = false, courage = 200 }

[weapon]
sword = { type = "sword", damage = "1d2", value = 9, magic = true }

[item]
gate = { open = true }
rope = { location = "ida", value = 4 }
tonic = { location = "ida", value = 2, drinkable = true }
anvil = { location = "ida", value = 1, weight = 500 }
locket = { location = "ida" }
bag = { location = "player", value = 6, container = "in" }
pebble = { location = "bag" }
"#;

fn script(lua: &str) -> String {
    let modules = ["talk", "shop", "patrol", "wander", "conditions"];
    modules.map(|name| format!("local {name} = require 'varn.{name}' ")).concat() + "\n" + lua
}

fn town(lua: &str) -> Play {
    Play::new(TOWN, &script(lua))
}

/// The value of an expression after each of so many turns.
fn watch(play: &mut Play, expression: &str, turns: usize) -> String {
    let mut look = |_| {
        play.send("wait");
        play.lua(expression).replace("world.", "")
    };
    (0..turns).map(&mut look).collect::<Vec<_>>().join(" ")
}

const GOSSIP: &str = r#"talk.with("ida", { greeting = "Morning.", topics = {
  { about = { "the old mill", "wheel" }, reply = "It burned.", again = "Still burned." },
  { about = "the fire", after = "the old mill", once = true, reply = "No accident." },
  { about = "the mill", when = function() return state.new end, reply = "It is new." },
  { about = "smugglers", secret = true, reply = function(who) who.gold = 7 return "Hush." end },
} })"#;

#[test]
fn topics_open_and_close_as_they_are_asked() {
    let mut play = town(GOSSIP);
    assert_eq!(play.send("talk to ida"), "Morning.\nYou could ask about: the old mill.");
    has(&play.send("ask ida about fire"), "nothing to say about that");
    assert_eq!(play.send("ask about the MILL"), "It burned.\nYou could ask about: the fire.");
    assert_eq!(play.send("ask ida about that big wheel"), "Still burned.");
    assert_eq!(play.send("ask ida about fire"), "No accident.");
    has(&play.send("ask ida about fire"), "nothing to say about that");
    play.send("undo");
    assert_eq!(play.send("ask ida about fire"), "No accident.");
    assert_eq!(play.send("ask ida about smugglers"), "Hush.");
    assert_eq!(play.int("world.ida.gold"), 7);
    play.lua("state.new = true");
    assert_eq!(play.send("ask ida about mill"), "It is new.");
}

#[test]
fn enemies_and_the_absent_do_not_talk() {
    let mut play = town(GOSSIP);
    play.lua("world.ida.friendliness = 'enemy'");
    has(&play.send("talk to ida"), "no mood");
    has(&play.send("talk"), "nobody here");
    assert_eq!(play.game.turn(), 0);
}

#[test]
fn a_waiting_menu_outlives_an_edit_that_reorders_it() {
    let mut play = town(&GOSSIP.replace("greeting", "menu = true, greeting"));
    has(&play.send("talk"), "1. the old mill\n  2. Nothing more");
    play.edit(SCRIPT, "topics = {", "topics = { { about = 'eels', reply = 'Slippery.' },");
    let reply = play.send("1");
    has(&reply, "It burned.");
    has(&reply, "3. the fire");
    assert_eq!(play.send("4"), "");
}

#[test]
fn buying_moves_gold_and_goods() {
    let mut play = town("shop.keeper('ida', { prices = { rope = 7 }, endless = { 'tonic' } })");
    let wares = play.send("wares");
    has(&wares, "Rope, 7 gold");
    lacks(&wares, "ocket");
    has(&play.send("buy locket"), "not for sale");
    play.send("buy tonic then buy tonic");
    assert_eq!(play.int("#player.contents"), 4);
    has(&play.send("buy rope"), "costs 7 gold, and you have 6");
    play.send("sell tonic");
    assert_eq!((play.int("player.gold"), play.int("#world.ida.contents")), (7, 4));
    play.send("buy rope");
    assert_eq!(play.lua("world.rope.location == player and player.gold"), "0");
    lacks(&play.send("wares"), "Rope");
}

#[test]
fn each_bought_drink_can_be_drunk() {
    let mut play = town("shop.keeper('ida', { endless = { 'tonic' } })");
    play.send("buy tonic. buy tonic. drink tonic. drink tonic");
    assert_eq!((play.game.turn(), play.int("#player.contents")), (4, 2));
    assert_eq!(play.int("world.tonic.servings"), 1);
}

#[test]
fn a_shop_keeps_to_the_rules_of_the_world() {
    let mut play = town("shop.keeper('ida')");
    has(&play.send("buy anvil"), "at your feet");
    assert_eq!(play.lua("world.anvil.location"), "world.square");
    has(&play.send("sell bag"), "Empty the bag first");
    has(&play.send("sell sword"), "4 gold");
    assert_eq!(play.lua("player.weapon == nil"), "true");
    has(&play.send("wares"), "Sword, 9 gold");
    play.lua("world.ida.friendliness = 'friend'");
    has(&play.send("request rope"), "You could BUY it");
    play.lua("world.rat.location = 'square'");
    has(&play.send("buy rope"), "until the fight is over");
}

#[test]
fn a_bargain_cannot_be_sold_back_at_a_profit() {
    let mut play = town("shop.keeper('ida', { prices = { rope = 1 }, pays = 100 })");
    play.send("buy rope then sell rope");
    assert_eq!(play.lua("world.rope.location == world.ida and player.gold"), "10");
}

#[test]
fn trades_raise_events_and_wording_can_be_replaced() {
    let mut play = town(
        "shop.keeper('ida') shop.message('bought', '{Keeper} bites {price} coins.')
         on('shop_bought', function(e) state.last = e.value.item end)",
    );
    has(&play.send("buy rope"), "Ida bites 4 coins.");
    assert_eq!(play.lua("state.last"), "world.rope");
}

#[test]
fn a_patrol_finds_its_way_and_waits_at_a_shut_door() {
    let mut play = town("patrol.route('ida', { 'square', 'yard' })");
    assert_eq!(watch(&mut play, "world.ida.room", 5), "lane yard lane square lane");
    play.lua("world.gate.open = false");
    assert_eq!(watch(&mut play, "world.ida.room", 2), "lane lane");
    play.lua("world.gate.open = true");
    assert_eq!(watch(&mut play, "world.ida.room", 1), "yard");
}

#[test]
fn a_patrol_stops_when_halted_or_fighting() {
    let mut play = town(
        "patrol.route('rat', { 'lane', 'square' }, { every = 2 })
         command('halt', function() patrol.halt 'rat' end)
         command('march', function() patrol.resume 'rat' end)",
    );
    play.lua("world.rat.location = 'lane'");
    play.send("halt");
    assert_eq!(watch(&mut play, "world.rat.room", 2), "lane lane");
    play.send("march");
    assert_eq!(watch(&mut play, "world.rat.room", 3), "square square square");
}

#[test]
fn a_roamer_keeps_to_its_rooms() {
    let mut play = town("wander.roam('ida', { odds = 100, rooms = { 'square', 'lane' } })");
    assert_eq!(watch(&mut play, "world.ida.room", 20), ["lane square"; 10].join(" "));
}

#[test]
fn encounters_keep_to_their_rooms_rest_and_limit() {
    let mut play = town(
        "wander.encounters('rats', { monsters = { 'rat' }, rooms = { 'lane' }, odds = 100, rest = 2, limit = 2 })",
    );
    let count = "#combat.enemies(player)";
    let kill = "game.remove(combat.enemies(player)[1])";
    assert_eq!(watch(&mut play, count, 1), "0");
    has(&play.send("north"), "A rat appears.");
    assert_eq!(watch(&mut play, count, 4), "1 1 1 1");
    play.lua(kill);
    assert_eq!(watch(&mut play, count, 3), "0 0 1");
    play.lua(kill);
    assert_eq!(watch(&mut play, count, 4), "0 0 0 0");
}

const POISON: &str = "conditions.define('poisoned', { turns = 3, harms = 2, odds = -15 })
    command('sip', function() conditions.apply(player, 'poisoned') end)\n";

#[test]
fn a_condition_runs_its_course_through_undo_and_reload() {
    let mut play = town(POISON);
    has(&play.send("sip"), "You are poisoned.");
    play.send("wait");
    play.send("undo");
    assert_eq!(play.send("conditions"), "You are poisoned for 2 more turns.");
    play.edit(SCRIPT, "harms = 2", "harms = 5");
    assert_eq!(watch(&mut play, "player.health", 3), "11 6 6");
    assert_eq!(play.send("conditions"), "Nothing ails you.");
}

#[test]
fn a_condition_changes_the_odds_until_it_is_cured() {
    let mut play = town(&format!("{POISON} conditions.cured_by('tonic', 'poisoned')"));
    play.lua("world.tonic.location = player world.rat.location = 'square' world.rat.position = 0");
    let odds = "(combat.odds(player, 'rat'))";
    let healthy = play.int(odds);
    play.send("sip");
    assert_eq!(play.int(odds), healthy - 15);
    has(&play.send("drink tonic"), "no longer poisoned");
    assert_eq!(play.int(odds), healthy);
}

#[test]
fn a_weapon_poisons_all_but_the_immune() {
    for (data, is_poisoned) in [("{}", true), ("{ immune = 'poisoned' }", false)] {
        let mut play = town(&format!("{POISON} conditions.caused_by('sword', 'poisoned')"));
        play.lua(&format!(
            "local r = world.rat r.location = 'square' r.position = 0 r.data = {data}"
        ));
        let fight = play.send("attack rat. attack rat. attack rat. attack rat");
        assert!(play.int("world.rat.health") < 50);
        assert_eq!(fight.contains("The rat is poisoned."), is_poisoned, "{fight}");
    }
}

#[test]
fn a_condition_kills_unless_told_not_to() {
    for (option, health) in [("harms = 10, kills = false", "1"), ("harms = 10", "0")] {
        let mut play = town(&POISON.replace("harms = 2", option));
        play.send("sip");
        assert_eq!(watch(&mut play, "player.health", 1), health);
    }
}

#[test]
fn edits_that_delete_a_condition_or_its_sufferer_do_no_harm() {
    let mut play = town(&POISON.replace("player,", "game.find('i' .. 'da') or player,"));
    play.send("sip");
    let ida = TOWN.lines().find(|line| line.starts_with("ida")).unwrap();
    play.files.write(MANIFEST, TOWN.replace("location = \"ida\"", "article = \"a\""));
    play.edit(MANIFEST, ida, "");
    play.send("sip");
    play.edit(SCRIPT, "define('poisoned'", "define('sick'");
    assert_eq!(watch(&mut play, "player.health", 2), "16 16");
}

#[test]
fn a_save_restored_in_a_fresh_game_plays_on_the_same() {
    let lua = format!(
        "{GOSSIP} {POISON} shop.keeper('ida', {{ endless = {{ 'tonic' }} }})
         patrol.route('ida', {{ 'square', 'yard' }}, {{ every = 4 }})
         wander.encounters('rats', {{ monsters = {{ 'rat' }}, rooms = {{ 'lane' }}, odds = 40 }})"
    );
    let saves = MemorySaves::default();
    let [mut first, mut second] = [town(&lua), town(&lua)];
    first.game.set_saves(saves.clone());
    second.game.set_saves(saves);
    first.send("buy tonic. ask about mill. sip");
    first.send("save");
    second.send("restore");
    let mut told = String::new();
    for line in ["ask about fire", "drink tonic", "north"].into_iter().chain(["wait"; 12]) {
        let reply = first.send(line);
        assert_eq!(second.send(line), reply, "{line}");
        told += &reply;
    }
    for part in ["No accident.", "no longer poisoned", "A rat appears."] {
        has(&told, part);
    }
}

#[test]
fn misuse_is_reported_at_the_authors_line() {
    for (lua, message) in [
        ("shop.keeper('ida', { price = {} })", "no option `price`; it has endless, pays, prices"),
        ("shop.keeper('ida', { prices = { rope = '3' } })", "`prices.rope` should be a whole"),
        ("shop.keeper('idda')", "did you mean `ida`"),
        ("shop.message('bougt', '')", "shop has no message `bougt`"),
        ("talk.with('ida', { topics = { { about = 'x' } } })", "`reply` should be text"),
        ("talk.with('ida', { topics = { { about = 'x', reply = '', after = 'y' } } })", "no topic"),
        ("patrol.route('ida', { 'lane' })", "two rooms or more"),
        ("wander.roam('ida', { odds = 101 })", "from 0 to 100, but is 101"),
        ("wander.encounters('rats', {})", "`monsters` should be a list, but is missing"),
        ("conditions.define('ill', { harms = 'lots' })", "should be dice"),
        ("conditions.cured_by('tonic', 'ill')", "no condition is called \"ill\""),
    ] {
        let found = describe(&check(&files(TOWN, &script(lua))).diagnostics);
        has(&found, message);
        has(&found, "main.lua:2:");
    }
}

#[test]
fn an_id_of_the_wrong_kind_is_reported_as_the_game_starts() {
    let adventure = files(TOWN, &script("patrol.route('rope', { 'lane', 'yard' })"));
    let (_, opening) = Game::new(adventure, 1).ok().unwrap();
    has(&describe(&opening.diagnostics), "patrol.route names `rope`, which is not a monster");
}
