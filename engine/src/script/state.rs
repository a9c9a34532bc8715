//! `state` as Lua sees it, and how what scripts put there at load meets a running game.

use std::collections::{BTreeMap, BTreeSet};

use mlua::{Table, Value as LuaValue};

use super::convert::{DEEPEST, too_deep};
use super::proxy::Backing;
use super::{Script, budget, fault};
use crate::diagnostic::Problem;
use crate::model::{Id, Key, Value, is_list, key};
use crate::world::World;
use crate::world::state::{Datum, StateTable};

/// Who wins when both an edit and play have changed an entry of `state`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precedence {
    Edit,
    Play,
}

impl Script {
    pub(super) fn datum_to_lua(&self, datum: Datum) -> mlua::Result<LuaValue> {
        match datum {
            Datum::Plain(value) => self.to_lua(&value),
            Datum::Table(state_table) => self.proxy(Backing::State(state_table)),
        }
    }

    pub(super) fn write_state(
        &self,
        state_table: &StateTable,
        key: &LuaValue,
        value: LuaValue,
    ) -> mlua::Result<()> {
        self.check_not_asked("changing `state`")?;
        let key = self.to_key(key)?;
        // As in `state.x = state.x or {}`.
        if let (Datum::Table(present), LuaValue::Table(table)) = (state_table.get(&key), &value)
            && let Some(Backing::State(given)) = self.backing(table)?
            && given.identity() == present.identity()
        {
            return Ok(());
        }
        // Checked whole first, so that a table which is refused stays as it was.
        self.check_storable(&value, state_table, DEEPEST)?;
        let mut weight = key.weight();
        let datum = self.adopt(value, &mut weight)?;
        self.world_mut().store(state_table, key, datum);
        self.count_stored(weight)
    }

    fn check_storable(
        &self,
        value: &LuaValue,
        into: &StateTable,
        depth: usize,
    ) -> mlua::Result<()> {
        self.spend(budget::CALL)?;
        let LuaValue::Table(table) = value else { return self.to_value(value).map(drop) };
        match self.backing(table)? {
            Some(Backing::State(state_table)) => {
                // No table may hold `state`, so only `state` itself could make it contain itself.
                let root = self.world().state.identity();
                if state_table.identity() == root {
                    return Err(too_deep());
                }
                if into.identity() == root {
                    return Ok(());
                }
                let inside = state_table.reachable();
                self.spend(budget::CALL * inside.len() as i64)?;
                if inside.iter().any(|inner| inner.identity() == into.identity()) {
                    Err(too_deep())
                } else {
                    Ok(())
                }
            }
            Some(_) => self.to_value(value).map(drop),
            None if table.has_metatable() => Err(fault(
                Problem::WrongType,
                "a table with a metatable cannot be saved",
                "keep plain tables in `state`",
            )),
            None => {
                let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
                table.for_each(|key: LuaValue, inner: LuaValue| {
                    self.to_key(&key)?;
                    self.check_storable(&inner, into, depth)
                })
            }
        }
    }

    /// The table itself becomes the proxy, so `local t = {}; state.t = t; t.x = 1` works as in plain Lua.
    /// It adds to `weight` what is new.
    fn adopt(&self, value: LuaValue, weight: &mut usize) -> mlua::Result<Datum> {
        let LuaValue::Table(table) = &value else {
            return self
                .to_value(&value)
                .inspect(|plain| *weight += plain.weight())
                .map(Datum::Plain);
        };
        match self.backing(table)? {
            Some(Backing::State(state_table)) => Ok(Datum::Table(state_table)),
            Some(_) => self.adopt(self.to_lua(&self.to_value(&value)?)?, weight),
            None => {
                let state_table = StateTable::default();
                // In a fixed order, since the inner tables are numbered as they come.
                let keyed = |lua_key| Ok((self.to_key(&lua_key)?, lua_key));
                let keys = self.keys_of(table)?.into_iter().map(keyed);
                for (key, lua_key) in keys.collect::<mlua::Result<BTreeMap<_, _>>>()? {
                    *weight += key.weight();
                    state_table.put(key, self.adopt(table.raw_get(&lua_key)?, weight)?);
                }
                self.note_changing(table)?;
                table.clear()?;
                self.make_proxy(table, Backing::State(state_table.clone()))?;
                Ok(Datum::Table(state_table))
            }
        }
    }

    /// Points `state` at a game's own. What scripts put in it at load counts like a table's
    /// fields: it fills what is new, and wins where it has just been retyped.
    pub fn bind_state(
        &self,
        world: &mut World,
        precedence: Precedence,
    ) -> Result<(), crate::diagnostic::Diagnostic> {
        let loaded = self.world().state.clone();
        let before = world.get(Id::ADVENTURE, key::INITIAL_STATE).clone();
        if !loaded.entries().is_empty() || !before.is_nil() {
            world.set(Id::ADVENTURE, key::INITIAL_STATE, snapshot(&Datum::Table(loaded.clone())));
        }
        let live = world.state.clone();
        self.merge_state_table(world, (&loaded, &live), &before, (precedence, DEEPEST))
            .map_err(|error| self.diagnose(&error))
    }

    /// `before` is what the scripts put here when they last loaded.
    fn merge_state_table(
        &self,
        world: &mut World,
        (loaded, live): (&StateTable, &StateTable),
        before: &Value,
        (precedence, depth): (Precedence, usize),
    ) -> mlua::Result<()> {
        self.spend(budget::CALL)?;
        let by_backing = &self.host.proxies.by_backing;
        if let Some(proxy) = by_backing.raw_get::<Option<Table>>(loaded.identity())? {
            by_backing.raw_set(loaded.identity(), LuaValue::Nil)?;
            self.make_proxy(&proxy, Backing::State(live.clone()))?;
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
            let is_whole = [was, &is].iter().any(|value| {
                value.table().is_some_and(|table| !table.is_empty() && is_list(table))
            });
            let is_untouched = || snapshot(&present) == *was;
            let wins = *was != is
                && (is_untouched()
                    || precedence == Precedence::Edit && !was.is_nil() && !is.is_nil());
            match (&datum, &present) {
                (Datum::Table(loaded), Datum::Table(live)) if depth > 0 && !(is_whole && wins) => {
                    self.merge_state_table(
                        world,
                        (loaded, live),
                        if is_whole { &is } else { was },
                        (precedence, depth - 1),
                    )?;
                }
                _ if wins => world.store_for_good(live, key, datum),
                _ => {}
            }
        }
        Ok(())
    }
}

fn snapshot(datum: &Datum) -> Value {
    datum.snapshot(0, &mut 100_000)
}
