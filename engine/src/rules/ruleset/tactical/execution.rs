//! Showing a plan and carrying it out, whether the planner or a script made it.

use super::plan::Step;
use super::planner::PlanOptions;
use crate::event::{Arg, Fact, fact};
use crate::model::{Ap, Id, Key, Model, Value, key};
use crate::rules::monster::cost_if_done;
use crate::rules::{Action, Attempt, Cost, Cx, Outcome, Stop, Verb};

/// One entry of the list that a `tactic.plan` returns. The error is the help to show the author.
pub fn planned_action(model: &Model, entry: &Value) -> Result<Action, &'static str> {
    let name = entry.str().or(entry.at(Key::Int(1)).str()).unwrap_or_default();
    let argument = entry.at(Key::Int(2));
    let argument = &match *argument {
        Value::Number(number) => Value::from(number.round_ties_even() as i32),
        Value::Int(number) => Value::Int(number.clamp(i32::MIN.into(), i32::MAX.into())),
        ref other => other.clone(),
    };
    let ap = match *entry.at("ap") {
        Value::Nil => None,
        Value::Int(points) => Some(Ap::from_points(points as f64)),
        Value::Number(points) => Some(Ap::from_points(points)),
        _ => return Err("`ap` is a number, as in { \"advance\", ap = 2.5 }"),
    };
    let is_move = model.moves.contains_key(&crate::diagnostic::suggest::squash(name));
    Ok(match (name, argument) {
        ("advance" | "retreat", Value::Nil | Value::Int(_)) => {
            let verb = if name == "advance" { Verb::Advance } else { Verb::Retreat };
            Action { amount: argument.int(), ap, ..Action::new(verb) }
        }
        ("strike", Value::Nil | Value::Ref(_)) => {
            Action { target: argument.id(), ..Action::new(Verb::Strike) }
        }
        ("ready", &Value::Ref(weapon)) => Action::on(Verb::Ready, weapon),
        ("parry", Value::Int(_)) => Action { amount: argument.int(), ..Action::new(Verb::Parry) },
        ("turn", Value::Nil) => Action::new(Verb::TurnAround),
        ("defend", Value::Nil) => Action::new(Verb::Defend),
        ("flee", Value::Nil) => Action::new(Verb::Flee),
        (_, Value::Nil | Value::Ref(_)) if is_move => Action {
            word: Some(name.to_owned().into()),
            target: argument.id(),
            ..Action::new(Verb::Move)
        },
        _ => {
            return Err(
                "each entry is like { \"advance\", 10 }, { \"retreat\", ap = 2 }, { \"strike\", enemy }, { \"ready\", weapon }, \
                        { \"parry\", 70 }, \"turn\", \"defend\", \"flee\", or a move's name",
            );
        }
    })
}

impl Cx<'_> {
    fn player_plan_options(&self, target: Option<Id>) -> Attempt<PlanOptions> {
        if !self.world.is_on_battlefield(Id::PLAYER) {
            refuse!(self.world, NotTactical);
        }
        self.check_can_act(Id::PLAYER, &Action::new(Verb::Attack))?;
        if let Some(target) = target.filter(|&target| !self.world.opposes(Id::PLAYER, target)) {
            refuse!(self.world, NotAnEnemy, target);
        }
        if self.world.ap(Id::PLAYER) == Ap::NONE {
            refuse!(self.world, NoApLeft);
        }
        Ok(PlanOptions { may_move: true, may_rearm: true, target })
    }

    /// PLAN, which is refused when the player is not on a battlefield.
    pub fn show_plan(&mut self, target: Option<Id>) -> Attempt<()> {
        let plan = self.plan(Id::PLAYER, self.player_plan_options(target)?)?;
        self.tell_plan(Id::PLAYER, &plan);
        Ok(())
    }

    pub(super) fn attack_by_plan(&mut self, actor: Id, target: Option<Id>) -> Attempt {
        let options = self.player_plan_options(target)?;
        self.put_away_if_empty(actor);
        let before = self.world.ap(actor);
        let cost = self.follow_plans(actor, options)?;
        if self.world.ap(actor) == before && cost < Cost::Turn {
            Err(Stop::Cancelled)
        } else {
            Ok(cost)
        }
    }

    /// Plans again whenever a target falls or a weapon is lost. Each new plan starts with less AP, so this ends.
    pub(super) fn follow_plans(&mut self, who: Id, mut options: PlanOptions) -> Outcome<Cost> {
        let mut left = None;
        while self.can_keep_acting(who) && left.is_none_or(|left| self.world.ap(who) < left) {
            left = Some(self.world.ap(who));
            options.target = options.target.filter(|&target| self.world.opposes(who, target));
            let plan = self.plan(who, options)?;
            self.tell_plan(who, &plan);
            if self.execute_plan(who, plan.iter().map(Step::action), Replan::OnSurprise)?
                >= Cost::Turn
            {
                return Ok(Cost::Turn);
            }
        }
        Ok(Cost::Spent)
    }

    /// Stops at the first action that the rules refuse.
    pub(super) fn execute_plan(
        &mut self,
        who: Id,
        actions: impl IntoIterator<Item = Action>,
        replan: Replan,
    ) -> Outcome<Cost> {
        for action in actions {
            let situation = |cx: &Self| (cx.world.opponents(who).len(), cx.world.readied(who));
            let before = (replan == Replan::OnSurprise && action.verb == Verb::Strike)
                .then(|| situation(self));
            if !self.can_keep_acting(who) {
                break;
            }
            if who != Id::PLAYER
                && replan == Replan::OnSurprise
                && self.has_moves(who)
                && self.try_special_move(who)?
            {
                break;
            }
            match self.act(who, &action) {
                Ok(cost @ (Cost::Turn | Cost::Arrival)) => return Ok(cost),
                Ok(_) if before.is_some_and(|before| situation(self) != before) => break,
                Ok(_) => {}
                Err(Stop::Fault(fault)) => return Err(fault),
                Err(Stop::Refused(reason)) => {
                    tell!(self, TracePlanStops, who, action.verb.name(), Arg::Fact(reason.into()));
                    break;
                }
                Err(_) => break,
            }
        }
        Ok(Cost::Spent)
    }

    /// Whether a monster wanted to make a special move, and made it.
    fn try_special_move(&mut self, who: Id) -> Outcome<bool> {
        let focus =
            self.world.get(who, key::FOCUS).filter(|&focus| self.world.together(who, focus));
        let Some(special) = self.wanted_special(who, focus)? else { return Ok(false) };
        Ok(cost_if_done(self.act(who, &special))?.is_some())
    }

    /// Whether someone has action points left, and still has a fight to spend them in.
    pub(super) fn can_keep_acting(&self, who: Id) -> bool {
        let world = &*self.world;
        !self.is_over()
            && world.is_on_battlefield(who)
            && world.ap(who) > Ap::NONE
            && world.together(who, Id::PLAYER)
            && world.is_opposed(who)
    }

    fn tell_plan(&mut self, who: Id, plan: &[Step]) {
        if self.log.is_muted {
            return;
        }
        let world = &*self.world;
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
        if who == Id::PLAYER {
            tell!(self, Plan, steps)
        } else {
            tell!(self, TracePlan, who, steps)
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replan {
    /// Also lets a monster break off for a special move.
    OnSurprise,
    Never,
}
