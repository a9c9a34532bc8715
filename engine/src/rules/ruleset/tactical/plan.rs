//! A plan for one turn, and the actions that carry it out.

use smallvec::SmallVec;

use super::actions::TURNING;
use super::forecast::{Forecast, WeaponOption};
use crate::model::{Ap, Id};
use crate::rules::{Action, Verb};
use crate::world::Gait;

/// One action of a plan.
#[derive(Clone, Copy)]
pub struct Step {
    pub verb: Verb,
    pub item: Option<Id>,
    pub target: Option<Id>,
    pub metres: Option<i32>,
    pub cost: Ap,
}

pub type Steps = SmallVec<[Step; 6]>;

impl Step {
    fn new(verb: Verb, cost: Ap) -> Self {
        Self { verb, item: None, target: None, metres: None, cost }
    }

    pub fn action(&self) -> Action {
        Action {
            item: self.item,
            target: self.target,
            amount: self.metres,
            ..Action::new(self.verb)
        }
    }
}

/// A partial plan, and the state that it leaves the planner in. Weapons and the target are indices
/// into the forecast. It starts at position 0, with the first weapon.
#[derive(Clone, Copy)]
pub struct Plan {
    pub target: usize,
    /// Where it strikes from, with what, and how often.
    pub strike_position: i32,
    pub strike_weapon: usize,
    pub strikes: i32,
    /// The total for all the strikes.
    pub expected_damage: f64,
    pub position: i32,
    pub facing: i32,
    pub weapon: usize,
    pub ap: Ap,
    /// How many of the optional parts it has.
    pub parts: i32,
}

impl Plan {
    /// Returns the plan with one more part and `cost` deducted, or `None` if it cannot be afforded.
    pub fn paying(self, cost: Ap) -> Option<Self> {
        (cost <= self.ap).then_some(Self { ap: self.ap - cost, parts: self.parts + 1, ..self })
    }

    pub fn steps(&self, forecast: &Forecast, who: Id) -> Steps {
        let ready = |option: &WeaponOption| Step {
            item: option.weapon,
            ..Step::new(Verb::Ready, option.readying)
        };
        let walk = |from, to| {
            let (gait, metres) = gait_and_metres(from, to, self.facing);
            let verb = if gait == Gait::Advance { Verb::Advance } else { Verb::Retreat };
            Step { metres: Some(metres), ..Step::new(verb, forecast.pace.cost(metres, gait)) }
        };
        let mut steps = Steps::new();
        let striking = &forecast.weapons[self.strike_weapon];
        if self.strike_weapon != 0 {
            steps.push(ready(striking));
        }
        if self.facing != forecast.facing {
            steps.push(Step::new(Verb::TurnAround, TURNING));
        }
        if self.strike_position != 0 {
            steps.push(walk(0, self.strike_position));
        }
        for _ in 0..self.strikes {
            steps.push(Step {
                // Bare hands are named as the actor itself.
                item: striking.weapon.is_none().then_some(who),
                target: Some(forecast.foes[self.target].id),
                ..Step::new(Verb::Strike, striking.threats[self.target].cost)
            });
        }
        if self.position != self.strike_position {
            steps.push(walk(self.strike_position, self.position));
        }
        if self.weapon != self.strike_weapon {
            steps.push(ready(&forecast.weapons[self.weapon]));
        }
        if self.ap > Ap::NONE {
            steps.push(Step::new(Verb::Defend, self.ap));
        }
        steps
    }
}

pub fn gait_and_metres(from: i32, to: i32, facing: i32) -> (Gait, i32) {
    (if (to - from) * facing > 0 { Gait::Advance } else { Gait::Retreat }, (to - from).abs())
}
