//! Lua tables whose contents live in the engine: `state`, and the table-valued fields of records.

use mlua::{AnyUserData, IntoLua, Lua, Table, Value as LuaValue};

use super::field_proxy::{self, Place};
use super::sandbox::weak_table;
use super::{Script, assignment, budget, convert, handle, lua_error, state};
use crate::diagnostic::{Problem, suggest};
use crate::model::{Field, Id, Key, Value, kinds};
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

/// The data that a proxy stands for.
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

pub(super) fn install(script: &Script) -> mlua::Result<()> {
    let meta = &script.host.proxies.meta;
    meta.set(
        "__index",
        script
            .function(|script, (table, key): (Table, LuaValue)| entry_of(script, &table, &key))?,
    )?;
    meta.set("__newindex", script.function(write_entry)?)?;
    meta.set("__len", script.function(length_of)?)?;
    meta.set("__metatable", false)
}

/// Returns the proxy for some data. It is the same table for as long as a script holds it, so that
/// it compares equal and works as a key.
pub(super) fn of(script: &Script, backing: Backing) -> mlua::Result<LuaValue> {
    let known: LuaValue = script.host.proxies.by_backing.raw_get(backing_key(script, &backing)?)?;
    if !known.is_nil() {
        return Ok(known);
    }
    let table = script.lua.create_table()?;
    make_proxy(script, &table, backing)?;
    Ok(LuaValue::Table(table))
}

fn backing_key(script: &Script, backing: &Backing) -> mlua::Result<LuaValue> {
    match backing {
        Backing::State(state_table) => state_table.identity().into_lua(&script.lua),
        Backing::Field(place) => field_proxy::place_key(script, place).map(LuaValue::String),
        Backing::Group { id, name } => format!("{} {name}", id.index()).into_lua(&script.lua),
        Backing::Records => "world".into_lua(&script.lua),
        Backing::Globals => "_G".into_lua(&script.lua),
    }
}

/// Turns an empty table into a proxy, or points a proxy somewhere else.
pub(super) fn make_proxy(script: &Script, table: &Table, backing: Backing) -> mlua::Result<()> {
    script.host.proxies.by_backing.raw_set(backing_key(script, &backing)?, table)?;
    if !matches!(backing, Backing::Globals) {
        table.set_metatable(Some(script.host.proxies.meta.clone()))?;
    }
    script.host.proxies.backings.raw_set(table, script.lua.create_any_userdata(backing)?)
}

pub(super) fn backing(script: &Script, table: &Table) -> mlua::Result<Option<Backing>> {
    let backing: Option<AnyUserData> = script.host.proxies.backings.raw_get(table)?;
    backing.map(|backing| backing.borrow_scoped(Backing::clone)).transpose()
}

/// Returns the keys of a table or a proxy, in no particular order.
pub(super) fn keys_of(script: &Script, table: &Table) -> mlua::Result<Vec<LuaValue>> {
    let raw_keys =
        |table: &Table| table.pairs::<LuaValue, LuaValue>().map(|pair| Ok(pair?.0)).collect();
    let keys_in = |value: &Value| {
        value.table().into_iter().flatten().map(|(key, _)| key.to_value()).collect()
    };
    let keys: Vec<Value> = match backing(script, table)? {
        None => return raw_keys(table),
        Some(Backing::Globals) => return raw_keys(&script.lua.globals()),
        Some(Backing::State(state_table)) => {
            state_table.entries().keys().map(Key::to_value).collect()
        }
        Some(Backing::Field(place)) => keys_in(&field_proxy::value_at(script, &place)?),
        Some(Backing::Group { id, name }) => {
            group_members(script, id, name)?.into_iter().map(|(member, _)| member.into()).collect()
        }
        Some(Backing::Records) => {
            script.check_in_play("listing `world`")?;
            let world = script.world();
            let ids = world.ids().into_iter().filter(|&id| {
                !world.is(id, kinds::SPELL)
                    && !world.model.record(id).is_some_and(|record| record.is_generated)
            });
            ids.map(|id| world.directory.name(id).into()).collect()
        }
    };
    keys.iter().map(|key| convert::to_lua(script, key)).collect()
}

/// Returns one entry of a table or a proxy, without running an author's metamethod.
pub(super) fn entry_of(script: &Script, table: &Table, key: &LuaValue) -> mlua::Result<LuaValue> {
    let Some(backing) = backing(script, table)? else { return table.raw_get(key) };
    match (backing, convert::to_key(script, key).ok()) {
        (Backing::Globals, _) => script.lua.globals().raw_get(key),
        (Backing::Records, _) => {
            handle::of(script, handle::id_named(script, &text_key(script, key)?)?)
        }
        (Backing::Group { id, name }, _) => {
            handle::read_field(script, id, member(script, id, name, key)?)
        }
        (_, None) => Ok(LuaValue::Nil),
        (Backing::State(state_table), Some(key)) => {
            state::datum_to_lua(script, state_table.get(&key))
        }
        (Backing::Field(place), Some(key)) => field_proxy::read_place(script, place.child(&key)),
    }
}

/// Implements `rawget`. A name that `world` or a group lacks gives nil, and no error.
pub(super) fn raw_entry(
    script: &Script,
    (table, key): (Table, LuaValue),
) -> mlua::Result<LuaValue> {
    let is_missing = match backing(script, &table)? {
        Some(Backing::Records) => {
            script.check_in_play("`rawget` on `world`")?;
            !key.is_string() || script.world().directory.find(&text_key(script, &key)?).is_none()
        }
        Some(Backing::Group { id, name }) => member(script, id, name, &key).is_err(),
        _ => false,
    };
    if is_missing { Ok(LuaValue::Nil) } else { entry_of(script, &table, &key) }
}

fn write_entry(
    script: &Script,
    (table, key, value): (Table, LuaValue, LuaValue),
) -> mlua::Result<()> {
    match backing(script, &table)? {
        Some(Backing::State(state_table)) => state::write_state(script, &state_table, &key, value),
        Some(Backing::Group { id, name }) => assignment::write_field(
            script,
            id,
            member(script, id, name, &key)?,
            convert::to_value(script, &value)?,
        ),
        Some(Backing::Field(place)) => {
            field_proxy::write_place(script, &place.child(&convert::to_key(script, &key)?), &value)
        }
        _ => {
            let help = "declare records while loading, or make them with `game.create`";
            Err(lua_error(Problem::LuaError, "`world` cannot be assigned to", help))
        }
    }
}

fn length_of(script: &Script, table: Table) -> mlua::Result<i64> {
    Ok(match backing(script, &table)? {
        Some(Backing::State(state_table)) => state_table.length(),
        Some(Backing::Field(place)) => field_proxy::length(&field_proxy::value_at(script, &place)?),
        _ => 0,
    })
}

fn group_members(script: &Script, id: Id, name: &str) -> mlua::Result<Vec<(&'static str, Field)>> {
    let kind = handle::kind_of(script, id)?;
    let world = script.world();
    Ok(world
        .schema()
        .in_group(kind, name)
        .filter_map(|field| Some((world.schema().group(field)?.1, field)))
        .collect())
}

fn member(script: &Script, id: Id, group: &str, key: &LuaValue) -> mlua::Result<Field> {
    let members = group_members(script, id, group)?;
    let key = text_key(script, key)?;
    members
        .iter()
        .find(|(name, _)| suggest::normalize_name(name) == suggest::normalize_name(&key))
        .map(|(_, field)| *field)
        .ok_or_else(|| {
            let help = suggest::or_list(&key, members.iter().map(|(name, _)| *name));
            lua_error(Problem::UnknownField, format!("`{group}` has no `{key}`"), help)
        })
}

pub(super) fn text_key(script: &Script, key: &LuaValue) -> mlua::Result<String> {
    key.as_string().map_or(Ok(()), |text| budget::spend_on_text(script, text))?;
    key.as_string().map(|text| text.to_string_lossy()).ok_or_else(|| {
        let found = if key.is_userdata() { "a handle" } else { key.type_name() };
        lua_error(
            Problem::WrongType,
            format!("a name is needed here, but this is {found}"),
            "index with text, such as world[\"archer\"]",
        )
    })
}
