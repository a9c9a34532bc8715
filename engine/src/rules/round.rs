//! What follows the player's action: the monsters, then timers, fuel and spells.

use super::{
    Cost, Cx, HandlerResult, Hook, Outcome, describe, fight, monster, quests, spells, supplies,
};
use crate::event::Score;
use crate::model::{Id, Ruleset, Side, key};
use crate::rules::monster::parry;
use crate::world::{Ending, derived};

/// Runs everything that follows a command. `cost` is `None` if it was refused, and `was_over` is
/// whether the game had ended before it.
#[inline]
pub fn finish_command(cx: &mut Cx<'_>, cost: Option<Cost>, was_over: bool) -> Outcome {
    let cost = cost.unwrap_or(Cost::Free);
    advance_turn(
        cx,
        if cx.log.has_teleported && cost > Cost::Free { Cost::Arrival } else { cost },
    )?;
    (cx.log.has_teleported, cx.log.is_round_skipped) = (false, false);
    if !cx.world.model.summary.quests.is_empty() {
        quests::update(cx)?;
    }
    debug_assert!(derived::is_current(cx.world));
    if let Some(ending) = cx.world.progress.ending.filter(|_| !was_over) {
        cx.raise(Hook::Ending, |_| [(ending == Ending::Won).into()])?;
    }
    Ok(())
}

/// Gives a script the answer to its question, with the number of the choice if it offered some.
pub fn answer_question(cx: &mut Cx<'_>, answer: &str, choice: Option<i32>) -> Outcome {
    let asked = cx.world.get(Id::PLAYER, key::ASKED).clone();
    cx.world.set(Id::PLAYER, key::ASKED, asked.at("then").clone());
    let fields = [asked.at("value").clone(), answer.into(), choice.into()];
    cx.raise_own(asked.at("event").text().cloned().unwrap_or_default(), fields)
}

/// Describes what is new and, if the command used up the turn, lets the monsters act and time pass.
fn advance_turn(cx: &mut Cx<'_>, cost: Cost) -> Outcome {
    describe::describe_new_things(cx)?;
    let passes = match cost {
        Cost::Free => false,
        Cost::Spent => !Ruleset::for_turn(cx.world, Id::PLAYER).can_continue_turn(cx, Id::PLAYER),
        Cost::Turn | Cost::Arrival => true,
    };
    if cx.has_handler(Hook::TurnEnd) && passes && fight::is_in_progress(cx) && !cx.is_over() {
        cx.raise(Hook::TurnEnd, |world| [Id::PLAYER.into(), world.here().into()])?;
    }
    let mut began = fight::update(cx, Side::Friend)?;
    if passes {
        cx.world.progress.turn = cx.world.progress.turn.saturating_add(1);
        cx.world.progress.stepped = false;
        cx.log.is_round_skipped = std::mem::take(&mut cx.world.progress.skips_round);
        if cost != Cost::Arrival {
            Ruleset::for_turn(cx.world, Id::PLAYER).after_player_turn(cx, began)?;
        }
        end_turn(cx)?;
        describe::describe_new_things(cx)?;
        began |= fight::update(cx, Side::Enemy)?;
    }
    if (passes || began) && fight::is_in_progress(cx) {
        begin_player_turn(cx)?;
    }
    if !cx.world.is_opposed(Id::PLAYER) {
        parry::reset_all_in_room(cx);
    }
    cx.world.progress.timers.end_command();
    Ok(())
}

pub(super) fn count_round(cx: &mut Cx<'_>) {
    cx.world.progress.round = cx.world.progress.round.saturating_add(1);
}

fn begin_player_turn(cx: &mut Cx<'_>) -> Outcome {
    Ruleset::for_turn(cx.world, Id::PLAYER).before_player_turn(cx)?;
    if cx.has_handler(Hook::TurnStart) && fight::is_in_progress(cx) && !cx.is_over() {
        cx.raise(Hook::TurnStart, |world| [Id::PLAYER.into(), world.here().into()])?;
    }
    Ok(())
}

/// Runs each monster's turn. The order is fixed in advance, because a round might never end if
/// monsters that arrive during it acted too.
pub(super) fn run_monster_turns(cx: &mut Cx<'_>, order: impl IntoIterator<Item = Id>) -> Outcome {
    if cx.log.is_round_skipped {
        return Ok(());
    }
    let room = cx.world.here();
    for who in order.into_iter().filter(|&who| who != Id::PLAYER) {
        let can_act = |cx: &Cx| {
            !cx.is_over() && cx.world.here() == room && cx.world.together(who, Id::PLAYER)
        };
        let mut may_act = can_act(cx);
        let is_fighting = may_act && cx.world.is_opposed(who);
        if is_fighting {
            Ruleset::for_turn(cx.world, who).start_turn(cx.world, who);
            if cx.has_handler(Hook::TurnStart) {
                let result = cx.raise(Hook::TurnStart, |_| [who.into(), room.into()])?;
                may_act = result == HandlerResult::Proceed && can_act(cx);
            }
        }
        if may_act {
            let action_count = cx.log.action_count;
            monster::take_turn(cx, who)?;
            if is_fighting {
                cx.log.score(Score::Turn { who, was_idle: cx.log.action_count == action_count });
            }
        }
        spells::ability::recover(cx, who);
        if cx.has_handler(Hook::TurnEnd) && is_fighting && can_act(cx) {
            cx.raise(Hook::TurnEnd, |_| [who.into(), room.into()])?;
        }
        fight::update_combatants(cx, None);
    }
    Ok(())
}

fn end_turn(cx: &mut Cx<'_>) -> Outcome {
    if cx.is_over() {
        return Ok(());
    }
    if !cx.world.progress.timers.is_empty() {
        run_timers(cx)?;
    }
    supplies::burn_fuel(cx);
    spells::ability::recover(cx, Id::PLAYER);
    if !cx.is_over() {
        cx.raise(Hook::Turn, |world| [world.here().into(), (world.progress.turn as i32).into()])?;
    }
    Ok(())
}

#[inline(never)]
fn run_timers(cx: &mut Cx<'_>) -> Outcome {
    cx.world.progress.timers.count_turn();
    // One at a time, since a handler may cancel a timer that is also due.
    while !cx.is_over()
        && let Some((event, value)) = cx.world.progress.timers.take_due()
    {
        cx.raise_own(event, [value])?;
    }
    Ok(())
}
