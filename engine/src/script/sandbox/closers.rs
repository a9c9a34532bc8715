//! Disables `__close` handlers once a limit is exceeded, since they could otherwise run without
//! limit.
//!
//! An error raised by the instruction hook closes variables while the hook is still running, and
//! Lua does not call the hook again meanwhile. So the handlers do nothing until the next command.

use std::cell::RefCell;

use mlua::{Function, Lua, Table, Value};

pub struct Closers {
    /// Every metatable that a script can reach, as the keys of a table that the prelude keeps.
    pub metatables: Table,
    no_op: Function,
    disarmed: RefCell<Vec<(Table, Value)>>,
}

impl Closers {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let no_op = lua.load("").into_function()?;
        Ok(Self { metatables: super::weak_table(lua, "k")?, no_op, disarmed: RefCell::default() })
    }

    pub fn disarm(&self) -> mlua::Result<()> {
        self.metatables.for_each(|meta: Table, _: bool| {
            let closer: Value = meta.raw_get("__close")?;
            if !closer.is_nil() {
                meta.raw_set("__close", &self.no_op)?;
                self.disarmed.borrow_mut().push((meta, closer));
            }
            Ok(())
        })
    }

    pub fn rearm(&self) {
        for (meta, closer) in self.disarmed.take().into_iter().rev() {
            // The key is there already, so this needs no memory and cannot fail.
            let _ = meta.raw_set("__close", closer);
        }
    }
}
