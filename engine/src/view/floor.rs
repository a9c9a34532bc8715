//! The line along which a room's positions lie, and the walls beside it.

use serde::Serialize;

use crate::model::{Id, key};
use crate::world::{World, space};

/// What it takes to draw the player's room to scale.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Floor {
    /// Positions run from 0 to this.
    pub length: i32,
    /// Whether there is a wall across each end. Walls count only with `open_space`.
    pub end_walls: bool,
    /// The walls along its sides.
    pub side_walls: Vec<Wall>,
}

/// A stretch of wall along one side of a room, or both.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Wall {
    /// The first position beside it.
    pub from: i32,
    /// The last.
    pub to: i32,
    /// Whether it is on the left.
    pub left: bool,
    /// Whether it is on the right.
    pub right: bool,
}

impl Floor {
    pub(super) fn of(world: &World) -> Self {
        let room = world.here();
        let has_walls = space::has_open_space(world, room);
        let walls = space::walls(world, room).filter(|_| has_walls);
        Self {
            length: world.length_around(Id::PLAYER),
            end_walls: has_walls && !world.get(room, key::OPEN_ENDS),
            side_walls: walls.map(Wall::of).collect(),
        }
    }
}

impl Wall {
    fn of((positions, [left, right]): space::Wall) -> Self {
        Self { from: *positions.start(), to: *positions.end(), left, right }
    }
}
