//! The planner's input: the damage to expect from each weapon and each enemy, by the real odds.

use smallvec::{SmallVec, smallvec};

use super::actions::readying_price;
use super::ground::Ground;
use super::planner::PlanOptions;
use crate::format::Switch;
use crate::model::{Ap, Field, Id, TravelCode, key, kinds};
use crate::rules::gear::worn_shield;
use crate::rules::monster::{acting_members, doubled_mean_damage};
use crate::rules::monster::{readying, routine};
use crate::rules::multiplier::UNSCALED;
use crate::rules::odds::{self, base_odds, within_limits};
use crate::rules::resistance;
use crate::rules::{Blow, Cx, Outcome};
use crate::world::{Band, Gait, Pace, Reach, World, battlefield, things};

const MOST_WEAPONS: usize = 4;
const MOST_TARGETS: usize = 3;
const MOST_FOES: usize = 12;

/// Everything that the search depends on. Positions are relative to the planner: the combatant
/// whose turn is being planned.
#[derive(Clone, PartialEq)]
pub struct Forecast {
    pub options: PlanOptions,
    pub ap: Ap,
    pub facing: i32,
    pub pace: Pace,
    /// The leftmost and rightmost positions that the planner can reach.
    pub lane: (i32, i32),
    pub flank_odds: i32,
    pub ground: Ground,
    /// Whether a change of weapon must gain damage over this turn and the next.
    pub changes_must_pay: bool,
    /// The readied weapon, or none, comes first.
    pub weapons: SmallVec<[WeaponOption; 1]>,
    /// The first `targets` of these may be attacked.
    pub foes: SmallVec<[Foe; 1]>,
    pub targets: usize,
}

impl Forecast {
    /// Hashes only the fields that most often differ within a fight.
    pub fn hash(&self) -> u64 {
        let add = |hash: u64, part: u64| {
            (hash.rotate_left(23) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let rates = self.weapons.iter().flat_map(|option| option.threats.first());
        let own = [self.ap.0, self.facing, self.lane.0, self.lane.1]
            .into_iter()
            .fold(0, |hash, part| add(hash, part as u64));
        let own = rates.fold(own, |hash, threat| add(hash, threat.damage_per_turn.to_bits()));
        self.foes.iter().fold(own, |hash, foe| {
            [foe.position as u64, foe.health.to_bits(), foe.threat.damage_per_turn.to_bits()]
                .into_iter()
                .fold(hash, add)
        })
    }
}

/// One way to attack one defender.
#[derive(Clone, Copy, PartialEq)]
pub struct Threat {
    pub reach: Reach,
    pub cost: Ap,
    /// The damage of a whole turn, from the optimal band.
    pub damage_per_turn: f64,
    /// The chance to hit and the damage of a strike that hits, in the close, optimal and far bands.
    bands: [(i32, f64); 3],
}

impl Threat {
    /// Returns the expected damage of one strike at a distance, with `bonus` added to its odds.
    pub fn strike_damage(&self, distance: i32, bonus: i32) -> f64 {
        let (chance, damage) = match self.reach.band(distance) {
            Band::Close => self.bands[0],
            Band::Optimal => self.bands[1],
            Band::Far => self.bands[2],
            Band::TooClose | Band::TooFar => return 0.0,
        };
        // The adventure may have wider limits, which `chance` is already within.
        f64::from((chance + bonus).clamp(chance.min(5), chance.max(96))) / 100.0 * damage
    }

    /// Returns the nearest distance in the optimal band. It is at least 1, since opponents never
    /// share a metre.
    pub fn best_distance(&self, distance: i32) -> i32 {
        (distance - self.reach.gap(distance)).max(1)
    }

    /// Returns the most damage that `ap` can buy, striking from the nearest distance in range or
    /// from the optimal band, or as near to that as `space_behind` allows.
    pub fn turn_damage(
        &self,
        distance: i32,
        ap: Ap,
        pace: Option<&Pace>,
        space_behind: i32,
        bonus: i32,
    ) -> f64 {
        let from = |at: i32| {
            let gait = if at < distance { Gait::Advance } else { Gait::Retreat };
            let moving = if at == distance {
                Some(Ap::NONE)
            } else {
                pace.map(|pace| pace.cost((at - distance).abs(), gait))
            };
            moving.map_or(0.0, |moving| {
                f64::from(((ap - moving).0 / self.cost.0).max(0)) * self.strike_damage(at, bonus)
            })
        };
        let farthest = distance.saturating_add(space_behind);
        let edge = distance.min(self.reach.max).max(self.reach.min).min(farthest);
        let best = self.best_distance(distance).min(farthest);
        if edge == best { from(best) } else { from(edge).max(from(best)) }
    }
}

#[derive(Clone, PartialEq)]
pub struct WeaponOption {
    pub weapon: Option<Id>,
    /// What getting it in hand costs at the start of the turn.
    pub readying: Ap,
    /// Strikes that its ammunition is sure to last for.
    pub strikes_left: i32,
    /// Against each target.
    pub threats: SmallVec<[Threat; 1]>,
}

/// An enemy, as the planner sees it.
#[derive(Clone, PartialEq)]
pub struct Foe {
    pub id: Id,
    /// Relative to the planner.
    pub position: i32,
    pub health: f64,
    /// `None` if it never moves.
    pub pace: Option<Pace>,
    /// How far it can run in a turn.
    pub run: i32,
    /// How far it can back away from the planner.
    pub space_behind: i32,
    /// What the planner's odds against it gain this turn by flanking.
    pub flank_odds: i32,
    pub threat: Threat,
    /// The share of its attacks expected to go to the planner rather than to an ally.
    pub share: f64,
}

impl Foe {
    /// The damage that it can be expected to do to the planner in a turn.
    pub fn damage_per_turn(&self) -> f64 {
        self.share * self.threat.damage_per_turn
    }
}

/// Gathers the forecast for the rest of someone's turn.
#[inline]
pub(super) fn build(cx: &mut Cx<'_>, who: Id, options: PlanOptions) -> Outcome<Forecast> {
    let world = &*cx.world;
    let enemies = nearest_enemies(world, who, options.target);
    let origin = world.position(who);
    let ap = battlefield::ap(world, who);
    let pace = battlefield::pace(world, who);
    let (left, right) = battlefield::movement_bounds(world, who);
    // A plan has at most two moves, so the lane is clipped to their range. That gives more cache
    // hits. Beyond them it needs only the space to back off to a weapon's optimal band.
    let choices = weapon_choices(world, who, options, (left, right));
    let band_starts = choices.iter().map(|&(weapon, _)| world.reach(who, weapon).optimal_min);
    let farthest = 2 * pace.range(ap, Gait::Advance) + band_starts.fold(1, i32::max);
    let lane = ((left - origin).max(-farthest), (right - origin).min(farthest));
    let lane_and_enemies = || {
        let offsets = enemies.iter().map(|&id| world.position(id) - origin);
        offsets.fold(lane, |(left, right), offset| (left.min(offset), right.max(offset)))
    };
    let mut forecast = Forecast {
        options,
        ap,
        facing: battlefield::facing(world, who),
        pace,
        lane,
        flank_odds: world.get(Id::ADVENTURE, key::FLANK_ODDS),
        ground: Ground::around(world, who, lane_and_enemies),
        changes_must_pay: world.model.format.has(Switch::WeaponChangesMustPay),
        weapons: SmallVec::new(),
        foes: SmallVec::new(),
        targets: enemies.len().min(MOST_TARGETS),
    };
    for &(weapon, readying) in &choices {
        let mut threats = SmallVec::new();
        for &other in &enemies[..forecast.targets] {
            threats.push(threat(cx, who, other, weapon)?);
        }
        let blows = cx.world.attacks(who).abs().max(1);
        let rounds = weapon
            .filter(|&weapon| cx.world.uses_ammo(weapon))
            .map(|weapon| cx.world.get(weapon, key::AMMO_COUNT));
        let strikes_left = rounds.map_or(i32::MAX, |rounds| (rounds + blows - 1) / blows);
        forecast.weapons.push(WeaponOption { weapon, readying, strikes_left, threats });
    }
    // Every enemy has the same opponents: the planner and its allies.
    let mut own_positions = SmallVec::<[i32; 8]>::new();
    if let Some(&enemy) = enemies.first() {
        cx.world.opponents(enemy).for_each(|id| own_positions.push(cx.world.position(id)));
    }
    for &id in &enemies {
        let threat = threat(cx, id, who, cx.world.readied(id))?;
        let world = &*cx.world;
        let is_immobile = world.get(id, key::TRAVEL_CODE) == Some(TravelCode::None);
        let pace = (!is_immobile).then(|| battlefield::pace(world, id));
        let position = world.position(id);
        let distance = (position - origin).abs();
        let candidate_targets =
            own_positions.iter().filter(|&&other| (other - position).abs() <= distance).count();
        let is_harmless = id != Id::PLAYER && !world.get(id, key::FIGHTS);
        forecast.foes.push(Foe {
            id,
            position: position - origin,
            health: f64::from(world.health(id) + (world.members(id) - 1) * world.hardiness(id)),
            pace,
            run: pace.map_or(0, |pace| pace.range(Ap::TURN, Gait::Advance)),
            space_behind: forecast.ground.space_behind(world, who, id, threat.reach),
            flank_odds: forecast.ground.flank_odds(world, who, id),
            threat,
            share: if is_harmless { 0.0 } else { 1.0 / candidate_targets.max(1) as f64 },
        });
    }
    Ok(forecast)
}

/// Returns the same forecast with bare hands as the only weapon.
#[cold]
pub(super) fn unarmed(cx: &mut Cx<'_>, who: Id, armed: &Forecast) -> Outcome<Forecast> {
    let targets = armed.foes[..armed.targets].iter();
    let threats = targets.map(|foe| threat(cx, who, foe.id, None)).collect::<Outcome<_>>()?;
    let hands = WeaponOption { weapon: None, readying: Ap::NONE, strikes_left: i32::MAX, threats };
    Ok(Forecast { weapons: smallvec![hands], ..armed.clone() })
}

/// Asks the real odds and multipliers, scripts included, once for each band that the weapon has.
fn threat(cx: &mut Cx<'_>, attacker: Id, defender: Id, weapon: Option<Id>) -> Outcome<Threat> {
    let world = &*cx.world;
    let reach = world.reach(attacker, weapon);
    let now = world.distance(attacker, defender);
    let blows = f64::from(world.attacks(attacker).abs().max(1) * acting_members(world, attacker));
    let mut threat = Threat {
        reach,
        cost: battlefield::strike_cost(world, weapon),
        damage_per_turn: 0.0,
        bands: [(0, 0.0); 3],
    };
    let spans = [
        (reach.min, reach.optimal_min - 1),
        (reach.optimal_min, reach.optimal_max),
        (reach.optimal_max + 1, reach.max),
    ];
    for (place, (from, to)) in spans.into_iter().enumerate().filter(|(_, (from, to))| from <= to) {
        let distance = now.clamp(from, to);
        let blow = Blow { attacker, defender, weapon, distance, band: reach.band(distance) };
        // Where the planner will stand and face is the search's to decide, so flanking is left out.
        let mut before = 0;
        let mut flank = 0;
        let (chance, _) = odds::chance_to_hit(cx, &blow, |name, odds| {
            flank += if name == "flanked" { odds - before } else { 0 };
            before = odds;
        })?;
        let multiplier = odds::multiplier(cx, &blow, |_, _| {})? as f64 / UNSCALED as f64;
        threat.bands[place] = (chance - flank, blows * mean_damage(cx.world, &blow, multiplier));
    }
    threat.damage_per_turn =
        f64::from(Ap::TURN.0 / threat.cost.0) * threat.strike_damage(threat.best_distance(1), 0);
    Ok(threat)
}

/// The opponents that a plan considers: the target, then the nearest, then the weakest.
fn nearest_enemies(world: &World, who: Id, target: Option<Id>) -> SmallVec<[Id; MOST_FOES]> {
    let rank = |other| (Some(other) != target, world.distance(who, other), world.health(other));
    let mut nearest = SmallVec::<[Id; MOST_FOES]>::new();
    for other in world.opponents(who) {
        if nearest.get(MOST_FOES - 1).is_none_or(|&last| rank(other) < rank(last)) {
            nearest.truncate(MOST_FOES - 1);
            nearest.insert(nearest.partition_point(|&kept| rank(kept) <= rank(other)), other);
        }
    }
    nearest
}

/// The readied weapon, then the best of those that could be readied.
fn weapon_choices(
    world: &World,
    who: Id,
    options: PlanOptions,
    (left, right): (i32, i32),
) -> SmallVec<[(Option<Id>, Ap); MOST_WEAPONS]> {
    // In format 1 only the player can fight bare-handed with a weapon in hand.
    let may_punch = who == Id::PLAYER || world.model.format.has(Switch::CorneredFightBack);
    let needs_space = || world.reach(who, world.readied(who)).min > 1;
    if who != Id::PLAYER && !options.may_rearm && !(may_punch && needs_space()) {
        return smallvec![(world.readied(who), Ap::NONE)];
    }
    // A weapon is unusable if the lane is too short to reach its minimum range.
    let farthest = world
        .opponents(who)
        .map(|other| world.position(other))
        .map(|there| (there - left).max(right - there))
        .max()
        .unwrap_or(0);
    let is_usable =
        |weapon: Id| world.is_loaded(weapon) && world.reach(who, Some(weapon)).min <= farthest;
    let readied = world.readied(who).filter(|&weapon| is_usable(weapon) || !may_punch);
    let has_shield = || worn_shield(world, who).is_some();
    let is_at_hand = |&item: &Id| {
        let is_plain = !world.get(item, key::FIXED)
            && !things::is_concealed(world, item)
            && !world.has(item, Field::DISGUISES)
            && things::guard_against_taking(world, who, item).is_none();
        is_plain && world.distance(who, item) <= 1
    };
    // The player only picks a weapon up when holding none.
    let floor =
        if who != Id::PLAYER || readied.is_none() { world.items(world.here()) } else { &[] };
    let mut weapons = SmallVec::<[_; MOST_WEAPONS]>::new();
    weapons.push((readied, Ap::NONE));
    for item in world.items(who).iter().copied().chain(floor.iter().copied().filter(is_at_hand)) {
        if Some(item) != readied
            && options.may_rearm
            && world.is(item, kinds::WEAPON)
            && is_usable(item)
            && !(world.get(item, key::HANDS) == 2 && has_shield())
            && (who == Id::PLAYER || !readying::was_refused(world, who, item))
        {
            weapons.push((Some(item), readying_price(world, who, item)));
        }
    }
    weapons[1..]
        .sort_by_key(|(weapon, _)| weapon.map(|weapon| -doubled_mean_damage(world, weapon)));
    weapons.truncate(MOST_WEAPONS);
    weapons
}

/// Estimates a blow's damage from the weapon's optimal band, without calling any script.
pub fn expected_blow_damage(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> f64 {
    let blow = Blow { attacker, defender, weapon, distance: 0, band: Band::Optimal };
    let chance = within_limits(world, base_odds(world, &blow, &mut |_, _| {}));
    f64::from(chance) / 100.0 * mean_damage(world, &blow, 1.0)
}

/// Estimates a hit's damage after armour, treating the dice as uniform. The last term stands for
/// criticals, so that the result is never 0.
fn mean_damage(world: &World, blow: &Blow, multiplier: f64) -> f64 {
    if world.fight_data(blow.attacker).derived.traits.has_routine {
        let weapons = routine::weapons(world, blow.attacker).into_iter();
        return weapons
            .map(|weapon| mean_of_one(world, &Blow { weapon: Some(weapon), ..*blow }, multiplier))
            .sum();
    }
    mean_of_one(world, blow, multiplier)
}

#[inline]
fn mean_of_one(world: &World, blow: &Blow, multiplier: f64) -> f64 {
    let dice = blow.dice(world);
    let armor = f64::from(world.armor(blow.defender));
    let highest = dice.most() as f64 * multiplier;
    let least = dice.least() as f64 * multiplier - armor;
    let most = highest - armor;
    let through = match (least, most) {
        (_, ..=0.0) => 0.0,
        (0.0.., _) => (least + most) / 2.0,
        _ => most * (most + 1.0) / (2.0 * (most - least + 1.0)),
    };
    resistance::mean_of_blow(world, blow, through + 0.02 * highest.max(1.0), multiplier)
}
