//! The replaced string and table functions, checked against the stock ones that they stand in for.

use mlua::Lua;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::model::Directory;
use crate::script::Script;
use crate::source::Sources;

fn sandboxed() -> Script {
    Script::new(Sources::default(), Default::default(), Directory::default(), None).unwrap()
}

const SEARCHES: &str = r#"
    local subject, pattern, from = ...
    local function all(...)
      local found = table.pack(pcall(...))
      if not found[1] then return "error" end
      for i = 1, found.n do found[i] = tostring(found[i]) end
      return table.concat(found, "|")
    end
    local function each()
      local found = {}
      for a, b in string.gmatch(subject, pattern, from) do found[#found + 1] = a .. "/" .. tostring(b) end
      return table.concat(found, ",")
    end
    return table.concat({
      all(string.find, subject, pattern, from), all(string.find, subject, pattern, from, true),
      all(string.match, subject, pattern, from), all(each),
      all(string.gsub, subject, pattern, "<%0%%%1>"), all(string.gsub, subject, pattern, { a = 1 }, 2),
      all(string.gsub, subject, pattern, function(x) return x == "b" and "B" end),
    }, "\n")
"#;

#[test]
fn patterns_match_as_in_stock_lua() {
    let script = sandboxed();
    let stock = Lua::new();
    let [ours, theirs] =
        [&script.lua, &stock].map(|lua| lua.load(SEARCHES).into_function().unwrap());
    let piece = prop::sample::select(vec![
        "a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a]", "[a-c1]", "[]]", "%(", "*", "+", "-", "?",
        "^", "$", "(a*)", "(.)", "()", "(%w+)", "%1", "%b()", "%f[%w]", " ",
    ]);
    let cases = ("[ab1 ()\\]]{0,8}", prop::collection::vec(piece, 0..5), -3..6);
    let config = Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    proptest!(config, |((subject, pieces, from) in cases)| {
        script.renew_budget();
        let given = (subject, pieces.concat(), from);
        prop_assert_eq!(ours.call::<String>(given.clone()).unwrap(), theirs.call::<String>(given).unwrap());
    });
}

#[test]
fn sorting_is_stable_at_every_length() {
    let check = r#"
        for length = 0, 40 do
          local list = {}
          for i = 1, length do list[i] = { key = i * 7 % 5, place = i } end
          table.sort(list, function(a, b) return a.key < b.key end)
          assert(#list == length)
          for i = 2, length do
            local a, b = list[i - 1], list[i]
            assert(a.key < b.key or a.key == b.key and a.place < b.place)
          end
        end
    "#;
    sandboxed().lua.load(check).exec().unwrap();
}

#[test]
fn the_numbering_of_tables_is_not_charged_to_the_script() {
    let script = sandboxed();
    let source = crate::source::Source::new("main.lua", "for _ = 1, 10000 do local t = {} end");
    crate::script::globals::compile(&script, &source).unwrap().call::<()>(()).unwrap();
    // As written, each table takes one instruction to make and one to loop.
    let spent = script.instructions_spent();
    assert!((19_000..22_000).contains(&spent), "{spent}");
}
