//! Rooms whose opening rolls a simulated fight leaves out, for as long as no script looks into them.

use std::cell::Cell;

use super::World;
use crate::model::Id;

pub struct Fence {
    /// By id.
    is_beyond: Vec<bool>,
    is_crossed: Cell<bool>,
}

impl World {
    pub fn fence_off(&mut self, rooms: &[Id]) {
        let mut is_beyond = vec![false; self.entities.len()];
        rooms.iter().for_each(|room| is_beyond[room.index()] = true);
        self.fence =
            (!rooms.is_empty()).then(|| Box::new(Fence { is_beyond, is_crossed: false.into() }));
    }

    /// Called with every record that a script reads, writes or names.
    pub fn touch(&self, id: Id) {
        if let Some(fence) = &self.fence
            && self.room_of(id).is_some_and(|room| fence.is_beyond.get(room.index()) == Some(&true))
        {
            fence.is_crossed.set(true);
        }
    }

    pub fn is_fence_crossed(&self) -> bool {
        self.fence.as_ref().is_some_and(|fence| fence.is_crossed.get())
    }
}
