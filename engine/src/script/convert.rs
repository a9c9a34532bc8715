//! Converts values between Lua and the engine.

use std::sync::Arc;

use mlua::{IntoLua, Value as LuaValue};

use super::{Script, budget, handle, lua_error, proxy};
use crate::diagnostic::Problem;
use crate::limits;
use crate::model::{Key, Table, Value, key};

/// The limit on nesting, which also stops the conversion of a table that contains itself.
pub const MAX_DEPTH: usize = limits::NESTING.most;

pub fn too_deep() -> mlua::Error {
    let message = format!("this table contains itself, or goes past {}", limits::NESTING);
    lua_error(Problem::Limit, message, "keep an id or a key in place of the inner table")
}

/// Converts a value to Lua. A table is copied.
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

/// Converts a value from Lua. A table is copied, and a proxy is read as the table it stands for.
pub(super) fn to_value(script: &Script, value: &LuaValue) -> mlua::Result<Value> {
    to_value_within(script, value, MAX_DEPTH)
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
            Value::from(&*text.to_str().map_err(|_| lua_error(Problem::WrongType, "this text is not valid UTF-8", help))?)
        }
        LuaValue::Table(table) => {
            let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
            let mut entries = Table::new();
            for key in proxy::keys_of(script, table)? {
                script.spend(budget::CALL)?;
                entries.insert(to_key(script, &key)?, to_value_within(script, &proxy::entry_of(script, table, &key)?, depth)?);
            }
            Value::Table(Arc::new(entries))
        }
        other => handle::id_of(other).map(Value::Ref).ok_or_else(|| {
            let found = if other.is_number() { "NaN".into() } else { describe_type(other) };
            let help = "keep text, numbers, true or false, handles and tables of those; for something to run later, keep an event's name";
            lua_error(Problem::WrongType, format!("{found} cannot be saved"), help)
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
        lua_error(Problem::WrongType, message, "use text, a whole number or a handle as the key")
    })
}

/// Returns a value's type for a message, such as "a table". An integer is "a number".
pub fn describe_type(value: &mlua::Value) -> String {
    format!("a {}", if value.is_integer() { "number" } else { value.type_name() })
}

/// Converts a string or a number to text, and a handle to its record's name.
pub(super) fn to_text(script: &Script, value: &LuaValue) -> mlua::Result<String> {
    if let Some(id) = handle::id_of(value) {
        let world = script.world();
        return Ok(world
            .get(id, key::NAME)
            .map(|text| text.as_str())
            .unwrap_or(world.directory.name(id))
            .into());
    }
    let text = script.lua.coerce_string(value.clone())?.ok_or_else(|| {
        mlua::Error::runtime(format!("attempt to use a {} value as text", value.type_name()))
    })?;
    budget::spend_on_text(script, &text).map(|()| text.to_string_lossy())
}
