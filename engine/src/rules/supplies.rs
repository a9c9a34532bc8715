//! Things that run out: lights, food and drink.

use super::{Attempt, Cause, Cx, Harm, Outcome, Stop, Verb};
use crate::model::{Field, Id, key};

const LOW_FUEL: i32 = 20;

impl Cx<'_> {
    pub(super) fn light(&mut self, actor: Id, item: Id) -> Attempt<()> {
        if !self.world.get(item, key::LIGHT) {
            refuse!(self.world, NotALight, item);
        }
        if self.world.get(item, key::LIT) {
            refuse!(self.world, AlreadyLit, item);
        }
        if self.world.get(item, key::FUEL).int() == Some(0) {
            refuse!(self.world, NoFuel, item);
        }
        let was_dark = !self.world.is_lit(self.world.here());
        let is_portable = !self.world.get(item, key::FIXED);
        if is_portable && !was_dark {
            self.take_in_hand(actor, item)?;
        }
        for other in self.lights_of(actor) {
            self.extinguish(other)?;
        }
        self.world.set(item, key::LIT, true);
        tell!(self, Lit, actor, item);
        if was_dark && self.world.is_lit(self.world.here()) {
            // Nothing can be taken in the dark, so here the taking comes second.
            if is_portable && let Err(Stop::Fault(fault)) = self.take_in_hand(actor, item) {
                return Err(fault.into());
            }
            self.show_room(!self.world.get(self.world.here(), key::SEEN))?;
        }
        Ok(())
    }

    pub(super) fn extinguish(&mut self, item: Id) -> Attempt<()> {
        if !self.world.get(item, key::LIT) {
            refuse!(self.world, NotLit, item);
        }
        self.world.set(item, key::LIT, false);
        tell!(self, WentOut, item);
        Ok(())
    }

    pub fn lights_of(&self, holder: Id) -> Vec<Id> {
        self.world
            .items(holder)
            .iter()
            .copied()
            .filter(|&item| self.world.get(item, key::LIT))
            .collect()
    }

    /// Only lights about the player burn down, so a turn costs the same in any size of adventure.
    #[inline]
    pub(super) fn burn_fuel(&mut self) {
        if self.world.has_light(self.world.here()) {
            self.burn_lights();
        }
    }

    #[inline(never)]
    fn burn_lights(&mut self) {
        let room = self.world.here();
        let world = &*self.world;
        let places = world.creatures(room).iter().chain([&room]);
        let in_view = places.flat_map(|&place| world.nested(place, |item| world.is_exposed(item)));
        let lights: Vec<Id> = in_view.filter(|&item| world.get(item, key::LIT)).collect();
        for item in lights {
            let Some(fuel) = self.world.get(item, key::FUEL).int() else { continue };
            let left = (fuel - 1).max(0);
            self.world.set(item, key::FUEL, left);
            if left == 0 {
                self.world.set(item, key::LIT, false);
                tell!(self, BurntOut, item);
            } else if left <= LOW_FUEL && (left % 5 == 0 || left < 4) {
                tell!(self, FuelLow, item, left);
            }
        }
    }

    pub(super) fn consume(&mut self, actor: Id, item: Id, verb: Verb) -> Attempt<()> {
        match verb {
            Verb::Eat if !self.world.get(item, key::EDIBLE) => {
                refuse!(self.world, NotEdible, item)
            }
            Verb::Drink if !self.world.get(item, key::DRINKABLE) => {
                refuse!(self.world, NotDrinkable, item)
            }
            _ => {}
        }
        self.check_serving(item)?;
        Ok(self.serve(actor, item, verb)?)
    }

    pub(super) fn check_serving(&self, item: Id) -> Attempt<()> {
        if self.world.is_shut(item) {
            refuse!(self.world, OpenItFirst, item);
        }
        if self.world.get(item, key::SERVINGS).int() == Some(0) {
            refuse!(self.world, NoneLeft, item);
        }
        Ok(())
    }

    /// Food that is used up is gone. A drink leaves its vessel, which is worthless.
    pub(super) fn serve(&mut self, who: Id, item: Id, verb: Verb) -> Outcome {
        let is_food = verb == Verb::Eat;
        let left = self.world.get(item, key::SERVINGS).int().map(|servings| servings - 1);
        match (is_food, left) {
            (true, Some(0)) => tell!(self, AteAll, who, item),
            (true, _) => tell!(self, Ate, who, item),
            (false, Some(0)) => tell!(self, DrankAll, who, item),
            (false, _) => tell!(self, Drank, who, item),
        }
        if let Some(left) = left {
            self.world.set(item, key::SERVINGS, left);
        }
        if left == Some(0) {
            self.world.set(item, key::WORTH, 0);
            if is_food && !self.world.has(item, Field::CONTAINER) {
                self.world.relocate(item, None);
            }
        }
        let [heals, harms] = [Field::HEALS, Field::HARMS].map(|field| {
            let dice = self.world.value(item, field).dice().unwrap_or_default();
            self.dice().roll(dice).clamp(0, i32::MAX.into()) as i32
        });
        self.heal(who, heals);
        self.harm(Harm { victim: who, attacker: None, cause: Cause::Poison, amount: harms })
    }
}
