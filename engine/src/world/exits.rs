//! A room's exits, and the doors in them.

use std::collections::{BTreeSet, VecDeque};

use super::{World, things};
use crate::model::exit::{Destination, Exit};
use crate::model::{Field, Id, key, kinds};

pub fn all(world: &World, room: Id) -> Vec<Exit> {
    Exit::all(world.get(room, key::EXITS))
}

/// The exits that the player knows of: all but those behind a hidden door.
pub fn known(world: &World, room: Id) -> Vec<Exit> {
    let mut exits = all(world, room);
    exits.retain(|exit| exit.door.is_none_or(|door| !world.get(door, key::HIDDEN)));
    exits
}

#[inline]
pub fn has_doors(world: &World, room: Id) -> bool {
    world.has(room, Field::EXITS)
        && world.get(room, key::EXITS).members().any(|exit| !exit.at("door").is_nil())
}

/// The items in a room, and the doors of its exits.
pub fn items_and_doors(world: &World, room: Id) -> Vec<Id> {
    let mut things = world.items(room).to_vec();
    if !has_doors(world, room) {
        return things;
    }
    for door in all(world, room).into_iter().filter_map(|exit| exit.door) {
        if !things.contains(&door) {
            things.push(door);
        }
    }
    things
}

/// Whether a thing is one of a room's [`items_and_doors`].
pub fn is_item_or_door_in(world: &World, thing: Id, room: Id) -> bool {
    world.is(thing, kinds::ITEM) && world.get(thing, key::LOCATION) == Some(room)
        || has_doors(world, room) && all(world, room).iter().any(|exit| exit.door == Some(thing))
}

/// The first exit on the shortest way from the player's room to another, by rooms that the player has seen and doors
/// that are open.
pub fn first_step_toward(world: &World, goal: Id) -> Option<Exit> {
    let mut queue = VecDeque::from([(world.here(), None)]);
    let mut reached = BTreeSet::from([world.here()]);
    while let Some((room, first)) = queue.pop_front() {
        if room == goal {
            return first;
        }
        for exit in known(world, room) {
            if let Destination::Room(next) = exit.to
                && world.get(next, key::SEEN)
                && exit.door.is_none_or(|door| !things::is_shut(world, door))
                && reached.insert(next)
            {
                queue.push_back((next, first.clone().or(Some(exit))));
            }
        }
    }
    None
}
