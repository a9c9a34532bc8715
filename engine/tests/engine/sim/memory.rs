//! Whatever a script keeps outside `state` never reaches the next fight.

use varn_engine::MemoryFiles;
use varn_engine::sim::{Adventure, Encounter, Simulator, Summary, Verdict};

use super::{DUEL, fight, options, pit};
use crate::support::{MANIFEST, SCRIPT, examples, files};

const RUNS: u64 = 12;

/// `first_time()` is true once. One game in four asks it, and the player dies if it has been asked before.
fn with_first_time(memory: &str) -> Encounter {
    let lua = format!(
        "{memory}
         on('fight_start', function()
           local is_spared = roll '1d4' > 1 or first_time()
           ;(is_spared and world.orc or player).health = 0
         end)"
    );
    let module = "local M = { count = 0 } return M";
    let files = MemoryFiles::from_iter([(MANIFEST, DUEL), (SCRIPT, &lua), ("tally.lua", module)]);
    let loaded = Adventure::load(&files, &[]);
    loaded.unwrap_or_else(|report| panic!("{memory}\n{report:#?}")).encounter("pit").unwrap()
}

fn place(summary: &Summary) -> Option<(&str, usize)> {
    summary.memory.as_ref().map(|memory| (memory.file.as_str(), memory.line))
}

#[test]
fn every_way_to_remember_is_undone_and_reported_at_its_line() {
    // What is set up on line 1, and the body of `first_time` on line 2.
    let ways = [
        ("local n = 0", "n = n + 1 return n == 1"),
        ("local n = 0", "goto a ::a:: n = n + 1 return n == 1"),
        ("local n = 0 \x0C", "do ::a:: end n = n + 1 return n == 1"),
        (
            "local t = {}",
            "local was, u = t.n, {} u.n = setmetatable(u, { __newindex = t }) return not was",
        ),
        ("local a, n = 0, 0", "a, n = a, n + 1 return n == 1"),
        ("local f", "local was = f function f() end return not was"),
        ("local t = {}", "t.n = (t.n or 0) + 1 return t.n == 1"),
        ("t = { { 0 } }", "t[1][1] = t[1][1] + 1 return t[1][1] == 1"),
        ("local t = {}", "local was = t.f function t:f() end return not was"),
        ("local t = {}", "local was = t.n; (function(u) (u).n = 1 end)(t) return not was"),
        ("local t = {} local function get() return t end", "get()[#t + 1] = 1 return #t == 1"),
        ("local m = require 'tally'", "m.count = m.count + 1 return m.count == 1"),
        ("local t = {}", "table.insert(t, 1) return #t == 1"),
        ("local t, take = { 1 }, table.remove", "return take(t) == 1"),
        ("local t = { 2, 1 }", "local was = t[1] table.sort(t) return was == 2"),
        ("local t = {}", "local was = t[1] table.move({ 1 }, 1, 1, 1, t) return not was"),
        ("local t = {}", "local was = t.n pcall(rawset, t, 'n', 1) return not was"),
        ("local t = {}", "local was = getmetatable(t) setmetatable(t, {}) return not was"),
        (
            "local t = {}",
            "local was = t.n setmetatable({}, { __newindex = t }).n = 1 return not was",
        ),
        (
            "local t = {}",
            "local was, m = t.n, {} local u = setmetatable({}, m) u.a = 1 m.__newindex = t u.n = 1 return not was",
        ),
        ("local t = {}", "local was = t.n do local _ENV = t n = 1 end return not was"),
        ("", "local was = string.seen string.seen = true return not was"),
        ("", "local was = getmetatable('').seen getmetatable('').seen = true return not was"),
        (
            "local next_one = coroutine.wrap(function() coroutine.yield(true) while true do coroutine.yield(false) end end)",
            "return (next_one())",
        ),
        ("local co = coroutine.create(function() end)", "return (coroutine.resume(co))"),
        (
            "local co = coroutine.create(function() end)",
            "local was = coroutine.status(co) coroutine.close(co) return was ~= 'dead'",
        ),
        ("local word = ('a b'):gmatch '%a'", "return word() == 'a'"),
        (
            "local function counter() local n = 0 return function()",
            "n = n + 1 return n == 1 end end local count = counter() return count()",
        ),
        ("local t = {}", "local was = getmetatable(t) state.t = t return was == nil"),
        ("local varn__table, varn__0 = 0, 0", "varn__0 = varn__0 + 1 return varn__0 == 1"),
    ];
    for (setup, body) in ways {
        let lua = match body.strip_suffix(" return count()") {
            Some(body) => format!("{setup}\n{body} first_time = count"),
            None => format!("{setup} function first_time()\n{body} end"),
        };
        let summary = fight(&with_first_time(&lua), RUNS);
        assert_eq!((summary.wins, place(&summary)), (RUNS, Some((SCRIPT, 2))), "{lua}");
    }
}

#[test]
fn what_is_made_and_dropped_within_a_fight_is_no_memory() {
    let ways = [
        (
            "",
            "local t = {} t.a = {} t.a[1] = 1 table.insert(t, 2) table.sort(t) function t.f() end",
        ),
        ("", "local n = 0 local function add() n = n + 1 end add() add()"),
        ("local function add(t) t[#t + 1] = 1 end", "add({}) add(table.pack())"),
        ("", "local foes = combat.enemies(player) table.insert(foes, player) foes.n = 1"),
        ("state.log = {} local log = state.log", "log[#log + 1] = { 1 } table.insert(log, {})"),
        ("", "local t = {} t.a = 1 state.t = t t.b = 2"),
        ("local orc = world.orc", "orc.parry = 9 orc.data.marks = {} orc.data.marks.n = 1"),
        ("local Class = {} Class.__index = Class", "setmetatable({}, Class).n = 1"),
        ("", "for _ in ('a b'):gmatch '%a' do end for _ in pairs { 1, 2 } do end"),
        ("", "coroutine.wrap(function() end)() coroutine.resume(coroutine.create(print))"),
        ("local n = 0 local function add() n = n + 1 end add()", "assert(n == 1)"),
        ("on('odds', function(e) e.modifiers.fog = -5 end)", "combat.odds(player, world.orc)"),
        ("local n = 0 command('count', function() n = n + 1 end)", ""),
    ];
    for (setup, body) in ways {
        let lua = format!("{setup} function first_time()\n{body} return true end");
        let summary = fight(&with_first_time(&lua), RUNS);
        assert_eq!((summary.wins, place(&summary)), (RUNS, None), "{lua}");
    }
}

#[test]
fn a_local_gives_the_rate_that_state_does_on_any_number_of_threads() {
    let spared_once = |used: &str| {
        format!(
            "on('before_death', function(e)
               if e.victim == player and not {used} then {used} = true combat.heal(player, 9) return false end
             end)"
        )
    };
    // Few fights come to it, so that a check of only some would miss it.
    let tables = DUEL.replacen("hardiness = 12", "hardiness = 20", 1);
    let expected = fight(&pit(&tables, &spared_once("state.used"), &[]), 520);
    assert!(expected.wins > fight(&pit(&tables, "", &[]), 520).wins + 10);
    let with_local = pit(&tables, &format!("local used {}", spared_once("used")), &[]);
    for threads in [1, 2] {
        let mut options = options(520);
        options.threads = threads;
        let summary = with_local.simulate(&options).unwrap();
        assert_eq!(
            (&summary.rounds, &summary.combatants),
            (&expected.rounds, &expected.combatants)
        );
    }
}

#[test]
fn memory_that_is_put_back_by_a_later_fight_is_caught_too() {
    let lua = "local odd = false
        on('fight_start', function() odd = not odd; (odd and world.orc or player).health = 0 end)";
    assert_eq!(fight(&pit(DUEL, lua, &[]), 10).wins, 10);
}

#[test]
fn a_script_at_the_limit_of_lua_is_still_simulated_rightly() {
    let names: Vec<String> = (0..199).map(|number| format!("v{number}")).collect();
    let lua = format!(
        "on('start', function() end) local {}, seen
         on('fight_start', function() (seen and player or world.orc).health = 0 seen = true end)",
        names.join(", ")
    );
    let encounter = pit(DUEL, &lua, &[]);
    assert_eq!(encounter.narrate("default", 0).unwrap().verdict.unwrap(), Verdict::Win);
    let summary = fight(&encounter, 4);
    assert_eq!((summary.wins, summary.memory.unwrap().is_certain), (4, false));
}

#[test]
fn an_ambush_that_a_local_springs_once_is_still_found() {
    let tables = "[room.road]\n[room.alley]\n[monster.thug]\nhardiness = 5\nagility = 5";
    let lua = "local sprung on('enter', 'alley', function()
        if not sprung then sprung = true world.thug.location = world.alley end end)";
    let all = Adventure::load(&files(tables, lua), &[]).unwrap().encounters();
    assert_eq!(all.iter().map(Encounter::room).collect::<Vec<_>>(), ["alley"]);
}

#[test]
fn the_examples_keep_nothing_and_one_simulator_serves_all_their_fights() {
    let mut fights = 0;
    for (name, files) in examples() {
        let mut simulator = Simulator::default();
        for encounter in Adventure::load(&files, &[]).unwrap().encounters() {
            let summary = simulator.simulate(&encounter, &options(10)).unwrap();
            assert_eq!(place(&summary), None, "{name}");
            assert_eq!(summary, fight(&encounter, 10), "{name}: {}", encounter.room());
            fights += 1;
        }
    }
    assert!(fights > 10);
}
