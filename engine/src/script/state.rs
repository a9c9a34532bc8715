//! The `state` table: storing Lua values in it, and merging its initial values into a running game.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table, Value as LuaValue};

use super::convert::{self, MAX_DEPTH, too_deep};
use super::proxy::{self, Backing};
use super::{Script, budget, failure, lua_error, memory};
use crate::diagnostic::Problem;
use crate::model::{Id, Key, Value, is_list, key};
use crate::world::World;
use crate::world::state::{self, Datum, StateTable};

/// Which wins when both an edit and play have changed an entry of `state`.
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
    script.check_not_in_question("changing `state`")?;
    let key = convert::to_key(script, key)?;
    // Assigning a table to its own place, as in `state.x = state.x or {}`, changes nothing.
    if let (Datum::Table(present), LuaValue::Table(table)) = (state_table.get(&key), &value)
        && let Some(Backing::State(given)) = proxy::backing(script, table)?
        && given.identity() == present.identity()
    {
        return Ok(());
    }
    // Checked whole first, so that a table which is refused stays as it was.
    check_storable(script, &value, state_table, MAX_DEPTH)?;
    let mut weight = key.heap_bytes();
    let datum = move_into_state(script, value, &mut weight)?;
    state::store(&mut script.world_mut(), state_table, key, datum);
    budget::count_stored(script, weight)
}

/// Fails if `value` cannot be saved, or if storing it in `into` would make a cycle.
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
            // The root may not be stored anywhere, so storing into the root cannot make a cycle.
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
        None if table.has_metatable() => Err(lua_error(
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

/// Converts a value for storing, and adds the size of what is new to `weight`. A plain table is
/// emptied and becomes the proxy, so `local t = {}; state.t = t; t.x = 1` works as in plain Lua.
fn move_into_state(script: &Script, value: LuaValue, weight: &mut usize) -> mlua::Result<Datum> {
    let LuaValue::Table(table) = &value else {
        return convert::to_value(script, &value)
            .inspect(|plain| *weight += plain.heap_bytes())
            .map(Datum::Plain);
    };
    match proxy::backing(script, table)? {
        Some(Backing::State(state_table)) => Ok(Datum::Table(state_table)),
        Some(_) => move_into_state(
            script,
            convert::to_lua(script, &convert::to_value(script, &value)?)?,
            weight,
        ),
        None => {
            let state_table = StateTable::default();
            // In a fixed order, since the inner tables are numbered as they come.
            let keyed = |lua_key| Ok((convert::to_key(script, &lua_key)?, lua_key));
            let keys = proxy::keys_of(script, table)?.into_iter().map(keyed);
            for (key, lua_key) in keys.collect::<mlua::Result<BTreeMap<_, _>>>()? {
                *weight += key.heap_bytes();
                state_table.put(key, move_into_state(script, table.raw_get(&lua_key)?, weight)?);
            }
            memory::check_table_write(script, table)?;
            table.clear()?;
            proxy::make_proxy(script, table, Backing::State(state_table.clone()))?;
            Ok(Datum::Table(state_table))
        }
    }
}

/// Points the scripts' `state` at a game's, and merges in the values that they assigned at load. A
/// new or edited initial value replaces an entry that play has not changed; if play has,
/// `precedence` decides.
pub fn bind_to_world(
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
    merge_state_table(script, world, (&loaded, &live), &before, (precedence, MAX_DEPTH))
        .map_err(|error| failure::diagnose(script, &error))
}

/// Merges `loaded` into `live`. `before` is what the scripts put here at their previous load.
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
        let old_initial = before.at(key.clone());
        let new_initial = snapshot(&datum);
        // The members of a list shift together, so it is kept or replaced whole.
        let is_atomic = [old_initial, &new_initial]
            .iter()
            .any(|value| value.table().is_some_and(|table| !table.is_empty() && is_list(table)));
        let is_untouched = || snapshot(&present) == *old_initial;
        let wins = *old_initial != new_initial
            && (is_untouched()
                || precedence == Precedence::Edit
                    && !old_initial.is_nil()
                    && !new_initial.is_nil());
        match (&datum, &present) {
            (Datum::Table(loaded), Datum::Table(live)) if depth > 0 && !(is_atomic && wins) => {
                merge_state_table(
                    script,
                    world,
                    (loaded, live),
                    if is_atomic { &new_initial } else { old_initial },
                    (precedence, depth - 1),
                )?;
            }
            _ if wins => state::store_without_undo(world, live, key, datum),
            _ => {}
        }
    }
    Ok(())
}

fn snapshot(datum: &Datum) -> Value {
    datum.snapshot(0, &mut 100_000)
}
