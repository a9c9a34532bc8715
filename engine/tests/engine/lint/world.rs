//! Rooms, locks and things.

use super::{ORC, warns};
use crate::support::{Play, has};

const VAULT: &str = "[room.hall]\nexits = { out = '@exit', n = { to = 'vault', door = 'gate' } }\n[room.vault]\nexits = { s = 'hall' }\n";

#[test]
fn a_region_that_is_cut_off_is_one_finding_at_its_entrance() {
    let region = "start = 'hall'\n[room.c]\n[room.b]\nexits = { n = 'c', s = 'a' }\n[room.a]\nexits = { n = 'b' }\n[room.top]\nexits = { down = 'a' }";
    has(
        &warns(region, "", &["unreachable-room"]),
        "never reach `top`, nor `a`, `b` and `c` beyond it",
    );
}

#[test]
fn a_script_that_may_lead_there_makes_a_room_reachable_and_merely_listening_does_not() {
    let secret = "start = 'hall'\n[room.cell_1]\nexits = { up = 'hall', n = 'yard' }\n[room.yard]\nexits = { s = 'cell_1' }";
    for script in [
        "command('xyzzy', function() player.location = world.cell_1 end)",
        "command('dig', function() world.hall.exits.down = 'cell_1' end)",
        "command('go {number}', function(n) player.location = world['cell_' .. n] end)",
        "local to = { 'cell_1' }\ncommand('jump', function() local me = player; me.location = to[1] end)",
    ] {
        warns(secret, script, &[]);
    }
    warns(
        secret,
        "on('enter', 'cell_1', function() player.location = 'hall' end)",
        &["unreachable-room"],
    );
    warns(
        &format!("{secret}\n[item.rune]\nlocation = 'hall'\ndata = {{ to = 'yard' }}"),
        "on('after_read', function(e) e.actor.location = e.item.data.to end)",
        &[],
    );
}

#[test]
fn an_adventure_in_lua_alone_is_judged_as_one_in_tables() {
    let rooms = "room 'yard' { exits = { north = 'hall' } }\nitem 'gem' { value = 3 }";
    warns("start = 'hall'", rooms, &["unreachable-room", "never-on-stage"]);
    warns(
        "",
        "local gem = item 'gem' {}\ncommand('dig', function() gem.location = player end)",
        &[],
    );
}

#[test]
fn a_win_needs_a_way_out_that_can_be_reached_or_a_script() {
    let cut_off = "[room.hall]\n[room.porch]\nexits = { out = '@exit' }";
    has(&warns(cut_off, "", &["no-way-to-win", "unreachable-room"]), "cannot reach any exit");
    warns("[room.hall]", "command('wish', function() game.win() end)", &[]);
    warns("[room.hall]", "local win = game.win\ncommand('wish', function() win() end)", &[]);
    warns("[room.hall]", "command('dig', function() world.hall.exits.down = '@exit' end)", &[]);
}

#[test]
fn any_way_round_is_a_way_back() {
    let ring = "[room.hall]\nexits = { out = '@exit', n = 'b' }\n[room.b]\nexits = { e = 'c' }\n[room.c]\n";
    warns(&format!("{ring}exits = {{ w = 'hall' }}"), "", &[]);
    warns(ring, "", &["no-way-back", "no-way-back"]);
    warns(ring, "on('enter', 'c', function() player.location = 'hall' end)", &[]);
}

#[test]
fn a_key_is_followed_through_doors_containers_and_monsters() {
    let locked =
        |key: &str| format!("{VAULT}[item.gate]\nkey = 'key'\n[item.key]\nlocation = '{key}'\n");
    has(&warns(&locked("vault"), "", &["locked-out"]), "its key, `key`, is behind it");
    warns(&(locked("orc") + &ORC.replace("hall", "vault")), "", &["locked-out"]);
    warns(&(locked("orc") + ORC), "", &[]);
    warns(&locked("vault").replace("key = 'key'", "key = 'key'\nstrength = 9"), "", &[]);
    warns(&locked("vault"), "command('pick', function() world.gate.locked = false end)", &[]);
    warns(
        &locked("vault"),
        "on('before_open', 'gate', function() say 'It rattles.' end)",
        &["locked-out"],
    );

    let chest = |key: &str| {
        format!(
            "[item.chest]\nlocation = 'hall'\ncontainer = 'in'\nkey = 'pin'\n[item.pin]\nlocation = '{key}'"
        )
    };
    warns(&(locked("chest") + &chest("hall")), "", &[]);
    has(
        &warns(&(locked("chest") + &chest("vault")), "", &["locked-out"]),
        "which cannot be opened first",
    );
    // The gate is only a victim here.
    has(
        &warns(&(locked("chest") + &chest("chest")), "", &["locked-out"]),
        "`chest` can never be unlocked",
    );
    has(
        &warns(&format!("{VAULT}[item.gate]\nlocked = true"), "", &["locked-out"]),
        "no key, force or script",
    );
    warns("[item.safe]\nlocation = 'hall'\nlocked = true", "", &[]);
}

#[test]
fn what_the_rules_or_a_script_bring_on_is_not_forgotten() {
    let cast = format!(
        "{ORC}body = 'corpse'\n[item.corpse]\n[item.chest]\nlocation = 'hall'\ndisguises = 'mimic'\n[monster.mimic]\nlike = 'beast'\n[monster.beast]\nhardiness = 5\nagility = 5\n[item.spare]\nlocation = 'none'"
    );
    warns(&cast, "", &[]);
    warns("[item.sack]\ncontainer = 'in'\n[item.coin]\nlocation = 'sack'", "", &["never-on-stage"]);
    warns("[item.gem]", "command('dig', function() game.create('gem', player) end)", &[]);
    warns(
        "[item.gem]",
        "on('after_get', 'gem', function() say 'It glows.' end)",
        &["never-on-stage"],
    );
}

#[test]
fn a_light_counts_if_it_can_be_brought_and_lit() {
    let cave = |lamp: &str| {
        format!(
            "[room.hall]\ndark = true\nexits = {{ out = '@exit' }}\n[item.lamp]\nlocation = 'hall'\nlight = true\n{lamp}"
        )
    };
    warns(&cave(""), "", &[]);
    warns(&cave("fuel = 0"), "", &["no-light"]);
    warns(&cave("fixed = true\nlit = true"), "", &[]);
    warns(&cave("fuel = 0"), "command('refuel', function() world.lamp.fuel = 9 end)", &[]);
}

#[test]
fn a_circle_of_containers_leaves_a_game_to_play() {
    let circle =
        "[item.a]\ncontainer = 'in'\nlocation = 'b'\n[item.b]\nlike = 'a'\nlocation = 'a'\n";
    warns(circle, "", &["inside-itself"]);
    assert_eq!(Play::new(&format!("{circle}[room.hall]"), "").lua("world.b.room"), "nil");
}

#[test]
fn one_name_matters_only_where_the_things_differ() {
    let coins = "[item.a]\nname = 'coin'\nlocation = 'hall'\n[item.b]\nname = 'Coin'\nlocation = 'hall'\nlike = 'a'\n";
    warns(coins, "", &[]);
    warns(&format!("{coins}value = 500"), "", &["same-name"]);
    warns(coins, "on('after_get', 'b', function() game.win() end)", &["same-name"]);
    let twin = format!(
        "{ORC}[monster.twin]\nlike = 'orc'\nname = 'orc'\nlocation = 'hall'\nhardiness = 5\n"
    );
    warns(&twin, "", &[]);
    warns(&format!("{twin}friendliness = 'friend'"), "", &["same-name"]);
}
