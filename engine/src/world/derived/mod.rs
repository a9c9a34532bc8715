//! What follows from the fields and would be slow to work out on every blow.
//!
//! Each write updates what depends on it, and debug builds check the result after every command.

mod caches;
mod sides;
mod weight;

pub use caches::Caches;

use super::World;
use crate::model::exit::place_within;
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
        Field::IT | Field::HIM | Field::LAST_COMMAND => false,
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
    /// Of a creature that is directly in a room.
    pub position: Option<i32>,
    pub side: Side,
    /// With what the player wears.
    pub armor: i32,
    pub burden: i32,
    /// Whether a living opponent shares its place.
    pub is_opposed: bool,
    /// The weight of the items within it, at any depth.
    load: i64,
    counted_weight: Option<CountedWeight>,
    /// The place and side among whose living it is listed.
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

    /// Once every record is in its place.
    pub(super) fn derive_all(&mut self) {
        for id in self.directory.ids() {
            self.derive(id);
        }
    }

    /// Updates what follows from a field that has just been written. The record was in `from` before.
    #[inline]
    pub(super) fn update_derived(&mut self, id: Id, field: Field, from: Option<Id>) {
        self.record_battlefield_change(id, field);
        match field {
            Field::POSITION => return self.derive_position(id),
            Field::SEEN if self.get(id, key::SEEN) => return,
            Field::COMBAT | Field::DEFAULT_COMBAT => self.derive_all(),
            Field::TRAVEL_CODE | Field::MIN_TRAVEL_RANGE | Field::MAX_TRAVEL_RANGE => {
                let format = self.model.format;
                self.derive_defaults(id, |kind, values, given| {
                    defaults::derive_travel(format, kind, values, given);
                });
            }
            Field::WEIGHT => self.update_loads(id),
            Field::LENGTH => {
                for place in 0..self.creatures(id).len() {
                    self.derive_position(self.creatures(id)[place]);
                }
            }
            Field::LOCATION | Field::DEAD | Field::FRIENDLINESS | Field::ARMOR => self.derive(id),
            _ => {}
        }
        let is_players = [from, self.get(id, key::LOCATION)].contains(&Some(Id::PLAYER));
        if is_players && (self.get(id, key::WORN) || field == Field::WORN) {
            self.derive_gear(Id::PLAYER);
        }
        self.invalidate_caches(id, field);
    }

    fn derive(&mut self, id: Id) {
        if !self.exists(id) {
            return;
        }
        let is_room = |&place: &Id| self.is(place, kinds::ROOM);
        let room = self.get(id, key::LOCATION).or(Some(id)).filter(is_room);
        let ruleset = room.map(|room| self.ruleset_of_room(Some(room)));
        let side = match id {
            Id::PLAYER => Side::Friend,
            _ => self.get(id, key::FRIENDLINESS).code().unwrap_or(Side::Neutral),
        };
        let alive_in = room.filter(|&room| room != id && !self.get(id, key::DEAD));
        if id == Id::PLAYER {
            self.here = self.get(id, key::LOCATION).unwrap_or(id);
        }
        let derived = self.derived_mut(id);
        derived.alive_in = alive_in;
        derived.room = room;
        derived.ruleset = ruleset;
        derived.side = side;
        if self.is(id, kinds::CREATURE) {
            self.update_sides(id);
            self.derive_position(id);
            self.derive_gear(id);
        } else if self.is(id, kinds::ITEM) {
            self.update_loads(id);
        }
    }

    fn derive_position(&mut self, id: Id) {
        if self.is(id, kinds::CREATURE) {
            let written = self.get(id, key::POSITION);
            let within = |room| place_within(&written.into(), self.get(room, key::LENGTH));
            let position =
                self.derived(id).room.map(|room| written.int().unwrap_or_else(|| within(room)));
            self.derived_mut(id).position = position;
        }
    }

    /// A monster's `armor` already counts its gear.
    fn derive_gear(&mut self, who: Id) {
        let gear = if who == Id::PLAYER { self.items(who) } else { &[] };
        let total_worn = |key: FieldKey<i32>| {
            let worn = gear.iter().filter(|&&item| self.get(item, key::WORN));
            worn.fold(0, |total: i32, &item| {
                total.saturating_add(self.get(item, key)).min(1_000_000)
            })
        };
        let armor = self.get(who, key::ARMOR) + total_worn(key::GARMENT_ARMOR);
        let burden = total_worn(key::BURDEN);
        let derived = self.derived_mut(who);
        derived.armor = armor;
        derived.burden = burden;
    }

    /// Whether what is derived for the player's room and all in it is what working it out afresh gives.
    pub fn is_derived_data_current(&mut self) -> bool {
        let room = self.here();
        let mut near = self.creatures(room).to_vec();
        near.push(room);
        let held: Vec<Id> = near.iter().flat_map(|&holder| self.items(holder)).copied().collect();
        near.extend(held);
        let kept: Vec<Derived> = near.iter().map(|&id| *self.derived(id)).collect();
        near.iter().for_each(|&id| self.derive(id));
        near.iter().zip(&kept).all(|(&id, kept)| self.derived(id) == kept)
            && near.iter().all(|&id| self.is_load_correct(id))
            && self.are_sides_correct()
            && self.has_light(room) == self.search_for_light(room)
    }
}
