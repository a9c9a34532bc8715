//! Going back to one moment again and again, as the simulator does after each fight.
//!
//! Undoing the journal would work out afresh all that depends on each write. Copying back the few
//! records that a fight has touched is several times quicker.

use super::journal::{Entry, Mark};
use super::{Caches, Contents, FightData, World};
use crate::model::{Id, defaults};

pub struct Checkpoint {
    mark: Mark,
    here: Id,
    caches: Caches,
    /// By id. A record is copied here just before it is first written.
    saved: Vec<Option<Box<(FightData, Contents)>>>,
    dirty: Vec<Id>,
}

impl World {
    /// Makes this the moment that [`World::return_to_checkpoint`] goes back to.
    pub fn set_checkpoint(&mut self) {
        self.fight_data.iter_mut().for_each(|data| data.is_dirty = false);
        self.checkpoint = Some(Box::new(Checkpoint {
            mark: self.mark(),
            here: self.here,
            caches: self.caches.clone(),
            saved: Vec::new(),
            dirty: Vec::new(),
        }));
    }

    /// The journal must not have been committed since the checkpoint, or rolled back past it.
    pub fn return_to_checkpoint(&mut self) {
        let Some(mark) = self.checkpoint.as_ref().map(|checkpoint| checkpoint.mark.clone()) else {
            return;
        };
        // Defaults that have moved are outside the fight data, and only undoing each write restores them.
        let moves_defaults = |entry: &Entry| matches!(*entry, Entry::Field { field, .. } if defaults::moves_defaults(field));
        let can_copy = !self.written_since(&mark).iter().any(moves_defaults);
        self.roll_back_except(mark, |entry| {
            can_copy && matches!(*entry, Entry::Field { field, .. } if field.is_stat())
        });
        let Some(checkpoint) = &mut self.checkpoint else { return };
        for id in checkpoint.dirty.drain(..) {
            if let Some(saved) = &checkpoint.saved[id.index()] {
                self.fight_data[id.index()] = saved.0;
                self.contents[id.index()].copy_from(&saved.1);
            }
        }
        self.here = checkpoint.here;
        self.caches.clone_from(&checkpoint.caches);
        debug_assert!(self.is_derived_data_current());
    }

    /// Every change to a record's fight data or contents comes through here first.
    #[inline]
    pub(super) fn fight_data_mut(&mut self, id: Id) -> &mut FightData {
        if !self.fight_data[id.index()].is_dirty {
            self.mark_dirty(id);
        }
        &mut self.fight_data[id.index()]
    }

    #[cold]
    fn mark_dirty(&mut self, id: Id) {
        let data = &mut self.fight_data[id.index()];
        if let Some(Checkpoint { saved, dirty, .. }) = self.checkpoint.as_deref_mut() {
            if saved.len() <= id.index() {
                saved.resize(id.index() + 1, None);
            }
            saved[id.index()]
                .get_or_insert_with(|| Box::new((*data, self.contents[id.index()].clone())));
            dirty.push(id);
        }
        data.is_dirty = true;
    }
}
