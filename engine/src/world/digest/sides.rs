//! Who is alive on each side in each place, updated one creature at a time.

use crate::model::{Field, Id, Side};
use crate::world::World;

/// The living creatures of one room by side, each list in definition order.
#[derive(Default)]
pub struct SideLists {
    room: Option<Id>,
    lists: [Vec<Id>; 3],
}

impl World {
    /// The living creatures of one side in a place. They are listed for the player's room only.
    #[inline]
    pub(in crate::world) fn listed_side(&self, place: Id, side: Side) -> Option<&[Id]> {
        let sides = &self.survey.sides;
        (sides.room == Some(place)).then(|| &sides.lists[side as usize][..])
    }

    /// Updates the counts and lists after a creature's location, side or death has been written.
    pub(super) fn update_sides(&mut self, who: Id) {
        let is_countable =
            |place: &Id| !self.flag(who, Field::Dead) && place.index() < self.digests.len();
        let place = self.link(who, Field::Location).filter(is_countable);
        let after = place.map(|place| (place, self.side(who)));
        let before = std::mem::replace(&mut self.digests[who.index()].counted_side, after);
        if before != after {
            if let Some((place, side)) = before {
                self.leave_side(who, place, side);
            }
            if let Some((place, side)) = after {
                self.join_side(who, place, side);
            }
        }
        self.derive_opposed(who);
        if who == Id::PLAYER && self.survey.sides.room != Some(self.here()) {
            self.list_sides(self.here());
        }
    }

    fn join_side(&mut self, who: Id, place: Id, side: Side) {
        if let Some(list) = self.listed_side(place, side) {
            let at = list.partition_point(|&other| self.order(other) < self.order(who));
            self.survey.sides.lists[side as usize].insert(at, who);
        }
        let count = &mut self.digests[place.index()].living[side as usize];
        *count += 1;
        if *count == 1 {
            self.derive_all_opposed(place);
        }
    }

    fn leave_side(&mut self, who: Id, place: Id, side: Side) {
        if let Some(list) = self.listed_side(place, side)
            && let Some(at) = list.iter().position(|&other| other == who)
        {
            self.survey.sides.lists[side as usize].remove(at);
        }
        let count = &mut self.digests[place.index()].living[side as usize];
        *count = count.saturating_sub(1);
        if *count == 0 {
            self.derive_all_opposed(place);
        }
    }

    fn list_sides(&mut self, room: Id) {
        self.survey.sides.room = Some(room);
        self.survey.sides.lists.iter_mut().for_each(Vec::clear);
        for at in 0..self.creatures(room).len() {
            let who = self.creatures(room)[at];
            if let Some((_, side)) = self.digests[who.index()].counted_side {
                self.survey.sides.lists[side as usize].push(who);
            }
        }
    }

    fn derive_all_opposed(&mut self, place: Id) {
        for at in 0..self.creatures(place).len() {
            self.derive_opposed(self.creatures(place)[at]);
        }
    }

    fn derive_opposed(&mut self, who: Id) {
        let opposition = self.link(who, Field::Location).zip(self.side(who).opposite());
        self.digests[who.index()].is_opposed = opposition.is_some_and(|(place, side)| {
            self.digest(place, |digest| digest.living[side as usize] > 0)
        });
    }

    /// Whether the counts and lists of the player's room are what a search of it gives.
    pub(super) fn are_sides_correct(&self) -> bool {
        let room = self.here();
        [Side::Friend, Side::Neutral, Side::Enemy].into_iter().all(|side| {
            let mut living = self.creatures(room).to_vec();
            living.retain(|&who| self.side(who) == side && !self.flag(who, Field::Dead));
            self.listed_side(room, side) == Some(&living)
                && self.digests[room.index()].living[side as usize] as usize == living.len()
        })
    }
}
