//! Lua tables whose contents live in the engine: `state`, and the table-valued fields of records.

use std::sync::Arc;

use mlua::{AnyUserData, Lua, Table, Value as LuaValue};

use super::{Script, fault};
use crate::diagnostic::{Problem, suggest};
use crate::load::exit_name;
use crate::model::{Field, Id, Key, Value};
use crate::world::state::Shelf;

pub struct Proxies {
    meta: Table,
    /// From each proxy to its [`Backing`]. Weak, like `by_shelf`.
    backings: Table,
    /// From a shelf's identity to its one proxy.
    pub by_shelf: Table,
}

#[derive(Clone)]
pub enum Backing {
    Shelf(Shelf),
    /// A table somewhere inside a field, such as `data` or `exits.north`.
    Field {
        id: Id,
        field: Field,
        path: Vec<Key>,
    },
    /// Fields that share a prefix, such as `skills`.
    Group {
        id: Id,
        name: &'static str,
    },
    /// A table inside a list. Its place there can shift, so it cannot be written through.
    Frozen(Value),
    /// `world`.
    Records,
    /// The scripts' `_G`.
    Globals,
}

impl Proxies {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let weak = |mode: &str| {
            let table = lua.create_table()?;
            table.set_metatable(Some(lua.create_table_from([("__mode", mode)])?)).map(|()| table)
        };
        Ok(Self { meta: lua.create_table()?, backings: weak("k")?, by_shelf: weak("v")? })
    }
}

impl Script {
    pub(super) fn install_proxies(&self) -> mlua::Result<()> {
        let meta = &self.host.proxies.meta;
        meta.set(
            "__index",
            self.function(|script, (table, key): (Table, LuaValue)| script.entry_of(&table, &key))?,
        )?;
        meta.set("__newindex", self.function(Self::write_entry)?)?;
        meta.set("__len", self.function(Self::length_of)?)?;
        meta.set("__metatable", false)
    }

    pub(super) fn proxy(&self, backing: Backing) -> mlua::Result<LuaValue> {
        let table = self.lua.create_table()?;
        self.make_proxy(&table, backing)?;
        Ok(LuaValue::Table(table))
    }

    /// Turns an empty table into a proxy, or points a proxy somewhere else.
    pub(super) fn make_proxy(&self, table: &Table, backing: Backing) -> mlua::Result<()> {
        if let Backing::Shelf(shelf) = &backing {
            self.host.proxies.by_shelf.raw_set(shelf.identity(), table)?;
        }
        if !matches!(backing, Backing::Globals) {
            table.set_metatable(Some(self.host.proxies.meta.clone()))?;
        }
        self.host.proxies.backings.raw_set(table, self.lua.create_any_userdata(backing)?)
    }

    pub(super) fn backing(&self, table: &Table) -> mlua::Result<Option<Backing>> {
        let backing: Option<AnyUserData> = self.host.proxies.backings.raw_get(table)?;
        backing.map(|backing| backing.borrow_scoped(Backing::clone)).transpose()
    }

    pub(super) fn is_proxy(&self, table: &Table) -> mlua::Result<bool> {
        Ok(self.backing(table)?.is_some())
    }

    /// The keys of any table, in no particular order.
    pub(super) fn keys_of(&self, table: &Table) -> mlua::Result<Vec<LuaValue>> {
        let raw_keys =
            |table: &Table| table.pairs::<LuaValue, LuaValue>().map(|pair| Ok(pair?.0)).collect();
        let keys_in = |value: &Value| {
            value.table().into_iter().flatten().map(|(key, _)| key.to_value()).collect()
        };
        let keys: Vec<Value> = match self.backing(table)? {
            None => return raw_keys(table),
            Some(Backing::Globals) => return raw_keys(&self.lua.globals()),
            Some(Backing::Shelf(shelf)) => shelf.entries().keys().map(Key::to_value).collect(),
            Some(Backing::Field { id, field, path }) => keys_in(&self.value_at(id, field, &path)?),
            Some(Backing::Frozen(value)) => keys_in(&value),
            Some(Backing::Group { id, name }) => {
                self.group(id, name)?.into_iter().map(|(member, _)| member.into()).collect()
            }
            Some(Backing::Records) => {
                self.check_in_play("listing `world`")?;
                let world = self.world();
                world.ids().into_iter().map(|id| world.directory.name(id).into()).collect()
            }
        };
        keys.iter().map(|key| self.to_lua(key)).collect()
    }

    /// One entry of any table, with no metamethod of the author's run.
    pub(super) fn entry_of(&self, table: &Table, key: &LuaValue) -> mlua::Result<LuaValue> {
        let Some(backing) = self.backing(table)? else { return table.raw_get(key) };
        match (backing, self.to_key(key).ok()) {
            (Backing::Globals, _) => self.lua.globals().raw_get(key),
            (Backing::Records, _) => self.handle(self.id_named(&self.text_key(key)?)?),
            (Backing::Group { id, name }, _) => self.read_field(id, self.member(id, name, key)?),
            (_, None) => Ok(LuaValue::Nil),
            (Backing::Shelf(shelf), Some(key)) => self.datum_to_lua(shelf.get(&key)),
            (Backing::Frozen(value), Some(key)) => self.frozen(value.at(key)),
            (Backing::Field { id, field, mut path }, Some(key)) => {
                path.push(spelt_out(field, &path, key));
                match (self.value_at(id, field, &path)?, path.last()) {
                    (Value::Table(_), Some(Key::Text(_) | Key::Ref(_))) => {
                        self.proxy(Backing::Field { id, field, path })
                    }
                    (value, _) => self.frozen(&value),
                }
            }
        }
    }

    fn write_entry(&self, (table, key, value): (Table, LuaValue, LuaValue)) -> mlua::Result<()> {
        match self.backing(&table)? {
            Some(Backing::Shelf(shelf)) => self.write_state(&shelf, &key, value),
            Some(Backing::Group { id, name }) => {
                self.write_field(id, self.member(id, name, &key)?, self.to_value(&value)?)
            }
            Some(Backing::Field { id, field, mut path }) => {
                path.push(spelt_out(field, &path, self.to_key(&key)?));
                let whole =
                    with_entry(&self.value_at(id, field, &[])?, &path, self.to_value(&value)?);
                // The whole field is copied and checked again.
                let whole = self.to_value(&self.to_lua(&whole)?)?;
                self.detach_views(id, field, &path)?;
                self.write_field(id, field, whole)
            }
            Some(Backing::Frozen(_)) => {
                let help = "assign a whole new table to its place in the list, or keep the list in `state`";
                Err(fault(
                    Problem::LuaError,
                    "a table inside a record's list cannot be changed in place",
                    help,
                ))
            }
            _ => {
                let help = "declare records while loading, or make them with `game.create`";
                Err(fault(Problem::LuaError, "`world` cannot be assigned to", help))
            }
        }
    }

    /// Before a table in a field is replaced, those who hold it get its contents, as they would in plain Lua.
    pub(super) fn detach_views(&self, id: Id, field: Field, replaced: &[Key]) -> mlua::Result<()> {
        if self.value_at(id, field, replaced)?.table().is_none() {
            return Ok(());
        }
        let backings = &self.host.proxies.backings;
        let mut views = Vec::new();
        backings.for_each(|view: Table, _: AnyUserData| {
            if let Some(Backing::Field { id: owner, field: own, path }) = self.backing(&view)?
                && (owner, own) == (id, field)
                && path.starts_with(replaced)
            {
                views.push((view, path));
            }
            Ok(())
        })?;
        for (view, path) in views {
            backings.raw_remove(&view)?;
            view.set_metatable(None)?;
            for (key, value) in self.value_at(id, field, &path)?.table().into_iter().flatten() {
                view.raw_set(self.to_lua(&key.to_value())?, self.to_lua(value)?)?;
            }
        }
        Ok(())
    }

    fn length_of(&self, table: Table) -> mlua::Result<i64> {
        let length = |value: &Value| {
            (1..).take_while(|&place| !value.at(Key::Int(place)).is_nil()).count() as i64
        };
        Ok(match self.backing(&table)? {
            Some(Backing::Shelf(shelf)) => shelf.length(),
            Some(Backing::Field { id, field, path }) => length(&self.value_at(id, field, &path)?),
            Some(Backing::Frozen(value)) => length(&value),
            _ => 0,
        })
    }

    fn frozen(&self, value: &Value) -> mlua::Result<LuaValue> {
        if value.table().is_some() {
            self.proxy(Backing::Frozen(value.clone()))
        } else {
            self.to_lua(value)
        }
    }

    fn value_at(&self, id: Id, field: Field, path: &[Key]) -> mlua::Result<Value> {
        self.kind_of(id)?;
        let world = self.world();
        Ok(path.iter().fold(world.get(id, field), |value, key| value.at(key.clone())).clone())
    }

    fn group(&self, id: Id, name: &str) -> mlua::Result<Vec<(&'static str, Field)>> {
        Ok(Field::in_group(self.kind_of(id)?, name)
            .filter_map(|field| Some((field.group()?.1, field)))
            .collect())
    }

    fn member(&self, id: Id, group: &str, key: &LuaValue) -> mlua::Result<Field> {
        let (members, key) = (self.group(id, group)?, self.text_key(key)?);
        members
            .iter()
            .find(|(name, _)| *name == suggest::squash(&key))
            .map(|(_, field)| *field)
            .ok_or_else(|| {
                let help = suggest::or_list(&key, members.iter().map(|(name, _)| *name));
                fault(Problem::UnknownField, format!("`{group}` has no `{key}`"), help)
            })
    }

    pub(super) fn text_key(&self, key: &LuaValue) -> mlua::Result<String> {
        key.as_string().map_or(Ok(()), |text| self.spend_on(text))?;
        key.as_string().map(|text| text.to_string_lossy()).ok_or_else(|| {
            let sort = if key.is_userdata() { "a handle" } else { key.type_name() };
            fault(
                Problem::WrongType,
                format!("a name is needed here, but this is {sort}"),
                "index with text, such as world[\"archer\"]",
            )
        })
    }
}

/// `exits.n` is `exits.north`.
fn spelt_out(field: Field, path: &[Key], key: Key) -> Key {
    match &key {
        Key::Text(name) if field == Field::Exits && path.is_empty() => {
            exit_name(name).as_str().into()
        }
        _ => key,
    }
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
