//! What scripts make is freed once nothing can reach it, and not before.

use varn_engine::{MemorySaves, Saves};

use crate::support::{MANIFEST, Play, has};

const TABLES: &str = "
room.hall = {}
item.key = { weight = 1 }
item.box = { container = 'in', data = { held = {} } }
";
/// The first thing made is `box#1`, which `keep` holds on to in some way.
const LITTER: &str = "
on('start', function() keep(game.create 'box') end)
on('turn', function() for _ = 1, 2 do game.remove(game.create('key', player)) end end)
";

/// Past what UNDO holds, and past several searches.
fn after_many_turns(lua: &str) -> Play {
    let mut play = Play::new(TABLES, &format!("{lua}\n{LITTER}"));
    (0..1100).for_each(|_| drop(play.send("wait")));
    play
}

fn exists(play: &mut Play, id: &str) -> bool {
    play.lua(&format!("game.find '{id}' ~= nil")) == "true"
}

#[test]
fn what_nothing_refers_to_is_freed_and_undo_still_has_its_turns() {
    let mut play = after_many_turns("function keep() end");
    assert!(!exists(&mut play, "box#1") && !exists(&mut play, "key#2"));
    // The last 500 turns made two each.
    assert!(exists(&mut play, "key#1202") && exists(&mut play, "key#2201"));
    play.edit(MANIFEST, "weight = 1", "weight = 2 }\nitem.hat = { weight = 3");
    assert_eq!(play.lua("game.create('key').weight, world.hat.weight"), "2  3");
    (0..500).for_each(|_| has(&play.send("undo"), "undone"));
    assert!(!exists(&mut play, "key#1202"));
    assert_eq!(play.lua("game.create('key').id, #player.contents"), "key#1202  0");
}

#[test]
fn anything_that_leads_to_a_thing_keeps_it() {
    let script = "
        local handle, data, event, list
        on('note', function(e) event = e end)
        on('late', function() end)
        function keep(first)
          local function box() return game.create 'box' end
          state.first, state[box()], state.id = first, true, box().id
          handle, data = box(), box().data.held
          game.fire('note', box())
          after(5000, 'late', box())
          world.key.data.owner = box()
          box().location = first
          state.inner = box()
          state.inner.location = box()
          state.list = { box() }
          list, state.list = state.list, nil
          box()
        end
        command('check', function() say(handle.id .. #data .. event.value.id .. list[1].id) end)";
    let mut play = after_many_turns(script);
    let kept: Vec<u32> = (1..=13).filter(|n| exists(&mut play, &format!("box#{n}"))).collect();
    assert_eq!(kept, Vec::from_iter(1..=12));
    let checked = play.send("check");
    ["box#4", "box#6", "box#12"].iter().for_each(|id| has(&checked, id));
}

#[test]
fn nothing_is_freed_where_a_script_may_come_upon_anything() {
    for code in ["for _ in pairs(world) do end", "say(world['key#' .. 2])"] {
        let lua = format!("function keep() end command('count', function() {code} end)");
        assert!(exists(&mut after_many_turns(&lua), "key#2"), "{code}");
    }
}

#[test]
fn a_save_holds_only_what_can_be_reached() {
    let saves = MemorySaves::default();
    let mut play = Play::new(TABLES, &format!("function keep(box) state.box = box end\n{LITTER}"));
    play.game.set_saves(saves.clone());
    (0..200).for_each(|_| drop(play.send("wait")));
    play.send("save");
    assert!(!String::from_utf8(saves.read("quicksave").unwrap()).unwrap().contains("key#"));
    play.send("restore");
    assert_eq!(play.lua("state.box.id, game.create('key').id"), "box#1  key#402");
}
