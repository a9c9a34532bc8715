//! Results that would take a search of the player's room, kept until a write could change them.

use std::cell::Cell;

use crate::model::{Field, Id};
use crate::world::World;

#[derive(Default)]
pub struct Survey {
    pub has_nothing_new: bool,
    /// The room that was last searched for a light, and whether it has one.
    light: Cell<Option<(Id, bool)>>,
    /// Items that are inside themselves, and so count in no total of weight.
    pub(super) uncounted_items: Vec<Id>,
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
