//! A script's assignments to a record's fields: the checks, and the changes that follow from them.

use mlua::Value as LuaValue;

use super::field_proxy::{self, Place};
use super::{Script, budget, convert, handle, lua_error};
use crate::diagnostic::Problem;
use crate::format::Switch;
use crate::limits;
use crate::load::check_value;
use crate::model::exit::resolve_position;
use crate::model::field::{Access, Fallback, Type};
use crate::model::{Ap, Coded, Field, Id, NamedPosition, Value, key, kinds};
use crate::rules::{Cause, Cx, Harm, Outcome, harm, navigation, opening};
use crate::world::{Ending, battlefield, repair, unrolled_rooms};

/// Implements `handle[key] = value`.
pub(super) fn write_key(script: &Script, id: Id, key: &str, value: &LuaValue) -> mlua::Result<()> {
    script.check_may_act("changing a record")?;
    let kind = handle::kind_of(script, id)?;
    if let Some(field) = handle::public_field(script, kind, key) {
        return field_proxy::write_place(script, &Place::of_field(id, field), value);
    }
    match key {
        "health" if handle::is_computed(script, kind, key) => {
            let health = check_type(
                script,
                ("health", Type::Int(i32::MIN, i32::MAX)),
                &convert::to_value(script, value)?,
            )?
            .int()
            .unwrap_or(0);
            script.with_rules(|cx| set_health(cx, id, health)).map_err(mlua::Error::external)
        }
        _ if handle::is_computed(script, kind, key)
            || handle::group_named(script, kind, key).is_some() =>
        {
            Err(read_only(key))
        }
        _ => Err(handle::no_such_field(script, kind, key)),
    }
}

/// Checks a value and assigns it to a whole field. Nil clears an optional field or a flag, and
/// restores any other to its value in the files.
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
        (Value::Nil, _) => script.world().file_value(id, field).clone(),
        _ => check_type(script, (spec.name, spec.ty), &value)?,
    };
    check_consistent(script, id, field, &value)?;
    value.id().into_iter().for_each(|named| unrolled_rooms::note_access(&script.world(), named));
    let mark = script.world().mark();
    let weight = value.heap_bytes();
    script.with_rules(|cx| assign(cx, id, field, value)).map_err(mlua::Error::external)?;
    let disordered = repair::unordered_ranges(&script.world(), id);
    if let Some(fields) = disordered {
        script.world_mut().roll_back(mark);
        let order: Vec<_> = fields.iter().map(|field| field.name()).collect();
        let help = format!("assign them in an order that keeps {}", order.join(" ≤ "));
        return Err(lua_error(
            Problem::RangeOrder,
            format!("this would put `{}` out of order", spec.name),
            help,
        ));
    }
    repair::enforce_limits(&mut script.world_mut(), id);
    if field == Field::LOCATION {
        check_capacity(script, id)?;
    }
    budget::count_stored(script, weight)
}

/// Fails if the place that a thing has just been put in now holds too many creatures or items.
pub(super) fn check_capacity(script: &Script, thing: Id) -> mlua::Result<()> {
    let world = script.world();
    let Some(place) = world.get(thing, key::LOCATION).filter(|_| thing != Id::PLAYER) else {
        return Ok(());
    };
    let help = "take some offstage with `game.remove`";
    match world.is(thing, kinds::MONSTER) {
        true => budget::check_limit(
            script,
            limits::CREATURES,
            world.creatures(place).len() - usize::from(place == world.here()),
            help,
        ),
        false => budget::check_limit(script, limits::ITEMS, world.items(place).len(), help),
    }
}

/// Fails if a value conflicts with other fields or records.
fn check_consistent(script: &Script, id: Id, field: Field, value: &Value) -> mlua::Result<()> {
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
        (Field::LOCATION, &Value::Ref(place)) if !repair::can_hold(&world, place, id) => (
            Problem::WrongKind,
            format!("`{}` cannot be put in `{}`", name(id), name(place)),
            "use a room, a container that is not inside it, or a creature for an item",
        ),
        (Field::LOCATION, Value::Ref(_)) if world.get(id, key::DEAD) => (
            Problem::FieldConflict,
            format!("`{}` is dead", name(id)),
            "revive it first by assigning its `health`, or check `health > 0`",
        ),
        (Field::WEAPON, &Value::Ref(weapon)) if !repair::can_hold(&world, id, weapon) => (
            Problem::Cycle,
            format!("`{}` is inside `{}`", name(id), name(weapon)),
            "move it out first",
        ),
        _ => return Ok(()),
    };
    Err(lua_error(problem, message, help))
}

/// Writes a checked value, with whatever must follow from it.
fn assign(cx: &mut Cx<'_>, id: Id, field: Field, value: Value) -> Outcome {
    match (field, value.id()) {
        (Field::LOCATION, Some(room)) if id == Id::PLAYER => {
            return if room == cx.world.here() { Ok(()) } else { navigation::teleport(cx, room) };
        }
        (Field::LOCATION, place) => {
            cx.world.relocate(id, place);
            opening::roll(cx, id);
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
            cx.world.force_set(id, field, value);
            return Ok(());
        }
        (Field::PARRY, _) => cx.world.set(id, key::PREFERRED_PARRY, value.int()),
        (Field::POSITION, _) if cx.world.room_of(id).is_some() => {
            let length = cx.world.length_around(id);
            let position = match NamedPosition::of(&value) {
                Some(NamedPosition::Random) => cx.world.progress.script_dice.between(0, length),
                _ => resolve_position(&value, length),
            };
            cx.world.set(id, key::POSITION, position);
            cx.world.set(id, key::KEEPS_PLACE, cx.world.features(id).has_battlefield);
            return Ok(());
        }
        _ => {}
    }
    cx.world.set_value(id, field, value);
    match field {
        Field::FRIENDLINESS => opening::roll(cx, id),
        Field::LENGTH => {
            for thing in [cx.world.creatures(id), cx.world.items(id)].concat() {
                repair::enforce_limits(cx.world, thing);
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
            Harm {
                victim: who,
                attacker: None,
                cause: Cause::Assignment,
                damage_type: None,
                amount,
            },
        )
        .map(drop);
    }
    if who == Id::PLAYER
        && cx.world.get(who, key::DEAD)
        && cx.world.progress.ending == Some(Ending::Lost)
    {
        cx.world.progress.ending = None;
    }
    cx.world.set(who, key::DEAD, false);
    cx.world.set(who, key::WOUNDS, (cx.world.hardiness(who) - health).max(0));
    Ok(())
}

fn check_type(script: &Script, field: (&str, Type), value: &Value) -> mlua::Result<Value> {
    let world = script.world();
    check_value(&world.directory, &world.model.tactics, field, value).map_err(mlua::Error::external)
}

fn read_only(key: &str) -> mlua::Error {
    lua_error(
        Problem::LuaError,
        format!("`{key}` cannot be assigned"),
        "it can only be read; the Lua reference says which fields change it",
    )
}
