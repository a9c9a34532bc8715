//! Open space: walls, and being caught between opponents.

use std::ops::RangeInclusive;

use super::World;
use crate::model::{Coded, Id, WallSide, key};

#[inline]
pub fn has_open_space(world: &World, who: Id) -> bool {
    world.get(Id::ADVENTURE, key::OPEN_SPACE) && world.features(who).has_ranges
}

/// The positions that a stretch of wall runs beside, and whether it is on the left and on the right.
pub type Wall = (RangeInclusive<i32>, [bool; 2]);

pub fn walls(world: &World, room: Id) -> impl Iterator<Item = Wall> {
    world.get(room, key::WALLS).members().filter_map(|wall| {
        let side = WallSide::of(wall.at("side"));
        let positions = wall.at("from").int().unwrap_or(0)..=wall.at("to").int()?;
        Some((positions, [side != Some(WallSide::Right), side != Some(WallSide::Left)]))
    })
}

/// Whether the left and the right cell at a position are wall.
pub fn side_walls(world: &World, room: Id, position: i32) -> [bool; 2] {
    let beside = walls(world, room).filter(|(positions, _)| positions.contains(&position));
    beside.fold([false; 2], |found, (_, [left, right])| [found[0] || left, found[1] || right])
}

fn is_past_an_end(world: &World, room: Id, position: i32) -> bool {
    !(0..=world.get(room, key::LENGTH)).contains(&position)
}

/// The walls among the eight cells around someone, who stands in the middle of a strip three wide.
pub fn walls_beside(world: &World, who: Id) -> i32 {
    world.room_of(who).map_or(0, |room| walls_at(world, room, world.position(who)))
}

fn walls_at(world: &World, room: Id, position: i32) -> i32 {
    let in_column = |position| match is_past_an_end(world, room, position) {
        true if world.get(room, key::OPEN_ENDS) => 0,
        true => 3,
        false => side_walls(world, room, position).into_iter().map(i32::from).sum(),
    };
    (position - 1..=position + 1).map(in_column).sum()
}

pub fn wall_odds(world: &World, who: Id) -> i32 {
    odds_for(world, walls_beside(world, who))
}

pub fn wall_odds_at(world: &World, room: Id, position: i32) -> i32 {
    odds_for(world, walls_at(world, room, position))
}

fn odds_for(world: &World, walls: i32) -> i32 {
    let setting = |key| world.get::<i32>(Id::ADVENTURE, key);
    (walls * setting(key::WALL_ODDS)).max(setting(key::WALL_ODDS_CAP))
}

/// Whether opponents who can reach `who` stand on both sides. One at distance 0 can count for
/// either side, unless that side is past a closed end of the room.
pub fn is_surrounded(world: &World, who: Id) -> bool {
    let Some(room) = world.room_of(who) else { return false };
    let here = world.position(who);
    let mut is_held = [false; 2];
    let mut spare = 0;
    for other in world.opponents(who) {
        let offset = world.position(other) - here;
        match offset {
            _ if offset != 0 && is_held[usize::from(offset > 0)] => {}
            _ if !world.get(other, key::FIGHTS) => {}
            _ if !world.reach(other, world.readied(other)).allows(offset.abs()) => {}
            0 => spare += world.members(other),
            _ => is_held[usize::from(offset > 0)] = true,
        }
    }
    let has_floor =
        |position| !is_past_an_end(world, room, position) || world.get(room, key::OPEN_ENDS);
    let mut empty = [here - 1, here + 1].into_iter().zip(is_held).filter(|(_, is_held)| !is_held);
    empty.clone().count() as i32 <= spare && empty.all(|(position, _)| has_floor(position))
}
