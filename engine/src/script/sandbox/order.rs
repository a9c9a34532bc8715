//! A fixed order for a table's keys. Stock Lua's depends on addresses, and so on the run.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Bound;

use mlua::{Table, Value};

use crate::diagnostic::Problem;
use crate::model::{Id, Key};
use crate::script::proxy::{self, Backing};
use crate::script::{Script, convert, field_proxy, handle, lua_error};

#[derive(PartialEq, PartialOrd)]
enum SortKey {
    /// The integer breaks ties between large integers that round to the same float.
    Number(f64, i64),
    Text(Vec<u8>),
    Bool(bool),
    /// Definition order, which no reload or restore disturbs.
    Record(usize, String),
    /// A proxy can be collected and made again, so it is ordered by the data behind it.
    State(usize),
    Field(usize, String, Vec<Key>),
    Serial(i64),
    /// By file and line, for a named function that `__newindex` put somewhere else.
    Function(Option<String>, Option<usize>),
    Unordered,
}

/// Returns a table's keys in order: numbers ascending, text by its bytes, `false` and `true`,
/// handles, then tables and functions. Also returns the position of `after`, or 0 for nil. `after`
/// is listed even if it has been removed.
pub fn sorted_keys(
    script: &Script,
    (table, after): (Table, Value),
) -> mlua::Result<(Table, usize)> {
    let keys = proxy::keys_of(script, &table)?;
    script.spend(10 * keys.len() as i64)?;
    let keyed = keys.into_iter().map(|key| Ok((sort_key(script, &key)?, key)));
    let mut keyed: Vec<(SortKey, Value)> = keyed.collect::<mlua::Result<_>>()?;
    if !after.is_nil() && !keyed.iter().any(|(_, key)| *key == after) {
        keyed.push((sort_key(script, &after)?, after.clone()));
    }
    keyed.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
    if keyed.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        let message = "two keys of this table, such as two events, have no repeatable order";
        let help = "use other keys, or keep these in a list and use `ipairs`";
        return Err(lua_error(Problem::LuaError, message, help));
    }
    let position = keyed.iter().position(|(_, key)| *key == after).map_or(0, |index| index + 1);
    Ok((script.lua.create_sequence_from(keyed.into_iter().map(|(_, key)| key))?, position))
}

fn sort_key(script: &Script, key: &Value) -> mlua::Result<SortKey> {
    if let Some(id) = handle::id_of(key) {
        let world = script.world();
        return Ok(SortKey::Record(world.order(id), world.directory.name(id).into()));
    }
    let backing = key.as_table().map(|table| proxy::backing(script, table)).transpose()?.flatten();
    Ok(match (key, backing) {
        (Value::Integer(number), _) => SortKey::Number(*number as f64, *number),
        (Value::Number(number), _) if number.is_nan() => {
            return Err(mlua::Error::runtime("next was given a key that is not in the table"));
        }
        (Value::Number(number), _) => SortKey::Number(*number, 0),
        (Value::String(text), _) => SortKey::Text(text.as_bytes().to_vec()),
        (Value::Boolean(flag), _) => SortKey::Bool(*flag),
        (_, Some(Backing::State(state_table))) => SortKey::State(state_table.identity()),
        (_, Some(Backing::Field(place))) => SortKey::Field(
            script.world().order(place.id),
            script.world().schema().name(place.field).into(),
            place.path,
        ),
        (_, Some(Backing::Group { id, name })) => {
            SortKey::Field(script.world().order(id), name.into(), Vec::new())
        }
        _ => match (script.host.serials.of(key)?, key.as_function().map(mlua::Function::info)) {
            (Some(serial), _) => SortKey::Serial(serial),
            (None, Some(info)) => SortKey::Function(info.source, info.line_defined),
            (None, None) => SortKey::Unordered,
        },
    })
}

/// `next` for a proxy whose keys the engine keeps sorted: `true`, the key and its value.
/// It gives `false` where `sorted_keys` is needed, as after a handle, since those are kept by id.
pub fn next_in_proxy(
    script: &Script,
    (table, after): (Table, Value),
) -> mlua::Result<(bool, Value, Value)> {
    let unknown = Ok((false, Value::Nil, Value::Nil));
    let after = match (!after.is_nil()).then(|| convert::to_key(script, &after)) {
        None => Bound::Unbounded,
        Some(Ok(Key::Ref(_)) | Err(_)) => return unknown,
        Some(Ok(key)) => Bound::Excluded(key),
    };
    let next = match proxy::backing(script, &table)? {
        Some(Backing::State(state_table)) => next_key(script, &state_table.entries(), after)?,
        Some(Backing::Field(place)) => match field_proxy::value_at(script, &place)?.table() {
            Some(entries) => next_key(script, entries, after)?,
            None => None,
        },
        _ => return unknown,
    };
    let Some(next) = next else { return Ok((true, Value::Nil, Value::Nil)) };
    let key = convert::to_lua(script, &next.to_value())?;
    let value = proxy::entry_of(script, &table, &key)?;
    Ok((true, key, value))
}

fn next_key<V>(
    script: &Script,
    entries: &BTreeMap<Key, V>,
    after: Bound<Key>,
) -> mlua::Result<Option<Key>> {
    let mut later = entries.range((after, Bound::Unbounded)).map(|(key, _)| key).peekable();
    if let Some(key) = later.next_if(|key| !matches!(key, Key::Ref(_))) {
        return Ok(Some(key.clone()));
    }
    let handles: Vec<Id> = later.filter_map(|key| key.to_value().id()).collect();
    script.spend(handles.len() as i64 / 4)?;
    let world = script.world();
    let first = handles.into_iter().min_by_key(|&id| (world.order(id), world.directory.name(id)));
    Ok(first.map(Key::Ref))
}
