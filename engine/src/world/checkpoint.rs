//! Going back to one moment again and again, as the simulator does after each fight.
//!
//! Undoing the journal would work out afresh all that depends on each write. Copying back the few
//! records that a fight has touched is several times quicker.

use super::journal::Mark;
use super::{Caches, Contents, FightData, World, derived, light};
use crate::model::Id;

pub struct Checkpoint {
    mark: Mark,
    here: Id,
    caches: Caches,
    /// By id. A record is copied here just before it is first written.
    saved: Vec<Option<Box<(FightData, Contents)>>>,
    dirty: Vec<Id>,
    /// Defaults are outside the fight data, so only undoing every write brings them back.
    pub(super) have_defaults_moved: bool,
}

impl World {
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

/// Makes this the moment that [`restore`] goes back to.
pub fn set(world: &mut World) {
    world.fight_data.iter_mut().for_each(|data| data.is_dirty = false);
    // The result is cached, and so saved for every fight.
    light::has_light(world, world.here);
    world.checkpoint = Some(Box::new(Checkpoint {
        mark: world.mark(),
        here: world.here,
        caches: world.caches.clone(),
        saved: Vec::new(),
        dirty: Vec::new(),
        have_defaults_moved: false,
    }));
}

/// The journal must not have been committed since the checkpoint, or rolled back past it.
pub fn restore(world: &mut World) {
    let Some(checkpoint) = &mut world.checkpoint else { return };
    let can_copy = !checkpoint.have_defaults_moved;
    let mark = checkpoint.mark.clone();
    world.roll_back_except(mark, |field| can_copy && field.is_only_in_stats());
    let Some(checkpoint) = &mut world.checkpoint else { return };
    for id in checkpoint.dirty.drain(..) {
        if let Some(saved) = &checkpoint.saved[id.index()] {
            world.fight_data[id.index()] = saved.0;
            world.contents[id.index()].copy_from(&saved.1);
        }
    }
    checkpoint.have_defaults_moved = false;
    world.here = checkpoint.here;
    world.caches.clone_from(&checkpoint.caches);
    debug_assert!(derived::is_current(world));
}
