//! A monster that is too close to use its weapon, and cannot get farther off by travelling.

use super::{focus, rearm};
use crate::format::Switch;
use crate::model::{Field, Id, RearmCode, TravelCode, key};
use crate::rules::Cx;
use crate::rules::movement::away_from;

/// Returns what a monster moves and strikes with this turn: its readied weapon, or its natural
/// weapons if it is cornered and its rearm code allows a change.
#[inline(always)]
pub(in crate::rules) fn weapon_to_use(cx: &Cx<'_>, who: Id) -> Option<Id> {
    let keeps_weapon = cx.world.get(who, key::REARM_CODE) == Some(RearmCode::None);
    cx.world.readied(who).filter(|&weapon| keeps_weapon || !gives_up(cx, who, weapon))
}

#[inline(never)]
fn gives_up(cx: &Cx<'_>, who: Id, weapon: Id) -> bool {
    let world = &*cx.world;
    let reach = world.reach(who, Some(weapon));
    if reach.min == 0 || !world.model.format.has(Switch::CorneredFightBack) {
        return false;
    }
    let distances = world.opponents(who).map(|other| world.distance(who, other));
    // One that only picked up a bow is no archer, and does better with its claws than by running.
    let is_borrowed = || reach.min > 1 && world.file_value(who, Field::WEAPON).is_nil();
    distances.clone().any(|distance| distance < reach.min)
        && !distances.clone().any(|distance| reach.allows(distance))
        && rearm::ever_rearms(world, who)
        && (is_borrowed() || !can_back_off(cx, who, reach.min))
}

/// Whether a monster's travel could ever take it this far from its focus, if that stood still.
pub(super) fn can_back_off(cx: &Cx<'_>, who: Id, varns: i32) -> bool {
    let world = &*cx.world;
    let code = world.get(who, key::TRAVEL_CODE);
    if code == Some(TravelCode::None) || world.travel_odds(who) == 0 {
        return false;
    }
    // The short step is enough.
    if varns <= 1 {
        return true;
    }
    let travel = world.get(who, key::MAX_TRAVEL_RANGE);
    let retreats =
        code != Some(TravelCode::Close) && travel > 0 && world.get(who, key::TRAVEL_TURNS) > 0;
    let Some(focus) = focus::current(cx, who).filter(|_| retreats) else { return false };
    let length = world.length_around(who);
    let own_side = (away_from(world, who, focus, length) - world.position(focus)).abs();
    own_side >= varns || travel > own_side && length - own_side >= varns
}
