//! What a creature has beyond the stock rules: bonuses, spells and a routine. Most have none, and a
//! fight only needs to read that.

use crate::model::{Field, Id, Value, key, kinds};
use crate::world::{World, bonuses};

/// The totals of the bonuses that every blow reads, and which rarer rules apply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub hardiness: i32,
    pub agility: i32,
    pub armor: i32,
    pub attacks: i32,
    pub attack_bonus: i32,
    pub defense_bonus: i32,
    pub damage_bonus: i32,
    pub has_bonuses: bool,
    pub has_routine: bool,
    /// Whether it knows a spell, or has one that is recovering.
    pub has_spells: bool,
}

impl Traits {
    pub(super) const NONE: Self = Self {
        hardiness: 0,
        agility: 0,
        armor: 0,
        attacks: 0,
        attack_bonus: 0,
        defense_bonus: 0,
        damage_bonus: 0,
        has_bonuses: false,
        has_routine: false,
        has_spells: false,
    };
}

/// Whether a write to this field of a creature can change its traits.
pub(super) fn depend_on(world: &World, field: Field) -> bool {
    matches!(field, Field::BONUSES | Field::ROUTINE | Field::ABILITIES_LEFT | Field::SPELL_WAITS)
        || world.schema().group(field).is_some()
}

pub(super) fn derive(world: &mut World, who: Id) {
    if !world.is(who, kinds::CREATURE) {
        return;
    }
    let total = |field| bonuses::total(world, who, field);
    let has_entries = |key| world.get::<Value>(who, key).members().next().is_some();
    let knows = |field| world.value(who, field).int().unwrap_or(0) + total(field) > 0;
    let traits = Traits {
        hardiness: total(Field::HARDINESS),
        agility: total(Field::AGILITY),
        armor: total(Field::ARMOR),
        attacks: total(Field::ATTACKS),
        attack_bonus: total(Field::ATTACK_BONUS),
        defense_bonus: total(Field::DEFENSE_BONUS),
        damage_bonus: total(Field::DAMAGE_BONUS),
        has_bonuses: bonuses::sources(world, who).any(|source| world.has(source, Field::BONUSES)),
        has_routine: has_entries(key::ROUTINE),
        has_spells: has_entries(key::ABILITIES_LEFT)
            || has_entries(key::SPELL_WAITS)
            || world.model.spells.iter().any(|spell| knows(spell.ability)),
    };
    world.derived_mut(who).traits = traits;
    super::derive_gear(world, who);
}
