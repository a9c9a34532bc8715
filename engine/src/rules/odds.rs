//! A blow as a value: who strikes whom with what, its odds, and what multiplies its damage.

use super::{Attempt, Cx, Hook, Modifiers, Outcome, to_millionths};
use crate::dice::{Dice, round};
use crate::event::{BlowScore, Score};
use crate::model::{Field, Id, Kind, Value, WeaponType, key};
use crate::world::{Band, FightData, World, bonuses, light};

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

/// The player's skill with a weapon's type: its field, and its value without bonuses.
#[inline]
pub(super) fn skill_with(world: &World, weapon: Id) -> (Field, i32) {
    let skills = world.stats(Id::PLAYER);
    match world.get(weapon, key::WEAPON_TYPE) {
        Some(WeaponType::Axe) => (Field::AXE_SKILL, skills.axe_skill),
        Some(WeaponType::Bow) => (Field::BOW_SKILL, skills.bow_skill),
        Some(WeaponType::Club) => (Field::CLUB_SKILL, skills.club_skill),
        Some(WeaponType::Spear) => (Field::SPEAR_SKILL, skills.spear_skill),
        Some(WeaponType::Sword) => (Field::SWORD_SKILL, skills.sword_skill),
        None => skill_with_own_type(world, weapon),
    }
}

#[cold]
fn skill_with_own_type(world: &World, weapon: Id) -> (Field, i32) {
    let name =
        format!("skills.{}", world.value(weapon, Field::WEAPON_TYPE).str().unwrap_or_default());
    let field = world.schema().find(Kind::Player, &name).unwrap_or(Field::SWORD_SKILL);
    (field, world.value(Id::PLAYER, field).int().unwrap_or(0))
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
        world
            .damage_dice(self.weapon.unwrap_or(self.attacker))
            .plus(world.damage_bonus(self.attacker))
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
    let (chance, _) = chance_to_hit(cx, blow, |name, odds| {
        let change = odds.saturating_sub(steps.last().map_or(0, |last| last.odds));
        steps.push(Step { name: name.into(), change, odds });
    })?;
    Ok((chance, steps))
}

/// Returns the chance to hit, and the highest roll that is critical. `step` is told the running total after each step.
#[inline(always)]
pub(super) fn chance_to_hit(
    cx: &mut Cx<'_>,
    blow: &Blow,
    mut step: impl FnMut(&str, i32),
) -> Outcome<(i32, i32)> {
    let ruleset = cx.world.ruleset(blow.attacker);
    let (base, critical) = if cx.has_handler(Hook::BaseOdds) {
        scripted_base(cx, blow, &mut step)?
    } else {
        (base_odds(cx.world, blow, &mut step), cx.world.get(Id::ADVENTURE, key::CRITICAL_ODDS))
    };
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
    let limited = within_limits(cx.world, odds);
    if limited != odds {
        step("limit", limited);
    }
    Ok((limited, critical))
}

#[inline]
pub(super) fn within_limits(world: &World, odds: i32) -> i32 {
    let rules = world.stats(Id::ADVENTURE);
    odds.max(rules.min_odds).min(rules.max_odds)
}

/// Asks `base_odds`, and returns the chances of a hit and of a critical.
#[inline(never)]
pub(super) fn scripted_base(
    cx: &mut Cx<'_>,
    blow: &Blow,
    step: &mut impl FnMut(&str, i32),
) -> Outcome<(i32, i32)> {
    let stock = base_odds(cx.world, blow, &mut |_, _| {});
    let critical = cx.world.get(Id::ADVENTURE, key::CRITICAL_ODDS);
    let fields = blow.event_fields(cx.world).into_iter().chain([stock.into(), critical.into()]);
    let answer = cx.ask(Hook::BaseOdds, fields)?;
    let number = |name| answer.as_ref().and_then(|event| event.get(name).int());
    let scripted = number("odds").inspect(|&odds| step("base_odds", odds));
    let odds = scripted.unwrap_or_else(|| base_odds(cx.world, blow, step));
    Ok((odds, number("critical_odds").unwrap_or(critical)))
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

#[inline(always)]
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
    add(
        "attack_bonus",
        attacker.stats.attack_bonus + attacker.derived.traits.attack_bonus + weapon_bonus,
    );
    add("defense_bonus", -defender.stats.defense_bonus - defender.derived.traits.defense_bonus);
    if let Some(weapon) = weapon {
        odds = round(2 * odds + weapon.complexity.min(50), 2);
        step("complexity", odds);
    }
    if blow.attacker == Id::PLAYER {
        let expertise =
            bonuses::added_to(world, Id::PLAYER, Field::EXPERTISE, attacker.stats.expertise);
        odds -= (attacker.derived.burden - expertise).clamp(0, 10_000);
        step("burden", odds);
        if let Some(weapon) = blow.weapon {
            let (field, own) = skill_with(world, weapon);
            let skill = bonuses::added_to(world, Id::PLAYER, field, own);
            odds = round(4 * odds + skill.min(122), 4);
            step("skill", odds);
        }
    }
    odds
}
