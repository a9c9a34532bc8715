//! A checkpoint that the world can be reset to many times, as the simulator does after each fight.
//!
//! Undoing the journal recomputes everything that depends on each write. Copying back the few
//! records that a fight touched is several times faster.

use super::journal::Mark;
use super::{Caches, Contents, FightData, World, derived, light};
use crate::model::Id;

pub struct Checkpoint {
    mark: Mark,
    here: Id,
    caches: Caches,
    /// Indexed by id. A record is copied here just before it is first written.
    saved: Vec<Option<Box<(FightData, Contents)>>>,
    dirty: Vec<Id>,
    /// Whether any default was recomputed. Defaults are not in the fight data, so then only undoing
    /// every write restores them.
    pub(super) have_defaults_changed: bool,
}

impl World {
    /// Marks a record as dirty, and returns its fight data. Call it before any change to that data
    /// or to the record's contents.
    #[inline(always)]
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

/// Sets the checkpoint that [`restore`] goes back to.
pub fn set(world: &mut World) {
    world.fight_data.iter_mut().for_each(|data| data.is_dirty = false);
    // Fill the light cache now, so that no fight has to.
    light::has_light(world, world.here);
    world.checkpoint = Some(Box::new(Checkpoint {
        mark: world.mark(),
        here: world.here,
        caches: world.caches.clone(),
        saved: Vec::new(),
        dirty: Vec::new(),
        have_defaults_changed: false,
    }));
}

/// Resets the world to the checkpoint. The journal must not have been committed since then, or
/// rolled back past it.
pub fn restore(world: &mut World) {
    let Some(checkpoint) = &mut world.checkpoint else { return };
    let can_copy = !checkpoint.have_defaults_changed;
    let mark = checkpoint.mark.clone();
    world.roll_back_except(mark, |field| can_copy && field.is_only_in_stats());
    let Some(checkpoint) = &mut world.checkpoint else { return };
    for id in checkpoint.dirty.drain(..) {
        if let Some(saved) = &checkpoint.saved[id.index()] {
            world.fight_data[id.index()] = saved.0;
            world.contents[id.index()].copy_from(&saved.1);
        }
    }
    checkpoint.have_defaults_changed = false;
    world.here = checkpoint.here;
    world.caches.clone_from(&checkpoint.caches);
    debug_assert!(derived::is_current(world));
}
