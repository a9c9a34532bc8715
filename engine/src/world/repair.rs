//! Makes the world consistent again after its files or a record's limits have changed.

use std::sync::Arc;

use super::{Loss, World, state};
use crate::diagnostic::suggest::normalize_name;
use crate::model::field::Type;
use crate::model::{
    Field, Id, Key, NATURAL_RANGES, TRAVEL_RANGES, Value, WEAPON_RANGES, is_list, key, kinds,
};

const ORDERED: [&[Field]; 3] = [&WEAPON_RANGES, &NATURAL_RANGES, &TRAVEL_RANGES];

/// Repairs every record, the timers and `state`. Returns the changes that had to be given up.
pub(super) fn all(world: &mut World) -> Vec<Loss> {
    let mut losses = Vec::new();
    let ids = world.ids();
    for &id in &ids {
        losses.extend(repair_location(world, id));
        for field in world.changed(id).iter().filter(|&field| field != Field::LOCATION) {
            repair_references(world, id, field);
        }
    }
    for &id in &ids {
        enforce_limits(world, id);
    }
    let is_gone = |id| !world.exists(id);
    let mut timers = world.progress.timers.clone();
    timers.cancel(|_, value| value.mentions(&is_gone));
    world.progress.timers = timers;
    state::forget_deleted(world);
    losses
}

/// Brings a record's position, ammunition, weapon, worn flag and ranges back within what its other
/// fields allow.
pub fn enforce_limits(world: &mut World, id: Id) {
    clamp_position(world, id);
    let most = world.get(id, key::MAX_AMMO_COUNT);
    if world.get(id, key::AMMO_COUNT) > most {
        world.set(id, key::AMMO_COUNT, most);
    }
    let weapon = world.get(id, key::WEAPON);
    if weapon.is_some_and(|weapon| world.get(weapon, key::LOCATION) != Some(id)) {
        world.disarm(id);
    }
    if world.get(id, key::WORN) && (world.holder(id).is_none() || !world.has(id, Field::WEAR)) {
        world.set(id, key::WORN, false);
    }
    // A script's value may conflict with an edited one. The files' own values are always in order.
    if let Some(fields) = unordered_ranges(world, id) {
        fields.iter().for_each(|&field| world.revert(id, field));
    }
}

/// Finds a group of range fields that should be in ascending order, but is not.
pub fn unordered_ranges(world: &World, id: Id) -> Option<&'static [Field]> {
    ORDERED
        .into_iter()
        .find(|fields| !fields.iter().map(|&field| world.value(id, field).int()).is_sorted())
}

pub(super) fn clamp_position(world: &mut World, id: Id) {
    let room = world.get(id, key::LOCATION).filter(|&place| world.is(place, kinds::ROOM));
    if let Some(length) = room.map(|room| world.get(room, key::LENGTH))
        && world.get(id, key::POSITION).int().unwrap_or(0) > length
    {
        world.set(id, key::POSITION, length);
    }
}

/// Whether `place` is of a kind that can hold a thing of this kind.
pub fn can_hold_kind(world: &World, place: Id, thing: Id) -> bool {
    world.is(place, kinds::ROOM)
        || thing != Id::PLAYER && world.has(place, Field::CONTAINER)
        || world.is(thing, kinds::ITEM) && world.is(place, kinds::CREATURE)
}

/// Whether `place` is of a suitable kind, and is not inside the thing itself.
pub fn can_hold(world: &World, place: Id, thing: Id) -> bool {
    let is_inside = place == thing || world.surroundings(place).any(|outer| outer == thing);
    can_hold_kind(world, place, thing) && !is_inside
}

fn repair_location(world: &mut World, id: Id) -> Option<Loss> {
    let place = world.get(id, key::LOCATION)?;
    if id == Id::PLAYER {
        // Always marked as changed, so that editing `start` does not move a game that has begun.
        let is_lost = !can_hold(world, place, id);
        let room =
            if is_lost { world.file_value(id, Field::LOCATION).clone() } else { place.into() };
        world.force_set(id, Field::LOCATION, room);
        if is_lost {
            world.revert(id, Field::POSITION);
            world.progress.round = 0;
        }
        return is_lost.then_some(Loss::PlayersRoom);
    }
    if !world.changed(id).contains(Field::LOCATION) || can_hold(world, place, id) {
        return None;
    }
    let in_files = world.file_value(id, Field::LOCATION).id();
    if world.template(id).is_none() && in_files.is_none_or(|in_files| can_hold(world, in_files, id))
    {
        for field in [Field::LOCATION, Field::POSITION, Field::PLACEMENT] {
            world.revert(id, field);
        }
    } else {
        world.set(id, key::LOCATION, None);
    }
    Some(Loss::Place(id))
}

fn repair_references(world: &mut World, id: Id, field: Field) {
    let value = &world.value(id, field);
    match (world.schema().spec(field).ty, value) {
        (Type::Ref(kinds), &Value::Ref(other)) if !world.is(other, kinds) => {
            world.set_value(id, field, Value::Nil);
        }
        (Type::Tactic(system), Value::Text(name))
            if !world.model.tactics.contains_key(&(system, normalize_name(name))) =>
        {
            world.revert(id, field);
        }
        (Type::WeaponType, Value::Text(name)) if !world.schema().weapon_types.contains(name) => {
            world.revert(id, field)
        }
        (Type::Moves, Value::Table(moves)) => {
            let is_declared = |name: &&Value| {
                world.model.moves.contains_key(&normalize_name(name.str().unwrap_or_default()))
            };
            let kept = Value::list(moves.values().filter(is_declared).cloned());
            world.set_value(id, field, kept);
        }
        (Type::Exits, Value::Table(exits)) => {
            let mut exits = (**exits).clone();
            exits.retain(|_, exit| {
                let fits = |key, kinds| exit.at(key).id().is_none_or(|id| world.is(id, kinds));
                fits("to", kinds::ROOM)
                    && fits("door", kinds::ITEM)
                    && fits("effect", kinds::EFFECT)
            });
            world.set_value(id, field, Value::Table(Arc::new(exits)));
        }
        (_, Value::Table(_)) if value.mentions(&|other| !world.exists(other)) => {
            let kept = without_deleted(world, value);
            world.set_value(id, field, kept);
        }
        _ => {}
    }
}

fn without_deleted(world: &World, value: &Value) -> Value {
    let Value::Table(table) = value else { return value.clone() };
    let is_gone = |value: &Value| value.id().is_some_and(|id| !world.exists(id));
    let kept = table.iter().filter(|(key, value)| !is_gone(&key.to_value()) && !is_gone(value));
    let kept = kept.map(|(key, value): (&Key, _)| (key.clone(), without_deleted(world, value)));
    if is_list(table) {
        Value::list(kept.map(|(_, value)| value))
    } else {
        Value::Table(Arc::new(kept.collect()))
    }
}
