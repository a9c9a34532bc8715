//! The rolls that a record gets once: friendliness, a random position, and ammunition.

use super::{Cx, Hook, Outcome};
use crate::model::{Id, Side, Spot, key};

impl Cx<'_> {
    /// Makes the opening rolls of every record that has not had them: all of them in a new game, the new ones after a merge.
    pub fn open_records(&mut self) -> Outcome {
        // Refill handlers come last, so that they find every side and position settled.
        self.roll_openings();
        self.world.ids().into_iter().try_for_each(|id| self.first_fill(id))
    }

    pub fn roll_openings(&mut self) {
        self.world.ids().into_iter().for_each(|id| self.roll_opening(id));
    }

    /// Marks what the player starts with as seen, so that it gets no first-sight description.
    pub fn know_belongings(&mut self) {
        for place in 0..self.world.items(Id::PLAYER).len() {
            self.world.set(self.world.items(Id::PLAYER)[place], key::SEEN, true);
        }
    }

    /// Shows a new game's first room, unless a `start` handler has moved the player and so shown it.
    pub fn open_scene(&mut self) -> Outcome {
        let room = self.world.here();
        if !self.world.get(room, key::SEEN) {
            self.take_starting_places();
            self.show_room(true)?;
            self.raise(Hook::Enter, |_| [room.into()])?;
        }
        Ok(())
    }

    /// Makes a thing from a template, with its own copy of a monster's weapon and belongings.
    pub fn make(&mut self, template: Id, place: Option<Id>) -> Outcome<Id> {
        let made = self.world.create(template);
        self.world.relocate(made, place);
        self.roll_opening(made);
        self.first_fill(made)?;
        let model = self.world.model.clone();
        let template = self.world.template(made).unwrap_or(template);
        if self.world.is(made, crate::model::kinds::MONSTER) {
            for (item, _) in
                model.iter().filter(|(_, record)| record.get(key::LOCATION) == Some(template))
            {
                let copy = self.make(item, Some(made))?;
                if model.get(template, key::WEAPON) == Some(item) {
                    self.world.set(made, key::WEAPON, copy);
                }
            }
        }
        Ok(made)
    }

    pub fn roll_opening(&mut self, id: Id) {
        let world = &mut *self.world;
        if let Some(chance) = world.get(id, key::FRIENDLINESS).int() {
            let charm = (2 * (world.get(Id::PLAYER, key::CHARISMA) - 10)).min(28);
            let chance = if (1..100).contains(&chance) { chance + charm } else { chance };
            let mut dice = world.opening_dice(id, "friendliness");
            let side = match (dice.percent() <= chance, dice.percent() <= chance) {
                (false, _) => Side::Enemy,
                (true, false) => Side::Neutral,
                (true, true) => Side::Friend,
            };
            world.set(id, key::FRIENDLINESS, side);
        }
        if world.get(id, key::POSITION).code() == Some(Spot::Random) && world.room_of(id).is_some()
        {
            let position = world.opening_dice(id, "position").between(0, world.length_around(id));
            world.set(id, key::POSITION, position);
        }
    }
}
