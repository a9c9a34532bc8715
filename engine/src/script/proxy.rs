//! Lua tables whose contents live in the engine: `state`, and the table-valued fields of records.

use mlua::{AnyUserData, IntoLua, Lua, Table, Value as LuaValue};

use super::field_proxy::{self, Place};
use super::sandbox::weak_table;
use super::{Script, fault};
use crate::diagnostic::{Problem, suggest};
use crate::model::{Field, Id, Key, Value};
use crate::world::state::StateTable;

pub struct Proxies {
    meta: Table,
    /// From each proxy to its [`Backing`]. Weak, like the others.
    pub backings: Table,
    /// From a backing's key to its one proxy. A state table's key is its identity.
    pub by_backing: Table,
    /// The tables that were proxies until they were taken out of a list in a field.
    pub removed_members: Table,
}

#[derive(Clone)]
pub enum Backing {
    State(StateTable),
    /// A table somewhere inside a field, such as `data` or `exits.north`.
    Field(Place),
    /// Fields that share a prefix, such as `skills`.
    Group {
        id: Id,
        name: &'static str,
    },
    /// `world`.
    Records,
    /// The scripts' `_G`.
    Globals,
}

impl Proxies {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self {
            meta: lua.create_table()?,
            backings: weak_table(lua, "k")?,
            by_backing: weak_table(lua, "v")?,
            removed_members: weak_table(lua, "k")?,
        })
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

    /// The same table for as long as a script holds it, so that it compares equal and works as a key.
    pub(super) fn proxy(&self, backing: Backing) -> mlua::Result<LuaValue> {
        let known: LuaValue = self.host.proxies.by_backing.raw_get(self.backing_key(&backing)?)?;
        if !known.is_nil() {
            return Ok(known);
        }
        let table = self.lua.create_table()?;
        self.make_proxy(&table, backing)?;
        Ok(LuaValue::Table(table))
    }

    fn backing_key(&self, backing: &Backing) -> mlua::Result<LuaValue> {
        match backing {
            Backing::State(state_table) => state_table.identity().into_lua(&self.lua),
            Backing::Field(place) => self.place_key(place).map(LuaValue::String),
            Backing::Group { id, name } => format!("{} {name}", id.index()).into_lua(&self.lua),
            Backing::Records => "world".into_lua(&self.lua),
            Backing::Globals => "_G".into_lua(&self.lua),
        }
    }

    /// Turns an empty table into a proxy, or points a proxy somewhere else.
    pub(super) fn make_proxy(&self, table: &Table, backing: Backing) -> mlua::Result<()> {
        self.host.proxies.by_backing.raw_set(self.backing_key(&backing)?, table)?;
        if !matches!(backing, Backing::Globals) {
            table.set_metatable(Some(self.host.proxies.meta.clone()))?;
        }
        self.host.proxies.backings.raw_set(table, self.lua.create_any_userdata(backing)?)
    }

    pub(super) fn backing(&self, table: &Table) -> mlua::Result<Option<Backing>> {
        let backing: Option<AnyUserData> = self.host.proxies.backings.raw_get(table)?;
        backing.map(|backing| backing.borrow_scoped(Backing::clone)).transpose()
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
            Some(Backing::State(state_table)) => {
                state_table.entries().keys().map(Key::to_value).collect()
            }
            Some(Backing::Field(place)) => keys_in(&self.value_at(&place)?),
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
            (Backing::State(state_table), Some(key)) => self.datum_to_lua(state_table.get(&key)),
            (Backing::Field(place), Some(key)) => self.read_place(place.child(&key)),
        }
    }

    /// `rawget`, for which a name that `world` or a group lacks is nil, and no error.
    pub(super) fn raw_entry(&self, (table, key): (Table, LuaValue)) -> mlua::Result<LuaValue> {
        let is_missing = match self.backing(&table)? {
            Some(Backing::Records) => {
                self.check_in_play("`rawget` on `world`")?;
                !key.is_string() || self.world().directory.find(&self.text_key(&key)?).is_none()
            }
            Some(Backing::Group { id, name }) => self.member(id, name, &key).is_err(),
            _ => false,
        };
        if is_missing { Ok(LuaValue::Nil) } else { self.entry_of(&table, &key) }
    }

    fn write_entry(&self, (table, key, value): (Table, LuaValue, LuaValue)) -> mlua::Result<()> {
        match self.backing(&table)? {
            Some(Backing::State(state_table)) => self.write_state(&state_table, &key, value),
            Some(Backing::Group { id, name }) => {
                self.write_field(id, self.member(id, name, &key)?, self.to_value(&value)?)
            }
            Some(Backing::Field(place)) => {
                self.write_place(&place.child(&self.to_key(&key)?), &value)
            }
            _ => {
                let help = "declare records while loading, or make them with `game.create`";
                Err(fault(Problem::LuaError, "`world` cannot be assigned to", help))
            }
        }
    }

    fn length_of(&self, table: Table) -> mlua::Result<i64> {
        Ok(match self.backing(&table)? {
            Some(Backing::State(state_table)) => state_table.length(),
            Some(Backing::Field(place)) => field_proxy::length(&self.value_at(&place)?),
            _ => 0,
        })
    }

    fn group(&self, id: Id, name: &str) -> mlua::Result<Vec<(&'static str, Field)>> {
        let kind = self.kind_of(id)?;
        let world = self.world();
        Ok(world
            .schema()
            .in_group(kind, name)
            .filter_map(|field| Some((field.group()?.1, field)))
            .collect())
    }

    fn member(&self, id: Id, group: &str, key: &LuaValue) -> mlua::Result<Field> {
        let members = self.group(id, group)?;
        let key = self.text_key(key)?;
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
        key.as_string().map_or(Ok(()), |text| self.spend_on_text(text))?;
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
