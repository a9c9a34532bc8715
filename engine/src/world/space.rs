//! Open space: walls, and being caught between opponents.

use super::World;
use crate::model::{Coded, Id, Value, WallSide, key};

impl World {
    #[inline]
    pub fn has_open_space(&self, who: Id) -> bool {
        self.get(Id::ADVENTURE, key::OPEN_SPACE) && self.features(who).has_ranges
    }

    /// Whether the left and the right cell at a position are wall.
    pub fn side_walls(&self, room: Id, position: i32) -> [bool; 2] {
        let covers =
            |wall: &&Value| (wall.at("from").int()..=wall.at("to").int()).contains(&Some(position));
        let sides = || {
            self.get(room, key::WALLS)
                .members()
                .filter(covers)
                .map(|wall| WallSide::of(wall.at("side")))
        };
        [WallSide::Right, WallSide::Left].map(|other| sides().any(|side| side != Some(other)))
    }

    fn is_past_an_end(&self, room: Id, position: i32) -> bool {
        !(0..=self.get(room, key::LENGTH)).contains(&position)
    }

    /// The walls among the eight cells around someone, who stands in the middle of a strip three wide.
    pub fn walls_beside(&self, who: Id) -> i32 {
        let Some(room) = self.room_of(who) else { return 0 };
        let in_column = |position| match self.is_past_an_end(room, position) {
            true if self.get(room, key::OPEN_ENDS) => 0,
            true => 3,
            false => self.side_walls(room, position).into_iter().map(i32::from).sum(),
        };
        (self.position(who) - 1..=self.position(who) + 1).map(in_column).sum()
    }

    pub fn wall_odds(&self, who: Id) -> i32 {
        let setting = |key| self.get::<i32>(Id::ADVENTURE, key);
        (self.walls_beside(who) * setting(key::WALL_ODDS)).max(setting(key::WALL_ODDS_CAP))
    }

    /// Whether opponents who can reach `who` stand on both sides. One at distance 0 takes a side that has floor.
    pub fn is_surrounded(&self, who: Id) -> bool {
        let Some(room) = self.room_of(who) else { return false };
        let here = self.position(who);
        let mut is_held = [false; 2];
        let mut spare = 0;
        for other in self.opponents(who) {
            let offset = self.position(other) - here;
            match offset {
                _ if offset != 0 && is_held[usize::from(offset > 0)] => {}
                _ if !self.get(other, key::FIGHTS) => {}
                _ if !self.reach(other, self.readied(other)).allows(offset.abs()) => {}
                0 => spare += self.members(other),
                _ => is_held[usize::from(offset > 0)] = true,
            }
        }
        let has_floor =
            |position| !self.is_past_an_end(room, position) || self.get(room, key::OPEN_ENDS);
        let mut empty =
            [here - 1, here + 1].into_iter().zip(is_held).filter(|(_, is_held)| !is_held);
        empty.clone().count() as i32 <= spare && empty.all(|(position, _)| has_floor(position))
    }
}
