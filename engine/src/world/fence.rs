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

impl World {
    pub fn fence_off(&mut self, rooms: Rc<BTreeSet<Id>>, except: [Id; 2]) {
        let is_needed = rooms.iter().any(|room| !except.contains(room));
        self.fence = is_needed.then(|| Box::new(Fence { rooms, except, is_crossed: false.into() }));
    }

    pub fn remove_fence(&mut self) {
        self.fence = None;
    }

    /// Called with every record that a script reads, writes or names.
    pub fn touch(&self, id: Id) {
        if let Some(fence) = &self.fence
            && let Some(room) = self.room_of(id)
            && !fence.except.contains(&room)
            && fence.rooms.contains(&room)
        {
            fence.is_crossed.set(true);
        }
    }

    pub fn is_fence_crossed(&self) -> bool {
        self.fence.as_ref().is_some_and(|fence| fence.is_crossed.get())
    }
}
