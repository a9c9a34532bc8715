//! Proxies for the tables in a record's fields, such as `data` and `exits.north`.
//!
//! A field holds plain values, so a proxy stands for a place in one. To behave like a Lua table, a
//! proxy becomes a plain copy of the old contents when its place is overwritten, and follows a
//! member that moves within a list.

use std::sync::Arc;

use mlua::{LuaString, Table, Value as LuaValue};

use super::convert::{self, MAX_DEPTH, too_deep};
use super::proxy::{self, Backing};
use super::{Script, assignment, budget, handle};
use crate::load::exit_name;
use crate::model::{Field, Id, Key, Value};

/// `#` looks for the first gap among this many members. Past them, it bisects to find any gap.
const LINEAR_SCAN_LIMIT: i64 = 256;

/// A record's field, and the keys that lead to a value inside it.
#[derive(Clone, PartialEq)]
pub struct Place {
    pub id: Id,
    pub field: Field,
    pub path: Vec<Key>,
}

impl Place {
    pub fn of_field(id: Id, field: Field) -> Self {
        Self { id, field, path: Vec::new() }
    }

    /// Returns the place of an entry in this one. An exit's name is expanded, so `exits.n` is
    /// `exits.north`.
    pub fn child(&self, key: &Key) -> Self {
        let key = match key {
            Key::Text(name) if self.field == Field::EXITS && self.path.is_empty() => {
                exit_name(name).as_str().into()
            }
            _ => key.clone(),
        };
        Self { path: self.path.iter().cloned().chain([key]).collect(), ..*self }
    }

    /// Returns the list of which this place is a member, if its last key is an integer.
    fn list(&self) -> Option<(Id, Field, &[Key])> {
        match &self.path[..] {
            [list @ .., Key::Int(_)] => Some((self.id, self.field, list)),
            _ => None,
        }
    }
}

pub(super) fn value_at(script: &Script, place: &Place) -> mlua::Result<Value> {
    handle::kind_of(script, place.id)?;
    let world = script.world();
    let whole = world.value(place.id, place.field);
    Ok(place.path.iter().fold(&whole, |value, key| value.at(key.clone())).clone())
}

pub(super) fn read_place(script: &Script, place: Place) -> mlua::Result<LuaValue> {
    match value_at(script, &place)? {
        Value::Table(_) => proxy::of(script, Backing::Field(place)),
        value => convert::to_lua(script, &value),
    }
}

/// Assigns to a whole field, or to an entry inside one.
pub(super) fn write_place(script: &Script, place: &Place, given: &LuaValue) -> mlua::Result<()> {
    script.check_may_act("changing a record")?;
    let source = match given.as_table().map(|table| proxy::backing(script, table)).transpose()? {
        Some(Some(Backing::Field(source))) => Some(source),
        _ => None,
    };
    // Assigning a table to its own place, as in `data.x = data.x or {}`, changes nothing.
    if source.as_ref() == Some(place) && value_at(script, place)?.table().is_some() {
        return Ok(());
    }
    let depth = MAX_DEPTH.checked_sub(place.path.len()).ok_or_else(too_deep)?;
    let old = value_at(script, place)?;
    let new = convert::to_value_within(script, given, depth)?;
    store_at(script, place, new.clone())?;
    detach_proxies(script, place, &old, place.list().is_some())?;
    match (source, given) {
        _ if place.list().is_none() => Ok(()),
        (Some(source), _) if source.list() == place.list() => {
            move_proxies(script, &source, place, &new)
        }
        (None, LuaValue::Table(table)) => reattach(script, table, place, &new),
        _ => Ok(()),
    }
}

fn store_at(script: &Script, place: &Place, value: Value) -> mlua::Result<()> {
    let Place { id, field, ref path } = *place;
    let Some(key) = path.last() else { return assignment::write_field(script, id, field, value) };
    // Any value suits `data`, so the rest of it need not be checked again.
    if field == Field::DATA && script.world_mut().set_entry(id, field, path, &value) {
        return budget::count_stored(script, key.heap_bytes() + value.heap_bytes());
    }
    let whole = with_entry(&value_at(script, &Place::of_field(id, field))?, path, value);
    // The round trip through Lua gives the form that the checks expect, and charges the budget for
    // the copy.
    assignment::write_field(
        script,
        id,
        field,
        convert::to_value(script, &convert::to_lua(script, &whole)?)?,
    )
}

/// Turns the proxies for a value that was overwritten into plain tables that hold it.
fn detach_proxies(
    script: &Script,
    place: &Place,
    old: &Value,
    was_member: bool,
) -> mlua::Result<()> {
    if old.table().is_none() {
        return Ok(());
    }
    if existing_proxy(script, place)?.is_some() {
        return detach(script, place, old, was_member).map(drop);
    }
    inner_tables(old)
        .try_for_each(|(key, inner)| detach_proxies(script, &place.child(key), inner, was_member))
}

fn detach(script: &Script, place: &Place, old: &Value, was_member: bool) -> mlua::Result<LuaValue> {
    let Some(entries) = old.table() else { return convert::to_lua(script, old) };
    let table = take_proxy(script, place)?.map_or_else(|| script.lua.create_table(), Ok)?;
    script.host.serials.assign(&table)?;
    if was_member {
        script.host.proxies.removed_members.raw_set(&table, true)?;
    }
    for (key, value) in entries {
        let value = detach(script, &place.child(key), value, was_member)?;
        table.raw_set(convert::to_lua(script, &key.to_value())?, value)?;
    }
    Ok(LuaValue::Table(table))
}

fn move_proxies(script: &Script, from: &Place, to: &Place, value: &Value) -> mlua::Result<()> {
    if let Some(proxy) = take_proxy(script, from)? {
        proxy::make_proxy(script, &proxy, Backing::Field(to.clone()))?;
    }
    inner_tables(value)
        .try_for_each(|(key, inner)| move_proxies(script, &from.child(key), &to.child(key), inner))
}

/// Makes a table that was removed from a list a proxy again, so that it keeps its identity through
/// a swap or a sort.
fn reattach(script: &Script, table: &Table, place: &Place, value: &Value) -> mlua::Result<()> {
    let removed = &script.host.proxies.removed_members;
    if !removed.raw_get::<bool>(table)? || table.has_metatable() {
        return Ok(());
    }
    removed.raw_remove(table)?;
    for (key, inner) in inner_tables(value) {
        if let LuaValue::Table(child) = table.raw_get(convert::to_lua(script, &key.to_value())?)? {
            reattach(script, &child, &place.child(key), inner)?;
        }
    }
    table.clear()?;
    proxy::make_proxy(script, table, Backing::Field(place.clone()))
}

fn existing_proxy(script: &Script, place: &Place) -> mlua::Result<Option<Table>> {
    script.host.proxies.by_backing.raw_get(place_key(script, place)?)
}

/// Turns the proxy for a place, if there is one, into an empty plain table, and returns it.
fn take_proxy(script: &Script, place: &Place) -> mlua::Result<Option<Table>> {
    let Some(proxy) = existing_proxy(script, place)? else { return Ok(None) };
    script.host.proxies.by_backing.raw_remove(place_key(script, place)?)?;
    script.host.proxies.backings.raw_remove(&proxy)?;
    proxy.set_metatable(None)?;
    Ok(Some(proxy))
}

/// Returns a string that identifies the place, for use as a key in Lua.
pub(super) fn place_key(script: &Script, place: &Place) -> mlua::Result<LuaString> {
    let Place { id, field, path } = place;
    script.lua.create_string(format!("{} {} {path:?}", id.index(), field.index()))
}

/// Implements Lua's `#`: returns an integer key that is followed by a gap, or 0.
pub fn length(value: &Value) -> i64 {
    let Some(table) = value.table() else { return 0 };
    let Some((&Key::Int(last), _)) = table.range(Key::Int(1)..=Key::Int(i64::MAX)).next_back()
    else {
        return 0;
    };
    let ends = [table.keys().next(), table.keys().next_back()];
    if ends == [Some(&Key::Int(1)), Some(&Key::Int(table.len() as i64))] {
        return last;
    }
    let members = table.range(Key::Int(1)..).zip(1..=LINEAR_SCAN_LIMIT);
    let mut present = members.take_while(|((key, _), n)| **key == Key::Int(*n)).count() as i64;
    if present < LINEAR_SCAN_LIMIT {
        return present;
    }
    let mut most = last;
    while present < most {
        let middle = most - (most - present) / 2;
        if table.contains_key(&Key::Int(middle)) { present = middle } else { most = middle - 1 }
    }
    present
}

fn inner_tables(value: &Value) -> impl Iterator<Item = (&Key, &Value)> {
    value.table().into_iter().flatten().filter(|(_, inner)| inner.table().is_some())
}

fn with_entry(whole: &Value, path: &[Key], entry: Value) -> Value {
    let Some((key, inner)) = path.split_first() else { return entry };
    let mut table = whole.table().cloned().unwrap_or_default();
    match with_entry(whole.at(key.clone()), inner, entry) {
        Value::Nil => table.remove(key),
        value => table.insert(key.clone(), value),
    };
    Value::Table(Arc::new(table))
}
