//! Handles: a record as Lua sees it. One holds only an id, and every read and write is checked.

use mlua::{AnyUserData, MetaMethod, UserDataMethods, Value as LuaValue};

use super::field_proxy::Place;
use super::proxy::{self, Backing};
use super::{Script, assignment, convert, loading, lua_error};
use crate::diagnostic::{Problem, suggest};
use crate::load::unknown_id;
use crate::model::field::{Access, Type};
use crate::model::{Field, Id, Kind, Kinds, SPELL_PREFIX, Value, key, kinds};
use crate::world::{battlefield, light, things, unrolled_rooms};

struct Handle(Id);

/// The fields that a handle has beside its record's: the name, the kinds that have it, its Lua
/// type, and its meaning.
pub const COMPUTED_FIELDS: [(&str, Kinds, &str, &str); 7] = [
    ("id", kinds::ANY, "string", "Its id."),
    (
        "kind",
        kinds::ANY,
        "string",
        "`room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint`, `spell`, `quest`, `adventure`, or a kind that you declare.",
    ),
    (
        "original",
        kinds::ANY,
        "varn.Record",
        "The declared record behind a copy or a created thing; otherwise itself.",
    ),
    (
        "health",
        kinds::CREATURE,
        "integer",
        "Hardiness less wounds; 0 when dead. Assigning 0 kills, and more than 0 revives.",
    ),
    ("room", kinds::THING, "varn.Room?", "The room that it is in, however deeply."),
    (
        "contents",
        kinds::THING | kinds::ROOM,
        "varn.Thing[]",
        "What is directly in it: creatures, then items. Scenery is left out.",
    ),
    ("is_lit", kinds::ROOM, "boolean", "Whether it is light there now."),
];

pub(super) fn install(script: &Script) -> mlua::Result<()> {
    let id = |handle: &AnyUserData| handle.borrow_scoped(|handle: &Handle| handle.0);
    let read = script.callback(move |script, (handle, key): (AnyUserData, LuaValue)| {
        match key.as_string().and_then(|name| name.to_str().ok()) {
            Some(name) => read(script, id(&handle)?, &name),
            None => read(script, id(&handle)?, &proxy::text_key(script, &key)?),
        }
    });
    let write =
        script.callback(move |script, (handle, key, value): (AnyUserData, LuaValue, LuaValue)| {
            assignment::write_key(script, id(&handle)?, &proxy::text_key(script, &key)?, &value)
        });
    let show = script.callback(|script, handle: LuaValue| convert::to_text(script, &handle));
    let join = script.callback(|script, (left, right): (LuaValue, LuaValue)| {
        Ok(convert::to_text(script, &left)? + &convert::to_text(script, &right)?)
    });
    script.lua.register_userdata_type::<Handle>(|registry| {
        registry.add_meta_function(MetaMethod::Index, read);
        registry.add_meta_function(MetaMethod::NewIndex, write);
        registry.add_meta_function(MetaMethod::ToString, show);
        registry.add_meta_function(MetaMethod::Concat, join);
    })
}

/// Returns the one handle for a record.
pub(super) fn of(script: &Script, id: Id) -> mlua::Result<LuaValue> {
    if let Some(Some(known)) = script.host.handles.borrow().get(id.index()) {
        return Ok(LuaValue::UserData(known.clone()));
    }
    let handle = script.lua.create_any_userdata(Handle(id))?;
    let mut handles = script.host.handles.borrow_mut();
    if handles.len() <= id.index() {
        handles.resize(id.index() + 1, None);
    }
    handles[id.index()].get_or_insert_with(|| handle.clone());
    Ok(LuaValue::UserData(handle))
}

pub(super) fn id_of(value: &LuaValue) -> Option<Id> {
    value.as_userdata()?.borrow_scoped(|handle: &Handle| handle.0).ok()
}

/// Looks up an id. At load the record may be declared later, so the name is only checked when
/// loading ends.
pub(super) fn id_named(script: &Script, name: &str) -> mlua::Result<Id> {
    if script.is_loading() {
        return Ok(loading::intern_mention(script, name));
    }
    let directory = &script.world().directory;
    directory
        .find(name)
        .ok_or_else(|| mlua::Error::external(unknown_id(directory, kinds::ANY, name)))
}

/// Returns a record's kind. It fails while loading, and if the record no longer exists.
pub(super) fn kind_of(script: &Script, id: Id) -> mlua::Result<Kind> {
    script.check_in_play("reading a record")?;
    let world = script.world();
    unrolled_rooms::note_access(&world, id);
    world.kind(id).ok_or_else(|| {
        let message = format!("the record `{}` no longer exists", world.directory.name(id));
        lua_error(
            Problem::UnknownId,
            message,
            "keep handles in `state`, which drops deleted ones, and not in a local",
        )
    })
}

fn read(script: &Script, id: Id, key: &str) -> mlua::Result<LuaValue> {
    if key == "id" {
        let name = Value::from(script.world().directory.name(id).trim_start_matches(SPELL_PREFIX));
        return convert::to_lua(script, &name);
    }
    let kind = kind_of(script, id)?;
    if !is_computed(script, kind, key) {
        if let Some(field) = public_field(script, kind, key) {
            return read_field(script, id, field);
        }
        let name =
            group_named(script, kind, key).ok_or_else(|| no_such_field(script, kind, key))?;
        return proxy::of(script, Backing::Group { id, name });
    }
    let world = script.world();
    let value: Value = match key {
        "kind" => world.schema().kind_name(kind).into(),
        "original" => world.original(id).into(),
        "health" => world.health(id).into(),
        "room" => world.room_of(id).into(),
        "is_lit" => light::is_lit(&world, id).into(),
        _ => Value::list(
            world
                .creatures(id)
                .iter()
                .chain(world.items(id))
                .filter(|&&thing| !things::is_scenery(&world, thing))
                .map(|&thing| thing.into()),
        ),
    };
    script.spend(value.table().map_or(0, |list| list.len() as i64))?;
    convert::to_lua(script, &value)
}

pub(super) fn read_field(script: &Script, id: Id, field: Field) -> mlua::Result<LuaValue> {
    let world = script.world();
    let value = match (field, world.schema().spec(field).ty) {
        (Field::POSITION, _) => world.position(id).into(),
        (Field::TRAVEL_ODDS, _) => world.travel_odds(id).into(),
        (Field::FOCUS, _) => {
            world.get(id, key::FOCUS).filter(|&focus| world.together(id, focus)).into()
        }
        (Field::COMBAT | Field::DEFAULT_COMBAT, _) => world.ruleset(id).into(),
        (Field::POWER, _) => battlefield::power(&world, id).into(),
        (Field::FINESSE, _) => battlefield::finesse(&world, id).into(),
        (Field::STRIKE_AP, _) => battlefield::strike_cost(&world, Some(id)).into(),
        (Field::CONTAINER | Field::WIN_RATE, _) if !world.has(id, field) => Value::Nil,
        (
            _,
            Type::Exits
            | Type::Free
            | Type::Moves
            | Type::Walls
            | Type::Interval
            | Type::Texts
            | Type::Keyed(_)
            | Type::List(_)
            | Type::Refs(_)
            | Type::Codes(_),
        ) => {
            return proxy::of(script, Backing::Field(Place::of_field(id, field)));
        }
        _ => world.value(id, field),
    };
    convert::to_lua(script, &value)
}

pub(super) fn public_field(script: &Script, kind: Kind, key: &str) -> Option<Field> {
    let world = script.world();
    let schema = world.schema();
    schema.find(kind, key).filter(|&field| schema.spec(field).access != Access::Engine)
}

pub(super) fn group_named(script: &Script, kind: Kind, key: &str) -> Option<&'static str> {
    let world = script.world();
    let first = world.schema().in_group(kind, key).next()?;
    Some(world.schema().group(first)?.0)
}

pub(super) fn no_such_field(script: &Script, kind: Kind, key: &str) -> mlua::Error {
    let world = script.world();
    let schema = world.schema();
    let specs = schema.fields_of(kind).map(|field| schema.spec(field));
    let fields = specs.filter(|spec| spec.access != Access::Engine).map(|spec| spec.top_name());
    let computed = COMPUTED_FIELDS.iter().filter(|field| kind.is_in(field.1)).map(|field| field.0);
    let help = suggest::or_else(
        key,
        fields.chain(computed),
        "check its `kind` first, or declare a field of your own under [fields.KIND]",
    );
    lua_error(
        Problem::UnknownField,
        format!("{} has no field `{key}`", schema.with_article(kind)),
        help,
    )
}

/// Whether a name is that of a computed field, and no custom field has taken it.
pub(super) fn is_computed(script: &Script, kind: Kind, key: &str) -> bool {
    COMPUTED_FIELDS.iter().any(|(name, kinds, ..)| *name == key && kind.is_in(*kinds))
        && script.world().schema().find_custom(kind, key).is_none()
}
