//! Freeing the things that scripts made, once nothing can reach them.

use super::Game;
use crate::limits;
use crate::model::Id;
use crate::script::references;
use crate::world::{World, reachable};

/// A collection walks the whole world, so at least this many things are made between two of them.
const MIN_BETWEEN_COLLECTIONS: usize = 256;

impl Game {
    /// Called between commands.
    pub(super) fn free_unreachable_things(&mut self) {
        let Some(due) = self.next_collection else { return };
        // Nothing is freed while a question is open, since it holds ids that the walk does not see.
        if reachable::made_count(&self.world) < due.max(MIN_BETWEEN_COLLECTIONS)
            || self.pending.is_some()
        {
            return;
        }
        if !references::may_reach_anything(&self.script) {
            let mut reachable = reachable::find(&self.world);
            reachable.add_past_turns();
            // If Lua is out of memory, they stay until the next collection.
            if references::add_reachable(&self.script, &self.world, &mut reachable).is_ok() {
                let unreachable = reachable.unreached();
                reachable::free(&mut self.world, &unreachable);
            }
        }
        let left = reachable::made_count(&self.world);
        let room = limits::MADE.most.saturating_sub(left);
        let wait = left.max(self.world.model.order.len() / 8).min(room / 2);
        self.next_collection = Some(left + wait.max(MIN_BETWEEN_COLLECTIONS));
    }

    /// The made things that a save can leave out, since only past turns or Lua's variables refer to them.
    pub(super) fn things_not_to_save(&self, world: &World) -> Vec<Id> {
        // A short game keeps them all, as it does in play.
        if reachable::made_count(world) < MIN_BETWEEN_COLLECTIONS
            || references::may_reach_anything(&self.script)
        {
            return Vec::new();
        }
        reachable::find(world).unreached()
    }
}
