//! Freeing the things that scripts made, once nothing can reach them.

use super::Game;
use crate::limits;
use crate::model::Id;
use crate::world::World;

/// A search costs as much as the world is big, so at least this many things are made between two.
const FEWEST_BETWEEN_SEARCHES: usize = 256;

impl Game {
    /// Called between commands.
    pub(super) fn free_unreachable_things(&mut self) {
        let Some(due) = self.next_search else { return };
        // An open question names things by id.
        if self.world.made_count() < due.max(FEWEST_BETWEEN_SEARCHES) || self.pending.is_some() {
            return;
        }
        if !self.script.may_reach_anything() {
            let mut reachable = self.world.reachable();
            reachable.add_past_turns();
            // If Lua is out of memory, they stay until the next search.
            if self.script.add_references(&self.world, &mut reachable).is_ok() {
                let unreachable = reachable.others();
                self.world.free(&unreachable);
            }
        }
        let left = self.world.made_count();
        let room = limits::MADE.most.saturating_sub(left);
        let wait = left.max(self.world.model.order.len() / 8).min(room / 2);
        self.next_search = Some(left + wait.max(FEWEST_BETWEEN_SEARCHES));
    }

    /// What a save can leave out: it has neither past turns nor Lua's variables.
    pub(super) fn things_not_to_save(&self, world: &World) -> Vec<Id> {
        // A short game keeps them all, as it does in play.
        if world.made_count() < FEWEST_BETWEEN_SEARCHES || self.script.may_reach_anything() {
            return Vec::new();
        }
        world.reachable().others()
    }
}
