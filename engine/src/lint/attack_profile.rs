//! What a weapon, or a creature without one, can do in each range band.

use crate::dice::Dice;
use crate::model::{Field, Id, kinds};
use crate::rules::{scale_damage, to_millionths};
use crate::world::{Reach, World};

/// The fields that describe an attack: a weapon's, or a creature's `natural_` ones.
#[derive(Clone, Copy)]
pub struct AttackFields {
    pub damage: Field,
    pub ranges: [Field; 4],
    /// The close band's odds and damage fields. `far` has the same for the far band.
    pub close: [Field; 2],
    pub far: [Field; 2],
}

const WEAPON: AttackFields = AttackFields {
    damage: Field::DAMAGE,
    ranges: crate::model::WEAPON_RANGES,
    close: [Field::CLOSE_ODDS, Field::CLOSE_DAMAGE],
    far: [Field::FAR_ODDS, Field::FAR_DAMAGE],
};

const NATURAL: AttackFields = AttackFields {
    damage: Field::NATURAL_DAMAGE,
    ranges: crate::model::NATURAL_RANGES,
    close: [Field::NATURAL_CLOSE_ODDS, Field::NATURAL_CLOSE_DAMAGE],
    far: [Field::NATURAL_FAR_ODDS, Field::NATURAL_FAR_DAMAGE],
};

/// The damage and ranges of a weapon, or of a creature's natural attack.
pub struct AttackProfile {
    /// The weapon, or the creature itself.
    pub id: Id,
    pub fields: AttackFields,
    pub dice: Dice,
    pub reach: Reach,
    /// The damage multipliers of the close, optimal and far bands. `None` for an empty band.
    pub bands: [Option<f64>; 3],
}

impl AttackProfile {
    pub fn of(world: &World, id: Id) -> Self {
        let weapon = world.is(id, kinds::WEAPON).then_some(id);
        let fields = if weapon.is_some() { WEAPON } else { NATURAL };
        let reach = world.reach(id, weapon);
        let multiplier = |[_, field]: [Field; 2]| world.value(id, field).number().unwrap_or(1.0);
        let bands = [
            (reach.min < reach.optimal_min).then(|| multiplier(fields.close)),
            Some(1.0),
            (reach.optimal_max < reach.max).then(|| multiplier(fields.far)),
        ];
        Self { id, fields, dice: world.damage_dice(id), reach, bands }
    }

    /// The attack that a creature starts with: its readied weapon, or else its natural attack.
    pub fn readied_by(world: &World, who: Id) -> Self {
        Self::of(world, world.readied(who).unwrap_or(who))
    }

    /// The most that an ordinary hit does before armour, at any distance.
    pub fn max_damage(&self, has_range: bool) -> i64 {
        let rolled = self.dice.most();
        let bands = self.bands.iter().flatten().filter(|_| has_range);
        bands
            .map(|&multiplier| scale_damage(rolled, to_millionths(multiplier)))
            .fold(rolled, i64::max)
    }

    /// The mean of an ordinary hit before armour, with each roll rounded and floored as in play.
    pub fn mean_damage(&self, multiplier: f64) -> f64 {
        const MAX_EXACT_TOTALS: i64 = 2000;
        let bonus = self.dice.bonus;
        if self.dice.most() - i64::from(bonus) > MAX_EXACT_TOTALS {
            return (self.dice.doubled_mean() as f64 / 2.0 * multiplier).max(0.0);
        }
        let mut chances = vec![1.0];
        for sides in self.dice.each_die() {
            let mut next = vec![0.0; chances.len() + sides];
            for (total, chance) in chances.iter().enumerate() {
                next[total + 1..=total + sides]
                    .iter_mut()
                    .for_each(|sum| *sum += chance / sides as f64);
            }
            chances = next;
        }
        let damages = (i64::from(bonus)..)
            .map(|total| scale_damage(total, to_millionths(multiplier)).max(0) as f64);
        chances.iter().zip(damages).map(|(chance, damage)| chance * damage).sum()
    }
}
