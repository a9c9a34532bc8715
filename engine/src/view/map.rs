//! The rooms of a game, and how they join.

use serde::Serialize;

use super::scene::exits_for;
use super::{Exit, Viewer, id_of, name_of};
use crate::model::{Id, key, kinds};
use crate::world::World;

/// The rooms that the player has seen or, for the author, all of them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Map {
    /// In definition order.
    pub rooms: Vec<MapRoom>,
}

/// One room of a [`Map`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MapRoom {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its ways out, as they are now.
    pub exits: Vec<Exit>,
}

impl Map {
    pub(crate) fn of(world: &World, viewer: Viewer) -> Self {
        let is_known = |room: Id| viewer == Viewer::Author || world.get(room, key::SEEN);
        let rooms =
            world.model.order.iter().filter(|&&id| world.is(id, kinds::ROOM) && is_known(id));
        let exit = |exit: &_| Exit::of(world, exit, viewer, is_known);
        let room = |&id: &Id| MapRoom {
            id: id_of(world, id),
            name: name_of(world, id),
            exits: exits_for(world, id, viewer).iter().map(exit).collect(),
        };
        Self { rooms: rooms.map(room).collect() }
    }
}
