//! Hot reload: what follows the files, and what play keeps.

use proptest::prelude::*;

use crate::scripting::YARD;
use crate::support::{MANIFEST, Play, SCRIPT, has, lacks, property_config};

const ARCHERY: &str = "[weapon.longbow]\ntype = 'bow'\ndamage = '1d6+1'\nmax_ammo_count = 12\nammo_recovery_odds = 0\nlocation = 'player'\n";

fn fight(more: &str, lua: &str) -> Play {
    Play::new(&format!("{YARD}{more}"), lua)
}

/// The player has shot three arrows at an orc that stands still.
fn after_three_shots() -> Play {
    let mut play = fight(&format!("travel_code = 'none'\n{ARCHERY}magic = true\n"), "");
    play.lua("world.orc.position = 20 player.weapon = world.longbow");
    play.send("attack. attack. attack");
    assert_eq!(play.int("world.longbow.ammo_count"), 9);
    play
}

#[test]
fn the_next_blow_uses_the_edited_weapon() {
    let mut play = fight(
        "",
        "on('hit', 'sword', function(e) if not e.critical then state.dealt = e.damage end end)",
    );
    play.send("attack. attack");
    assert_eq!(
        play.edit(MANIFEST, "\"1d8\"", "77"),
        "Reloaded adventure.toml\n  sword: damage 1d8 → 77"
    );
    play.send(&"attack. ".repeat(6));
    assert_eq!(play.int("state.dealt"), 77);
}

#[test]
fn play_keeps_what_it_changed_unless_that_field_is_retyped() {
    let mut play = after_three_shots();
    let receipt = play.edit(MANIFEST, "max_ammo_count = 12", "max_ammo_count = 30");
    has(&receipt, "longbow: max_ammo_count 12 → 30\n  longbow: play kept ammo_count 9 (file: 30)");
    assert_eq!(play.lua("world.longbow.ammo_count, world.orc.position"), "9  20");
    play.edit(MANIFEST, "position = 1", "position = 25");
    play.edit(MANIFEST, "max_ammo_count = 30", "max_ammo_count = 30\nammo_count = 30");
    assert_eq!(play.lua("world.longbow.ammo_count, world.orc.position"), "30  25");
}

#[test]
fn an_inherited_value_is_retyped_with_its_source() {
    let mut play = fight("[weapon.dirk]\nlike = 'sword'", "");
    play.lua("world.dirk.damage = '1d7'");
    has(&play.edit(MANIFEST, "1d8", "2d8"), "dirk: damage 1d8 → 2d8");
    assert_eq!(play.lua("world.dirk.damage"), "2d8");
}

#[test]
fn limits_clamp_but_nobody_dies_or_comes_back() {
    let mut play = after_three_shots();
    play.lua("world.orc.health = 4990");
    play.edit(MANIFEST, "hardiness = 5000\nagility", "hardiness = 30\nagility");
    assert_eq!(play.int("world.orc.health"), 20);
    play.edit(MANIFEST, "hardiness = 30", "hardiness = 4");
    play.edit(MANIFEST, "length = 40", "length = 15");
    play.edit(MANIFEST, "max_ammo_count = 12", "max_ammo_count = 5");
    assert_eq!(
        play.lua("world.orc.health, world.orc.position, world.longbow.ammo_count"),
        "1  15  5"
    );
    play.lua("world.orc.health = 0");
    has(&play.edit(MANIFEST, "hardiness = 4", "hardiness = 99"), "play kept its death");
    assert_eq!(play.lua("world.orc.health, world.orc.room"), "0  nil");
}

#[test]
fn retyping_a_location_or_a_weapon_moves_things_at_once() {
    let mut play = fight("", "");
    play.send("get cup");
    play.edit(MANIFEST, "[item.cup]\nlocation = \"yard\"", "[item.cup]\nlocation = \"keep\"");
    play.lua("world.bow.location = player");
    play.edit(MANIFEST, "weapon = \"club\"", "weapon = \"bow\"");
    assert_eq!(
        play.lua("world.cup.location, world.orc.weapon, player.contents"),
        "world.keep  world.bow  { world.sword }"
    );
    play.edit(MANIFEST, "[player]", "start = 'keep'\n[player]");
    assert_eq!(play.lua("player.location"), "world.yard");
}

#[test]
fn data_and_exits_merge_key_by_key() {
    let mut play = fight("data = { rage = 1, speed = 1, size = 1 }", "");
    play.lua("world.orc.data.rage = 5 world.orc.data.size = 5 world.yard.exits.down = 'keep'");
    has(&play.edit(MANIFEST, "speed = 1, size = 1", "speed = 2, size = 2"), "data.speed 1 → 2");
    has(&play.edit(MANIFEST, "north = \"keep\"", "east = \"keep\""), "exits.east none → keep");
    assert_eq!(play.lua("world.orc.data"), "{ rage = 5, size = 2, speed = 2 }");
    has(&play.send("look"), "Exits: east, down.");
}

#[test]
fn deleted_records_vanish_from_everywhere() {
    let pal = "[monster.pal]\nlocation = 'yard'\nposition = 1\nfriendliness = 'friend'\nhardiness = 900\nagility = 1\ncourage = 200\n";
    let mut play = fight(&format!("{pal}{ARCHERY}"), "on('tick', function(e) say 'Tick.' end)");
    play.send("wait");
    play.lua(
        "player.weapon = world.longbow world.cup.location = world.pal after(1, 'tick', world.pal)",
    );
    play.lua("state.band = { world.pal, player } state.by = { [world.pal] = 1 }");
    assert_eq!(play.lua("world.orc.focus"), "world.pal");
    has(
        &play.edit(MANIFEST, &format!("{pal}{ARCHERY}"), ""),
        "pal: monster deleted\n  longbow: weapon deleted",
    );
    assert_eq!(
        play.lua("world.orc.focus, player.weapon, player.contents, world.cup.location"),
        "nil  nil  { world.sword }  world.yard"
    );
    assert_eq!(play.lua("state"), "{ band = { player }, by = {} }");
    lacks(&play.send("wait"), "Tick");
    play.send("undo. undo");
    assert_eq!(play.lua("world.yard.contents"), "{ player, world.orc, world.cup }");
}

#[test]
fn a_player_whose_room_is_deleted_goes_to_the_start_and_is_told() {
    let mut play = fight("[room.loft]\n", "");
    play.send("/goto loft");
    has(&play.edit(MANIFEST, "[room.loft]\n", ""), "back at the start.\nYard");
    assert_eq!(play.lua("player.location"), "world.yard");
}

#[test]
fn a_record_that_comes_straight_back_is_as_it_was() {
    let mut play = after_three_shots();
    play.edit(MANIFEST, &format!("{ARCHERY}magic = true\n"), "");
    play.send("look");
    play.files.write("data/bows.toml", ARCHERY);
    play.game.reload();
    assert_eq!(play.lua("player.weapon, world.longbow.ammo_count"), "world.longbow  9");

    play.files.remove("data/bows.toml");
    play.game.reload();
    play.send("wait");
    play.files.write("data/bows.toml", ARCHERY);
    play.game.reload();
    assert_eq!(play.lua("player.weapon, world.longbow.ammo_count"), "nil  12");
}

#[test]
fn renamed_from_carries_the_running_game() {
    let mut play = after_three_shots();
    play.lua("state.mine = world.longbow");
    let receipt = play.edit(MANIFEST, "[weapon.longbow]", "[weapon.yew]\nrenamed_from = 'longbow'");
    has(&receipt, "yew: renamed from longbow");
    assert_eq!(
        play.lua("player.weapon, state.mine, world.yew.ammo_count"),
        "world.yew  world.yew  9"
    );
    play.send("undo");
    assert_eq!(play.int("world.yew.ammo_count"), 10);
}

#[test]
fn old_handlers_are_gone_and_openings_do_not_repeat() {
    let lua = "on('turn', function() say 'Old.' end)
        on('start', function() state.starts = (state.starts or 0) + 1 end)
        on('refill', function(e) state.fills = (state.fills or 0) + 1 e.item.ammo_count = 3 end)
        weapon 'wand' { type = 'bow', damage = 1, ammo_refill_code = 'none' }";
    let mut play = Play::new("[room.yard]", lua);
    play.lua("world.wand.ammo_count = 1");
    play.edit(SCRIPT, "Old.' end)", "New.' end) weapon 'staff' { like = 'wand' } weapon 'sling' { like = 'wand', ammo_refill_code = 'half' }");
    play.edit(SCRIPT, "damage = 1", "damage = 2");
    assert_eq!(play.send("wait"), "You wait.\nNew.");
    assert_eq!(play.lua("state.starts, state.fills, world.wand.ammo_count, world.staff.ammo_count, world.sling.ammo_count"), "1  2  1  3  10");
}

#[test]
fn what_a_script_puts_in_state_at_load_merges_like_a_field() {
    let mut play = Play::new(
        "[room.yard]",
        "state.count = 0 state.fog = true state.seen = { a = 1 } local seen = state.seen\ncommand('note', function() seen.b = 2 end)",
    );
    play.lua("state.count = 5 state.fog = nil state.seen.a = 9");
    play.edit(SCRIPT, "state.count = 0", "state.count = 0 state.fresh = 1");
    play.send("note");
    assert_eq!(play.lua("state"), "{ count = 5, fresh = 1, seen = { a = 9, b = 2 } }");
    play.edit(SCRIPT, "state.count = 0", "state.count = 2");
    assert_eq!(play.int("state.count"), 2);
}

#[test]
fn a_broken_edit_leaves_the_last_good_version_running() {
    let mut play = fight("", "-- fine");
    let mut twin = fight("", "");
    for (path, good, bad, code) in [
        (MANIFEST, "\"1d8\"", "1d8", "toml-syntax"),
        (SCRIPT, "-- fine", "while true do end", "limit"),
        (
            SCRIPT,
            "-- fine",
            "weapon 'w' { like = 'bow', ammo_refill_code = 'none' } on('refill', function() state.x = 1 error 'no' end)",
            "lua-error",
        ),
    ] {
        let reply = play.try_edit(path, good, bad);
        assert_eq!(reply.diagnostics[0].code(), code);
        has(&reply.text(), "last good version");
        assert!(play.game.reload().is_none());
        assert_eq!(play.game.command("/reload").diagnostics.len(), 1);
        assert_eq!(play.send("attack"), twin.send("attack"));
        has(&play.edit(path, bad, good), "Reloaded");
    }
    assert_eq!(play.lua("state"), "{}");
}

#[test]
fn the_combat_model_can_change_in_the_middle_of_a_fight() {
    let mut play = Play::new(
        &format!("combat = 'classic'\n{}", YARD.replace("position = 1", "position = 30")),
        "",
    );
    play.send("attack. attack. attack");
    let health = play.lua("player.health, world.orc.health");
    has(&play.edit(MANIFEST, "classic", "enhanced"), "adventure: combat classic → enhanced");
    has(&play.send("attack"), "Out of range");
    assert_eq!(play.lua("player.health, world.orc.health"), health);
}

#[test]
fn a_records_opening_rolls_ignore_other_records() {
    let stranger = |id: &str| {
        format!(
            "[monster.{id}]\nlocation = 'yard'\nhardiness = 9\nagility = 9\nfriendliness = 50\nposition = 'random'\n[weapon.{id}_bow]\ntype = 'bow'\ndamage = 1\nammo_refill_code = 'random'\n"
        )
    };
    let rolled = "world.b.friendliness, world.b.position, world.b_bow.ammo_count";
    let outcomes = (0..5).map(|seed| {
        let alone =
            Play::seeded(&format!("[room.yard]\nlength = 999\n{}", stranger("b")), "", seed)
                .lua(rolled);
        let mut late =
            Play::seeded(&format!("[room.yard]\nlength = 999\n{}#", stranger("a")), "", seed);
        late.edit(MANIFEST, "#", &stranger("b"));
        assert_eq!(late.lua(rolled), alone);
        alone
    });
    assert_eq!(outcomes.collect::<std::collections::BTreeSet<_>>().len(), 5);
}

#[test]
fn undo_after_a_reload_undoes_the_turn_and_keeps_the_edit() {
    let mut play = after_three_shots();
    play.lua("world.longbow.damage = '1d5'");
    play.edit(MANIFEST, "1d6+1", "2d6");
    play.edit(MANIFEST, "max_ammo_count = 12", "max_ammo_count = 10");
    play.send("undo. undo");
    assert_eq!(
        play.lua("world.longbow.damage, world.longbow.ammo_count, game.turn()"),
        "2d6  10  1"
    );
}

#[test]
fn replay_and_again_retype_under_the_edited_files() {
    let mut play = Play::new(
        "[room.yard]\n[item.cup]\nlocation = 'yard'",
        "command('hum', function() say('La ' .. game.turn()) end)",
    );
    play.send("get cup. wait. undo. hum. look. save");
    play.files.write(SCRIPT, "command('hum', function() say('Do ' .. game.turn()) end)");
    has(&play.send("/again"), "> hum\nDo 1");
    has(&play.send("/replay"), "> get cup\nYou take the cup.\n> hum\nDo 1\nReplayed 2 commands");
    assert_eq!(play.game.turn(), 2);
}

pub const BUSY: &str = "
    on('turn', function() state.log = state.log or {} table.insert(state.log, roll '1d100') world.orc.data.n = #state.log end)
    command('pray', function() after(2, 'gift', world.cup) end)
    on('gift', function(e) state.last = game.create(e.value, player.room) end)";

pub fn commands() -> impl Strategy<Value = Vec<&'static str>> {
    let all = [
        "attack",
        "attack",
        "wait",
        "pray",
        "get all",
        "drop it",
        "retreat",
        "approach",
        "parry 90",
        "flee",
        "south",
        "ready sword",
    ];
    prop::collection::vec(prop::sample::select(all.to_vec()), 4..25)
}

pub fn busy(seed: u64) -> Play {
    Play::seeded(&format!("{YARD}rearm_code = 'best_for_range'\nparry_code = 'random'"), BUSY, seed)
}

pub const EVERYTHING: &str = "state, player.health, player.position, player.contents, player.skills, world.orc.health, world.orc.position, world.orc.parry, world.orc.data, world.bow.ammo_count, game.turn(), combat.round()";

proptest! {
    #![proptest_config(property_config(12))]

    #[test]
    fn reloading_unchanged_records_changes_nothing(seed in 0..1000u64, commands in commands()) {
        let mut play = busy(seed);
        let mut twin = busy(seed);
        prop_assert!(play.game.reload().is_none());
        for command in commands {
            prop_assert_eq!(play.edit(MANIFEST, "\n", "\n\n"), "Reloaded adventure.toml: no change to the game");
            prop_assert_eq!(play.send(command), twin.send(command));
        }
        prop_assert_eq!(play.lua(EVERYTHING), twin.lua(EVERYTHING));
    }

    #[test]
    fn an_edit_never_changes_the_next_roll(seed in 0..1000u64, commands in commands()) {
        let mut play = busy(seed);
        let mut twin = busy(seed);
        for (number, command) in commands.into_iter().enumerate() {
            let far_off = format!("[room.r{number}]\n[monster.m{number}]\nlike = 'orc'\nfriendliness = 50\nlocation = 'r{number}'\nposition = 'random'\n[room.keep]");
            play.edit(MANIFEST, "[room.keep]", &far_off);
            prop_assert_eq!(play.send(command), twin.send(command));
        }
    }
}

#[test]
fn wounds_outlast_a_hardiness_that_is_lowered_and_put_back() {
    let mut play = fight("", "");
    play.lua("world.orc.health = 4000");
    play.edit(MANIFEST, "hardiness = 5000\nagility", "hardiness = 5\nagility");
    play.edit(MANIFEST, "hardiness = 5\nagility", "hardiness = 5000\nagility");
    assert_eq!(play.int("world.orc.health"), 4000);
}

#[test]
fn starting_state_follows_edits_through_lists_deletions_restores_and_undo() {
    let mut play = Play::new(
        "[room.yard]",
        "state.q = { 'a', 'b', 'c' } state.hard = true state.price = 10 state.n = 0\non('turn', function() state.n = state.n + 1 end)",
    );
    play.send("wait. wait. save");
    play.edit(
        SCRIPT,
        "'b', 'c' } state.hard = true state.price = 10 state.n = 0",
        "'c' } state.price = 25 state.n = 100",
    );
    play.send("undo");
    assert_eq!(play.lua("state"), "{ n = 100, price = 25, q = { \"a\", \"c\" } }");
    play.send("restore");
    assert_eq!(play.lua("state"), "{ n = 2, price = 25, q = { \"a\", \"c\" } }");
    play.lua("table.remove(state.q, 1)");
    play.edit(SCRIPT, "25", "26");
    assert_eq!(play.lua("state.q"), "{ \"c\" }");
}

#[test]
fn again_retries_a_failed_command_which_a_recording_leaves_out() {
    let lua = "command('hum', function() error 'oops' end) command('riddle', function() ask('Who?', 'told') ask('Why?', 'told') end) on('told', function(e) say(e.answer .. '!') end)";
    let mut play = Play::new("[room.yard]", lua);
    play.send("wait");
    play.fault("hum");
    lacks(&play.game.command("/record a").recording.unwrap().text, "hum");
    play.files.write(SCRIPT, lua.replace("error", "say"));
    has(&play.send("/again"), "> hum\noops");
    assert_eq!(play.game.turn(), 2);
    assert_eq!(
        [play.send("riddle"), play.send("Bob"), play.send("So")],
        ["Who?", "Bob!\nWhy?", "So!"]
    );
    has(&play.send("/again"), "> So\nSo!");
}
