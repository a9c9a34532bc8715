//! Makes the world hold together again after its files, or its limits, have changed.

use std::sync::Arc;

use super::{Loss, World};
use crate::diagnostic::suggest::squash;
use crate::model::field::Type;
use crate::model::{Field, Id, Key, NATURAL_RANGES, Value, WEAPON_RANGES, is_list, key, kinds};

const ORDERED: [&[Field]; 3] =
    [&WEAPON_RANGES, &NATURAL_RANGES, &[Field::MIN_TRAVEL_RANGE, Field::MAX_TRAVEL_RANGE]];

impl World {
    pub(super) fn settle(&mut self) -> Vec<Loss> {
        let mut losses = Vec::new();
        let ids = self.ids();
        for &id in &ids {
            losses.extend(self.settle_location(id));
            for field in self.changed(id).iter().filter(|&field| field != Field::LOCATION) {
                self.settle_references(id, field);
            }
        }
        for &id in &ids {
            self.settle_limits(id);
        }
        let is_gone = |id| !self.exists(id);
        let mut timers = self.progress.timers.clone();
        timers.cancel(|_, value| value.mentions(&is_gone));
        self.progress.timers = timers;
        self.forget_deleted();
        losses
    }

    /// Brings what depends on a record's fields back within them.
    pub fn settle_limits(&mut self, id: Id) {
        self.settle_position(id);
        let most = self.get(id, key::MAX_AMMO_COUNT);
        if self.get(id, key::AMMO_COUNT) > most {
            self.set(id, key::AMMO_COUNT, most);
        }
        let weapon = self.get(id, key::WEAPON);
        if weapon.is_some_and(|weapon| self.get(weapon, key::LOCATION) != Some(id)) {
            self.disarm(id);
        }
        if self.get(id, key::WORN) && (self.holder(id).is_none() || !self.has(id, Field::WEAR)) {
            self.set(id, key::WORN, false);
        }
        // A script's value and an edited one may be out of order together. The files are not.
        if let Some(fields) = self.disordered(id) {
            fields.iter().for_each(|&field| self.revert(id, field));
        }
    }

    /// The fields of this record that should never decrease, but do.
    pub fn disordered(&self, id: Id) -> Option<&'static [Field]> {
        ORDERED
            .into_iter()
            .find(|fields| !fields.iter().map(|&field| self.value(id, field).int()).is_sorted())
    }

    pub(super) fn settle_position(&mut self, id: Id) {
        let room = self.get(id, key::LOCATION).filter(|&place| self.is(place, kinds::ROOM));
        if let Some(length) = room.map(|room| self.get(room, key::LENGTH))
            && self.get(id, key::POSITION).int().unwrap_or(0) > length
        {
            self.set(id, key::POSITION, length);
        }
    }

    /// Whether `place` is of a kind that can hold a thing of this kind.
    pub fn suits_as_place(&self, place: Id, thing: Id) -> bool {
        self.is(place, kinds::ROOM)
            || thing != Id::PLAYER && self.has(place, Field::CONTAINER)
            || self.is(thing, kinds::ITEM) && self.is(place, kinds::CREATURE)
    }

    /// Whether `place` suits, and is not inside the thing itself.
    pub fn can_hold(&self, place: Id, thing: Id) -> bool {
        let is_inside = place == thing || self.surroundings(place).any(|outer| outer == thing);
        self.suits_as_place(place, thing) && !is_inside
    }

    fn settle_location(&mut self, id: Id) -> Option<Loss> {
        let place = self.get(id, key::LOCATION)?;
        if id == Id::PLAYER {
            // Pinned, so that retyping `start` does not move a game that has begun.
            let is_lost = !self.can_hold(place, id);
            let room = if is_lost { self.filed(id, Field::LOCATION).clone() } else { place.into() };
            self.pin(id, Field::LOCATION, room);
            if is_lost {
                self.revert(id, Field::POSITION);
                self.progress.round = 0;
            }
            return is_lost.then_some(Loss::PlayersRoom);
        }
        if !self.changed(id).contains(Field::LOCATION) || self.can_hold(place, id) {
            return None;
        }
        let filed = self.filed(id, Field::LOCATION).id();
        if self.template(id).is_none() && filed.is_none_or(|filed| self.can_hold(filed, id)) {
            for field in [Field::LOCATION, Field::POSITION, Field::PLACEMENT] {
                self.revert(id, field);
            }
        } else {
            self.set(id, key::LOCATION, None);
        }
        Some(Loss::Place(id))
    }

    fn settle_references(&mut self, id: Id, field: Field) {
        let value = &self.value(id, field);
        match (self.schema().spec(field).ty, value) {
            (Type::Ref(kinds), &Value::Ref(other)) if !self.is(other, kinds) => {
                self.set_value(id, field, Value::Nil);
            }
            (Type::Tactic(system), Value::Text(name))
                if !self.model.tactics.contains_key(&(system, squash(name))) =>
            {
                self.revert(id, field);
            }
            (Type::Moves, Value::Table(moves)) => {
                let is_declared = |name: &&Value| {
                    self.model.moves.contains_key(&squash(name.str().unwrap_or_default()))
                };
                let kept = Value::list(moves.values().filter(is_declared).cloned());
                self.set_value(id, field, kept);
            }
            (Type::Exits, Value::Table(exits)) => {
                let mut exits = (**exits).clone();
                exits.retain(|_, exit| {
                    let fits = |key, kinds| exit.at(key).id().is_none_or(|id| self.is(id, kinds));
                    fits("to", kinds::ROOM)
                        && fits("door", kinds::ITEM)
                        && fits("effect", kinds::EFFECT)
                });
                self.set_value(id, field, Value::Table(Arc::new(exits)));
            }
            (_, Value::Table(_)) if value.mentions(&|other| !self.exists(other)) => {
                let kept = self.without_deleted(value);
                self.set_value(id, field, kept);
            }
            _ => {}
        }
    }

    fn without_deleted(&self, value: &Value) -> Value {
        let Value::Table(table) = value else { return value.clone() };
        let is_gone = |value: &Value| value.id().is_some_and(|id| !self.exists(id));
        let kept = table.iter().filter(|(key, value)| !is_gone(&key.to_value()) && !is_gone(value));
        let kept = kept.map(|(key, value): (&Key, _)| (key.clone(), self.without_deleted(value)));
        if is_list(table) {
            Value::list(kept.map(|(_, value)| value))
        } else {
            Value::Table(Arc::new(kept.collect()))
        }
    }
}
