//! Watches the rooms whose opening rolls a simulated fight skips to save time. Skipping them is
//! only valid while no script accesses anything in them.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::World;
use crate::model::Id;

pub(super) struct UnrolledRooms {
    /// Shared by all fights of an adventure.
    rooms: Rc<BTreeSet<Id>>,
    except: [Id; 2],
    were_accessed: Cell<bool>,
}

/// Starts watching `rooms`, apart from those in `except`.
pub fn watch(world: &mut World, rooms: Rc<BTreeSet<Id>>, except: [Id; 2]) {
    let is_needed = rooms.iter().any(|room| !except.contains(room));
    world.unrolled_rooms =
        is_needed.then(|| Box::new(UnrolledRooms { rooms, except, were_accessed: false.into() }));
}

pub fn stop_watching(world: &mut World) {
    world.unrolled_rooms = None;
}

/// Notes that a script has read, written or named a record.
pub fn note_access(world: &World, id: Id) {
    if let Some(unrolled) = &world.unrolled_rooms
        && let Some(room) = world.room_of(id)
        && !unrolled.except.contains(&room)
        && unrolled.rooms.contains(&room)
    {
        unrolled.were_accessed.set(true);
    }
}

/// Whether a script has accessed anything in a watched room.
pub fn were_accessed(world: &World) -> bool {
    world.unrolled_rooms.as_ref().is_some_and(|unrolled| unrolled.were_accessed.get())
}
