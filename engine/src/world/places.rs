//! Where things are, and the combat model in force there.

use super::World;
use crate::model::exit::resolve_position;
use crate::model::{Features, Field, Id, Ruleset, key, kinds};

impl World {
    /// The player's room.
    #[inline]
    pub fn here(&self) -> Id {
        self.here
    }

    /// What holds a thing, then what holds that, and so on out to the room.
    pub fn surroundings(&self, id: Id) -> impl Iterator<Item = Id> {
        let outer = |&id: &Id| self.get(id, key::LOCATION);
        // The bound stops the walk during a merge, when locations may still form a cycle.
        std::iter::successors(outer(&id), outer).take(self.entities.len())
    }

    #[inline]
    pub fn room_of(&self, id: Id) -> Option<Id> {
        self.derived(id).room.or_else(|| self.room_around(id))
    }

    #[cold]
    #[inline(never)]
    fn room_around(&self, id: Id) -> Option<Id> {
        self.surroundings(id).find(|&place| self.is(place, kinds::ROOM))
    }

    /// The creature that has a thing directly in hand.
    #[inline]
    pub fn holder(&self, item: Id) -> Option<Id> {
        self.get(item, key::LOCATION).filter(|&place| self.is(place, kinds::CREATURE))
    }

    /// Whether `who` has it, in hand or in something carried.
    pub fn carries(&self, who: Id, item: Id) -> bool {
        self.surroundings(item).any(|place| place == who)
    }

    /// The combat model in force where `id` is.
    #[inline]
    pub fn ruleset(&self, id: Id) -> Ruleset {
        self.derived(id).ruleset.unwrap_or_else(|| self.ruleset_around(id))
    }

    /// What the combat model has where `id` is.
    #[inline]
    pub fn features(&self, id: Id) -> Features {
        self.ruleset(id).features()
    }

    #[cold]
    #[inline(never)]
    fn ruleset_around(&self, id: Id) -> Ruleset {
        self.ruleset_of_room(self.room_around(id))
    }

    pub(super) fn ruleset_of_room(&self, room: Option<Id>) -> Ruleset {
        let own = room.and_then(|room| self.get(room, key::COMBAT));
        let by_default = || self.get(Id::ADVENTURE, key::DEFAULT_COMBAT);
        let declared = own.or_else(by_default).unwrap_or(Ruleset::DEFAULT);
        declared.with_setting(self.settings.enhanced_combat)
    }

    #[inline]
    pub fn length_around(&self, id: Id) -> i32 {
        self.get(self.room_of(id).unwrap_or_else(|| self.here()), key::LENGTH)
    }

    #[inline]
    pub fn position(&self, id: Id) -> i32 {
        self.derived(id).position.unwrap_or_else(|| self.position_of_thing(id))
    }

    #[cold]
    #[inline(never)]
    fn position_of_thing(&self, id: Id) -> i32 {
        let place = self.get(id, key::LOCATION);
        // A door is in every room that has an exit through it, and is seen from the player's.
        if self.is(id, kinds::ITEM) && self.model.doors.contains(&id) && self.holder(id).is_none() {
            return resolve_position(
                &self.value(id, Field::POSITION),
                self.length_around(Id::PLAYER),
            );
        }
        if let Some(position) = self.get(id, key::POSITION).int()
            && place.is_some_and(|place| self.is(place, kinds::ROOM))
        {
            return position;
        }
        let carriers = self.surroundings(id).take_while(|&place| !self.is(place, kinds::ROOM));
        resolve_position(
            &self.value(carriers.last().unwrap_or(id), Field::POSITION),
            self.length_around(id),
        )
    }

    #[inline]
    pub fn distance(&self, a: Id, b: Id) -> i32 {
        (self.position(a) - self.position(b)).abs()
    }
}
