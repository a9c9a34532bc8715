//! `state` as Lua sees it, and how what scripts put there at load meets a running game.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table, Value as LuaValue};

use super::convert::{self, DEEPEST, too_deep};
use super::proxy::{self, Backing};
use super::{Script, budget, failure, fault, memory};
use crate::diagnostic::Problem;
use crate::model::{Id, Key, Value, is_list, key};
use crate::world::World;
use crate::world::state::{self, Datum, StateTable};

/// Who wins when both an edit and play have changed an entry of `state`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    Edit,
    Play,
}

pub(super) fn datum_to_lua(script: &Script, datum: Datum) -> mlua::Result<LuaValue> {
    match datum {
        Datum::Plain(value) => convert::to_lua(script, &value),
        Datum::Table(state_table) => proxy::of(script, Backing::State(state_table)),
    }
}

pub(super) fn write_state(
    script: &Script,
    state_table: &StateTable,
    key: &LuaValue,
    value: LuaValue,
) -> mlua::Result<()> {
    script.check_not_asked("changing `state`")?;
    let key = convert::to_key(script, key)?;
    // As in `state.x = state.x or {}`.
    if let (Datum::Table(present), LuaValue::Table(table)) = (state_table.get(&key), &value)
        && let Some(Backing::State(given)) = proxy::backing(script, table)?
        && given.identity() == present.identity()
    {
        return Ok(());
    }
    // Checked whole first, so that a table which is refused stays as it was.
    check_storable(script, &value, state_table, DEEPEST)?;
    let mut weight = key.weight();
    let datum = adopt(script, value, &mut weight)?;
    state::store(&mut script.world_mut(), state_table, key, datum);
    budget::count_stored(script, weight)
}

fn check_storable(
    script: &Script,
    value: &LuaValue,
    into: &StateTable,
    depth: usize,
) -> mlua::Result<()> {
    script.spend(budget::CALL)?;
    let LuaValue::Table(table) = value else { return convert::to_value(script, value).map(drop) };
    match proxy::backing(script, table)? {
        Some(Backing::State(state_table)) => {
            // No table may hold `state`, so only `state` itself could make it contain itself.
            let root = script.world().state.identity();
            if state_table.identity() == root {
                return Err(too_deep());
            }
            if into.identity() == root {
                return Ok(());
            }
            let inside = state_table.reachable();
            script.spend(budget::CALL * inside.len() as i64)?;
            if inside.iter().any(|inner| inner.identity() == into.identity()) {
                Err(too_deep())
            } else {
                Ok(())
            }
        }
        Some(_) => convert::to_value(script, value).map(drop),
        None if table.has_metatable() => Err(fault(
            Problem::WrongType,
            "a table with a metatable cannot be saved",
            "keep plain tables in `state`",
        )),
        None => {
            let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
            table.for_each(|key: LuaValue, inner: LuaValue| {
                convert::to_key(script, &key)?;
                check_storable(script, &inner, into, depth)
            })
        }
    }
}

/// The table itself becomes the proxy, so `local t = {}; state.t = t; t.x = 1` works as in plain Lua.
/// It adds to `weight` what is new.
fn adopt(script: &Script, value: LuaValue, weight: &mut usize) -> mlua::Result<Datum> {
    let LuaValue::Table(table) = &value else {
        return convert::to_value(script, &value)
            .inspect(|plain| *weight += plain.weight())
            .map(Datum::Plain);
    };
    match proxy::backing(script, table)? {
        Some(Backing::State(state_table)) => Ok(Datum::Table(state_table)),
        Some(_) => {
            adopt(script, convert::to_lua(script, &convert::to_value(script, &value)?)?, weight)
        }
        None => {
            let state_table = StateTable::default();
            // In a fixed order, since the inner tables are numbered as they come.
            let keyed = |lua_key| Ok((convert::to_key(script, &lua_key)?, lua_key));
            let keys = proxy::keys_of(script, table)?.into_iter().map(keyed);
            for (key, lua_key) in keys.collect::<mlua::Result<BTreeMap<_, _>>>()? {
                *weight += key.weight();
                state_table.put(key, adopt(script, table.raw_get(&lua_key)?, weight)?);
            }
            memory::note_changing(script, table)?;
            table.clear()?;
            proxy::make_proxy(script, table, Backing::State(state_table.clone()))?;
            Ok(Datum::Table(state_table))
        }
    }
}

/// Points `state` at a game's own. What scripts put in it at load counts like a table's
/// fields: it fills what is new, and wins where it has just been retyped.
pub fn bind_state(
    script: &Script,
    world: &mut World,
    precedence: Precedence,
) -> Result<(), crate::diagnostic::Diagnostic> {
    let loaded = script.world().state.clone();
    let before = world.get(Id::ADVENTURE, key::INITIAL_STATE).clone();
    if !loaded.entries().is_empty() || !before.is_nil() {
        world.set(Id::ADVENTURE, key::INITIAL_STATE, snapshot(&Datum::Table(loaded.clone())));
    }
    let live = world.state.clone();
    merge_state_table(script, world, (&loaded, &live), &before, (precedence, DEEPEST))
        .map_err(|error| failure::diagnose(script, &error))
}

/// `before` is what the scripts put here when they last loaded.
fn merge_state_table(
    script: &Script,
    world: &mut World,
    (loaded, live): (&StateTable, &StateTable),
    before: &Value,
    (precedence, depth): (Precedence, usize),
) -> mlua::Result<()> {
    script.spend(budget::CALL)?;
    let by_backing = &script.host.proxies.by_backing;
    if let Some(proxy) = by_backing.raw_get::<Option<Table>>(loaded.identity())? {
        by_backing.raw_set(loaded.identity(), LuaValue::Nil)?;
        proxy::make_proxy(script, &proxy, Backing::State(live.clone()))?;
    }
    let keys: BTreeSet<Key> = loaded
        .entries()
        .keys()
        .chain(before.table().into_iter().flat_map(|table| table.keys()))
        .cloned()
        .collect();
    for key in keys {
        let datum = loaded.get(&key);
        let present = live.get(&key);
        let was = before.at(key.clone());
        let is = snapshot(&datum);
        // The members of a list shift together, so it is kept or replaced whole.
        let is_whole = [was, &is]
            .iter()
            .any(|value| value.table().is_some_and(|table| !table.is_empty() && is_list(table)));
        let is_untouched = || snapshot(&present) == *was;
        let wins = *was != is
            && (is_untouched() || precedence == Precedence::Edit && !was.is_nil() && !is.is_nil());
        match (&datum, &present) {
            (Datum::Table(loaded), Datum::Table(live)) if depth > 0 && !(is_whole && wins) => {
                merge_state_table(
                    script,
                    world,
                    (loaded, live),
                    if is_whole { &is } else { was },
                    (precedence, depth - 1),
                )?;
            }
            _ if wins => state::store_for_good(world, live, key, datum),
            _ => {}
        }
    }
    Ok(())
}

fn snapshot(datum: &Datum) -> Value {
    datum.snapshot(0, &mut 100_000)
}
