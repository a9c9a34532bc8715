//! A fight's beginning and end, under any model.

use super::{Cost, Cx, Hook, Outcome, describe, seats};
use crate::model::{Field, Id, Ruleset, Side, key};
use crate::rules::monster::{parry, rearm};

/// Returns whether a fight has begun in the player's room and not yet ended.
#[inline]
pub(super) fn is_in_progress(cx: &Cx<'_>) -> bool {
    cx.world.get(Id::PLAYER, key::FIGHTING_IN) == Some(cx.world.here())
}

/// Begins or ends a fight according to who is in the room, and returns whether one has just begun.
/// If so, `initiator` is the side that wins ties of initiative.
#[inline(always)]
pub(super) fn update(cx: &mut Cx<'_>, initiator: Side) -> Outcome<bool> {
    if is_in_progress(cx) && cx.world.is_opposed(Id::PLAYER) && !cx.world.get(Id::PLAYER, key::DEAD)
    {
        update_combatants(cx, None);
        return Ok(false);
    }
    end_or_begin(cx, initiator)
}

#[inline(never)]
fn end_or_begin(cx: &mut Cx<'_>, initiator: Side) -> Outcome<bool> {
    let is_fighting =
        |cx: &Cx| cx.world.is_opposed(Id::PLAYER) && !cx.world.get(Id::PLAYER, key::DEAD);
    if let Some(room) = cx
        .world
        .get(Id::PLAYER, key::FIGHTING_IN)
        .filter(|_| !is_in_progress(cx) || !is_fighting(cx))
    {
        let is_won = is_in_progress(cx) && !cx.world.get(Id::PLAYER, key::DEAD);
        cx.world.revert(Id::PLAYER, Field::FIGHTING_IN);
        cx.world.progress.round = 0;
        for who in cx.world.copy_of_creatures(room).into_iter().chain([Id::PLAYER]) {
            parry::reset(cx, who);
            rearm::reset(cx.world, who);
            Ruleset::for_turn(cx.world, who).leave_fight(cx.world, who);
        }
        cx.raise(Hook::FightEnd, |_| [room.into(), is_won.into()])?;
    }
    let begins = is_fighting(cx) && !is_in_progress(cx) && !cx.is_over();
    if begins {
        cx.world.set(Id::PLAYER, key::FIGHTING_IN, cx.world.here());
        if cx.world.has(Id::PLAYER, Field::INSIDE) {
            super::monster::cost_if_done(
                seats::get_out_to_walk(cx, Id::PLAYER).map(|()| Cost::Free),
            )?;
        }
        take_starting_places(cx);
    }
    update_combatants(cx, begins.then_some(initiator));
    if begins {
        cx.raise(Hook::FightStart, |world| [world.here().into()])?;
        update_combatants(cx, None);
    }
    Ok(begins)
}

/// Updates the fight after an edit, an undo or a change of settings. It stays the player's turn.
pub fn resume(cx: &mut Cx<'_>) -> Outcome {
    describe::bring_shared_things(cx);
    update(cx, Side::Enemy).map(drop)
}

/// Returns everyone in the player's room who is not neutral, the player first.
pub(super) fn combatants(cx: &Cx<'_>) -> Vec<Id> {
    let mut present = cx.world.creatures(cx.world.here()).to_vec();
    present.retain(|&who| cx.world.side(who) != Side::Neutral);
    present.sort_by_key(|&who| who != Id::PLAYER);
    present
}

/// Moves combatants to their starting positions. It is also called before a room is shown, so that
/// the description has the right distances.
pub fn take_starting_places(cx: &mut Cx<'_>) {
    Ruleset::for_fight(cx.world).take_starting_places(cx);
}

/// Makes the next fight start where everyone stands, for when the player provokes someone.
pub(super) fn keep_current_positions(cx: &mut Cx<'_>) {
    if cx.world.features(Id::PLAYER).has_battlefield {
        for who in combatants(cx) {
            cx.world.set(who, key::KEEPS_PLACE, true);
        }
    }
}

/// Tells the combat model that someone may have joined or left the fight.
#[inline(always)]
pub(super) fn update_combatants(cx: &mut Cx<'_>, initiator: Option<Side>) {
    Ruleset::for_fight(cx.world).update_combatants(cx, initiator);
}
