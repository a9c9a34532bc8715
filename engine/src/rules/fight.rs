//! A fight's beginning and end, under any model.

use super::{Cx, Hook, Outcome};
use crate::model::{Field, Id, Ruleset, Side, key};
use crate::rules::monster::parry;

#[inline]
pub(super) fn is_in_fight(cx: &Cx<'_>) -> bool {
    cx.world.get(Id::PLAYER, key::FIGHTING_IN) == Some(cx.world.here())
}

/// Begins or ends a fight according to who is in the room, and gives whether one has just begun.
/// If so, `beginner` is the side that wins ties of initiative.
#[inline(always)]
pub(super) fn update_fight(cx: &mut Cx<'_>, beginner: Side) -> Outcome<bool> {
    if is_in_fight(cx) && cx.world.is_opposed(Id::PLAYER) && !cx.world.get(Id::PLAYER, key::DEAD) {
        update_combatants(cx, None);
        return Ok(false);
    }
    end_or_begin_fight(cx, beginner)
}

#[inline(never)]
fn end_or_begin_fight(cx: &mut Cx<'_>, beginner: Side) -> Outcome<bool> {
    let is_fighting =
        |cx: &Cx| cx.world.is_opposed(Id::PLAYER) && !cx.world.get(Id::PLAYER, key::DEAD);
    if let Some(room) =
        cx.world.get(Id::PLAYER, key::FIGHTING_IN).filter(|_| !is_in_fight(cx) || !is_fighting(cx))
    {
        let is_won = is_in_fight(cx) && !cx.world.get(Id::PLAYER, key::DEAD);
        cx.world.revert(Id::PLAYER, Field::FIGHTING_IN);
        cx.world.progress.round = 0;
        for who in cx.world.copy_of_creatures(room).into_iter().chain([Id::PLAYER]) {
            parry::reset_parry(cx, who);
            Ruleset::for_turn(cx.world, who).leave_fight(cx.world, who);
        }
        cx.raise(Hook::FightEnd, |_| [room.into(), is_won.into()])?;
    }
    let begins = is_fighting(cx) && !is_in_fight(cx) && !cx.is_over();
    if begins {
        cx.world.set(Id::PLAYER, key::FIGHTING_IN, cx.world.here());
        take_starting_places(cx);
    }
    update_combatants(cx, begins.then_some(beginner));
    if begins {
        cx.raise(Hook::FightStart, |world| [world.here().into()])?;
        update_combatants(cx, None);
    }
    Ok(begins)
}

/// After an edit, an undo or a change of settings. It is still the player's turn, whatever has changed.
pub fn resume_fight(cx: &mut Cx<'_>) -> Outcome {
    update_fight(cx, Side::Enemy).map(drop)
}

/// Everyone in the player's room who is not neutral, the player first.
pub(super) fn combatants(cx: &Cx<'_>) -> Vec<Id> {
    let mut present = cx.world.creatures(cx.world.here()).to_vec();
    present.retain(|&who| cx.world.side(who) != Side::Neutral);
    present.sort_by_key(|&who| who != Id::PLAYER);
    present
}

/// Also called before a room is first shown, so that its description has the distances right.
pub fn take_starting_places(cx: &mut Cx<'_>) {
    Ruleset::for_fight(cx.world).take_starting_places(cx);
}

/// A fight that the player picks with someone in the room starts where everyone stands.
pub(super) fn keep_current_positions(cx: &mut Cx<'_>) {
    if cx.world.features(Id::PLAYER).has_battlefield {
        for who in combatants(cx) {
            cx.world.set(who, key::KEEPS_PLACE, true);
        }
    }
}

/// Lets the combat model catch up with who has joined or left the fight.
#[inline(always)]
pub(super) fn update_combatants(cx: &mut Cx<'_>, beginner: Option<Side>) {
    Ruleset::for_fight(cx.world).update_combatants(cx, beginner);
}
