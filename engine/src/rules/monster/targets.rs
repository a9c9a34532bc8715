//! A monster's blows for the round.

use super::cost_if_done;
use crate::model::{Id, key, kinds};
use crate::rules::{Blow, Cx, Outcome};
use crate::world::World;

const MOST_ACTING: i32 = 5;

pub fn acting_members(world: &World, who: Id) -> i32 {
    world.members(who).min(MOST_ACTING)
}

impl Cx<'_> {
    /// What each acting member strikes with: the readied weapon, then the spares, then none.
    /// It is settled beforehand, so that a weapon lost in mid-round does not shift the others along.
    #[inline]
    pub(in crate::rules) fn members_weapons(
        &self,
        who: Id,
    ) -> impl Iterator<Item = Option<Id>> + use<> {
        let world = &*self.world;
        let readied = world.readied(who);
        let mut spares = world.items(who).iter().copied().filter(|&item| {
            world.is(item, kinds::WEAPON) && Some(item) != readied && world.is_loaded(item)
        });
        let strikes = world.get(who, key::FIGHTS) && world.get(who, key::ATTACKS) != 0;
        let strikers = if strikes { acting_members(world, who) as usize } else { 0 };
        let mut weapons = [None; MOST_ACTING as usize];
        weapons[0] = readied.filter(|&weapon| world.is_loaded(weapon));
        weapons.iter_mut().take(strikers).skip(1).for_each(|weapon| *weapon = spares.next());
        (0..strikers).map(move |member| weapons[member])
    }

    /// Every blow of every acting member, at `aimed` for as long as that can be struck.
    pub(in crate::rules) fn strike_with_all_members(
        &mut self,
        who: Id,
        aimed: Option<Id>,
    ) -> Outcome {
        let attacks = self.world.get(who, key::ATTACKS);
        for weapon in self.members_weapons(who) {
            let mut last_target = None;
            for _ in 0..attacks.abs() {
                let has_weapon = weapon.is_none_or(|weapon| {
                    self.world.holder(weapon) == Some(who) && self.world.is_loaded(weapon)
                });
                if !has_weapon || !self.is_fighting(who) {
                    break;
                }
                let target = match aimed {
                    Some(target) => self.world.together(who, target).then_some(target),
                    None => {
                        let previous = last_target.filter(|_| attacks > 0);
                        self.world.ruleset(who).choose_target(self, who, weapon, previous)
                    }
                };
                let Some(target) = target else { break };
                last_target = Some(target);
                cost_if_done(self.perform_blow(&Blow::new(self.world, who, target, weapon)))?;
            }
        }
        Ok(())
    }
}
