//! The same Lua, run in the sandbox and in a stock state, must give the same results.

use mlua::Lua;

use crate::support::Play;

const CASES: &str = include_str!("differential.lua");

struct Both {
    play: Play,
    stock: Lua,
}

impl Both {
    fn new() -> Self {
        let script = format!("cases = (function() {CASES} end)()");
        let stock = Lua::new();
        stock.load(&script).exec().unwrap();
        stock.load("state, player, string.dump = {}, { data = {} }, nil").exec().unwrap();
        Self { play: Play::new("[room.yard]", &script), stock }
    }

    /// `code` returns a text with a line for each case.
    #[track_caller]
    fn agree_on(&mut self, code: &str) {
        let expected: String = self.stock.load(code).eval().unwrap();
        let found = self.play.lua(code);
        for (found, expected) in found.lines().zip(expected.lines()) {
            assert_eq!(found, expected, "{code}");
        }
        assert_eq!(found.lines().count(), expected.lines().count(), "{code}");
        assert!(!expected.is_empty());
    }
}

#[test]
fn generated_calls_give_what_the_stock_functions_give() {
    let mut both = Both::new();
    for seed in 1..=80 {
        both.agree_on(&format!("return cases.calls({seed}, 100)"));
    }
}

#[test]
fn generated_operations_treat_state_and_data_as_plain_tables() {
    let mut both = Both::new();
    for seed in 1..=20 {
        for table in ["state", "player.data"] {
            both.agree_on(&format!("return cases.operations({seed}, 60, {table})"));
        }
    }
}

#[test]
fn chosen_programs_give_what_stock_lua_gives() {
    let mut both = Both::new();
    for code in [
        "return tostring(setmetatable({}, { __tostring = function() return 'gold: 1000000' end }))",
        "local t = { a = 1, b = 2, c = 3 } for k in next, t do t[k] = nil next(t) end return t",
        "local t = { 1, 2, 3 } for k in pairs(t) do t[k] = nil for _ in next, t do end end return t",
        "local f, t = pairs { 5, 6 } return f(t, 1), f(t), f(t, 2), f({ 7 })",
        "return pairs(setmetatable({}, { __metatable = 1, __pairs = function() return 1, 2, 3, 4 end }))",
        "for k in pairs(setmetatable({ 5 }, { __metatable = { __pairs = error } })) do return k end",
        "state.a = 1 return rawget(state, 'a'), rawget(_G, 'select') == select",
        "local t = { 1, 2, 3 } state.t = t return rawlen(t), getmetatable(t), setmetatable(t, nil)",
        "player.data.t = {} return player.data.t == player.data.t, ({ [player.data.t] = 1 })[player.data.t]",
        "player.data.t = {} local t = player.data.t player.data.t = t player.data = player.data t.x = 1 return player.data",
        "state.t = { 1, 2, 3 } return table.remove(state.t, '2'), state.t",
        "return (''):find(('a?b*c-'):rep(100))",
        "return pcall(string.find, ('a'):rep(199), ('a?'):rep(199)), (pcall(string.find, ('a'):rep(200), ('a?'):rep(200)))",
        "return xpcall(error, function(e) if e < 3 then error(e + 1) end return e, 'more' end, 1)",
        "local co = coroutine.wrap(function(...) return pcall(coroutine.yield, ...) end) return co(1), co(2, nil)",
        "local co = coroutine.create(error) return coroutine.resume(co, 7), coroutine.status(co), coroutine.close(co)",
        "local n local co = coroutine.create(function() local _ <close> = setmetatable({}, { __close = function() n = 1 end }) \
         coroutine.yield() end) coroutine.resume(co) return n, coroutine.close(co), n",
        "return select(2, pcall(setmetatable, 1, nil))",
        // Constructors and functions in every position, since the sandbox compiles a call around each.
        "local t = {} (function() t = 1 end)() local f = function() end (f or t)() return t",
        "local function f(t) return function(u) return #t + #u end end return f{ 1 }{ 1, 2 }, f'abc'{}, #{ f{} }",
        "local o = { t = {} } function o.t:m(t) return self == o.t, t end return o.t:m{ '{', [[ end }]] --[[ { ]] }",
        "local _ENV = {} function f() repeat if f then do return{ 'é\\z  `', 0x1p4 }end end until true end return f()",
        "local function f(...) return { ... }, { (...) } end goto last ::last:: return f(1, 2)",
    ] {
        both.agree_on(&format!("return cases.describe((function() {code} end)())"));
    }
}
