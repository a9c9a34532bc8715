//! A call's arguments, with errors that name the parameter and show the right call.

use mlua::Value as LuaValue;

use super::Function;
use crate::diagnostic::Problem;
use crate::model::{Id, Kinds, Value};
use crate::script::sandbox::budget;
use crate::script::{Script, convert, handle, inspect, lua_error, proxy};

pub struct Arguments<'a> {
    pub script: &'a Script,
    pub function: &'static Function,
    pub values: Vec<LuaValue>,
}

impl Arguments<'_> {
    pub fn raw(&self, index: usize) -> &LuaValue {
        self.values.get(index).unwrap_or(&LuaValue::Nil)
    }

    pub fn value(&self, index: usize) -> mlua::Result<Value> {
        convert::to_value(self.script, self.raw(index))
    }

    pub fn optional<T>(
        &self,
        index: usize,
        read: impl FnOnce(usize) -> mlua::Result<T>,
    ) -> mlua::Result<Option<T>> {
        (!self.raw(index).is_nil()).then(|| read(index)).transpose()
    }

    pub fn text(&self, index: usize) -> mlua::Result<String> {
        let text = self.raw(index).as_string().ok_or_else(|| self.type_error(index, "text"))?;
        budget::spend_on_text(self.script, text)?;
        Ok(text.to_string_lossy())
    }

    /// Reads a number that is 0 or more. A fraction is rounded half to even, as in the rules.
    pub fn number(&self, index: usize) -> mlua::Result<i32> {
        match *self.raw(index) {
            LuaValue::Integer(number) if number >= 0 => Ok(number.try_into().unwrap_or(i32::MAX)),
            LuaValue::Number(number) if number >= 0.0 => Ok(number.round_ties_even() as i32),
            _ => Err(self.type_error(index, "a number, 0 or more")),
        }
    }

    pub fn function(&self, index: usize) -> mlua::Result<mlua::Function> {
        self.raw(index).as_function().cloned().ok_or_else(|| self.type_error(index, "a function"))
    }

    /// Reads a handle, or an id as text, for a record of one of these kinds.
    pub fn record(&self, index: usize, kinds: Kinds) -> mlua::Result<Id> {
        self.record_in(self.raw(index), kinds)?.ok_or_else(|| {
            let wanted = self.script.world().schema().describe_kinds(kinds);
            self.type_error(index, &wanted)
        })
    }

    pub fn record_in(&self, value: &LuaValue, kinds: Kinds) -> mlua::Result<Option<Id>> {
        let named = value
            .as_string()
            .map(|_| handle::id_named(self.script, &proxy::text_key(self.script, value)?))
            .transpose()?;
        match named.or_else(|| handle::id_of(value)) {
            Some(id)
                if self.script.is_loading() || handle::kind_of(self.script, id)?.is_in(kinds) =>
            {
                Ok(Some(id))
            }
            _ => Ok(None),
        }
    }

    pub fn type_error(&self, index: usize, wanted: &str) -> mlua::Error {
        let value = self.raw(index);
        let got = match handle::id_of(value) {
            Some(id) => format!("`{}`", self.script.world().directory.name(id)),
            None if value.is_string()
                || value.is_integer()
                || value.is_number()
                || value.is_nil() =>
            {
                inspect::show(self.script, value, 1).unwrap_or_default().chars().take(60).collect()
            }
            None => convert::describe_type(value),
        };
        let message = format!(
            "argument {} of `{}` must be {wanted}, but it is {got}",
            index + 1,
            self.function.name
        );
        lua_error(Problem::WrongType, message, format!("call it as {}", self.function.usage()))
    }
}
