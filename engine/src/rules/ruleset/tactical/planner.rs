//! The search for the best use of a turn.
//!
//! A plan has the shape: ready, turn, move, strike, move, ready, defend, with each part optional. Moves
//! go only to places where something changes, such as the edge of a band or of an enemy's charge. A plan
//! that strikes beats any that does not, and failing that it must close in, so a fight always ends.

use super::actions::{READYING, TURNING};
use super::forecast::{Foe, Forecast, WeaponOption};
use crate::model::{Ap, Id, key};
use crate::rules::{Action, Cx, Outcome, Verb};
use crate::world::{Gait, Pace};

/// What the next turn's damage counts for, against this one's.
const NEXT_TURN: f64 = 0.6;
/// Spares the planner from moving for nothing, and from dawdling on a long approach.
const TIE_BREAK: f64 = 0.0001;

/// What someone's codes, or the player's command, allow a plan to do.
#[derive(Clone, Copy)]
pub struct PlanOptions {
    pub may_move: bool,
    pub may_rearm: bool,
    /// Others are only attacked when this one cannot be.
    pub target: Option<Id>,
}

#[derive(Clone, Copy)]
enum Step {
    Ready(usize),
    Turn,
    Move(Gait, i32),
    Strike(i32),
}

/// A plan so far, and where it leaves the planner.
#[derive(Clone, Copy)]
struct PartialPlan {
    steps: [Option<(Step, Ap)>; 7],
    length: usize,
    ap: Ap,
    position: i32,
    facing: i32,
    arm: usize,
    dealt: f64,
}

impl PartialPlan {
    fn then(mut self, step: Step, cost: Ap) -> Option<Self> {
        *self.steps.get_mut(self.length)? = Some((step, cost));
        self.length += 1;
        self.ap = self.ap - cost;
        (self.ap >= Ap::NONE).then_some(self)
    }
}

struct Search<'a> {
    forecast: &'a Forecast,
    options: PlanOptions,
    pace: Pace,
    /// How far it can advance in a whole turn.
    run: i32,
    lane: (i32, i32),
    flank_odds: i32,
    start: PartialPlan,
    /// Each side's damage in a whole turn, which makes a point dealt comparable with a point taken.
    own_rate: f64,
    enemy_rate: f64,
    best: Option<(Rank, PartialPlan, usize)>,
}

/// Whether it strikes the chosen target, strikes at all, and closes in; then its score.
type Rank = (bool, bool, bool, f64);

impl Cx<'_> {
    /// The actions for the rest of someone's turn, each with its cost.
    pub(super) fn plan(&mut self, who: Id, options: PlanOptions) -> Outcome<Vec<(Action, Ap)>> {
        let forecast = self.forecast(who, options)?;
        let world = &*self.world;
        let start = PartialPlan {
            steps: [None; 7],
            length: 0,
            ap: world.ap(who),
            position: world.position(who),
            facing: world.facing(who),
            arm: 0,
            dealt: 0.0,
        };
        let pace = world.pace(who);
        let rates = forecast.arms.iter().flat_map(|arm| &arm.threats).map(|threat| threat.rate());
        let mut search = Search {
            forecast: &forecast,
            options,
            pace,
            run: pace.range(Ap::TURN, Gait::Advance),
            lane: world.lane(who),
            flank_odds: world.get(Id::ADVENTURE, key::FLANK_ODDS),
            start,
            own_rate: rates.fold(TIE_BREAK, f64::max),
            enemy_rate: forecast
                .foes
                .iter()
                .map(|foe| foe.share * foe.threat.rate())
                .sum::<f64>()
                .max(TIE_BREAK),
            best: None,
        };
        (0..forecast.targets).for_each(|target| search.try_target(target));

        let (plan, target) = search.best.map_or((start, 0), |(_, plan, target)| (plan, target));
        let is_bare_handed = forecast.arms[0].weapon.is_none()
            && !matches!(plan.steps[0], Some((Step::Ready(_), _)));
        let fists = is_bare_handed.then_some(who);
        let mut actions = Vec::new();
        for (step, cost) in plan.steps.into_iter().flatten() {
            match step {
                Step::Ready(arm) => actions.push((
                    Action { item: forecast.arms[arm].weapon, ..Action::new(Verb::Ready) },
                    cost,
                )),
                Step::Turn => actions.push((Action::new(Verb::TurnAround), cost)),
                Step::Move(gait, metres) => {
                    let verb = if gait == Gait::Advance { Verb::Advance } else { Verb::Retreat };
                    actions.push((Action { amount: Some(metres), ..Action::new(verb) }, cost));
                }
                Step::Strike(count) => actions.extend((0..count).map(|_| {
                    (
                        Action {
                            item: fists,
                            ..Action::at(Verb::Strike, forecast.foes[target].id)
                        },
                        Ap(cost.0 / count),
                    )
                })),
            }
        }
        actions.extend((plan.ap > Ap::NONE).then(|| (Action::new(Verb::Defend), plan.ap)));
        Ok(actions)
    }
}

impl Search<'_> {
    /// Tries each weapon, facing the target, from each place worth standing.
    fn try_target(&mut self, target: usize) {
        let foe = &self.forecast.foes[target];
        let side = (foe.position - self.start.position).signum();
        self.consider(self.start, target);
        // Fists would win this turn's count and lose the fight, so a better weapon within reach comes first.
        let rate = |arm: &WeaponOption| arm.threats[target].rate();
        let is_disarmed = self.forecast.arms[0].weapon.is_none()
            && self.forecast.arms.iter().any(|arm| rate(arm) > 1.5 * rate(&self.forecast.arms[0]));
        for (arm, choice) in self.forecast.arms.iter().enumerate().skip(usize::from(is_disarmed)) {
            let armed = if arm == 0 {
                Some(self.start)
            } else {
                PartialPlan { arm, ..self.start }.then(Step::Ready(arm), choice.readying)
            };
            let turned = |plan: PartialPlan| {
                if plan.facing == side {
                    Some(plan)
                } else {
                    PartialPlan { facing: side, ..plan }.then(Step::Turn, TURNING)
                }
            };
            let Some(plan) = armed.and_then(turned) else { continue };
            let threat = choice.threats[target];
            let distance = (foe.position - plan.position).abs();
            let for_strikes = |count: i32| plan.ap - Ap(count * threat.cost.0);
            let mut distances = vec![
                distance,
                threat.best_distance(distance),
                threat.reach.max.min(distance),
                threat.reach.min.max(distance),
                self.distance_beyond_charge(foe),
            ];
            for ap in (0..=2).map(for_strikes).filter(|&ap| ap > Ap::NONE) {
                distances.extend([
                    distance - self.pace.range(ap, Gait::Advance),
                    distance + self.pace.range(ap, Gait::Retreat),
                ]);
            }
            for moved in self.moves(plan, foe, distances) {
                self.try_strikes(moved, target);
            }
        }
    }

    /// The nearest distance from which an enemy can no longer run in and strike.
    fn distance_beyond_charge(&self, foe: &Foe) -> i32 {
        foe.threat.reach.max
            + foe.pace.map_or(0, |pace| pace.range(Ap::TURN - foe.threat.cost, Gait::Advance))
            + 1
    }

    /// The plan as it is, and after each affordable move to one of these distances from `foe`.
    fn moves(&self, plan: PartialPlan, foe: &Foe, distances: Vec<i32>) -> Vec<PartialPlan> {
        let side = (foe.position - plan.position).signum();
        let mut places: Vec<i32> = distances
            .into_iter()
            .map(|distance| (foe.position - side * distance).min(self.lane.1).max(self.lane.0))
            .collect();
        places.retain(|&place| self.options.may_move && place != plan.position);
        places.sort_unstable();
        places.dedup();
        let moved = places.into_iter().filter_map(|position| {
            let metres = (position - plan.position).abs();
            let is_forward = (position - plan.position) * plan.facing > 0;
            let gait = if is_forward { Gait::Advance } else { Gait::Retreat };
            PartialPlan { position, ..plan }
                .then(Step::Move(gait, metres), self.pace.cost(metres, gait))
        });
        std::iter::once(plan).chain(moved).collect()
    }

    /// Tries each number of strikes, and what might follow them.
    fn try_strikes(&mut self, plan: PartialPlan, target: usize) {
        self.consider(plan, target);
        let foe = &self.forecast.foes[target];
        let arm = &self.forecast.arms[plan.arm];
        let threat = arm.threats[target];
        let distance = (foe.position - plan.position).abs();
        let most = if threat.reach.allows(distance) {
            (plan.ap.0 / threat.cost.0).min(arm.strikes_left)
        } else {
            0
        };
        for count in (most - 2).max(1)..=most {
            let dealt = f64::from(count) * threat.strike(distance, 0);
            let Some(struck) = (PartialPlan { dealt, ..plan })
                .then(Step::Strike(count), Ap(count * threat.cost.0))
            else {
                continue;
            };
            let [forward, back] =
                [Gait::Advance, Gait::Retreat].map(|gait| self.pace.range(struck.ap, gait));
            let distances = vec![
                distance + 1,
                distance + back,
                threat.best_distance(distance).max(distance - forward),
            ];
            for moved in self.moves(struck, foe, distances) {
                self.consider(moved, target);
            }
            for (other, _) in self
                .forecast
                .arms
                .iter()
                .enumerate()
                .filter(|&(other, arm)| other != plan.arm && arm.readying == READYING)
            {
                PartialPlan { arm: other, ..struck }
                    .then(Step::Ready(other), READYING)
                    .into_iter()
                    .for_each(|rearmed| self.consider(rearmed, target));
            }
        }
    }

    fn consider(&mut self, plan: PartialPlan, target: usize) {
        let foe = &self.forecast.foes[target];
        let gap = |plan: &PartialPlan| {
            self.forecast.arms[plan.arm].threats[target]
                .reach
                .gap((foe.position - plan.position).abs())
                .abs()
        };
        let strikes = plan.dealt > 0.0;
        let is_chosen = self.options.target.is_none_or(|chosen| chosen == foe.id);
        let closes_in = strikes
            || is_chosen
                && (gap(&plan) < gap(&self.start)
                    || plan.length > 0
                        && (gap(&plan) == 0
                            || self.forecast.arms[0].weapon.is_none() && plan.arm > 0));
        let score =
            self.score(&plan, target) - TIE_BREAK * f64::from(gap(&plan) + plan.length as i32);
        let rank = (strikes && is_chosen, strikes, closes_in, score);
        if self.best.as_ref().is_none_or(|(best, ..)| rank > *best) {
            self.best = Some((rank, plan, target));
        }
    }

    /// Damage dealt now and next turn, less the enemies' reply.
    fn score(&self, plan: &PartialPlan, target: usize) -> f64 {
        let foe = &self.forecast.foes[target];
        // A point of damage is worth most on whoever does most harm for the health that it has left.
        let menace = |foe: &Foe| (foe.share * foe.threat.rate() + TIE_BREAK) / foe.health;
        let worth = 0.3
            + 0.7 * menace(foe)
                / self.forecast.foes[..self.forecast.targets]
                    .iter()
                    .map(menace)
                    .fold(0.0, f64::max);
        let felled = (plan.dealt / foe.health).min(1.0);
        let reply = |(place, other): (usize, &Foe)| {
            let offset = other.position - plan.position;
            let bonus = if offset * plan.facing < 0 { self.flank_odds } else { 0 } - plan.ap.0 / 2;
            let survives = if place == target { 1.0 - 0.8 * felled * felled } else { 1.0 };
            survives * other.share * other.threat.turn(offset.abs(), Ap::TURN, other.pace, bonus)
        };
        let taken: f64 = self.forecast.foes.iter().enumerate().map(reply).sum();

        let distance = (foe.position - plan.position).abs();
        // Under fire from a longer reach, each further turn of closing in is another turn of being shot at.
        let reach = self.forecast.arms[plan.arm].threats[target].reach;
        let is_outranged =
            foe.threat.reach.max > reach.max && distance <= foe.threat.reach.max + foe.run;
        let turns_to_close = f64::from((distance - reach.max).max(0)) / f64::from(self.run.max(1));
        let taken =
            taken + if is_outranged { turns_to_close * foe.share * foe.threat.rate() } else { 0.0 };
        let next_distance =
            foe.threat.best_distance(distance).clamp(distance - foe.run, distance + foe.run / 2);
        let next_turn = self.forecast.arms.iter().enumerate().map(|(place, arm)| {
            let ap = if place == plan.arm { Ap::TURN } else { Ap::TURN - READYING };
            arm.threats[target].turn(
                next_distance,
                ap,
                self.options.may_move.then_some(self.pace),
                0,
            )
        });
        worth * (plan.dealt + NEXT_TURN * next_turn.fold(0.0, f64::max)) / self.own_rate
            - taken / self.enemy_rate
    }
}
