//! A monster's turn on the battlefield. Its codes choose as they do under `enhanced`, and the planner spends what is left.

use super::actions::STANCE;
use super::execution::{Replan, planned_action};
use super::planner::PlanOptions;
use crate::model::{Field, Id, RearmCode, System, TravelCode, Value, key};
use crate::rules::monster::cost_if_done;
use crate::rules::{Action, Cx, Outcome, Verb};

impl Cx<'_> {
    pub(super) fn battlefield_turn(&mut self, who: Id) -> Outcome {
        if self.reconsider_parry(who)? {
            self.charge(who, STANCE);
        }
        self.reconsider_focus(who)?;
        if !self.follow_own_plan(who)? {
            if let Some(weapon) = self.weapon_to_recover(who) {
                self.head_for(who, self.world.position(weapon), 1)?;
                cost_if_done(self.act(who, &Action::on(Verb::Ready, weapon)))?;
            }
            let options = PlanOptions {
                may_rearm: self.rearm_or_allow(who)?,
                // One that has reached its weapon waits there for the AP to take it.
                may_move: self.weapon_to_recover(who).is_none() && self.travel_or_allow(who)?,
                target: self.focus(who),
            };
            self.follow_plans(who, options)?;
        }
        if self.can_keep_acting(who) {
            self.defend(who);
        }
        Ok(())
    }

    /// Whether a script's plan took the turn.
    fn follow_own_plan(&mut self, who: Id) -> Outcome<bool> {
        if !self.world.has(who, Field::PLAN) || !self.can_keep_acting(who) {
            return Ok(false);
        }
        let code = self.world.value(who, Field::PLAN);
        let enemies = Value::list(self.world.opponents(who).map(Value::from));
        let plan = self.ask_tactic(who, System::Plan, &code, enemies)?;
        let actions: Vec<Action> = plan
            .members()
            .filter_map(|entry| planned_action(&self.world.model, entry).ok())
            .collect();
        self.execute_plan(who, actions, Replan::Never)?;
        Ok(!plan.is_nil())
    }

    /// `best_for_range` leaves the choice to the planner. Every other code makes its own.
    fn rearm_or_allow(&mut self, who: Id) -> Outcome<bool> {
        if self.world.get(who, key::REARM_CODE) == Some(RearmCode::BestForRange) {
            return Ok(self.focus(who).is_some() && self.is_triggered(who, System::Rearm));
        }
        if self.can_keep_acting(who) {
            self.reconsider_weapon(who)?;
        }
        Ok(false)
    }

    /// `maintain` leaves the moves to the planner. Every other code names a place to head for.
    fn travel_or_allow(&mut self, who: Id) -> Outcome<bool> {
        let built_in = self.world.get(who, key::TRAVEL_CODE);
        let Some(focus) = self.focus(who).filter(|_| built_in != Some(TravelCode::None)) else {
            return Ok(false);
        };
        if !self.can_keep_acting(who) || !self.is_triggered(who, System::Travel) {
            return Ok(false);
        }
        let from = self.world.position(who);
        let there = self.world.position(focus);
        let wanted = match built_in {
            Some(TravelCode::Close) => there,
            Some(TravelCode::Open) => {
                if from < there {
                    0
                } else {
                    self.world.length_around(who)
                }
            }
            Some(_) => return Ok(true),
            None => {
                let code = self.world.value(who, Field::TRAVEL_CODE);
                self.ask_tactic(who, System::Travel, &code, focus.into())?.int().unwrap_or(from)
            }
        };
        self.head_for(who, wanted, 0)?;
        Ok(false)
    }

    /// Goes as far toward a place as it can. It turns first, unless that would put its back to its focus.
    fn head_for(&mut self, who: Id, place: i32, near_enough: i32) -> Outcome {
        let from = self.world.position(who);
        let offset = place.clamp(0, self.world.length_around(who)) - from;
        if offset.abs() <= near_enough || !self.can_keep_acting(who) {
            return Ok(());
        }
        let is_toward_focus =
            self.focus(who).is_none_or(|focus| (self.world.position(focus) - from) * offset > 0);
        if offset * self.world.facing(who) < 0 && is_toward_focus {
            cost_if_done(self.act(who, &Action::new(Verb::TurnAround)))?;
        }
        let verb = if offset * self.world.facing(who) > 0 { Verb::Advance } else { Verb::Retreat };
        let exact = Action { amount: Some(offset.abs() - near_enough), ..Action::new(verb) };
        let is_affordable = self.plan_stride(who, &exact, self.world.ap(who)).is_ok();
        cost_if_done(self.act(who, &if is_affordable { exact } else { Action::new(verb) }))
            .map(drop)
    }
}
