//! Results that would take a search of the player's room, kept until a write could change them.

use std::cell::Cell;

use super::sides::SideLists;
use crate::model::{Field, Id, kinds};
use crate::world::World;

/// Past this many changes, checking the whole battlefield again is as quick as checking each.
const MOST_BATTLEFIELD_CHANGES: usize = 16;

#[derive(Default)]
pub struct Survey {
    pub has_nothing_new: bool,
    /// The room that was last searched for a light, and whether it has one.
    light: Cell<Option<(Id, bool)>>,
    /// Items that are inside themselves, and so count in no total of weight.
    pub(super) uncounted_items: Vec<Id>,
    pub(super) sides: SideLists,
    /// The writes to creatures that may have left the battlefield in need of an update.
    /// With `None`, anything may have.
    pub battlefield_changes: Option<Vec<(Id, Field)>>,
}

impl World {
    /// Whether anything shines in a room.
    #[inline]
    pub fn has_light(&self, room: Id) -> bool {
        match self.survey.light.get() {
            Some((searched, has_light)) if searched == room => has_light,
            _ => {
                let has_light = self.search_for_light(room);
                self.survey.light.set(Some((room, has_light)));
                has_light
            }
        }
    }

    /// Records a write that may matter to who is on the battlefield, where, or under what number.
    #[inline]
    pub(super) fn record_battlefield_change(&mut self, id: Id, field: Field) {
        use Field::*;
        let matters = match field {
            _ if self.survey.battlefield_changes.is_none() => false,
            Location | Position | Dead | Friendliness | Initiative | LocalNumber => {
                self.is(id, kinds::CREATURE)
            }
            _ => field == Length,
        };
        match &mut self.survey.battlefield_changes {
            _ if !matters => {}
            Some(changes) if field != Length && changes.len() < MOST_BATTLEFIELD_CHANGES => {
                changes.push((id, field));
            }
            changes => *changes = None,
        }
    }

    /// Forgets the results that a write to this field may have changed.
    pub(super) fn invalidate_survey(&mut self, id: Id, field: Field) {
        self.survey.has_nothing_new = false;
        let affects_light = match field {
            Field::Lit => true,
            Field::Location | Field::Placement | Field::Open | Field::Searched => {
                self.flag(id, Field::Lit) || !self.items(id).is_empty()
            }
            _ => false,
        };
        if affects_light {
            self.survey.light.set(None);
        }
    }
}
