//! Values derived from the fields, stored because they are too slow to compute on every blow.
//!
//! Each write updates what depends on it, and debug builds check the result after every command.

mod caches;
mod sides;
mod traits;
pub mod weight;

pub use caches::Caches;

use super::{World, light};
use crate::model::exit::resolve_position;
use crate::model::{Field, FieldKey, Id, Ruleset, Side, defaults, key, kinds};
use weight::CountedWeight;

/// Whether a list of contents, a default, a derived value or a cache may depend on a field.
#[inline]
pub(super) fn has_dependents(field: Field) -> bool {
    match field {
        Field::LOCATION
        | Field::POSITION
        | Field::PLACEMENT
        | Field::DEAD
        | Field::INITIATIVE
        | Field::LOCAL_NUMBER
        | Field::SEEN
        | Field::LIT
        | Field::WORN
        | Field::DARK
        | Field::LENGTH => true,
        // Nearly every command writes these.
        Field::IT | Field::THEM | Field::HIM | Field::LAST_COMMAND | Field::TIMES_SHOWN => false,
        _ => !field.is_only_in_stats(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Derived {
    /// The room that it is directly in, or is.
    pub room: Option<Id>,
    /// The room that it is directly in, unless it is dead.
    pub alive_in: Option<Id>,
    /// The model in force in `room`.
    pub ruleset: Option<Ruleset>,
    /// Its position, if it is a creature directly in a room.
    pub position: Option<i32>,
    pub side: Side,
    /// Its armour, which for the player includes what is worn.
    pub armor: i32,
    pub burden: i32,
    pub traits: traits::Traits,
    /// Whether a living opponent shares its place.
    pub is_opposed: bool,
    /// The weight of the items within it, at any depth.
    load: i64,
    counted_weight: Option<CountedWeight>,
    /// The place and side under which it is listed as living.
    pub(super) listed_side: Option<(Id, Side)>,
}

impl Derived {
    pub(super) const BLANK: Self = Self {
        room: None,
        alive_in: None,
        ruleset: None,
        position: None,
        side: Side::Neutral,
        armor: 0,
        burden: 0,
        traits: traits::Traits::NONE,
        is_opposed: false,
        load: 0,
        counted_weight: None,
        listed_side: None,
    };
}

impl World {
    #[inline]
    pub(super) fn derived(&self, id: Id) -> &Derived {
        &self.fight_data(id).derived
    }

    #[inline]
    fn derived_mut(&mut self, id: Id) -> &mut Derived {
        &mut self.fight_data_mut(id).derived
    }
}

/// Recomputes the derived values of every record. The contents lists must be up to date.
pub(super) fn derive_all(world: &mut World) {
    for id in world.directory.ids() {
        derive(world, id);
        traits::derive(world, id);
    }
}

/// For a thing that a script has just made.
pub(super) fn derive_made(world: &mut World, id: Id) {
    traits::derive(world, id);
}

/// Updates what depends on a field that has just been written. `from` is the record's location
/// before the write.
#[inline]
pub(super) fn update(world: &mut World, id: Id, field: Field, from: Option<Id>) {
    caches::record_battlefield_change(world, id, field);
    match field {
        Field::POSITION => return derive_position(world, id),
        Field::SEEN if world.get(id, key::SEEN) => return,
        Field::COMBAT | Field::DEFAULT_COMBAT => derive_all(world),
        Field::TRAVEL_CODE | Field::MIN_TRAVEL_RANGE | Field::MAX_TRAVEL_RANGE => {
            let format = world.model.format;
            world.derive_defaults(id, |kind, values, given| {
                defaults::derive_travel(format, kind, values, given);
            });
        }
        Field::WEIGHT | Field::QUANTITY => weight::update_loads(world, id),
        Field::LENGTH => {
            for index in 0..world.creatures(id).len() {
                derive_position(world, world.creatures(id)[index]);
            }
        }
        Field::LOCATION | Field::DEAD | Field::FRIENDLINESS | Field::ARMOR => derive(world, id),
        _ if traits::depend_on(world, field) => traits::derive(world, id),
        _ => {}
    }
    if world.get(id, key::WORN) || field == Field::WORN {
        let holders = [from, world.get(id, key::LOCATION)];
        holders.into_iter().flatten().for_each(|holder| traits::derive(world, holder));
    }
    caches::invalidate(world, id, field);
}

fn derive(world: &mut World, id: Id) {
    if !world.exists(id) {
        return;
    }
    let is_room = |&place: &Id| world.is(place, kinds::ROOM);
    let room = world.get(id, key::LOCATION).or(Some(id)).filter(is_room);
    let ruleset = room.map(|room| world.ruleset_of_room(Some(room)));
    let side = match id {
        Id::PLAYER => Side::Friend,
        _ => world.get(id, key::FRIENDLINESS).code().unwrap_or(Side::Neutral),
    };
    let alive_in = room.filter(|&room| room != id && !world.get(id, key::DEAD));
    if id == Id::PLAYER {
        world.here = world.get(id, key::LOCATION).unwrap_or(id);
    }
    let derived = world.derived_mut(id);
    derived.alive_in = alive_in;
    derived.room = room;
    derived.ruleset = ruleset;
    derived.side = side;
    if world.is(id, kinds::CREATURE) {
        sides::update_sides(world, id);
        derive_position(world, id);
        derive_gear(world, id);
    } else if world.is(id, kinds::ITEM) {
        weight::update_loads(world, id);
    }
}

fn derive_position(world: &mut World, id: Id) {
    if world.is(id, kinds::CREATURE) {
        let written = world.get(id, key::POSITION);
        let within = |room| resolve_position(&written.into(), world.get(room, key::LENGTH));
        let position =
            world.derived(id).room.map(|room| written.int().unwrap_or_else(|| within(room)));
        world.derived_mut(id).position = position;
    }
}

/// Recomputes armour and burden. Only the player's gear is added, since a monster's `armor` already
/// includes its own.
fn derive_gear(world: &mut World, who: Id) {
    let gear = if who == Id::PLAYER { world.items(who) } else { &[] };
    let total_worn = |key: FieldKey<i32>| {
        let worn = gear.iter().filter(|&&item| world.get(item, key::WORN));
        worn.fold(0, |total: i32, &item| total.saturating_add(world.get(item, key)).min(1_000_000))
    };
    let armor = (world.get(who, key::ARMOR)
        + total_worn(key::GARMENT_ARMOR)
        + world.derived(who).traits.armor)
        .max(0);
    let burden = total_worn(key::BURDEN);
    let derived = world.derived_mut(who);
    derived.armor = armor;
    derived.burden = burden;
}

/// Whether the stored values for the player's room and its contents match freshly computed ones.
pub fn is_current(world: &mut World) -> bool {
    let room = world.here();
    let mut near = world.creatures(room).to_vec();
    near.push(room);
    let held: Vec<Id> = near.iter().flat_map(|&holder| world.items(holder)).copied().collect();
    near.extend(held);
    let kept: Vec<Derived> = near.iter().map(|&id| *world.derived(id)).collect();
    for &id in &near {
        derive(world, id);
        traits::derive(world, id);
    }
    near.iter().zip(&kept).all(|(&id, kept)| world.derived(id) == kept)
        && near.iter().all(|&id| weight::is_load_correct(world, id))
        && sides::are_sides_correct(world)
        && light::has_light(world, room) == light::search_for_light(world, room)
}
