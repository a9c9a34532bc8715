//! The weight that each container and creature holds, kept as a running total.

use crate::model::{Id, key, kinds};
use crate::world::{World, things};

/// What an item has added to its holders' totals, recorded so that the same amount can be
/// subtracted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountedWeight {
    holder: Id,
    /// The item's own weight, without its contents.
    weight: i32,
}

/// The weight of all that a creature or container holds.
pub fn load(world: &World, holder: Id) -> i64 {
    world.derived(holder).load
}

/// Updates the totals after an item's location or weight has been written.
pub(super) fn update_loads(world: &mut World, item: Id) {
    count_weight(world, item);
    // This move may have broken the cycle that kept another item from being counted.
    for other in std::mem::take(&mut world.caches.uncounted_items) {
        count_weight(world, other);
    }
}

fn count_weight(world: &mut World, item: Id) {
    if let Some(counted) = world.derived_mut(item).counted_weight.take() {
        add_load(world, counted.holder, -(i64::from(counted.weight) + load(world, item)));
    }
    let is_countable =
        |holder: &Id| world.is(item, kinds::ITEM) && holder.index() < world.entities.len();
    let Some(holder) = world.get(item, key::LOCATION).filter(is_countable) else { return };
    // A restore writes locations one at a time, so for a moment a box may be inside itself.
    let mut holders = std::iter::successors(Some(holder), |&id| counted_holder(world, id));
    if holders.any(|outer| outer == item) {
        return world.caches.uncounted_items.push(item);
    }
    let weight = things::weight(world, item);
    world.derived_mut(item).counted_weight = Some(CountedWeight { holder, weight });
    add_load(world, holder, i64::from(weight) + load(world, item));
}

fn counted_holder(world: &World, id: Id) -> Option<Id> {
    world.derived(id).counted_weight.map(|counted| counted.holder)
}

/// Adds to the total of a holder, and of each that holds it in turn.
fn add_load(world: &mut World, holder: Id, weight: i64) {
    let mut next = Some(holder);
    while let Some(holder) = next {
        world.derived_mut(holder).load += weight;
        next = counted_holder(world, holder);
    }
}

/// Whether a stored total matches the sum of the contents.
pub(super) fn is_load_correct(world: &World, holder: Id) -> bool {
    let weight = |item| i64::from(things::weight(world, item));
    load(world, holder)
        == things::nested(world, holder, |_| true).into_iter().map(weight).sum::<i64>()
}
