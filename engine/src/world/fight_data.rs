//! What a fight reads and writes of one combatant, weapon or room, as one small value.

use super::Reach;
use super::derived::Derived;
use crate::dice::Dice;
use crate::model::{FieldSet, Kinds, Stats, kinds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightData {
    pub stats: Stats,
    pub derived: Derived,
    /// The bit of the record's kind, or 0 if the id has no record.
    pub(super) kind: Kinds,
    /// The fields that play has written.
    pub(super) changed: FieldSet,
    /// Whether this has been written since the checkpoint.
    pub(super) is_dirty: bool,
}

impl FightData {
    pub(super) const BLANK: Self = Self {
        stats: Stats::UNSET,
        derived: Derived::BLANK,
        kind: 0,
        changed: FieldSet::EMPTY,
        is_dirty: false,
    };

    /// Agility, doubled while the Speed spell lasts.
    pub fn agility(&self) -> i32 {
        (self.stats.agility + self.derived.traits.agility).max(0)
            * if self.stats.speed_turns > 0 { 2 } else { 1 }
    }

    /// The health left. It is at least 1 for the living, even if an edit has put hardiness below
    /// wounds.
    pub fn health(&self) -> i32 {
        if self.stats.dead {
            0
        } else {
            (self.stats.hardiness + self.derived.traits.hardiness - self.stats.wounds).max(1)
        }
    }

    pub fn members(&self) -> i32 {
        self.stats.count.max(1)
    }

    /// A weapon's damage, or a creature's natural one.
    pub fn damage_dice(&self) -> Dice {
        if self.kind & kinds::WEAPON != 0 { self.stats.damage } else { self.stats.natural_damage }
    }

    pub(super) fn weapon_reach(&self) -> Reach {
        Reach {
            min: self.stats.min_range,
            optimal_min: self.stats.optimal_min,
            optimal_max: self.stats.optimal_max,
            max: self.stats.max_range,
        }
    }

    pub(super) fn natural_reach(&self) -> Reach {
        Reach {
            min: self.stats.natural_min_range,
            optimal_min: self.stats.natural_optimal_min,
            optimal_max: self.stats.natural_optimal_max,
            max: self.stats.natural_max_range,
        }
    }
}
