//! Lua, read without running it.

use proptest::prelude::*;
use varn_engine::check;

use super::{ORC, warns};
use crate::support::{files, has, property_config};

#[track_caller]
fn in_handler(body: &str, codes: &[&str]) -> String {
    warns(ORC, &format!("on('hit', function(e)\n{body}\nend)"), codes)
}

#[test]
fn every_form_of_lua_binds_its_names() {
    in_handler(
        "local a <const>, b = 1, 0x1p4
         for i = 1, a do print(i) end
         for k, v in pairs { x = b, [a] = 2; 3 } do print(k, v) end
         repeat local done = true until done
         local function again(n, ...) return n > 0 and again(n - 1, ...) or select('#', ...) end
         local t = { f = function(self) return self end }
         function t:g(x) return self, -x ^ 2 // ~a end
         while not t:g(1) do goto out end
         ::out::
         if a == 1 then local c = [[x]] print(c:upper()) elseif b then return else print((t).f 'y') end",
        &[],
    );
    for (body, name) in [
        ("for i = 1, 2 do end print(i)", "i"),
        ("do local inner = 1 end print(inner)", "inner"),
        ("local own = own", "own"),
        ("if e then local a = 1 else print(a) end", "a"),
        ("print { key = value }", "value"),
    ] {
        has(&in_handler(body, &["lua-unknown-global"]), &format!("`{name}`"));
    }
}

#[test]
fn a_global_is_known_if_any_file_assigns_it_while_loading() {
    let adventure =
        files(super::HALL, "require 'lib'\non('turn', function() greet(); lib_only() end)");
    adventure.write("lib.lua", "function greet() end\nfunction string.shout(s) return s end\nlocal function lib_only() string.shout 'x' end");
    adventure.write("unused.lua", "on('turn', function() nonsense() end)");
    let found = check(&adventure).diagnostics;
    assert_eq!(
        found.iter().map(|found| (found.file(), found.column())).collect::<Vec<_>>(),
        [("main.lua", 32)]
    );
    has(&in_handler("game.wn()", &["lua-unknown-global"]), "did you mean `win`?");
    has(&in_handler("print(os.time())", &["lua-unknown-global"]), "scripts have no `os`");
    has(&in_handler("print(orc.health)", &["lua-unknown-global"]), "did you mean `world.orc`?");
}

#[test]
fn ids_and_fields_are_followed_through_handles_events_and_aliases() {
    for (body, code, said) in [
        ("print(world.ork)", "lua-unknown-id", "`orc`"),
        ("print(world['ork'].health)", "lua-unknown-id", "`orc`"),
        ("combat.heal('ork', 2)", "lua-unknown-id", "`orc`"),
        ("player.location = 'hal'", "lua-unknown-id", "`hall`"),
        ("print(e.dammage)", "lua-unknown-field", "`damage`"),
        ("print(e.modifiers)", "lua-unknown-field", "`attacker`"),
        ("print(e.attacker.weapon.max_rang)", "lua-unknown-field", "`max_range`"),
        ("local foe = world.orc\nprint(foe.room.lenght)", "lua-unknown-field", "`length`"),
        ("print(player.courage)", "lua-unknown-field", "the player has no field"),
        ("world.orc.friendliness = 'freind'", "lua-bad-value", "`friend`"),
    ] {
        has(&in_handler(body, &[code]), said);
    }
    for sound in [
        "print(game.find 'ork', e.attacker.courage, player.skills.bow, world.orc.data.anything, world.orc.MaxTravelRange)",
        "local foe = world.orc\nfoe = {}\nprint(foe.anything)",
        "local world = { ork = 1 }\nprint(world.ork)",
        "for _, e in ipairs {} do print(e.anything) end",
    ] {
        in_handler(sound, &[]);
    }
    warns(
        &format!("{ORC}travel_code = 'shy'"),
        "tactic.travel('shy', function(self, focus) return focus.positon + self.helth end)",
        &["lua-unknown-field"; 2],
    );
    // At the top level it is an error, and is not told twice.
    warns("", "local foe = world.ork", &["unknown-id"]);
}

#[test]
fn only_what_a_handler_can_reach_is_held_to_state() {
    let counter = "local n, seen = 0, {}\nlocal function count() n = n + 1 end\n";
    warns("", &format!("{counter}count()\nseen.hall = true"), &[]);
    for handler in [
        "on('turn', count)",
        "on('turn', function() count() end)",
        "on('turn', function(e) seen[e.room] = true end)",
        "command('note', function() table.insert(seen, 1) end)",
    ] {
        warns("", &format!("{counter}{handler}"), &["lua-local-write"]);
    }
    warns(
        "",
        "local M = {}\nfunction M.tick() ticks = 1 end\non('turn', function() M.tick() end)",
        &["lua-global-write"],
    );
    in_handler("local n, t = 0, {}\nlocal function add() n = n + 1; t.x = n end\nadd()", &[]);
    warns(
        ORC,
        "local cast = { foe = world.orc }\non('turn', function() cast.foe.parry = 1 end)",
        &[],
    );
}

#[test]
fn state_that_may_be_written_somehow_is_left_alone() {
    let read = "on('turn', function() print(state.met_orc) end)\n";
    warns("", read, &["unset-state"]);
    warns("", &format!("{read}on('start', function() state.met_orc.x = 1 end)"), &["unset-state"]);
    for write in [
        "state.met_orc = false",
        "on('sight', function(e) state['met_' .. e.target.id] = true end)",
        "local s = state\ns.met_orc = 1",
        "local function set(key) state[key] = true end\nset 'met_orc'",
    ] {
        warns("", &format!("{read}{write}"), &[]);
    }
}

#[test]
fn a_tactic_is_used_by_a_table_or_by_being_named_again() {
    let tactic = "tactic.parry('wary', function() return 80 end)\n";
    warns(ORC, tactic, &["unused-tactic"]);
    warns(&format!("{ORC}parry_code = 'Wary'"), tactic, &[]);
    warns(
        ORC,
        &format!("{tactic}on('wounded', 'orc', function(e) e.victim.parry_code = 'wary' end)"),
        &[],
    );
    warns(ORC, "move 'shove' { run = function() end }", &["unused-tactic"]);
    warns(ORC, "require 'varn.tactics'\nrequire 'varn.moves'", &[]);
}

#[test]
fn the_longest_and_deepest_scripts_that_lua_takes_are_read() {
    in_handler(&format!("print(1{})", "\n + e.damage".repeat(20_000)), &[]);
    in_handler(
        &format!("print({}oops{})", "(".repeat(150), ")".repeat(150)),
        &["lua-unknown-global"],
    );
}

proptest! {
    #![proptest_config(property_config(100))]

    #[test]
    fn an_editor_can_ask_about_any_place_in_any_text(
        words in prop::collection::vec(prop::sample::select(vec!["on", "(", ")", "function", "end", "world", ".", "orc", "\"", "'hit'", "{", "}", "=", ",", "local", "<", "::", "[", "]", "\n", "é", "weapon", "--", "#", "for", ":"]), 0..25),
        file in prop::sample::select(vec!["main.lua", "adventure.toml", "data/items.csv"]),
    ) {
        use varn_engine::editor::{Analysis, Position};
        let adventure = files(super::HALL, "");
        let text = words.join(if file.ends_with("lua") { " " } else { "" });
        adventure.write(file, if file.ends_with("csv") { format!("id,location\n{text}") } else { text });
        let analysis = Analysis::new(varn_engine::Project::adventure(&adventure));
        for (line, column) in (0..3).flat_map(|line| (0..40).step_by(3).map(move |column| (line, column))) {
            let at = Position { line, column };
            for word in analysis.completions(file, at).iter().take(1) {
                prop_assert!(word.place.start <= word.place.end && word.place.start.line <= line);
            }
            analysis.hover(file, at);
        }
    }
}
