//! The five ways in which stock Lua would vary or hang, and what scripts cannot reach.

mod cost;
mod differential;
mod libraries;
mod proxies;

use crate::support::{Play, has};

fn play() -> Play {
    Play::new("[room.yard]\n[item.zebra]\n[item.apple]", "")
}

/// Each must end at a limit, and leave a game that goes on.
#[track_caller]
fn all_meet_a_limit(scripts: &[&str]) {
    let mut play = play();
    for code in scripts {
        let fault = play.fault(&format!("/lua state.touched = true; {code}"));
        assert_eq!(fault.code(), "limit", "{code}: {fault}");
        assert_eq!(play.lua("state.touched"), "nil");
    }
    assert_eq!(play.send("wait"), "You wait.");
}

#[test]
fn keys_come_in_a_fixed_order() {
    let table = "{ b = 1, a = 1, [2] = 1, [-1] = 1, [0.5] = 1, [true] = 1, [world.apple] = 1, [world.zebra] = 1 }";
    for walk in ["pairs(t)", "next, t"] {
        let code = format!(
            "local t, s = {table}, '' for k in {walk} do t[k] = nil s = s .. ' ' .. tostring(k) end say(s)"
        );
        assert_eq!(play().lua(&code), " -1 0.5 2 a b true zebra apple");
    }
    assert_eq!(play().lua("next({ a = 1, b = 2, c = 3 }, 'b')"), "c  3");
}

#[test]
fn tables_and_functions_as_keys_come_in_the_order_in_which_they_were_made() {
    let script = r#"
        local o, all = { inner = {} }, {}
        local function keep(made) all[#all + 1] = made end
        keep(print)
        for _ = 1, 20 do
          keep {}
          keep(function() end)
          local function own() end
          keep(own)
          function o.inner:method() end
          keep(o.inner.method)
          keep(coroutine.create(print))
          keep(table.pack())
          keep(("a"):gmatch "a")
        end
        function misplaced()
          local places, count = {}, 0
          for place = #all, 1, -1 do places[all[place]] = place end
          for _, place in pairs(places) do
            count = count + 1
            if place ~= count then return place end
          end
          return "none of " .. count
        end
    "#;
    let mut play = Play::new("[room.yard]\ndata = { a = {}, b = {} }", script);
    assert_eq!(play.lua("misplaced()"), "none of 141");
    play.lua("state.t = { y = {}, x = {} }");
    let mixed = "local d, t = world.yard.data, state.t \
        for _, n in pairs { [{}] = 7, [d.b] = 6, [d.a] = 5, [t.y] = 4, [t.x] = 3, [player] = 2, z = 1 } do say(n .. '') end";
    assert_eq!(play.lua(mixed).split_whitespace().collect::<String>(), "1234567");
}

#[test]
fn a_loop_visits_the_keys_that_were_there_when_it_began() {
    let code = "local t, s = { a = 1, c = 1 }, '' for k in pairs(t) do t.b = 1 next(t) s = s .. k end return s";
    assert_eq!(play().lua(code), "ac");
}

#[test]
fn next_remembers_nothing_from_an_earlier_command() {
    let mut play = Play::new("[room.yard]", "kept = { a = 1, c = 3 }");
    assert_eq!(play.lua("next(kept)"), "a  1");
    assert_eq!(play.lua("kept.b = 2 return next(kept, 'a')"), "b  2");
}

#[test]
fn a_weak_table_keeps_its_entries_and_garbage_is_still_freed() {
    let script = "early, late = setmetatable({}, { __mode = 'kv' }), setmetatable({}, {})
        getmetatable(late)['__mo' .. 'de'] = 'v'
        for i = 1, 100 do early[{}], late[i] = {}, {} end
        function count(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end";
    let mut play = Play::new("[room.yard]", script);
    // Three times the limit on memory.
    for _ in 0..8 {
        play.lua("for _ = 1, 500 do local _ = setmetatable({}, { __mode = 'k', ('x'):rep(1000):rep(100) }) end");
    }
    assert_eq!(play.lua("count(early), count(late), getmetatable(early).__mode"), "100  100  kv");
}

#[test]
fn text_shows_no_addresses() {
    let mut play = play();
    let all = "tostring({}), tostring(print), tostring(state), tostring(coroutine.create(print)), ('%s'):format({}), tostring(setmetatable({}, { __name = 'x' }))";
    assert_eq!(play.lua(all), "table  function  table  thread  table  x");
    has(play.fault("/lua ('%p'):format({})").message(), "%p");
    for table in ["{}", "(setmetatable({}, { __name = 'x' }))"] {
        let fault = play.fault(&format!("/lua error {table}"));
        assert_eq!(fault.message(), "a table was raised as an error");
    }
    assert_eq!(play.fault("/lua error(print)").message(), "a function was raised as an error");
    assert_eq!(
        play.lua("tostring(setmetatable({}, { __tostring = function() return 'own' end }))"),
        "own"
    );
}

#[test]
fn math_random_is_the_games_dice() {
    let rolls = |seed| {
        Play::seeded("[room.yard]", "", seed)
            .lua("math.random(1000000), math.random(5, 5), math.random() < 1")
    };
    assert_eq!(rolls(3), rolls(3));
    assert_ne!(rolls(3), rolls(4));
    assert!(rolls(3).ends_with("  5  true"));
    has(play().fault("/lua math.randomseed(1)").message(), "--seed");
}

#[test]
fn nothing_catches_the_budget() {
    all_meet_a_limit(&[
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
    ]);
    assert_eq!(play().lua("pcall(error, 'mine')"), "false  mine");
    assert_eq!(
        play().lua("xpcall(function() return world.nobody end, string.upper)"),
        "false  NOTHING HAS THE ID `NOBODY`"
    );
}

#[test]
fn a_coroutine_is_counted_too() {
    all_meet_a_limit(&[
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() while true do end end }) while true do end end)()",
    ]);
    let code = "local next_one = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end) say(next_one(1) .. next_one(4))";
    assert_eq!(play().lua(code), "28");
}

#[test]
fn there_are_no_finalisers() {
    let mut play = play();
    has(
        play.fault("/lua setmetatable({}, { __gc = function() while true do end end })").message(),
        "__gc",
    );
    // Added later, it is never run: this would hang as the game is dropped.
    play.lua("local meta = {} setmetatable({}, meta) meta.__gc = function() while true do end end");
}

#[test]
fn loops_in_c_are_bounded() {
    all_meet_a_limit(&[
        "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
        "(''):rep(1e18)",
        "('x'):rep(1e9)",
        "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(setmetatable({}, { __len = function() return 1e15 // 1 | 0 end }), 1, 0)",
        "table.remove(setmetatable({}, { __len = function() return -1 end }), math.mininteger)",
        "table.concat(setmetatable({}, { __index = rawlen }), '', 1, 1e15)",
        "table.sort({ 1, 2, 3 }, function() while true do end end)",
    ]);
}

#[test]
fn recursion_memory_and_output_have_limits() {
    all_meet_a_limit(&[
        "local function f() return 1 + f() end f()",
        "local s = 'x' while true do pcall(function() s = s .. s end) end",
        "while true do say 'again' end",
    ]);
    let mut play = Play::new(
        "[room.yard]",
        "on('ping', function() game.fire 'pong' end)\non('pong', function() game.fire 'ping' end)",
    );
    has(play.fault("/lua game.fire 'ping'").message(), "events inside each other");
}

#[test]
fn scripts_reach_nothing_outside() {
    let mut play = play();
    let gone = "io, os, debug, package, load, loadfile, dofile, string.dump, collectgarbage";
    assert_eq!(play.lua(gone), ["nil"; 9].join("  "));
    for name in ["../main", "/etc/hostname", "io", "varn...main"] {
        has(play.fault(&format!("/lua require '{name}'")).message(), "there is no script");
    }
    let bytecode = varn_engine::check(&crate::support::files("[room.yard]", "\x1bLuaT"));
    has(bytecode.diagnostics[0].message(), "binary chunk");
}
