//! The steps from which each combat model builds a monster's turn: courage, parry, focus, weapons and blows.

mod arming;
pub mod casting;
pub mod cornered;
pub mod courage;
pub mod focus;
pub mod parry;
pub mod readying;
pub mod rearm;
pub mod routine;
pub mod targets;

pub(super) use rearm::doubled_mean_damage;
pub(super) use targets::{acting_members, members_weapons};

use super::{Attempt, Cost, Cx, Outcome, Stop, ammo};
use crate::model::{Id, Ruleset, System, Value, key};

/// Runs a monster's turn: the steps common to all combat models, and then the model's own.
#[inline(always)]
pub(super) fn take_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
    let fights = cx.world.get(who, key::FIGHTS);
    ammo::put_away_if_empty(cx, who);
    if !cx.world.is_opposed(who) {
        return if fights { rearm::recover_weapon(cx, who).map(drop) } else { Ok(()) };
    }
    if courage::flees(cx, who)? || !fights {
        return Ok(());
    }
    if cx.world.fight_data(who).derived.traits.has_spells && casting::take_turn(cx, who)? {
        return Ok(());
    }
    Ruleset::for_turn(cx.world, who).monster_turn(cx, who)
}

/// Returns what a monster's action cost, if it happened. A refusal is dropped, since only the
/// player's are shown.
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

/// Returns whether a monster is alive, opposed and with the player. Check it after each step of a
/// turn, since a script may have changed any of these.
#[inline(always)]
pub(super) fn is_fighting(cx: &Cx<'_>, who: Id) -> bool {
    let own = &cx.world.fight_data(who).derived;
    own.is_opposed
        && own.alive_in.is_some()
        && own.alive_in == cx.world.fight_data(Id::PLAYER).derived.alive_in
        && !cx.is_over()
}

/// Returns whether a system is due this round and passes its roll.
#[inline(always)]
pub(super) fn is_triggered(cx: &mut Cx<'_>, who: Id, system: System) -> bool {
    roll_if_due(cx, who, system) == Some(true)
}

/// Rolls against a system's odds. Returns `None`, without rolling, if it is not due this round.
#[inline(always)]
pub(super) fn roll_if_due(cx: &mut Cx<'_>, who: Id, system: System) -> Option<bool> {
    let world = &*cx.world;
    let (turns, odds) = match system {
        System::Parry => (world.get(who, key::PARRY_TURNS), world.get(who, key::PARRY_ODDS)),
        System::Focus => (world.get(who, key::FOCUS_TURNS), world.get(who, key::FOCUS_ODDS)),
        System::Rearm => (world.get(who, key::REARM_TURNS), world.get(who, key::REARM_ODDS)),
        System::Travel => (world.get(who, key::TRAVEL_TURNS), world.travel_odds(who)),
        System::Cast => (1, world.get(who, key::CAST_ODDS)),
        System::Plan | System::Move | System::Policy => return Some(true),
    };

    let round = world.progress.round as i32;
    if turns == 0 || round % turns != 0 {
        emit!(cx, TraceNotDue, who, system.name(), round, turns);
        return None;
    }
    let roll = cx.dice().percent();
    if roll <= odds {
        emit!(cx, TraceFires, who, system.name(), roll, odds);
    } else {
        emit!(cx, TraceSkips, who, system.name(), roll, odds);
    }
    Some(roll <= odds)
}

/// Runs the scripted tactic that `code` names.
pub(super) fn ask_tactic(
    cx: &mut Cx<'_>,
    who: Id,
    system: System,
    code: &Value,
    given: Value,
) -> Outcome<Value> {
    cx.hooks.tactic(cx, (system, code.str().unwrap_or_default()), who, given)
}
