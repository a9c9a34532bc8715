//! Handles: a record as Lua sees it. One holds only an id, and every read and write is checked.

use mlua::{AnyUserData, MetaMethod, UserDataMethods, Value as LuaValue};

use super::field_proxy::{self, Place};
use super::proxy::{self, Backing};
use super::{Script, convert, fault, loading};
use crate::diagnostic::{Problem, suggest};
use crate::format::Switch;
use crate::limits;
use crate::load::{check_value, unknown_id};
use crate::model::exit::place_within;
use crate::model::field::{Access, Fallback, Type};
use crate::model::{Ap, Coded, Field, Id, Kind, Kinds, Spot, Value, key, kinds};
use crate::rules::{Cause, Cx, Harm, Outcome, harm, journey, opening};
use crate::script::sandbox::budget;
use crate::world::{Ending, battlefield, fence, light, settle};

struct Handle(Id);

/// What a handle has beside its record's fields: name, who has it, its Lua type, and its meaning.
pub const COMPUTED_FIELDS: [(&str, Kinds, &str, &str); 7] = [
    ("id", kinds::ANY, "string", "Its id."),
    (
        "kind",
        kinds::ANY,
        "string",
        "`room`, `monster`, `player`, `weapon`, `item`, `effect`, `hint` or `adventure`.",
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
        "What is directly in it: creatures, then items.",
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
            write(script, id(&handle)?, &proxy::text_key(script, &key)?, &value)
        });
    let show = script.callback(|script, handle: LuaValue| text_of(script, &handle));
    let join = script.callback(|script, (left, right): (LuaValue, LuaValue)| {
        Ok(text_of(script, &left)? + &text_of(script, &right)?)
    });
    script.lua.register_userdata_type::<Handle>(|registry| {
        registry.add_meta_function(MetaMethod::Index, read);
        registry.add_meta_function(MetaMethod::NewIndex, write);
        registry.add_meta_function(MetaMethod::ToString, show);
        registry.add_meta_function(MetaMethod::Concat, join);
    })
}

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

/// At load, records may be declared later, so the name is only checked when loading ends.
pub(super) fn id_named(script: &Script, name: &str) -> mlua::Result<Id> {
    if script.is_loading() {
        return Ok(loading::mention(script, name));
    }
    let directory = &script.world().directory;
    directory
        .find(name)
        .ok_or_else(|| mlua::Error::external(unknown_id(directory, kinds::ANY, name)))
}

pub(super) fn kind_of(script: &Script, id: Id) -> mlua::Result<Kind> {
    script.check_in_play("reading a record")?;
    let world = script.world();
    fence::touch(&world, id);
    world.kind(id).ok_or_else(|| {
        let message = format!("the record `{}` no longer exists", world.directory.name(id));
        fault(
            Problem::UnknownId,
            message,
            "keep handles in `state`, which drops deleted ones, and not in a local",
        )
    })
}

/// A string, a number, or a handle's name.
pub(super) fn text_of(script: &Script, value: &LuaValue) -> mlua::Result<String> {
    if let Some(id) = id_of(value) {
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

fn read(script: &Script, id: Id, key: &str) -> mlua::Result<LuaValue> {
    if key == "id" {
        let name = Value::from(script.world().directory.name(id));
        return convert::to_lua(script, &name);
    }
    let kind = kind_of(script, id)?;
    if !is_computed(kind, key) {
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
            world.creatures(id).iter().chain(world.items(id)).map(|&thing| thing.into()),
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
            | Type::Refs(_)
            | Type::Codes(_),
        ) => {
            return proxy::of(script, Backing::Field(Place::of_field(id, field)));
        }
        _ => world.value(id, field),
    };
    convert::to_lua(script, &value)
}

fn write(script: &Script, id: Id, key: &str, value: &LuaValue) -> mlua::Result<()> {
    script.check_may_act("changing a record")?;
    let kind = kind_of(script, id)?;
    if let Some(field) = public_field(script, kind, key) {
        return field_proxy::write_place(script, &Place::of_field(id, field), value);
    }
    match key {
        "health" if is_computed(kind, key) => {
            let health = checked(
                script,
                ("health", Type::Int(i32::MIN, i32::MAX)),
                &convert::to_value(script, value)?,
            )?
            .int()
            .unwrap_or(0);
            script.with_rules(|cx| set_health(cx, id, health)).map_err(mlua::Error::external)
        }
        _ if is_computed(kind, key) || group_named(script, kind, key).is_some() => {
            Err(read_only(key))
        }
        _ => Err(no_such_field(script, kind, key)),
    }
}

fn public_field(script: &Script, kind: Kind, key: &str) -> Option<Field> {
    let world = script.world();
    let schema = world.schema();
    schema.find(kind, key).filter(|&field| schema.spec(field).access != Access::Engine)
}

fn group_named(script: &Script, kind: Kind, key: &str) -> Option<&'static str> {
    let first = script.world().schema().in_group(kind, key).next()?;
    Some(first.group()?.0)
}

fn no_such_field(script: &Script, kind: Kind, key: &str) -> mlua::Error {
    let world = script.world();
    let schema = world.schema();
    let specs = schema.fields_of(kind).map(|field| schema.spec(field));
    let fields = specs.filter(|spec| spec.access != Access::Engine).map(|spec| spec.top_name());
    let computed = COMPUTED_FIELDS.iter().filter(|field| kind.is_in(field.1)).map(|field| field.0);
    let help = suggest::or_else(
        key,
        fields.chain(computed),
        "check its `kind` first, or keep your own values under `data`",
    );
    fault(
        Problem::UnknownField,
        format!("{} has no field `{key}`", schema.with_article(kind)),
        help,
    )
}

fn checked(script: &Script, field: (&str, Type), value: &Value) -> mlua::Result<Value> {
    let world = script.world();
    check_value(&world.directory, &world.model.tactics, field, value).map_err(mlua::Error::external)
}

pub(super) fn write_field(script: &Script, id: Id, field: Field, value: Value) -> mlua::Result<()> {
    script.check_may_act("changing a record")?;
    let model = script.world().model.clone();
    let spec = model.schema().spec(field);
    if spec.access == Access::Fixed {
        return Err(read_only(spec.name));
    }
    let value = match (&value, spec.fallback) {
        (Value::Nil, Fallback::Unset) => value,
        (Value::Nil, _) if spec.ty.is_flag() => false.into(),
        (Value::Nil, _) => script.world().filed(id, field).clone(),
        _ => checked(script, (spec.name, spec.ty), &value)?,
    };
    check_fits(script, id, field, &value)?;
    value.id().into_iter().for_each(|named| fence::touch(&script.world(), named));
    let mark = script.world().mark();
    let weight = value.weight();
    script.with_rules(|cx| assign(cx, id, field, value)).map_err(mlua::Error::external)?;
    let disordered = settle::disordered(&script.world(), id);
    if let Some(fields) = disordered {
        script.world_mut().roll_back(mark);
        let order: Vec<_> = fields.iter().map(|field| field.name()).collect();
        let help = format!("assign them in an order that keeps {}", order.join(" ≤ "));
        return Err(fault(
            Problem::RangeOrder,
            format!("this would put `{}` out of order", spec.name),
            help,
        ));
    }
    settle::settle_limits(&mut script.world_mut(), id);
    if field == Field::LOCATION {
        check_crowd(script, id)?;
    }
    budget::count_stored(script, weight)
}

/// For a thing that has just been put somewhere.
pub(super) fn check_crowd(script: &Script, thing: Id) -> mlua::Result<()> {
    let world = script.world();
    let Some(place) = world.get(thing, key::LOCATION).filter(|_| thing != Id::PLAYER) else {
        return Ok(());
    };
    let help = "take some offstage with `game.remove`";
    match world.is(thing, kinds::MONSTER) {
        true => budget::within(
            script,
            limits::CREATURES,
            world.creatures(place).len() - usize::from(place == world.here()),
            help,
        ),
        false => budget::within(script, limits::ITEMS, world.items(place).len(), help),
    }
}

/// The checks that need other fields and records.
pub(super) fn check_fits(script: &Script, id: Id, field: Field, value: &Value) -> mlua::Result<()> {
    let world = script.world();
    let name = |id| world.directory.name(id);
    let most_ammo = world.get(id, key::MAX_AMMO_COUNT);
    let length = world.length_around(id);
    let (problem, message, help) = match (field, value) {
        (Field::AMMO_COUNT, &Value::Int(count)) if count > most_ammo.into() => (
            Problem::AmmoConflict,
            format!("`{}` holds at most {most_ammo} rounds, not {count}", name(id)),
            "use math.min, or raise max_ammo_count first",
        ),
        (Field::POSITION, &Value::Int(position))
            if position > length.into() && world.room_of(id).is_some() =>
        {
            (
                Problem::OutsideRoom,
                format!("position {position} is outside a room of length {length}"),
                "use math.min with the room's `length`, or \"end\"",
            )
        }
        (Field::STRIKE_AP, _) if !value.is_nil() && !Ap::of(value).fits_a_turn() => {
            (Problem::OutOfRange, "a strike must fit in one turn".into(), "use 0.1 to 6.0")
        }
        (Field::AP, _) if !battlefield::has_action_points(&world, id) => (
            Problem::FieldConflict,
            format!("`{}` is not in a tactical fight", name(id)),
            "check that its `ap` is not nil first",
        ),
        (Field::LOCATION, Value::Nil) if id == Id::PLAYER => {
            (Problem::WrongKind, "the player must be in a room".into(), "assign a room")
        }
        (Field::LOCATION, &Value::Ref(place)) if !settle::can_hold(&world, place, id) => (
            Problem::WrongKind,
            format!("`{}` cannot be put in `{}`", name(id), name(place)),
            "use a room, a container that is not inside it, or a creature for an item",
        ),
        (Field::LOCATION, Value::Ref(_)) if world.get(id, key::DEAD) => (
            Problem::FieldConflict,
            format!("`{}` is dead", name(id)),
            "revive it first by assigning its `health`, or check `health > 0`",
        ),
        (Field::WEAPON, &Value::Ref(weapon)) if !settle::can_hold(&world, id, weapon) => (
            Problem::Cycle,
            format!("`{}` is inside `{}`", name(id), name(weapon)),
            "move it out first",
        ),
        _ => return Ok(()),
    };
    Err(fault(problem, message, help))
}

/// Writes a checked value, with whatever must follow from it.
pub(super) fn assign(cx: &mut Cx<'_>, id: Id, field: Field, value: Value) -> Outcome {
    match (field, value.id()) {
        (Field::LOCATION, Some(room)) if id == Id::PLAYER => {
            return if room == cx.world.here() { Ok(()) } else { journey::transport(cx, room) };
        }
        (Field::LOCATION, place) => {
            cx.world.relocate(id, place);
            opening::roll_opening(cx, id);
            return Ok(());
        }
        (Field::WEAPON, weapon) => {
            weapon.into_iter().for_each(|weapon| cx.world.relocate(weapon, Some(id)));
            cx.world.set(id, key::LOST_WEAPON, None);
        }
        // Their defaults follow `travel_code`, and a value that happens to equal one must not.
        (Field::MIN_TRAVEL_RANGE | Field::MAX_TRAVEL_RANGE, _)
            if cx.world.model.format.has(Switch::CloseKeepsPace) =>
        {
            cx.world.pin(id, field, value);
            return Ok(());
        }
        (Field::PARRY, _) => cx.world.set(id, key::PREFERRED_PARRY, value.int()),
        (Field::POSITION, _) if cx.world.room_of(id).is_some() => {
            let length = cx.world.length_around(id);
            let position = match Spot::of(&value) {
                Some(Spot::Random) => cx.world.progress.script_dice.between(0, length),
                _ => place_within(&value, length),
            };
            cx.world.set(id, key::POSITION, position);
            cx.world.set(id, key::KEEPS_PLACE, cx.world.features(id).has_battlefield);
            return Ok(());
        }
        _ => {}
    }
    cx.world.set_value(id, field, value);
    match field {
        Field::FRIENDLINESS => opening::roll_opening(cx, id),
        Field::LENGTH => {
            for thing in [cx.world.creatures(id), cx.world.items(id)].concat() {
                settle::settle_limits(cx.world, thing);
            }
        }
        _ => {}
    }
    Ok(())
}

fn set_health(cx: &mut Cx<'_>, who: Id, health: i32) -> Outcome {
    let amount = cx.world.health(who) - health.max(0);
    if amount > 0 || health <= 0 {
        return harm::deal(
            cx,
            Harm { victim: who, attacker: None, cause: Cause::Assignment, amount },
        );
    }
    if who == Id::PLAYER
        && cx.world.get(who, key::DEAD)
        && cx.world.progress.ending == Some(Ending::Lost)
    {
        cx.world.progress.ending = None;
    }
    cx.world.set(who, key::DEAD, false);
    cx.world.set(who, key::WOUNDS, (cx.world.get(who, key::HARDINESS) - health).max(0));
    Ok(())
}

fn is_computed(kind: Kind, key: &str) -> bool {
    COMPUTED_FIELDS.iter().any(|(name, kinds, ..)| *name == key && kind.is_in(*kinds))
}

fn read_only(key: &str) -> mlua::Error {
    fault(
        Problem::LuaError,
        format!("`{key}` cannot be assigned"),
        "it can only be read; the Lua reference says which fields change it",
    )
}
