//! Types of damage, and what `damage_taken` does to them.

use super::Blow;
use super::multiplier::{scale_damage, to_millionths};
use crate::dice::Dice;
use crate::model::{Id, Key, Value, key, kinds};
use crate::world::{World, bonuses};

/// One of the adventure's `damage_types`, by its place in that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DamageType(usize);

impl DamageType {
    pub fn named(world: &World, name: &str) -> Option<Self> {
        world.schema().damage_types.iter().position(|own| **own == name).map(Self)
    }

    /// That of a weapon or a spell, or of a creature's natural attack.
    pub fn of(world: &World, source: Id) -> Option<Self> {
        let key = if world.is(source, kinds::CREATURE) {
            key::NATURAL_DAMAGE_TYPE
        } else {
            key::DAMAGE_TYPE
        };
        Self::named(world, world.get(source, key)?)
    }

    pub fn name(self, world: &World) -> &str {
        world.schema().damage_types.get(self.0).map_or("", |name| name)
    }
}

/// The `extra_damage` of a weapon, a spell or a natural attack.
pub fn extra_damage(world: &World, source: Id) -> Vec<(Option<DamageType>, Dice)> {
    let entries = world.get(source, key::EXTRA_DAMAGE).table().into_iter().flatten();
    let part = |(name, dice): (&Key, &Value)| {
        Some((DamageType::named(world, name.to_value().str()?), dice.dice()?))
    };
    entries.filter_map(part).collect()
}

/// Each multiplier other than 1 that applies, with the creature or the garment that has it. `source` is
/// the weapon, the spell, or the creature that strikes with no weapon.
pub fn multipliers(
    world: &World,
    victim: Id,
    damage_type: Option<DamageType>,
    source: Option<Id>,
) -> impl Iterator<Item = (Id, f64)> {
    let is = move |flag: &Value| {
        source.zip(flag.str()).is_some_and(|(source, flag)| has_flag(world, source, flag))
    };
    bonuses::sources(world, victim).filter_map(move |holder| {
        let rule = world.get(holder, key::DAMAGE_TAKEN).at(damage_type?.name(world));
        let applies = !rule.at("unless").members().any(is)
            && (rule.at("if").is_nil() || rule.at("if").members().any(is));
        let times = rule.number().or(rule.at("times").number())?;
        (applies && times != 1.0).then_some((holder, times))
    })
}

/// Every spell counts as `magic`.
fn has_flag(world: &World, source: Id, flag: &str) -> bool {
    let field = world.kind(source).and_then(|kind| world.schema().find(kind, flag));
    field.map_or(flag == "magic" && world.is(source, kinds::SPELL), |field| {
        world.value(source, field).is_true()
    })
}

pub fn product(
    world: &World,
    victim: Id,
    damage_type: Option<DamageType>,
    source: Option<Id>,
) -> f64 {
    multipliers(world, victim, damage_type, source).map(|(_, times)| times).product()
}

/// Multiplies damage, and rounds it as `[rules]` says.
pub fn scale(world: &World, amount: i32, times: f64) -> i32 {
    let millionths = to_millionths(times);
    let scaled = match world.get(Id::ADVENTURE, key::ROUND_DOWN) {
        true => i64::from(amount) * millionths / to_millionths(1.0),
        false => scale_damage(amount.into(), millionths),
    };
    scaled.clamp(0, i32::MAX.into()) as i32
}

/// Estimates what a hit comes to after resistance, with its extra damage. `main` is the mean of its own
/// dice after armour.
#[inline]
pub fn mean_of_blow(world: &World, blow: &Blow, main: f64, multiplier: f64) -> f64 {
    mean_from(world, blow.weapon.unwrap_or(blow.attacker), blow.defender, main, multiplier)
}

/// The same, for any source of damage.
#[inline]
pub fn mean_from(world: &World, source: Id, victim: Id, main: f64, multiplier: f64) -> f64 {
    if world.schema().damage_types.is_empty() {
        return main;
    }
    let taken = |damage_type| product(world, victim, damage_type, Some(source));
    let extras = extra_damage(world, source).into_iter();
    let extra: f64 = extras
        .map(|(damage_type, dice)| dice.doubled_mean().max(0) as f64 / 2.0 * taken(damage_type))
        .sum();
    main * taken(DamageType::of(world, source)) + extra * multiplier
}
