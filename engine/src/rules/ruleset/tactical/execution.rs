//! Showing a plan and carrying it out, whether the planner or a script made it.

use super::plan::Step;
use super::planner::{self, PlanOptions};
use crate::event::{Arg, Fact, fact};
use crate::model::{Ap, Id, key};
use crate::rules::monster::{cost_if_done, readying};
use crate::rules::{Action, Attempt, Cost, Cx, Outcome, Stop, Verb, action, ammo, special};
use crate::world::battlefield;

/// Performs PLAN, which is refused when the player is not on a battlefield.
pub fn show_plan(cx: &mut Cx<'_>, target: Option<Id>) -> Attempt<()> {
    let plan = planner::plan(cx, Id::PLAYER, player_plan_options(cx, target)?)?;
    emit_plan(cx, Id::PLAYER, &plan);
    Ok(())
}

/// Performs the player's ATTACK, which lets the planner spend the rest of the turn.
pub(super) fn attack_by_plan(cx: &mut Cx<'_>, actor: Id, target: Option<Id>) -> Attempt {
    let options = player_plan_options(cx, target)?;
    ammo::put_away_if_empty(cx, actor);
    let before = battlefield::ap(cx.world, actor);
    let cost = follow_plans(cx, actor, options)?;
    if battlefield::ap(cx.world, actor) == before && cost < Cost::Turn {
        Err(Stop::Cancelled)
    } else {
        Ok(cost)
    }
}

fn player_plan_options(cx: &Cx<'_>, target: Option<Id>) -> Attempt<PlanOptions> {
    if !battlefield::is_on_battlefield(cx.world, Id::PLAYER) {
        refuse!(cx.world, NotTactical);
    }
    action::check_can_act(cx, Id::PLAYER, &Action::new(Verb::Attack))?;
    if let Some(target) = target.filter(|&target| !cx.world.opposes(Id::PLAYER, target)) {
        refuse!(cx.world, NotAnEnemy, target);
    }
    if battlefield::ap(cx.world, Id::PLAYER) == Ap::NONE {
        refuse!(cx.world, NoApLeft);
    }
    Ok(PlanOptions { may_move: true, may_rearm: true, target })
}

/// Makes and executes plans until the turn is spent, replanning when a target falls or a weapon is
/// lost. Each new plan starts with less AP, so the loop ends.
pub(super) fn follow_plans(cx: &mut Cx<'_>, who: Id, mut options: PlanOptions) -> Outcome<Cost> {
    let mut left = None;
    while can_keep_acting(cx, who) && left.is_none_or(|left| battlefield::ap(cx.world, who) < left)
    {
        left = Some(battlefield::ap(cx.world, who));
        options.target = options.target.filter(|&target| cx.world.opposes(who, target));
        let plan = planner::plan(cx, who, options)?;
        emit_plan(cx, who, &plan);
        if execute_plan(cx, who, plan.iter().map(Step::action), Replan::OnChange)? >= Cost::Turn {
            return Ok(Cost::Turn);
        }
    }
    Ok(Cost::Spent)
}

/// Whether executing a plan stops early so that a new one can be made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replan {
    /// Stops when a strike changes the opponents or the weapon, or a monster makes a special move.
    OnChange,
    Never,
}

/// Performs a plan's actions, and stops at the first that the rules refuse.
pub(super) fn execute_plan(
    cx: &mut Cx<'_>,
    who: Id,
    actions: impl IntoIterator<Item = Action>,
    replan: Replan,
) -> Outcome<Cost> {
    for action in actions {
        let situation = |cx: &Cx| (cx.world.opponents(who).len(), cx.world.readied(who));
        let before =
            (replan == Replan::OnChange && action.verb == Verb::Strike).then(|| situation(cx));
        if !can_keep_acting(cx, who) {
            break;
        }
        if who != Id::PLAYER
            && replan == Replan::OnChange
            && special::has_moves(cx, who)
            && try_special_move(cx, who)?
        {
            break;
        }
        let attempt = match (action.verb, action.item) {
            (Verb::Ready, Some(weapon)) if who != Id::PLAYER => readying::ready(cx, who, weapon),
            _ => action::act(cx, who, &action),
        };
        match attempt {
            Ok(cost @ (Cost::Turn | Cost::Arrival)) => return Ok(cost),
            Ok(_) if before.is_some_and(|before| situation(cx) != before) => break,
            Ok(_) => {}
            Err(Stop::Fault(fault)) => return Err(fault),
            Err(Stop::Refused(reason)) => {
                emit!(cx, TracePlanStops, who, action.verb.name(), Arg::Fact(reason.into()));
                break;
            }
            Err(_) => break,
        }
    }
    Ok(Cost::Spent)
}

/// Lets a monster make a special move, and returns whether it did.
fn try_special_move(cx: &mut Cx<'_>, who: Id) -> Outcome<bool> {
    let focus = cx.world.get(who, key::FOCUS).filter(|&focus| cx.world.together(who, focus));
    let Some(special) = special::choose(cx, who, focus)? else { return Ok(false) };
    Ok(cost_if_done(action::act(cx, who, &special))?.is_some())
}

/// Whether someone has action points left, and still has a fight to spend them in.
pub(super) fn can_keep_acting(cx: &Cx<'_>, who: Id) -> bool {
    let world = &*cx.world;
    !cx.is_over()
        && battlefield::is_on_battlefield(world, who)
        && battlefield::ap(world, who) > Ap::NONE
        && world.together(who, Id::PLAYER)
        && world.is_opposed(who)
}

fn emit_plan(cx: &mut Cx<'_>, who: Id, plan: &[Step]) {
    if cx.log.is_muted {
        return;
    }
    let world = &*cx.world;
    let step = |step: &Step| -> Fact {
        let cost = step.cost.to_string();
        let metres = step.metres.unwrap_or(0);
        let thing = step.target.or(step.item).unwrap_or(who);
        match step.verb {
            Verb::Advance => fact!(world, PlanAdvance, metres, cost),
            Verb::Retreat => fact!(world, PlanRetreat, metres, cost),
            Verb::Strike => fact!(world, PlanStrike, thing, cost),
            Verb::Ready => fact!(world, PlanReady, thing, cost),
            Verb::TurnAround => fact!(world, PlanTurn, cost),
            _ => fact!(world, PlanDefend, cost),
        }
    };
    let steps = Arg::Things(plan.iter().map(|entry| Arg::Fact(step(entry).into())).collect());
    if who == Id::PLAYER { emit!(cx, Plan, steps) } else { emit!(cx, TracePlan, who, steps) }
}
