//! The search for the best use of a turn.
//!
//! A plan has the shape: ready, turn, move, strike, move, ready, defend, with each part optional. Moves
//! go only to places where something changes, such as the edge of a band or of an enemy's charge. A plan
//! that strikes beats any that does not, and failing that it must close in, so a fight always ends.

use super::actions::{READYING, TURNING};
use super::forecast::{self, Foe, Forecast, WeaponOption};
use super::plan::{Plan, Steps, gait_and_metres};
use crate::format::Switch;
use crate::model::{Ap, Id};
use crate::rules::{Cx, Outcome};
use crate::world::Gait;

/// The weight of the next turn's damage, relative to this turn's.
const NEXT_TURN_WEIGHT: f64 = 0.6;
/// A small penalty for each part of a plan and each metre from the optimal band, so that ties go to
/// the simpler and nearer plan. It also keeps divisors above 0.
const TIE_BREAK: f64 = 0.0001;

/// What someone's codes, or the player's command, allow a plan to do.
#[derive(Clone, Copy, PartialEq)]
pub struct PlanOptions {
    pub may_move: bool,
    pub may_rearm: bool,
    /// Others are only attacked when this one cannot be.
    pub target: Option<Id>,
}

struct Search<'a> {
    forecast: &'a Forecast,
    /// How far it can advance in a whole turn.
    run: i32,
    start: Plan,
    /// Each side's damage in a whole turn, which makes a point dealt comparable with a point taken.
    own_damage_per_turn: f64,
    enemy_damage_per_turn: f64,
    /// The highest [`threat_per_health`] among the targets.
    max_threat_per_health: f64,
    best: Plan,
    best_priority: Option<Priority>,
    /// Only worked out once another plan has the same priority.
    best_score: Option<f64>,
    /// Whether a change of weapon must gain damage. If so, such plans wait in `changes` until all that
    /// keep the weapon are known.
    weighs_changes: bool,
    changes: Vec<Plan>,
    /// The most [`Search::two_turn_damage`] among the plans of the best priority that keep the weapon.
    kept_damage: [f64; 2],
}

/// What decides between plans before their scores do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Idles,
    ClosesIn,
    StrikesAnother,
    StrikesTarget,
}

/// Returns the best steps for the rest of someone's turn.
pub(super) fn plan(cx: &mut Cx<'_>, who: Id, options: PlanOptions) -> Outcome<Steps> {
    let forecast = forecast::build(cx, who, options)?;
    let best = best_plan(cx, &forecast);
    if best.strikes == 0
        && best.weapon == 0
        && is_too_close(&forecast)
        && cx.world.model.format.has(Switch::CorneredFightBack)
    {
        let unarmed = forecast::unarmed(cx, who, &forecast)?;
        let punches = best_plan(cx, &unarmed);
        if punches.strikes > 0 {
            return Ok(punches.steps(&unarmed, who));
        }
    }
    Ok(best.steps(&forecast, who))
}

#[inline]
fn best_plan(cx: &mut Cx<'_>, forecast: &Forecast) -> Plan {
    match &mut cx.plan_cache {
        Some(cache) => cache.get_or_search(forecast, search),
        None => search(forecast),
    }
}

/// Whether a target is inside the least range of the weapon in hand.
fn is_too_close(forecast: &Forecast) -> bool {
    let WeaponOption { weapon, threats, .. } = &forecast.weapons[0];
    let mut targets = threats.iter().zip(&forecast.foes);
    weapon.is_some() && targets.any(|(threat, foe)| foe.position.abs() < threat.reach.min)
}

#[inline(never)]
fn search(forecast: &Forecast) -> Plan {
    let start = Plan {
        target: 0,
        strike_position: 0,
        strike_weapon: 0,
        strikes: 0,
        expected_damage: 0.0,
        position: 0,
        facing: forecast.facing,
        weapon: 0,
        ap: forecast.ap,
        parts: 0,
    };
    let threats = forecast.weapons.iter().flat_map(|weapon| &weapon.threats);
    let enemy_damage_per_turn: f64 = forecast.foes.iter().map(Foe::damage_per_turn).sum();
    let mut search = Search {
        forecast,
        run: forecast.pace.range(Ap::TURN, Gait::Advance),
        start,
        own_damage_per_turn: threats.map(|threat| threat.damage_per_turn).fold(TIE_BREAK, f64::max),
        enemy_damage_per_turn: enemy_damage_per_turn.max(TIE_BREAK),
        max_threat_per_health: forecast.foes[..forecast.targets]
            .iter()
            .map(threat_per_health)
            .fold(0.0, f64::max),
        best: start,
        best_priority: None,
        best_score: None,
        weighs_changes: forecast.changes_must_pay
            && forecast.weapons.len() > 1
            && forecast.weapons[0].weapon.is_some(),
        changes: Vec::new(),
        kept_damage: [0.0; 2],
    };
    (0..forecast.targets).for_each(|target| search.try_target(target));
    search.try_changes();
    search.best
}

/// Rates a target by the damage that it deals for each point of health that it has left.
fn threat_per_health(foe: &Foe) -> f64 {
    (foe.damage_per_turn() + TIE_BREAK) / foe.health
}

impl Search<'_> {
    /// Tries each weapon, facing the target, from each place worth standing.
    fn try_target(&mut self, target: usize) {
        let Forecast { weapons, foes, .. } = self.forecast;
        let foe = &foes[target];
        let start = Plan { target, ..self.start };
        let side = (foe.position - start.position).signum();
        let distance = (foe.position - start.position).abs();
        self.consider(&start);
        // Punching now would score best this turn but lose the fight, so bare hands are skipped if
        // a much better weapon is in reach.
        let damage_per_turn = |option: &WeaponOption| option.threats[target].damage_per_turn;
        let is_disarmed = weapons[0].weapon.is_none()
            && weapons
                .iter()
                .any(|option| damage_per_turn(option) > 1.5 * damage_per_turn(&weapons[0]));
        for (weapon, option) in weapons.iter().enumerate().skip(usize::from(is_disarmed)) {
            let armed = match weapon {
                0 => Some(start),
                _ => Plan { weapon, strike_weapon: weapon, ..start }.paying(option.readying),
            };
            let turned = |plan: Plan| match plan.facing == side {
                true => Some(plan),
                false => Plan { facing: side, ..plan }.paying(TURNING),
            };
            let Some(plan) = armed.and_then(turned) else { continue };
            self.try_strikes(&plan);
            if !self.forecast.options.may_move {
                continue;
            }
            let threat = &option.threats[target];
            let mut distances = [distance; 10];
            distances[0] = threat.best_distance(distance);
            distances[1] = threat.reach.max.min(distance);
            distances[2] = threat.reach.min.max(distance);
            distances[3] = distance_beyond_charge(foe);
            for strikes in 0..3 {
                let spare = plan.ap - Ap(strikes as i32 * threat.cost.0);
                // No one gets nearer than 1 m.
                if distance != 1 {
                    distances[4 + strikes] -= self.forecast.pace.range(spare, Gait::Advance);
                }
                distances[7 + strikes] += self.forecast.pace.range(spare, Gait::Retreat);
            }
            self.try_moves(&plan, distances, |search, moved| {
                search.try_strikes(&Plan { strike_position: moved.position, ..*moved });
            });
        }
    }

    /// Gives `then` the plan after each affordable move to one of these distances from its target, or to
    /// a place where the walls change or flanking ends.
    fn try_moves<const N: usize>(
        &mut self,
        plan: &Plan,
        distances: [i32; N],
        then: impl Fn(&mut Self, &Plan),
    ) {
        let there = self.forecast.foes[plan.target].position;
        let side = (there - plan.position).signum();
        let mut places = distances.map(|distance| {
            (there - side * distance).min(self.forecast.lane.1).max(self.forecast.lane.0)
        });
        places.sort_unstable();
        let Forecast { ground, lane, .. } = self.forecast;
        let by_ground = ground
            .wall_edges()
            .chain(ground.has_open_space.then(|| self.clear_of_rear(side)).flatten())
            .filter(|position| (lane.0..=lane.1).contains(position));
        let mut last = plan.position;
        for position in places.into_iter().chain(by_ground) {
            if position != last && position != plan.position {
                let (gait, metres) = gait_and_metres(plan.position, position, plan.facing);
                if let Some(moved) =
                    (Plan { position, ..*plan }).paying(self.forecast.pace.cost(metres, gait))
                {
                    then(self, &moved);
                }
            }
            last = position;
        }
    }

    /// The nearest position toward `side` that no enemy on the other side could strike next turn.
    fn clear_of_rear(&self, side: i32) -> Option<i32> {
        let rear = self.forecast.foes.iter().filter(|foe| foe.position * side < 0);
        let metres = rear.map(|foe| distance_beyond_charge(foe) - foe.position.abs()).max()?;
        (metres > 0).then_some(side * metres)
    }

    /// Tries each number of strikes, and what might follow them.
    fn try_strikes(&mut self, plan: &Plan) {
        if plan.parts > 0 {
            self.consider(plan);
        }
        let Forecast { weapons, foes, .. } = self.forecast;
        let option = &weapons[plan.weapon];
        let threat = &option.threats[plan.target];
        let distance = (foes[plan.target].position - plan.position).abs();
        if !threat.reach.allows(distance) {
            return;
        }
        let most = (plan.ap.0 / threat.cost.0).min(option.strikes_left);
        let bonus = foes[plan.target].flank_odds + self.forecast.ground.gain(0, plan.position);
        let each = threat.strike_damage(distance, bonus);
        let best_distance = threat.best_distance(distance);
        for strikes in (most - 2).max(1)..most + 1 {
            let expected_damage = f64::from(strikes) * each;
            let Some(struck) =
                (Plan { strikes, expected_damage, ..*plan }).paying(Ap(strikes * threat.cost.0))
            else {
                continue;
            };
            self.consider(&struck);
            if self.forecast.options.may_move && struck.ap > Ap::NONE {
                let range = |gait| self.forecast.pace.range(struck.ap, gait);
                let toward_best = match best_distance < distance {
                    true => best_distance.max(distance - range(Gait::Advance)),
                    false => best_distance,
                };
                self.try_moves(
                    &struck,
                    [distance + 1, distance + range(Gait::Retreat), toward_best],
                    Self::consider,
                );
            }
            for (weapon, other) in weapons.iter().enumerate() {
                if weapon != plan.weapon
                    && other.readying == READYING
                    && let Some(rearmed) = (Plan { weapon, ..struck }).paying(READYING)
                {
                    self.consider(&rearmed);
                }
            }
        }
    }

    fn consider(&mut self, plan: &Plan) {
        if self.weighs_changes {
            if plan.weapon != 0 || plan.strike_weapon != 0 {
                return self.changes.push(*plan);
            }
            self.note_kept_damage(plan);
        }
        self.keep_if_best(plan);
    }

    fn note_kept_damage(&mut self, plan: &Plan) {
        let priority = Some(self.priority(plan));
        if priority > self.best_priority {
            self.kept_damage = [0.0; 2];
        }
        if priority >= self.best_priority {
            let damage = self.two_turn_damage(plan);
            self.kept_damage = [0, 1].map(|case| self.kept_damage[case].max(damage[case]));
        }
    }

    /// Tries the plans that change weapon, and that achieve what none with the weapon in hand can.
    fn try_changes(&mut self) {
        let kept_priority = self.best_priority;
        for plan in std::mem::take(&mut self.changes) {
            let changes_twice = plan.strike_weapon != 0 && plan.weapon != plan.strike_weapon;
            let gains_damage = || {
                let damage = self.two_turn_damage(&plan);
                damage[0] > self.kept_damage[0] && damage[1] >= self.kept_damage[1]
            };
            if !changes_twice && (Some(self.priority(&plan)) > kept_priority || gains_damage()) {
                self.keep_if_best(&plan);
            }
        }
    }

    /// The damage of this turn and the next, with no further change of weapon: if the target moves as
    /// expected, and if it stays. A change that counted on only one would be undone after the other.
    fn two_turn_damage(&self, plan: &Plan) -> [f64; 2] {
        let foe = &self.forecast.foes[plan.target];
        let distance = (foe.position - plan.position).abs();
        let is_spent = plan.weapon == plan.strike_weapon
            && plan.strikes >= self.forecast.weapons[plan.weapon].strikes_left;
        [next_distance(foe, distance), distance].map(|distance| {
            let next =
                if is_spent { 0.0 } else { self.next_turn_damage(plan, plan.weapon, distance) };
            plan.expected_damage + next
        })
    }

    /// The damage of the turn after a plan, with this weapon and with the target at this distance.
    #[inline]
    fn next_turn_damage(&self, plan: &Plan, weapon: usize, distance: i32) -> f64 {
        let Forecast { weapons, foes, ground, lane, options, pace, .. } = self.forecast;
        let threat = &weapons[weapon].threats[plan.target];
        let side = (foes[plan.target].position - plan.position).signum();
        let space_behind = match ground.has_ends {
            true if side > 0 => plan.position - lane.0,
            true => lane.1 - plan.position,
            false => i32::MAX,
        };
        let advance = (distance - threat.reach.max).max(0);
        let bonus = ground.gain(0, plan.position + side * advance);
        let ap = if weapon == plan.weapon { Ap::TURN } else { Ap::TURN - READYING };
        threat.turn_damage(distance, ap, options.may_move.then_some(pace), space_behind, bonus)
    }

    /// Whether enemies on both sides could strike someone at this position on their next turn.
    fn is_surrounded(&self, position: i32) -> bool {
        let Forecast { foes, ground, .. } = self.forecast;
        let threatens_from = |side: i32| {
            foes.iter().any(|foe| {
                let distance = (foe.position - position) * side;
                foe.share > 0.0 && distance > 0 && distance < distance_beyond_charge(foe)
            })
        };
        ground.has_open_space && threatens_from(-1) && threatens_from(1)
    }

    fn keep_if_best(&mut self, plan: &Plan) {
        let priority = Some(self.priority(plan));
        if priority > self.best_priority {
            self.best = *plan;
            self.best_priority = priority;
            self.best_score = None;
        } else if priority == self.best_priority {
            let best_score = self.best_score.unwrap_or_else(|| self.score(&self.best));
            let score = self.score(plan);
            self.best_score = Some(best_score);
            if score > best_score {
                self.best = *plan;
                self.best_score = Some(score);
            }
        }
    }

    fn priority(&self, plan: &Plan) -> Priority {
        let is_chosen = self
            .forecast
            .options
            .target
            .is_none_or(|chosen| chosen == self.forecast.foes[plan.target].id);
        if plan.expected_damage > 0.0 {
            return if is_chosen { Priority::StrikesTarget } else { Priority::StrikesAnother };
        }
        // A plan with no strike cannot beat one that strikes, and only closing on the chosen target
        // counts.
        if !is_chosen || self.best_priority > Some(Priority::ClosesIn) {
            return Priority::Idles;
        }
        let gap = self.gap(plan);
        let takes_up_weapon = self.forecast.weapons[0].weapon.is_none() && plan.weapon > 0;
        let closes_in = gap < self.gap(&Plan { target: plan.target, ..self.start })
            || plan.parts > 0 && (gap == 0 || takes_up_weapon);
        if closes_in { Priority::ClosesIn } else { Priority::Idles }
    }

    /// How far a plan ends from its weapon's optimal band.
    fn gap(&self, plan: &Plan) -> i32 {
        let distance = (self.forecast.foes[plan.target].position - plan.position).abs();
        self.forecast.weapons[plan.weapon].threats[plan.target].reach.gap(distance).abs()
    }

    /// Scores a plan: the damage dealt now and next turn, less the damage taken in between.
    #[inline(never)]
    fn score(&self, plan: &Plan) -> f64 {
        let Forecast { weapons, foes, ground, .. } = self.forecast;
        let foe = &foes[plan.target];
        let is_surrounded = self.is_surrounded(plan.position);
        let target_weight = 0.3 + 0.7 * threat_per_health(foe) / self.max_threat_per_health;
        let share_of_health_dealt = (plan.expected_damage / foe.health).min(1.0);
        let mut taken = 0.0;
        for (place, other) in foes.iter().enumerate() {
            let offset = other.position - plan.position;
            let is_flanked = is_surrounded || offset * plan.facing < 0;
            let advance = (offset.abs() - other.threat.reach.max).max(0);
            let bonus = if is_flanked { self.forecast.flank_odds } else { 0 } - plan.ap.0 / 2
                + ground.gain(other.position, other.position - offset.signum() * advance);
            let survives = if place == plan.target {
                1.0 - 0.8 * share_of_health_dealt * share_of_health_dealt
            } else {
                1.0
            };
            taken += survives
                * other.share
                * other.threat.turn_damage(
                    offset.abs(),
                    Ap::TURN,
                    other.pace.as_ref(),
                    other.space_behind,
                    bonus,
                );
        }

        let distance = (foe.position - plan.position).abs();
        // Under fire from a longer reach, each further turn of closing in is another turn of being shot at.
        let reach = weapons[plan.weapon].threats[plan.target].reach;
        if foe.threat.reach.max > reach.max && distance <= foe.threat.reach.max + foe.run {
            let turns_to_close =
                f64::from((distance - reach.max).max(0)) / f64::from(self.run.max(1));
            taken += turns_to_close * foe.share * foe.threat.damage_per_turn;
        }
        let next_distance = next_distance(foe, distance);
        let next_turn =
            (0..weapons.len()).map(|weapon| self.next_turn_damage(plan, weapon, next_distance));
        target_weight * (plan.expected_damage + NEXT_TURN_WEIGHT * next_turn.fold(0.0, f64::max))
            / self.own_damage_per_turn
            - taken / self.enemy_damage_per_turn
            - TIE_BREAK * f64::from(reach.gap(distance).abs() + plan.parts)
    }
}

/// How far off an enemy is expected to be after its turn.
fn next_distance(foe: &Foe, distance: i32) -> i32 {
    let retreat = (foe.run / 2).min(foe.space_behind);
    foe.threat.best_distance(distance).clamp(distance - foe.run, distance + retreat)
}

/// The nearest distance from which an enemy can no longer run in and strike.
fn distance_beyond_charge(foe: &Foe) -> i32 {
    let charge = foe.pace.map_or(0, |pace| pace.range(Ap::TURN - foe.threat.cost, Gait::Advance));
    foe.threat.reach.max + charge + 1
}
