//! A blow as a value: who strikes whom with what, its odds, and what multiplies its damage.

use super::{Attempt, Cx, Hook, Modifiers, Outcome, to_millionths};
use crate::dice::{Dice, round};
use crate::event::{BlowScore, Score};
use crate::model::{FieldKey, Id, Value, WeaponType, key};
use crate::world::{Band, FightData, World, light};

pub(super) const WORST_ODDS: i32 = 5;
pub(super) const BEST_ODDS: i32 = 96;

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub attacker: Id,
    pub defender: Id,
    /// With none, the attacker's natural weapons.
    pub weapon: Option<Id>,
    pub distance: i32,
    pub band: Band,
}

/// Plans a blow, or says why it cannot be struck.
#[inline(always)]
pub fn aim(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> Attempt<Blow> {
    if attacker == defender || !world.together(attacker, defender) {
        refuse!(world, NotHere, defender);
    }
    if attacker == Id::PLAYER && !light::is_lit(world, world.here()) {
        refuse!(world, TooDark);
    }
    if let Some(weapon) = weapon.filter(|&weapon| !world.is_loaded(weapon)) {
        refuse!(world, NoAmmo, weapon);
    }
    let blow = Blow::new(world, attacker, defender, weapon);
    check_band(world, &blow)?;
    Ok(blow)
}

#[inline]
pub(super) fn check_band(world: &World, blow: &Blow) -> Attempt<()> {
    let reach = || world.reach(blow.attacker, blow.weapon);
    match blow.band {
        Band::TooClose => refuse!(world, TargetTooClose, blow.defender, blow.distance, reach().min),
        Band::TooFar => refuse!(world, TargetTooFar, blow.defender, blow.distance, reach().max),
        _ => Ok(()),
    }
}

#[inline]
pub(super) fn skill_key(weapon_type: Option<WeaponType>) -> FieldKey<i32> {
    match weapon_type {
        Some(WeaponType::Axe) => key::AXE_SKILL,
        Some(WeaponType::Bow) => key::BOW_SKILL,
        Some(WeaponType::Club) => key::CLUB_SKILL,
        Some(WeaponType::Spear) => key::SPEAR_SKILL,
        Some(WeaponType::Sword) | None => key::SWORD_SKILL,
    }
}

impl Blow {
    #[inline(always)]
    pub fn new(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> Self {
        let (distance, band) = world.ruleset(attacker).measure(world, attacker, defender, weapon);
        Self { attacker, defender, weapon, distance, band }
    }

    pub fn is_legal(&self) -> bool {
        !matches!(self.band, Band::TooClose | Band::TooFar)
    }

    #[inline]
    pub fn dice(&self, world: &World) -> Dice {
        world.damage_dice(self.weapon.unwrap_or(self.attacker))
    }

    pub fn range_name(&self) -> &'static str {
        match self.band {
            Band::TooClose | Band::Close => "close",
            Band::Optimal => "optimal",
            Band::Far | Band::TooFar => "far",
        }
    }

    pub fn room(&self, world: &World) -> Option<Id> {
        world.room_of(self.attacker).or_else(|| world.room_of(self.defender))
    }

    /// Returns the blow's entry in the simulator's scores. A `damage` of `None` is a miss.
    #[inline]
    pub(super) fn score(&self, damage: Option<i32>) -> Score {
        let &Self { attacker, weapon, distance, band, .. } = self;
        Score::Blow(BlowScore { attacker, weapon, distance, band, damage })
    }

    pub(super) fn event_fields(&self, world: &World) -> [Value; 6] {
        [
            self.attacker.into(),
            self.defender.into(),
            self.weapon.into(),
            self.distance.into(),
            self.range_name().into(),
            self.room(world).into(),
        ]
    }
}

/// One named step on the way to the odds.
pub struct Step {
    pub name: String,
    pub change: i32,
    pub odds: i32,
}

/// Returns the chance to hit, with the steps that led to it.
pub fn steps(cx: &mut Cx<'_>, blow: &Blow) -> Outcome<(i32, Vec<Step>)> {
    let mut steps: Vec<Step> = Vec::new();
    let chance = chance_to_hit(cx, blow, |name, odds| {
        let change = odds.saturating_sub(steps.last().map_or(0, |last| last.odds));
        steps.push(Step { name: name.into(), change, odds });
    })?;
    Ok((chance, steps))
}

/// Returns the chance to hit. `step` is called with the name of each step and the odds after it.
#[inline]
pub(super) fn chance_to_hit(
    cx: &mut Cx<'_>,
    blow: &Blow,
    mut step: impl FnMut(&str, i32),
) -> Outcome<i32> {
    let ruleset = cx.world.ruleset(blow.attacker);
    let base = base_odds(cx.world, blow, &mut step);
    let mut odds = ruleset.scale_odds(cx.world, blow, base, &mut step);
    let mut apply = |name: &str, points: i32| {
        odds = odds.saturating_add(points);
        step(name, odds);
    };
    if cx.has_handler(Hook::Odds) {
        let numbers = scripted_modifiers(cx, blow)?;
        numbers.iter().for_each(|(name, points)| apply(name, points.round_ties_even() as i32));
    } else {
        ruleset.odds_modifiers(cx.world, blow, apply);
    }
    if !(WORST_ODDS..=BEST_ODDS).contains(&odds) {
        odds = odds.clamp(WORST_ODDS, BEST_ODDS);
        step("limit", odds);
    }
    Ok(odds)
}

/// Returns the product of the damage multipliers, in millionths. `step` is called with each.
#[inline]
pub fn multiplier(cx: &mut Cx<'_>, blow: &Blow, mut step: impl FnMut(&str, f64)) -> Outcome<i64> {
    let mut product = 1.0_f64;
    let range = cx.world.ruleset(blow.attacker).range_multiplier(cx.world, blow);
    let mut apply = |name: &str, times: f64| {
        product *= times;
        step(name, times);
    };
    if cx.has_handler(Hook::Damage) {
        scripted_multipliers(cx, blow, range)?.iter().for_each(|(name, times)| apply(name, *times));
    } else if let Some(times) = range {
        apply("range", times);
    }
    Ok(to_millionths(product))
}

#[inline(never)]
fn scripted_modifiers(cx: &mut Cx<'_>, blow: &Blow) -> Outcome<Modifiers> {
    let mut numbers = Modifiers::new();
    let add = |name: &'static str, points: i32| numbers.push((name.into(), points.into()));
    cx.world.ruleset(blow.attacker).odds_modifiers(cx.world, blow, add);
    cx.hooks.adjust(cx, Hook::Odds, blow, &mut numbers).map(|()| numbers)
}

#[inline(never)]
fn scripted_multipliers(cx: &mut Cx<'_>, blow: &Blow, range: Option<f64>) -> Outcome<Modifiers> {
    let mut numbers: Modifiers = range.map(|times| ("range".into(), times)).into_iter().collect();
    cx.hooks.adjust(cx, Hook::Damage, blow, &mut numbers).map(|()| numbers)
}

#[inline]
pub(super) fn base_odds(world: &World, blow: &Blow, step: &mut impl FnMut(&str, i32)) -> i32 {
    let attacker = world.fight_data(blow.attacker);
    let defender = world.fight_data(blow.defender);
    let weapon = blow.weapon.map(|weapon| world.stats(weapon));
    let mut odds = 50;
    step("start", odds);
    let agility = |who: &FightData| who.agility().min(30);
    let armor_penalty = |who: &FightData| who.derived.armor.min(8);
    let mut add = |name, points| {
        odds += points;
        step(name, odds);
    };
    add("agility", 2 * (agility(attacker) - agility(defender)));
    add("armor", 2 * (armor_penalty(defender) - armor_penalty(attacker)));
    let weapon_bonus = weapon.and_then(|weapon| weapon.weapon_attack_bonus).unwrap_or(0);
    add("attack_bonus", attacker.stats.attack_bonus + weapon_bonus);
    add("defense_bonus", -defender.stats.defense_bonus);
    if let Some(weapon) = weapon {
        odds = round(2 * odds + weapon.complexity.min(50), 2);
        step("complexity", odds);
    }
    if blow.attacker == Id::PLAYER {
        odds -= (attacker.derived.burden - attacker.stats.expertise).clamp(0, 10_000);
        step("burden", odds);
        if let Some(weapon) = weapon {
            let skill = world.get(Id::PLAYER, skill_key(weapon.weapon_type));
            odds = round(4 * odds + skill.min(122), 4);
            step("skill", odds);
        }
    }
    odds
}
