//! Who is alive on each side in each place, updated one creature at a time.

use crate::model::{Id, Side, key};
use crate::world::World;
use crate::world::contents::List;

impl World {
    /// Updates the lists after a creature's location, side or death has been written.
    pub(super) fn update_sides(&mut self, who: Id) {
        let place = self.get(who, key::LOCATION).filter(|_| !self.get(who, key::DEAD));
        let after = place.map(|place| (place, self.side(who)));
        let before = std::mem::replace(&mut self.derived_mut(who).listed_side, after);
        if before != after {
            if let Some((place, side)) = before {
                self.remove_from_list(place, List::Living(side), who);
                if self.list(place, List::Living(side)).is_empty() {
                    self.derive_all_opposed(place);
                }
            }
            if let Some((place, side)) = after {
                self.add_to_list(place, List::Living(side), who);
                if self.list(place, List::Living(side)).len() == 1 {
                    self.derive_all_opposed(place);
                }
            }
        }
        self.derive_opposed(who);
    }

    fn derive_all_opposed(&mut self, place: Id) {
        for at in 0..self.creatures(place).len() {
            self.derive_opposed(self.creatures(place)[at]);
        }
    }

    fn derive_opposed(&mut self, who: Id) {
        let is_opposed = self.opponents(who).len() > 0;
        self.derived_mut(who).is_opposed = is_opposed;
    }

    /// Whether the lists of the player's room are what a search of it gives.
    pub(super) fn are_sides_correct(&self) -> bool {
        let room = self.here();
        [Side::Friend, Side::Neutral, Side::Enemy].into_iter().all(|side| {
            let mut living = self.creatures(room).to_vec();
            living.retain(|&who| self.side(who) == side && !self.get(who, key::DEAD));
            self.list(room, List::Living(side)) == living
        })
    }
}
