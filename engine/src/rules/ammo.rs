//! Ammunition: the first fill, spending a round, and running out.

use super::{Cx, Hook, Outcome};
use crate::event::{Arg, Score};
use crate::limits;
use crate::model::{Id, Refill, key};

impl Cx<'_> {
    /// Happens once in a weapon's life, with dice of its own.
    pub fn first_fill(&mut self, weapon: Id) -> Outcome {
        let most = self.world.get(weapon, key::MAX_AMMO_COUNT);
        if most == 0 || self.world.get(weapon, key::FILLED) {
            return Ok(());
        }
        self.world.set(weapon, key::FILLED, true);
        let mut dice = self.world.opening_dice(weapon, "ammunition");
        let count = match self.world.get(weapon, key::AMMO_REFILL_CODE) {
            Some(Refill::Full) | None => most,
            Some(Refill::Half) => most / 2,
            Some(Refill::Quarter) => most / 4,
            Some(Refill::Random) => dice.die(most),
            Some(Refill::Recovery) => {
                let odds = self.world.get(weapon, key::AMMO_RECOVERY_ODDS);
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
        self.world.set(weapon, key::AMMO_COUNT, count);
        Ok(())
    }

    #[inline]
    pub(super) fn spend_ammo(&mut self, who: Id, weapon: Id) {
        if self.world.uses_ammo(weapon) {
            self.roll_for_round(who, weapon);
        }
    }

    #[inline(never)]
    fn roll_for_round(&mut self, who: Id, weapon: Id) {
        if self.dice().percent() > self.world.get(weapon, key::AMMO_RECOVERY_ODDS) {
            self.world.add(weapon, key::AMMO_COUNT, -1);
            self.log.score(Score::RoundSpent(who));
        }
    }

    /// After a shot. Scripts get their chance to refill before an empty weapon is put away.
    #[inline]
    pub(super) fn check_ammo(&mut self, who: Id, weapon: Id) -> Outcome {
        // A weapon that the blow has broken is nowhere.
        let has_rounds =
            self.world.uses_ammo(weapon) && self.world.get(weapon, key::LOCATION).is_some();
        if has_rounds { self.report_ammo(who, weapon) } else { Ok(()) }
    }

    #[inline(never)]
    fn report_ammo(&mut self, who: Id, weapon: Id) -> Outcome {
        if !self.world.is_loaded(weapon) {
            self.raise(Hook::Empty, |_| [who.into(), weapon.into()])?;
        }
        if !self.world.is_loaded(weapon) {
            self.put_away_if_empty(who);
        } else if self.world.settings().show_ammo_counts {
            let left = self.world.get(weapon, key::AMMO_COUNT);
            tell!(self, AmmoCountdown, who, weapon, left, Arg::Rounds(weapon, left));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn put_away_if_empty(&mut self, who: Id) {
        if let Some(weapon) =
            self.world.readied(who).filter(|&weapon| !self.world.is_loaded(weapon))
        {
            self.put_away(who, weapon);
        }
    }

    #[cold]
    fn put_away(&mut self, who: Id, weapon: Id) {
        tell!(self, OutOfAmmo, who, weapon, Arg::Rounds(weapon, 0));
        self.world.disarm(who);
    }
}
