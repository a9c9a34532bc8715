//! A monster's courage roll, and fleeing when it fails.

use super::took_turn;
use crate::model::{Id, key};
use crate::rules::navigation::open_exits;
use crate::rules::{Action, Cost, Cx, Outcome, Verb, action, harm};
use crate::world::bonuses;

/// Rolls courage, and flees on a failure. Returns whether that took the turn, which it does not if
/// part of a group stays.
#[inline(always)]
pub(super) fn flees(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    if holds(cx, who) { Ok(false) } else { run_away(cx, who) }
}

/// Rolls a monster's courage, and returns whether it passes.
#[inline(always)]
pub(in crate::rules) fn holds(cx: &mut Cx<'_>, who: Id) -> bool {
    let wounds = cx.world.get(who, key::WOUNDS);
    let courage = bonuses::statistic(cx.world, who, key::COURAGE);
    let is_shaken = wounds > 0 || cx.world.get(who, key::THINNED);
    let is_near_death = wounds + 4 >= cx.world.hardiness(who);
    let strain = 5 * (i32::from(is_shaken) + i32::from(is_near_death));
    let roll = cx.dice().percent();
    let holds = roll + strain <= courage;
    if holds {
        emit!(cx, TraceHolds, who, roll, strain, courage);
    } else {
        emit!(cx, TraceBreaks, who, roll, strain, courage);
    }
    holds
}

#[cold]
fn run_away(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    if open_exits(cx.world, cx.world.here()).is_empty() {
        emit!(cx, TraceCornered, who);
        return Ok(false);
    }
    let members = cx.world.members(who);
    let runners = 1 + cx.dice().index(members as usize) as i32;
    if runners == members {
        return took_turn(action::perform(cx, who, &Action::new(Verb::Flee)));
    }
    took_turn(action::with_events(cx, who, &Action::new(Verb::Flee), |cx| {
        emit!(cx, SomeFled, who, runners);
        harm::remove_members(cx, who, runners.min(cx.world.members(who) - 1));
        Ok(Cost::Free)
    }))
}
