//! APPROACH and RETREAT, and the step back that a monster takes before it attacks.

use crate::model::Id;
use crate::rules::monster::{focus, targets};
use crate::rules::movement::{self, away_from, toward};
use crate::rules::{Action, Attempt, Blow, Cx, Outcome, Verb, attack};

/// Performs APPROACH or RETREAT, by at most the travel range.
pub(super) fn approach_or_retreat(cx: &mut Cx<'_>, actor: Id, action: &Action) -> Attempt {
    if action.ap.is_some() {
        refuse!(cx.world, NotTactical);
    }
    let target = attack::target_or_nearest(cx, actor, action)?;
    movement::check_present(cx, actor, target)?;
    if cx.world.carries(actor, target) {
        refuse!(cx.world, AlreadyHeld, target);
    }
    let travel = if actor == Id::PLAYER {
        cx.world.player_travel()
    } else {
        movement::roll_travel(cx, actor)
    };
    let world = &*cx.world;
    let varns = action.amount.unwrap_or(travel).clamp(0, travel);
    let to = if action.verb == Verb::Retreat {
        away_from(world, actor, target, varns)
    } else {
        let beyond_band =
            world.distance(actor, target) - world.reach(actor, world.readied(actor)).optimal_max;
        let stops_short =
            action.amount.is_none() && beyond_band > 0 && world.opposes(actor, target);
        toward(world, actor, target, if stops_short { varns.min(beyond_band) } else { varns })
    };
    match (to == world.position(actor), action.verb) {
        (true, _) if varns == 0 => refuse!(world, NoDistance),
        (true, Verb::Retreat) => refuse!(world, BackToTheWall, actor),
        (true, _) => refuse!(world, AlreadyThere, target),
        (false, _) => movement::travel_to(cx, actor, to, target, travel),
    }
}

/// Attacks, after a step back if the weapon needs one varn of space, as a spear does.
#[inline(always)]
pub(super) fn step_back_and_attack(cx: &mut Cx<'_>, who: Id) -> Outcome {
    if cx.world.reach(who, cx.world.readied(who)).min == 1 {
        step_back_if_crowded(cx, who);
    }
    targets::strike_with_all_members(cx, who, None)
}

/// Steps back from the focus if it is too close, or from another opponent if none can be struck.
#[inline(never)]
fn step_back_if_crowded(cx: &mut Cx<'_>, who: Id) {
    let world = &*cx.world;
    let weapon = cx.world.readied(who);
    let crowds = |&other: &Id| movement::can_step_back(cx, who, other, weapon);
    let has_target =
        || world.opponents(who).any(|other| Blow::new(world, who, other, weapon).is_legal());
    let crowder = focus::current(cx, who)
        .filter(crowds)
        .or_else(|| world.opponents(who).find(crowds).filter(|_| !has_target()));
    if let Some(crowder) = crowder {
        movement::step_back(cx, who, crowder);
    }
}
