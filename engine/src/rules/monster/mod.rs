//! A monster's turn: courage, parry, a lost weapon, focus, rearm, travel, and the attack.

mod battlefield;
mod courage;
mod focus;
mod parry;
mod rearm;
mod targets;
mod travel;

pub(super) use rearm::strength;
pub(super) use targets::acting_members;

use self::travel::Travel;
use super::{Attempt, Cost, Cx, Outcome, Stop};
use crate::format::Switch;
use crate::model::{Field, Id, System, Value};

/// What a monster's action cost, if it happened. Being refused is nothing for it to report.
#[inline(always)]
pub(super) fn happened(attempt: Attempt) -> Outcome<Option<Cost>> {
    match attempt {
        Ok(cost) => Ok(Some(cost)),
        Err(Stop::Fault(fault)) => Err(fault),
        Err(_) => Ok(None),
    }
}

#[inline(always)]
fn took_turn(attempt: Attempt) -> Outcome<bool> {
    Ok(happened(attempt)? > Some(Cost::Free))
}

impl Cx<'_> {
    pub(super) fn monster_turn(&mut self, who: Id) -> Outcome {
        let fights = self.world.flag(who, Field::Fights);
        self.put_away_if_empty(who);
        if !self.world.is_opposed(who) {
            return if fights { self.recover_weapon(who).map(drop) } else { Ok(()) };
        }
        if self.flees(who)? || !fights {
            return Ok(());
        }
        if self.world.is_on_battlefield(who) {
            return self.battlefield_turn(who);
        }
        if !self.world.is_enhanced(who) {
            return if self.recover_weapon(who)? {
                Ok(())
            } else {
                self.strike_together(who, None)
            };
        }
        if self.reconsider_parry(who)?
            || !self.is_fighting(who)
            || self.recover_weapon(who)?
            || !self.is_fighting(who)
        {
            return Ok(());
        }
        self.reconsider_focus(who)?;
        if !self.is_fighting(who) || self.reconsider_weapon(who)? || !self.is_fighting(who) {
            return Ok(());
        }
        if self.has_moves(who)
            && let Some(special) = self.wanted_special(who, self.focus(who))?
            && took_turn(self.perform(who, &special))?
        {
            return Ok(());
        }
        match self.reconsider_position(who)? {
            Travel::TookTurn => Ok(()),
            Travel::ShortStep => self.strike_together(who, None),
            Travel::FailedRoll if self.world.model.format.has(Switch::FailedTravelIdles) => {
                self.strike_together(who, None)
            }
            Travel::FailedRoll | Travel::Stayed => self.step_back_and_attack(who),
        }
    }

    /// Asked again after each step, since a script may have done anything.
    #[inline(always)]
    fn is_fighting(&self, who: Id) -> bool {
        !self.is_over() && self.world.together(who, Id::PLAYER) && self.world.is_opposed(who)
    }

    /// Whether a system's timer comes up this round, and then its odds.
    #[inline(always)]
    fn fires(&mut self, who: Id, system: System) -> bool {
        self.roll_if_due(who, system) == Some(true)
    }

    /// Whether a system's odds come up, or `None` if its timer does not call for a roll.
    #[inline(always)]
    fn roll_if_due(&mut self, who: Id, system: System) -> Option<bool> {
        let world = &*self.world;
        let (turns, odds) = match system {
            System::Parry => (Field::ParryTurns, world.int(who, Field::ParryOdds)),
            System::Focus => (Field::FocusTurns, world.int(who, Field::FocusOdds)),
            System::Rearm => (Field::RearmTurns, world.int(who, Field::RearmOdds)),
            System::Travel => (Field::TravelTurns, world.travel_odds(who)),
            System::Plan | System::Move | System::Policy => return Some(true),
        };
        let (turns, round) = (world.int(who, turns), world.progress.round as i32);
        if turns == 0 || round % turns != 0 {
            tell!(self, TraceNotDue, who, system.name(), round, turns);
            return None;
        }
        let roll = self.dice().percent();
        if roll <= odds {
            tell!(self, TraceFires, who, system.name(), roll, odds);
        } else {
            tell!(self, TraceSkips, who, system.name(), roll, odds);
        }
        Some(roll <= odds)
    }

    /// Runs the scripted tactic that `code` names.
    fn ask_tactic(
        &mut self,
        who: Id,
        system: System,
        code: &Value,
        given: Value,
    ) -> Outcome<Value> {
        self.hooks.tactic(self, (system, code.str().unwrap_or_default()), who, given)
    }
}
