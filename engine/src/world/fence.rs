//! Rooms whose opening rolls a simulated fight leaves out, for as long as no script looks into them.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::World;
use crate::model::Id;

pub struct Fence {
    /// Shared by all fights of an adventure.
    rooms: Rc<BTreeSet<Id>>,
    except: [Id; 2],
    is_crossed: Cell<bool>,
}

pub fn set(world: &mut World, rooms: Rc<BTreeSet<Id>>, except: [Id; 2]) {
    let is_needed = rooms.iter().any(|room| !except.contains(room));
    world.fence = is_needed.then(|| Box::new(Fence { rooms, except, is_crossed: false.into() }));
}

pub fn remove(world: &mut World) {
    world.fence = None;
}

/// Called with every record that a script reads, writes or names.
pub fn touch(world: &World, id: Id) {
    if let Some(fence) = &world.fence
        && let Some(room) = world.room_of(id)
        && !fence.except.contains(&room)
        && fence.rooms.contains(&room)
    {
        fence.is_crossed.set(true);
    }
}

pub fn is_crossed(world: &World) -> bool {
    world.fence.as_ref().is_some_and(|fence| fence.is_crossed.get())
}
