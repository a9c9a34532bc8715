//! A monster's blows for the round, and whom each falls on.

use super::happened;
use crate::model::{Field, Id, kinds};
use crate::rules::{Blow, Cx, Outcome, pick, with_dice};
use crate::world::{Band, World};

const MOST_ACTING: i32 = 5;
const FOCUS_PREFERENCE: i32 = 66;

pub fn acting_members(world: &World, who: Id) -> i32 {
    world.members(who).min(MOST_ACTING)
}

impl Cx<'_> {
    /// What each acting member strikes with: the readied weapon, then the spares, then none.
    /// It is settled beforehand, so that a weapon lost in mid-round does not shift the others along.
    #[inline(always)]
    pub(in crate::rules) fn members_weapons(
        &self,
        who: Id,
    ) -> impl Iterator<Item = Option<Id>> + use<> {
        let world = &*self.world;
        let readied = world.readied(who);
        let mut spares = world.items(who).iter().copied().filter(|&item| {
            world.is(item, kinds::WEAPON) && Some(item) != readied && world.is_loaded(item)
        });
        let strikes = world.flag(who, Field::Fights) && world.int(who, Field::Attacks) != 0;
        let strikers = if strikes { acting_members(world, who) as usize } else { 0 };
        let mut weapons = [None; MOST_ACTING as usize];
        weapons[0] = readied.filter(|&weapon| world.is_loaded(weapon));
        weapons.iter_mut().take(strikers).skip(1).for_each(|weapon| *weapon = spares.next());
        (0..strikers).map(move |member| weapons[member])
    }

    /// The step is only taken with a weapon, such as a spear, that needs one varn of space.
    #[inline(always)]
    pub(super) fn step_back_and_attack(&mut self, who: Id) -> Outcome {
        if self.world.reach(who, self.world.readied(who)).min == 1 {
            self.make_room_to_strike(who);
        }
        self.strike_together(who, None)
    }

    /// Every blow of every acting member, at `aimed` for as long as that can be struck.
    pub(in crate::rules) fn strike_together(&mut self, who: Id, aimed: Option<Id>) -> Outcome {
        let attacks = self.world.int(who, Field::Attacks);
        for weapon in self.members_weapons(who) {
            let mut last_target = None;
            for _ in 0..attacks.abs() {
                let has_weapon = weapon.is_none_or(|weapon| {
                    self.world.holder(weapon) == Some(who) && self.world.is_loaded(weapon)
                });
                if !has_weapon || !self.is_fighting(who) {
                    break;
                }
                let target = match last_target {
                    _ if aimed.is_some() => {
                        aimed.filter(|&target| self.world.together(who, target))
                    }
                    Some(target) if attacks > 0 && !self.world.is_enhanced(who) => {
                        self.world.together(who, target).then_some(target)
                    }
                    _ => self.choose_target(who, weapon),
                };
                let Some(target) = target else { break };
                last_target = Some(target);
                happened(self.deliver(&Blow::new(self.world, who, target, weapon)))?;
            }
        }
        Ok(())
    }

    /// The unasked step back, from its focus or from the only ones it could fight.
    fn make_room_to_strike(&mut self, who: Id) {
        let (world, weapon) = (&*self.world, self.world.readied(who));
        let crowds = |&other: &Id| self.can_step_back(who, other, weapon);
        let has_target =
            || world.opponents(who).any(|other| Blow::new(world, who, other, weapon).is_legal());
        let crowder = self
            .focus(who)
            .filter(crowds)
            .or_else(|| world.opponents(who).find(crowds).filter(|_| !has_target()));
        if let Some(crowder) = crowder {
            self.step_back(who, crowder);
        }
    }

    #[inline(always)]
    fn choose_target(&mut self, who: Id, weapon: Option<Id>) -> Option<Id> {
        let focus = if self.world.is_enhanced(who) { self.focus(who) } else { None };
        let (tier, target) = with_dice(self.world, |world, dice| {
            let blow_at = |other| Blow::new(world, who, other, weapon);
            let is_optimal = |&other: &Id| blow_at(other).band == Band::Optimal;
            if focus.filter(is_optimal).is_some() && dice.percent() <= FOCUS_PREFERENCE {
                return (1, focus);
            }
            match pick(dice, world.opponents(who).filter(is_optimal)) {
                None => {
                    (3, pick(dice, world.opponents(who).filter(|&other| blow_at(other).is_legal())))
                }
                target => (2, target),
            }
        });
        match target {
            Some(target) if self.world.is_enhanced(who) => {
                tell!(self, TraceTier, who, target, tier)
            }
            Some(_) => {}
            None => tell!(self, TraceIdles, who),
        }
        target
    }
}
