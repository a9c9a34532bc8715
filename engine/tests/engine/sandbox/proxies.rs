//! What stock Lua cannot vouch for in `state` and `data`: handles, undo, reload and refusals.

use crate::support::{MANIFEST, Play, has};

const CUP: &str = "[room.yard]\n[item.cup]\ndata = { a = 1, b = 1, list = [{ n = 1 }, { n = 2 }] }";

#[test]
fn writes_inside_data_are_rolled_back_and_undone() {
    let mut play = Play::new(CUP, "");
    let change = "local d = world.cup.data d.a = d.b + d.list[2].n d.list[1].n = d.a d.b = nil \
        table.insert(d.list, 1, { n = 0 })";
    // First while the field still follows the files, then once play has changed it.
    for earlier in ["", "world.cup.data.c = 1"] {
        play.lua(&format!("do {earlier} end"));
        let before = play.lua("world.cup.data");
        play.fault(&format!("/lua {change} error 'stop'"));
        assert_eq!(play.lua("world.cup.data"), before);
        play.send("wait");
        play.lua(change);
        assert_eq!(play.lua("world.cup.data.list"), "{ { n = 0 }, { n = 3 }, { n = 2 } }");
        play.send("undo");
        assert_eq!(play.lua("world.cup.data"), before);
    }
}

#[test]
fn undo_leaves_an_entry_of_data_that_has_since_been_retyped() {
    let mut play = Play::new(
        CUP,
        "on('turn', function() local d = world.cup.data d.a, d.b = d.a + 1, d.b + 1 end)",
    );
    play.send("wait. wait");
    play.edit(MANIFEST, "a = 1", "a = 10");
    play.send("undo");
    assert_eq!(play.lua("world.cup.data.a, world.cup.data.b"), "10  2");
}

#[test]
fn next_takes_handles_in_definition_order() {
    // The script names the apple first, which gives it the lower id.
    let script = "local _ = world.apple item 'zebra' {} item 'apple' {}";
    for t in ["state", "player.data"] {
        let code = format!(
            "local t, s = {t}, '' t[world.apple], t[world.zebra], t.a, t[false], t[2] = 1, 1, 1, 1, 1 \
             for k in next, t do t[k] = nil next(t) s = s .. ' ' .. tostring(k) end return s .. ' ' .. #t"
        );
        assert_eq!(Play::new("[room.yard]", script).lua(&code), " 2 a false zebra apple 0");
    }
}

#[test]
fn every_table_of_a_record_is_equal_to_itself() {
    let mut play = Play::new("[room.yard]\nexits.north = 'yard'", "");
    let code = "player.skills == player.skills, world.yard.exits.n == world.yard.exits.north";
    assert_eq!(play.lua(code), "true  true");
    let code = "rawget(world, 'yard'), rawget(world, 'moon'), rawget(player.skills, 'harp')";
    assert_eq!(play.lua(code), "world.yard  nil  nil");
}

#[test]
fn length_finds_a_gap() {
    let mut play = Play::new(CUP, "");
    assert_eq!(play.int("player.data = { 1, 2, [4] = 4, a = 1 } return #player.data"), 2);
    assert_eq!(play.int("for i = 1, 700 do player.data[i] = i end return #player.data"), 700);
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let mut play = Play::new(CUP, "");
    for (code, message) in [
        ("setmetatable(state, {})", "cannot have a metatable"),
        ("state[1e300] = 1", "cannot be saved"),
        ("world.cup.data.list[1].f = print", "cannot be saved"),
        ("local t = player.data for _ = 1, 24 do t.t = {} t = t.t end", "24 tables"),
        ("state.a = { b = {} } state.a.b.c = state.a", "contains itself"),
        (
            "state.a = {} local a = state.a state.a = nil a.root = state state.a = a",
            "contains itself",
        ),
    ] {
        has(play.fault(&format!("/lua {code}")).message(), message);
    }
}
