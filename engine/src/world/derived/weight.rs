//! The weight that each container and creature holds, kept as a running total.

use crate::model::{Id, key, kinds};
use crate::world::World;

/// An item's part in the totals of its holders. It is recorded so that exactly that can be taken off again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountedWeight {
    holder: Id,
    /// Without its contents.
    weight: i32,
}

impl World {
    /// The weight of all that a creature or container holds.
    pub fn load(&self, holder: Id) -> i64 {
        self.derived(holder).load
    }

    /// Updates the totals after an item's location or weight has been written.
    pub(super) fn update_loads(&mut self, item: Id) {
        self.count_weight(item);
        // This move may have broken the cycle that kept another item from being counted.
        for other in std::mem::take(&mut self.caches.uncounted_items) {
            self.count_weight(other);
        }
    }

    fn count_weight(&mut self, item: Id) {
        if let Some(counted) = self.derived_mut(item).counted_weight.take() {
            self.add_load(counted.holder, -(i64::from(counted.weight) + self.load(item)));
        }
        let is_countable =
            |holder: &Id| self.is(item, kinds::ITEM) && holder.index() < self.entities.len();
        let Some(holder) = self.get(item, key::LOCATION).filter(is_countable) else { return };
        // A restore writes locations one at a time, so for a moment a box may be inside itself.
        let mut holders = std::iter::successors(Some(holder), |&id| self.counted_holder(id));
        if holders.any(|outer| outer == item) {
            return self.caches.uncounted_items.push(item);
        }
        let weight = self.get(item, key::WEIGHT);
        self.derived_mut(item).counted_weight = Some(CountedWeight { holder, weight });
        self.add_load(holder, i64::from(weight) + self.load(item));
    }

    fn counted_holder(&self, id: Id) -> Option<Id> {
        self.derived(id).counted_weight.map(|counted| counted.holder)
    }

    /// Adds to the total of a holder, and of each that holds it in turn.
    fn add_load(&mut self, holder: Id, weight: i64) {
        let mut next = Some(holder);
        while let Some(holder) = next {
            self.derived_mut(holder).load += weight;
            next = self.counted_holder(holder);
        }
    }

    /// Whether a total is what adding up the contents gives.
    pub(super) fn is_load_correct(&self, holder: Id) -> bool {
        let weight = |item| i64::from(self.get(item, key::WEIGHT));
        self.load(holder) == self.nested(holder, |_| true).into_iter().map(weight).sum::<i64>()
    }
}
