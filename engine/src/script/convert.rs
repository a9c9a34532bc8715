//! Values on their way between Lua and the engine.

use std::sync::Arc;

use mlua::{IntoLua, Value as LuaValue};

use super::{Script, fault, handle, proxy};
use crate::diagnostic::Problem;
use crate::limits;
use crate::model::{Key, Table, Value};
use crate::script::sandbox::budget;

/// Deeper than any table that a person writes, so a table that holds itself ends here.
pub const DEEPEST: usize = limits::NESTING.most;

pub fn too_deep() -> mlua::Error {
    let message = format!("this table contains itself, or goes past {}", limits::NESTING);
    fault(Problem::Limit, message, "keep an id or a key in place of the inner table")
}

/// A table comes as a copy.
pub(super) fn to_lua(script: &Script, value: &Value) -> mlua::Result<LuaValue> {
    let lua = &script.lua;
    match value {
        Value::Nil => Ok(LuaValue::Nil),
        Value::Bool(flag) => flag.into_lua(lua),
        Value::Int(number) => number.into_lua(lua),
        Value::Number(number) => number.into_lua(lua),
        Value::Dice(dice) => dice.to_string().into_lua(lua),
        Value::Code(code) => code.name.into_lua(lua),
        Value::Text(text) => text.as_str().into_lua(lua),
        Value::Ref(id) => handle::of(script, *id),
        Value::Table(entries) => {
            let table = lua.create_table()?;
            script.host.serials.assign(&table)?;
            for (key, value) in entries.iter() {
                table.raw_set(to_lua(script, &key.to_value())?, to_lua(script, value)?)?;
            }
            Ok(LuaValue::Table(table))
        }
    }
}

/// A table is copied, through any proxy.
pub(super) fn to_value(script: &Script, value: &LuaValue) -> mlua::Result<Value> {
    to_value_within(script, value, DEEPEST)
}

pub(super) fn to_value_within(
    script: &Script,
    value: &LuaValue,
    depth: usize,
) -> mlua::Result<Value> {
    Ok(match value {
        LuaValue::Nil => Value::Nil,
        LuaValue::Boolean(flag) => Value::Bool(*flag),
        LuaValue::Integer(number) => Value::Int(*number),
        LuaValue::Number(number) if !number.is_nan() => Value::Number(*number),
        LuaValue::String(text) => {
            budget::spend_on_text(script, text)?;
            let help = "cut text with `utf8.offset`, so that no letter is split";
            Value::from(&*text.to_str().map_err(|_| fault(Problem::WrongType, "this text is not valid UTF-8", help))?)
        }
        LuaValue::Table(table) => {
            let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
            let mut entries = Table::new();
            for key in proxy::keys_of(script, table)? {
                script.spend(super::budget::CALL)?;
                entries.insert(to_key(script, &key)?, to_value_within(script, &proxy::entry_of(script, table, &key)?, depth)?);
            }
            Value::Table(Arc::new(entries))
        }
        other => handle::id_of(other).map(Value::Ref).ok_or_else(|| {
            let sort = if other.is_number() { "NaN".into() } else { sort_of(other) };
            let help = "keep text, numbers, true or false, handles and tables of those; for something to run later, keep an event's name";
            fault(Problem::WrongType, format!("{sort} cannot be saved"), help)
        })?,
    })
}

pub(super) fn to_key(script: &Script, key: &LuaValue) -> mlua::Result<Key> {
    let plain = if key.is_table() { None } else { Key::from_value(&to_value(script, key)?) };
    plain.ok_or_else(|| {
        let message = format!(
            "a key that is {} cannot be saved",
            if key.is_nil() { "nil" } else { "a table or a fraction" }
        );
        fault(Problem::WrongType, message, "use text, a whole number or a handle as the key")
    })
}

/// "a table". Lua's own name for a whole number is no word of an author's.
pub fn sort_of(value: &mlua::Value) -> String {
    format!("a {}", if value.is_integer() { "number" } else { value.type_name() })
}
