//! A blow as a value: who strikes whom with what, its odds, and what multiplies its damage.

use super::{Attempt, Cx, Hook, Modifiers, Outcome};
use crate::dice::{Dice, round};
use crate::model::{Coded, Field, Id, Value, WeaponType};
use crate::world::{Band, World};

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
pub fn aim(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> Attempt<Blow> {
    if attacker == defender || !world.together(attacker, defender) {
        refuse!(world, NotHere, defender);
    }
    if attacker == Id::PLAYER && !world.is_lit(world.here()) {
        refuse!(world, TooDark);
    }
    if let Some(weapon) = weapon.filter(|&weapon| !world.is_loaded(weapon)) {
        refuse!(world, NoAmmo, weapon);
    }
    let blow = Blow::new(world, attacker, defender, weapon);
    check_band(world, &blow)?;
    Ok(blow)
}

pub(super) fn check_band(world: &World, blow: &Blow) -> Attempt<()> {
    let reach = world.reach(blow.attacker, blow.weapon);
    match blow.band {
        Band::TooClose => refuse!(world, TargetTooClose, blow.defender, blow.distance, reach.min),
        Band::TooFar => refuse!(world, TargetTooFar, blow.defender, blow.distance, reach.max),
        _ => Ok(()),
    }
}

pub(super) fn skill_field(world: &World, weapon: Id) -> Field {
    match WeaponType::of(world.get(weapon, Field::WeaponType)) {
        Some(WeaponType::Axe) => Field::AxeSkill,
        Some(WeaponType::Bow) => Field::BowSkill,
        Some(WeaponType::Club) => Field::ClubSkill,
        Some(WeaponType::Spear) => Field::SpearSkill,
        Some(WeaponType::Sword) | None => Field::SwordSkill,
    }
}

impl Blow {
    /// Under `classic`, every blow is at distance 0 and in the optimal band.
    pub fn new(world: &World, attacker: Id, defender: Id, weapon: Option<Id>) -> Self {
        if !world.is_enhanced(attacker) {
            return Self { attacker, defender, weapon, distance: 0, band: Band::Optimal };
        }
        let distance = world.distance(attacker, defender);
        Self {
            attacker,
            defender,
            weapon,
            distance,
            band: world.reach(attacker, weapon).band(distance),
        }
    }

    pub fn is_legal(&self) -> bool {
        !matches!(self.band, Band::TooClose | Band::TooFar)
    }

    pub fn dice(&self, world: &World) -> Dice {
        self.weapons(world, Field::Damage, Field::NaturalDamage).dice().unwrap_or_default()
    }

    /// A field of the weapon, or its natural counterpart.
    fn weapons<'w>(&self, world: &'w World, field: Field, natural: Field) -> &'w Value {
        self.weapon
            .map_or_else(|| world.get(self.attacker, natural), |weapon| world.get(weapon, field))
    }

    /// The engine's own modifiers to the odds, where they apply.
    fn modifiers(&self, world: &World) -> [Option<(&'static str, f64)>; 4] {
        let &Self { attacker, defender, .. } = self;
        if !world.is_enhanced(attacker) {
            return [None; 4];
        }
        let has_walls = world.has_open_space(attacker);
        let is_from_behind =
            world.is_on_battlefield(defender) && world.is_behind(attacker, defender);
        let is_flanked = is_from_behind || has_walls && world.is_surrounded(defender);
        let defending = world.int(defender, Field::Defending);
        [
            Some(("range", self.range_odds(world))),
            has_walls.then(|| ("walls", world.wall_odds(attacker))),
            is_flanked.then(|| ("flanked", world.int(Id::ADVENTURE, Field::FlankOdds))),
            (defending > 0).then_some(("defending", -defending)),
        ]
        .map(|modifier| modifier.map(|(name, points)| (name, points.into())))
    }

    fn range_odds(&self, world: &World) -> i32 {
        match self.band {
            Band::Close => self.weapons(world, Field::CloseOdds, Field::NaturalCloseOdds).int(),
            Band::Far => self.weapons(world, Field::FarOdds, Field::NaturalFarOdds).int(),
            _ => None,
        }
        .unwrap_or(0)
    }

    fn range_multiplier(&self, world: &World) -> f64 {
        let value = match self.band {
            Band::Close => self.weapons(world, Field::CloseDamage, Field::NaturalCloseDamage),
            Band::Far => self.weapons(world, Field::FarDamage, Field::NaturalFarDamage),
            _ => return 1.0,
        };
        if let Value::Number(multiplier) = *value { multiplier } else { 1.0 }
    }

    pub fn range_name(&self) -> &'static str {
        match self.band {
            Band::TooClose | Band::Close => "close",
            Band::Optimal => "optimal",
            Band::Far | Band::TooFar => "far",
        }
    }

    pub(super) fn event_fields(&self, world: &World) -> [Value; 6] {
        let room = world.room_of(self.attacker).or(world.room_of(self.defender));
        [
            self.attacker.into(),
            self.defender.into(),
            self.weapon.into(),
            self.distance.into(),
            self.range_name().into(),
            room.into(),
        ]
    }
}

/// One named step on the way to the odds.
pub struct Step {
    pub name: String,
    pub change: i32,
    pub odds: i32,
}

impl Cx<'_> {
    /// The chance to hit, with the steps that led to it.
    pub fn odds_steps(&mut self, blow: &Blow) -> Outcome<(i32, Vec<Step>)> {
        let mut steps: Vec<Step> = Vec::new();
        let chance = self.odds(blow, |name, odds| {
            let change = odds.saturating_sub(steps.last().map_or(0, |last| last.odds));
            steps.push(Step { name: name.into(), change, odds });
        })?;
        Ok((chance, steps))
    }

    /// The chance to hit. `step` is told the name of each step and the odds after it.
    pub(super) fn odds(&mut self, blow: &Blow, mut step: impl FnMut(&str, i32)) -> Outcome<i32> {
        let mut odds = base_odds(self.world, blow, &mut step);
        if self.world.is_enhanced(blow.attacker) {
            let openness = |who| 300 - self.world.int(who, Field::Parry);
            odds = round(odds * openness(blow.attacker) * openness(blow.defender), 62_500);
            step("parry", odds);
            if odds < WORST_ODDS {
                odds = WORST_ODDS;
                step("floor", odds);
            }
        }
        self.each_modifier(Hook::Odds, blow, blow.modifiers(self.world), |name, points| {
            odds = odds.saturating_add(points.round_ties_even() as i32);
            step(name, odds);
        })?;
        if !(WORST_ODDS..=BEST_ODDS).contains(&odds) {
            odds = odds.clamp(WORST_ODDS, BEST_ODDS);
            step("limit", odds);
        }
        Ok(odds)
    }

    /// The product of the damage multipliers, in millionths, so that 0.7 × 45 is exactly 31.5.
    pub fn multiplier(&mut self, blow: &Blow, mut step: impl FnMut(&str, f64)) -> Outcome<i64> {
        let mut product = 1.0;
        let range = self
            .world
            .is_enhanced(blow.attacker)
            .then(|| ("range", blow.range_multiplier(self.world)));
        self.each_modifier(Hook::Damage, blow, [range], |name, times| {
            product *= times;
            step(name, times);
        })?;
        Ok((product.clamp(0.0, 1000.0) * 1e6).round() as i64)
    }

    fn each_modifier(
        &mut self,
        hook: Hook,
        blow: &Blow,
        built_in: impl IntoIterator<Item = Option<(&'static str, f64)>>,
        mut apply: impl FnMut(&str, f64),
    ) -> Outcome {
        let built_in = built_in.into_iter().flatten();
        if !self.heard.contains(hook) {
            built_in.for_each(|(name, amount)| apply(name, amount));
            return Ok(());
        }
        let start: Modifiers = built_in.map(|(name, amount)| (name.into(), amount)).collect();
        let occasion = hook.with(blow.event_fields(self.world));
        for (name, amount) in self.hooks.adjust(self, occasion, start)? {
            apply(&name, amount);
        }
        Ok(())
    }
}

pub(super) fn base_odds(world: &World, blow: &Blow, step: &mut impl FnMut(&str, i32)) -> i32 {
    let &Blow { attacker, defender, weapon, .. } = blow;
    let mut odds = 50;
    step("start", odds);
    let agility = |who| world.agility(who).min(30);
    let clumsiness = |who| world.armor(who).min(8);
    for (name, points) in [
        ("agility", 2 * (agility(attacker) - agility(defender))),
        ("armor", 2 * (clumsiness(defender) - clumsiness(attacker))),
        ("attack_bonus", world.int(attacker, Field::AttackBonus)),
        ("defense_bonus", -world.int(defender, Field::DefenseBonus)),
    ] {
        odds += points;
        step(name, odds);
    }
    if let Some(weapon) = weapon {
        odds = round(2 * odds + world.int(weapon, Field::Complexity).min(50), 2);
        step("complexity", odds);
    }
    if attacker == Id::PLAYER {
        odds -= (world.burden(attacker) - world.int(attacker, Field::Expertise)).clamp(0, 10_000);
        step("burden", odds);
        if let Some(weapon) = weapon {
            odds = round(4 * odds + world.int(attacker, skill_field(world, weapon)).min(122), 4);
            step("skill", odds);
        }
    }
    odds
}
