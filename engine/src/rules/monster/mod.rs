//! The steps from which each combat model builds a monster's turn: courage, parry, focus, weapons and blows.

mod courage;
mod focus;
mod parry;
mod rearm;
mod targets;

pub(super) use rearm::strength;
pub(super) use targets::{acting_members, members_weapons};

use super::{Attempt, Cost, Cx, Outcome, Stop};
use crate::model::{Id, Ruleset, System, Value, key};

/// What a monster's action cost, if it happened. A refusal is dropped, since only the player's are shown.
#[inline]
pub(super) fn cost_if_done(attempt: Attempt) -> Outcome<Option<Cost>> {
    match attempt {
        Ok(cost) => Ok(Some(cost)),
        Err(Stop::Fault(fault)) => Err(fault),
        Err(_) => Ok(None),
    }
}

#[inline]
pub(super) fn took_turn(attempt: Attempt) -> Outcome<bool> {
    Ok(cost_if_done(attempt)? > Some(Cost::Free))
}

impl Cx<'_> {
    #[inline(always)]
    pub(super) fn monster_turn(&mut self, who: Id) -> Outcome {
        let fights = self.world.get(who, key::FIGHTS);
        self.put_away_if_empty(who);
        if !self.world.is_opposed(who) {
            return if fights { self.recover_weapon(who).map(drop) } else { Ok(()) };
        }
        if self.flees(who)? || !fights {
            return Ok(());
        }
        Ruleset::for_turn(self.world, who).monster_turn(self, who)
    }

    /// Asked again after each step, since a script may have done anything.
    #[inline(always)]
    pub(super) fn is_fighting(&self, who: Id) -> bool {
        let own = &self.world.fight_data(who).derived;
        own.is_opposed
            && own.alive_in.is_some()
            && own.alive_in == self.world.fight_data(Id::PLAYER).derived.alive_in
            && !self.is_over()
    }

    /// Whether a system's timer comes up this round, and then its odds.
    #[inline(always)]
    pub(super) fn is_triggered(&mut self, who: Id, system: System) -> bool {
        self.roll_if_due(who, system) == Some(true)
    }

    /// Whether a system's odds come up, or `None` if its timer does not call for a roll.
    #[inline(always)]
    pub(super) fn roll_if_due(&mut self, who: Id, system: System) -> Option<bool> {
        let world = &*self.world;
        let (turns, odds) = match system {
            System::Parry => (world.get(who, key::PARRY_TURNS), world.get(who, key::PARRY_ODDS)),
            System::Focus => (world.get(who, key::FOCUS_TURNS), world.get(who, key::FOCUS_ODDS)),
            System::Rearm => (world.get(who, key::REARM_TURNS), world.get(who, key::REARM_ODDS)),
            System::Travel => (world.get(who, key::TRAVEL_TURNS), world.travel_odds(who)),
            System::Plan | System::Move | System::Policy => return Some(true),
        };

        let round = world.progress.round as i32;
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
    pub(super) fn ask_tactic(
        &mut self,
        who: Id,
        system: System,
        code: &Value,
        given: Value,
    ) -> Outcome<Value> {
        self.hooks.tactic(self, (system, code.str().unwrap_or_default()), who, given)
    }
}
