//! A monster's turn on the battlefield. Its codes choose as they do under `enhanced`, and the planner spends what is left.

use super::actions::{self, STANCE};
use super::execution::{self, Replan, planned_action};
use super::planner::PlanOptions;
use super::stride;
use crate::model::{Field, Id, RearmCode, System, TravelCode, Value, key};
use crate::rules::monster::{self, cost_if_done, focus, parry, rearm};
use crate::rules::{Action, Cx, Outcome, Verb, action};
use crate::world::battlefield;

pub(super) fn battlefield_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
    if parry::reconsider_parry(cx, who)? {
        actions::charge(cx, who, STANCE);
    }
    focus::reconsider_focus(cx, who)?;
    if !follow_own_plan(cx, who)? {
        if let Some(weapon) = rearm::weapon_to_recover(cx, who) {
            head_for(cx, who, cx.world.position(weapon), 1)?;
            cost_if_done(action::act(cx, who, &Action::on(Verb::Ready, weapon)))?;
        }
        let options = PlanOptions {
            may_rearm: rearm_or_allow(cx, who)?,
            // One that has reached its weapon waits there for the AP to take it.
            may_move: rearm::weapon_to_recover(cx, who).is_none() && travel_or_allow(cx, who)?,
            target: focus::focus(cx, who),
        };
        execution::follow_plans(cx, who, options)?;
    }
    if execution::can_keep_acting(cx, who) {
        actions::defend(cx, who);
    }
    Ok(())
}

/// Whether a script's plan took the turn.
fn follow_own_plan(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    if !cx.world.has(who, Field::PLAN) || !execution::can_keep_acting(cx, who) {
        return Ok(false);
    }
    let code = cx.world.value(who, Field::PLAN);
    let enemies = Value::list(cx.world.opponents(who).map(Value::from));
    let plan = monster::ask_tactic(cx, who, System::Plan, &code, enemies)?;
    let actions: Vec<Action> =
        plan.members().filter_map(|entry| planned_action(&cx.world.model, entry).ok()).collect();
    execution::execute_plan(cx, who, actions, Replan::Never)?;
    Ok(!plan.is_nil())
}

/// `best_for_range` leaves the choice to the planner. Every other code makes its own.
fn rearm_or_allow(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    if cx.world.get(who, key::REARM_CODE) == Some(RearmCode::BestForRange) {
        return Ok(focus::focus(cx, who).is_some() && monster::is_triggered(cx, who, System::Rearm));
    }
    if execution::can_keep_acting(cx, who) {
        rearm::reconsider_weapon(cx, who)?;
    }
    Ok(false)
}

/// `maintain` leaves the moves to the planner. Every other code names a place to head for.
fn travel_or_allow(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let built_in = cx.world.get(who, key::TRAVEL_CODE);
    let Some(focus) = focus::focus(cx, who).filter(|_| built_in != Some(TravelCode::None)) else {
        return Ok(false);
    };
    if !execution::can_keep_acting(cx, who) || !monster::is_triggered(cx, who, System::Travel) {
        return Ok(false);
    }
    let from = cx.world.position(who);
    let there = cx.world.position(focus);
    let wanted = match built_in {
        Some(TravelCode::Close) => there,
        Some(TravelCode::Open) => {
            if from < there {
                0
            } else {
                cx.world.length_around(who)
            }
        }
        Some(_) => return Ok(true),
        None => {
            let code = cx.world.value(who, Field::TRAVEL_CODE);
            monster::ask_tactic(cx, who, System::Travel, &code, focus.into())?.int().unwrap_or(from)
        }
    };
    head_for(cx, who, wanted, 0)?;
    Ok(false)
}

/// Goes as far toward a place as it can. It turns first, unless that would put its back to its focus.
fn head_for(cx: &mut Cx<'_>, who: Id, place: i32, near_enough: i32) -> Outcome {
    let from = cx.world.position(who);
    let offset = place.clamp(0, cx.world.length_around(who)) - from;
    if offset.abs() <= near_enough || !execution::can_keep_acting(cx, who) {
        return Ok(());
    }
    let is_toward_focus =
        focus::focus(cx, who).is_none_or(|focus| (cx.world.position(focus) - from) * offset > 0);
    if offset * battlefield::facing(cx.world, who) < 0 && is_toward_focus {
        cost_if_done(action::act(cx, who, &Action::new(Verb::TurnAround)))?;
    }
    let verb =
        if offset * battlefield::facing(cx.world, who) > 0 { Verb::Advance } else { Verb::Retreat };
    let exact = Action { amount: Some(offset.abs() - near_enough), ..Action::new(verb) };
    let is_affordable =
        stride::plan_stride(cx, who, &exact, battlefield::ap(cx.world, who)).is_ok();
    cost_if_done(action::act(cx, who, &if is_affordable { exact } else { Action::new(verb) }))
        .map(drop)
}
