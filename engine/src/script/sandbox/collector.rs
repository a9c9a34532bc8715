//! Garbage collection that never empties a weak table, so that no script can tell when it ran.
//!
//! Lua reads `__mode` whenever it collects, and a script may set that at any time. So from a
//! script's first `setmetatable` on, the engine decides when to collect, and hides `__mode` meanwhile.

use std::cell::Cell;

use mlua::{Lua, LuaString, Table, Value};

use crate::limits;

/// The fewest bytes of growth between collections, so that a small game does not collect
/// constantly.
const MIN_GROWTH: usize = 256 << 10;

#[derive(Default)]
pub struct Collector {
    /// The bytes in use at which to collect next. With none, Lua still collects by itself.
    threshold: Cell<Option<usize>>,
}

impl Collector {
    pub fn take_over(&self, lua: &Lua) {
        lua.gc_stop();
        self.schedule(lua);
    }

    /// The keys of `metatables` are all the metatables that scripts can reach.
    pub fn collect_if_due(&self, lua: &Lua, metatables: &Table) -> mlua::Result<()> {
        if self.threshold.get().is_none_or(|threshold| lua.used_memory() < threshold) {
            return Ok(());
        }
        self.collect(lua, metatables)
    }

    pub fn collect(&self, lua: &Lua, metatables: &Table) -> mlua::Result<()> {
        let key = lua.create_string("__mode")?;
        // A weak table of its own, so that metatables which are garbage are freed too.
        let hidden = super::weak_table(lua, "k")?;
        let collected = metatables
            .for_each(|meta: Table, _: bool| match meta.raw_get(&key)? {
                Value::String(mode) => {
                    hidden.raw_set(&meta, mode)?;
                    meta.raw_set(&key, false)
                }
                _ => Ok(()),
            })
            .and_then(|()| lua.gc_collect());
        hidden.for_each(|meta: Table, mode: LuaString| meta.raw_set(&key, mode))?;
        if self.threshold.get().is_some() {
            self.schedule(lua);
        }
        collected
    }

    /// Collects next when memory has doubled, as stock Lua does, but well before the limit, at
    /// which Lua would collect by itself.
    fn schedule(&self, lua: &Lua) {
        let used = lua.used_memory();
        let growth = used.min(limits::MEMORY.most.saturating_sub(used) / 2).max(MIN_GROWTH);
        self.threshold.set(Some(used + growth));
    }
}
