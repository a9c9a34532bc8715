//! A monster's turn on the battlefield. Its codes choose as they do under `enhanced`, and the planner spends what is left.

use super::actions::{self, STANCE};
use super::execution::{self, Replan};
use super::moving;
use super::planner::PlanOptions;
use super::scripted_plan::planned_action;
use crate::model::{Field, Id, RearmCode, System, TravelCode, Value, key};
use crate::rules::monster::{self, cost_if_done, focus, parry, readying, rearm};
use crate::rules::{Action, Cx, Outcome, Verb, action};
use crate::world::battlefield;

pub(super) fn take_turn(cx: &mut Cx<'_>, who: Id) -> Outcome {
    if parry::reconsider(cx, who)? {
        actions::charge(cx, who, STANCE);
    }
    focus::reconsider(cx, who)?;
    if !follow_scripted_plan(cx, who)? {
        if let Some(weapon) = rearm::weapon_to_recover(cx, who) {
            move_toward(cx, who, cx.world.position(weapon), 1)?;
            cost_if_done(readying::ready(cx, who, weapon))?;
        }
        let options = PlanOptions {
            may_rearm: apply_rearm_code(cx, who)?,
            // One that has reached its weapon waits there for the AP to take it.
            may_move: rearm::weapon_to_recover(cx, who).is_none() && apply_travel_code(cx, who)?,
            target: focus::current(cx, who),
        };
        execution::follow_plans(cx, who, options)?;
    }
    if execution::can_keep_acting(cx, who) {
        actions::defend(cx, who);
    }
    Ok(())
}

/// Executes the plan of a monster's `tactic.plan`, and returns whether there was one.
fn follow_scripted_plan(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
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

/// Changes weapon as the rearm code says. Returns true if the planner may choose instead, which
/// only `best_for_range` allows.
fn apply_rearm_code(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    if cx.world.get(who, key::REARM_CODE) == Some(RearmCode::BestForRange) {
        return Ok(
            focus::current(cx, who).is_some() && monster::is_triggered(cx, who, System::Rearm)
        );
    }
    if execution::can_keep_acting(cx, who) {
        rearm::reconsider_weapon(cx, who)?;
    }
    Ok(false)
}

/// Moves as the travel code says. Returns true if the planner may move instead, which only
/// `maintain` allows.
fn apply_travel_code(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let built_in = cx.world.get(who, key::TRAVEL_CODE);
    let Some(focus) = focus::current(cx, who).filter(|_| built_in != Some(TravelCode::None)) else {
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
    move_toward(cx, who, wanted, 0)?;
    Ok(false)
}

/// Moves as far toward a position as the AP allow, stopping within `tolerance` of it. The monster
/// turns first, unless that would put its back to its focus.
fn move_toward(cx: &mut Cx<'_>, who: Id, place: i32, tolerance: i32) -> Outcome {
    let from = cx.world.position(who);
    let offset = place.clamp(0, cx.world.length_around(who)) - from;
    if offset.abs() <= tolerance || !execution::can_keep_acting(cx, who) {
        return Ok(());
    }
    let is_toward_focus =
        focus::current(cx, who).is_none_or(|focus| (cx.world.position(focus) - from) * offset > 0);
    if offset * battlefield::facing(cx.world, who) < 0 && is_toward_focus {
        cost_if_done(action::act(cx, who, &Action::new(Verb::TurnAround)))?;
    }
    let verb =
        if offset * battlefield::facing(cx.world, who) > 0 { Verb::Advance } else { Verb::Retreat };
    let exact = Action { amount: Some(offset.abs() - tolerance), ..Action::new(verb) };
    let is_affordable = moving::prepare(cx, who, &exact, battlefield::ap(cx.world, who)).is_ok();
    cost_if_done(action::act(cx, who, &if is_affordable { exact } else { Action::new(verb) }))
        .map(drop)
}
