//! Proxies for the tables in a record's fields, such as `data` and `exits.north`.
//!
//! A field holds plain values, so a proxy stands for a place in one. To behave like a table, it
//! takes the contents with it when that place is overwritten, and follows a member that moves in a list.

use std::sync::Arc;

use mlua::{LuaString, Table, Value as LuaValue};

use super::Script;
use super::convert::{DEEPEST, too_deep};
use super::proxy::Backing;
use crate::load::exit_name;
use crate::model::{Field, Id, Key, Value};

/// `#` looks for the first gap among this many members, and past them settles for any gap.
const MEMBERS_COUNTED: i64 = 256;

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

    /// `exits.n` is `exits.north`.
    pub fn child(&self, key: &Key) -> Self {
        let key = match key {
            Key::Text(name) if self.field == Field::EXITS && self.path.is_empty() => {
                exit_name(name).as_str().into()
            }
            _ => key.clone(),
        };
        Self { path: self.path.iter().cloned().chain([key]).collect(), ..*self }
    }

    /// The list of which it is a member.
    fn list(&self) -> Option<(Id, Field, &[Key])> {
        match &self.path[..] {
            [list @ .., Key::Int(_)] => Some((self.id, self.field, list)),
            _ => None,
        }
    }
}

impl Script {
    pub(super) fn value_at(&self, place: &Place) -> mlua::Result<Value> {
        self.kind_of(place.id)?;
        let world = self.world();
        let whole = world.value(place.id, place.field);
        Ok(place.path.iter().fold(&whole, |value, key| value.at(key.clone())).clone())
    }

    pub(super) fn read_place(&self, place: Place) -> mlua::Result<LuaValue> {
        match self.value_at(&place)? {
            Value::Table(_) => self.proxy(Backing::Field(place)),
            value => self.to_lua(&value),
        }
    }

    /// Assigns to a whole field, or to an entry inside one.
    pub(super) fn write_place(&self, place: &Place, given: &LuaValue) -> mlua::Result<()> {
        self.check_may_act("changing a record")?;
        let source = match given.as_table().map(|table| self.backing(table)).transpose()? {
            Some(Some(Backing::Field(source))) => Some(source),
            _ => None,
        };
        // As in `data.x = data.x or {}`.
        if source.as_ref() == Some(place) && self.value_at(place)?.table().is_some() {
            return Ok(());
        }
        let depth = DEEPEST.checked_sub(place.path.len()).ok_or_else(too_deep)?;
        let old = self.value_at(place)?;
        let new = self.to_value_within(given, depth)?;
        self.store_at(place, new.clone())?;
        self.detach_proxies(place, &old, place.list().is_some())?;
        match (source, given) {
            _ if place.list().is_none() => Ok(()),
            (Some(source), _) if source.list() == place.list() => {
                self.move_proxies(&source, place, &new)
            }
            (None, LuaValue::Table(table)) => self.reattach(table, place, &new),
            _ => Ok(()),
        }
    }

    fn store_at(&self, place: &Place, value: Value) -> mlua::Result<()> {
        let Place { id, field, ref path } = *place;
        let Some(key) = path.last() else { return self.write_field(id, field, value) };
        // Any value suits `data`, so the rest of it need not be checked again.
        if field == Field::DATA && self.world_mut().set_entry(id, field, path, &value) {
            return self.count_stored(key.weight() + value.weight());
        }
        let whole = with_entry(&self.value_at(&Place::of_field(id, field))?, path, value);
        // A field is checked in the form that a script would write, and this pays for the copy.
        self.write_field(id, field, self.to_value(&self.to_lua(&whole)?)?)
    }

    /// Turns the proxies for a value that was overwritten into plain tables that hold it.
    fn detach_proxies(&self, place: &Place, old: &Value, was_member: bool) -> mlua::Result<()> {
        if old.table().is_none() {
            return Ok(());
        }
        if self.existing_proxy(place)?.is_some() {
            return self.detach(place, old, was_member).map(drop);
        }
        inner_tables(old)
            .try_for_each(|(key, inner)| self.detach_proxies(&place.child(key), inner, was_member))
    }

    fn detach(&self, place: &Place, old: &Value, was_member: bool) -> mlua::Result<LuaValue> {
        let Some(entries) = old.table() else { return self.to_lua(old) };
        let table = self.take_proxy(place)?.map_or_else(|| self.lua.create_table(), Ok)?;
        self.host.serials.assign(&table)?;
        if was_member {
            self.host.proxies.removed_members.raw_set(&table, true)?;
        }
        for (key, value) in entries {
            let value = self.detach(&place.child(key), value, was_member)?;
            table.raw_set(self.to_lua(&key.to_value())?, value)?;
        }
        Ok(LuaValue::Table(table))
    }

    fn move_proxies(&self, from: &Place, to: &Place, value: &Value) -> mlua::Result<()> {
        if let Some(proxy) = self.take_proxy(from)? {
            self.make_proxy(&proxy, Backing::Field(to.clone()))?;
        }
        inner_tables(value)
            .try_for_each(|(key, inner)| self.move_proxies(&from.child(key), &to.child(key), inner))
    }

    /// A table that came out of a list goes into one as itself, as a swap or a sort needs.
    fn reattach(&self, table: &Table, place: &Place, value: &Value) -> mlua::Result<()> {
        let removed = &self.host.proxies.removed_members;
        if !removed.raw_get::<bool>(table)? || table.has_metatable() {
            return Ok(());
        }
        removed.raw_remove(table)?;
        for (key, inner) in inner_tables(value) {
            if let LuaValue::Table(child) = table.raw_get(self.to_lua(&key.to_value())?)? {
                self.reattach(&child, &place.child(key), inner)?;
            }
        }
        table.clear()?;
        self.make_proxy(table, Backing::Field(place.clone()))
    }

    fn existing_proxy(&self, place: &Place) -> mlua::Result<Option<Table>> {
        self.host.proxies.by_backing.raw_get(self.place_key(place)?)
    }

    /// The proxy for a place, if there is one, made into an empty plain table.
    fn take_proxy(&self, place: &Place) -> mlua::Result<Option<Table>> {
        let Some(proxy) = self.existing_proxy(place)? else { return Ok(None) };
        self.host.proxies.by_backing.raw_remove(self.place_key(place)?)?;
        self.host.proxies.backings.raw_remove(&proxy)?;
        proxy.set_metatable(None)?;
        Ok(Some(proxy))
    }

    /// A Lua value that no other place has.
    pub(super) fn place_key(&self, place: &Place) -> mlua::Result<LuaString> {
        let Place { id, field, path } = place;
        self.lua.create_string(format!("{} {} {path:?}", id.index(), field.index()))
    }
}

/// Lua's `#`: a whole key that is followed by a gap, or 0.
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
    let members = table.range(Key::Int(1)..).zip(1..=MEMBERS_COUNTED);
    let mut present = members.take_while(|((key, _), n)| **key == Key::Int(*n)).count() as i64;
    if present < MEMBERS_COUNTED {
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
