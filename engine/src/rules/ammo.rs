//! Ammunition: the first fill, spending a round, and running out.

use super::{Cx, Hook, Outcome};
use crate::event::{Arg, Score};
use crate::limits;
use crate::model::{Coded, Field, Id, Refill};

impl Cx<'_> {
    /// Happens once in a weapon's life, with dice of its own.
    pub fn first_fill(&mut self, weapon: Id) -> Outcome {
        let most = self.world.int(weapon, Field::MaxAmmoCount);
        if most == 0 || self.world.flag(weapon, Field::Filled) {
            return Ok(());
        }
        self.world.set(weapon, Field::Filled, true);
        let mut dice = self.world.opening_dice(weapon, "ammunition");
        let count = match Refill::of(self.world.get(weapon, Field::AmmoRefillCode)) {
            Some(Refill::Full) | None => most,
            Some(Refill::Half) => most / 2,
            Some(Refill::Quarter) => most / 4,
            Some(Refill::Random) => dice.die(most),
            Some(Refill::Recovery) => {
                let odds = self.world.int(weapon, Field::AmmoRecoveryOdds);
                let rolls = most.min(limits::DICE.most as i32);
                let kept = (0..rolls).filter(|_| dice.percent() <= odds).count() as i64;
                (kept * i64::from(most) / i64::from(rolls)) as i32
            }
            Some(Refill::None) => {
                let shared = std::mem::replace(&mut self.world.progress.script_dice, dice);
                let filled = self.raise(Hook::Refill, |_| [weapon.into()]);
                self.world.progress.script_dice = shared;
                return filled.map(drop);
            }
        };
        self.world.set(weapon, Field::AmmoCount, count);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn spend_ammo(&mut self, who: Id, weapon: Id) {
        if self.world.uses_ammo(weapon)
            && self.dice().percent() > self.world.int(weapon, Field::AmmoRecoveryOdds)
        {
            self.world.add(weapon, Field::AmmoCount, -1);
            self.log.score(Score::RoundSpent(who));
        }
    }

    /// After a shot. Scripts get their chance to refill before an empty weapon is put away.
    #[inline(always)]
    pub(super) fn check_ammo(&mut self, who: Id, weapon: Id) -> Outcome {
        // A weapon that the blow has broken is nowhere.
        let has_rounds = self.world.uses_ammo(weapon) && self.world.has(weapon, Field::Location);
        if has_rounds { self.report_ammo(who, weapon) } else { Ok(()) }
    }

    fn report_ammo(&mut self, who: Id, weapon: Id) -> Outcome {
        if !self.world.is_loaded(weapon) {
            self.raise(Hook::Empty, |_| [who.into(), weapon.into()])?;
        }
        if !self.world.is_loaded(weapon) {
            self.put_away_if_empty(who);
        } else if self.world.settings.show_ammo_counts {
            let left = self.world.int(weapon, Field::AmmoCount);
            tell!(self, AmmoCountdown, who, weapon, left, Arg::Rounds(weapon, left));
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn put_away_if_empty(&mut self, who: Id) {
        if let Some(weapon) =
            self.world.readied(who).filter(|&weapon| !self.world.is_loaded(weapon))
        {
            tell!(self, OutOfAmmo, who, weapon, Arg::Rounds(weapon, 0));
            self.world.disarm(who);
        }
    }
}
