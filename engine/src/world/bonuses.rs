//! `bonuses`: what a creature's garments, and its own table, add to its statistics.

use super::World;
use crate::model::field::Type;
use crate::model::{Field, FieldKey, Id, key};

/// The creature itself, then what it wears.
pub fn sources(world: &World, who: Id) -> impl Iterator<Item = Id> {
    let worn = world.items(who).iter().copied().filter(|&item| world.get(item, key::WORN));
    std::iter::once(who).chain(worn)
}

pub fn total(world: &World, who: Id, field: Field) -> i32 {
    let name = world.schema().name(field);
    let each =
        sources(world, who).filter_map(|source| world.get(source, key::BONUSES).at(name).int());
    each.fold(0, |total, bonus| (total + bonus).clamp(-1_000_000, 1_000_000))
}

/// Adds a creature's bonuses for a field to `base`, within what the field can hold.
#[inline]
pub fn added_to(world: &World, who: Id, field: Field, base: i32) -> i32 {
    if world.derived(who).traits.has_bonuses {
        add_and_clamp(world, who, field, base)
    } else {
        base
    }
}

#[cold]
fn add_and_clamp(world: &World, who: Id, field: Field, base: i32) -> i32 {
    let sum = base.saturating_add(total(world, who, field));
    match world.schema().spec(field).ty {
        Type::Int(least, most) if least <= most => sum.clamp(least, most),
        _ => sum,
    }
}

/// A whole-number field with its bonuses.
#[inline]
pub fn statistic(world: &World, who: Id, key: FieldKey<i32>) -> i32 {
    added_to(world, who, key.field, world.get(who, key))
}
