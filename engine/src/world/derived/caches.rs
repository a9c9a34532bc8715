//! Results that would take a search of the player's room, kept until a write could change them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use crate::model::{Field, Id, key, kinds};
use crate::world::World;

/// Past this many changes, rechecking the whole battlefield is as fast as checking each change.
const MOST_BATTLEFIELD_CHANGES: usize = 16;

#[derive(Clone, Default)]
pub struct Caches {
    /// Whether the player has been told of all that is in sight.
    pub has_nothing_new: bool,
    /// The room that was last searched for a light, and whether it has one.
    pub(in crate::world) light: Cell<Option<(Id, bool)>>,
    /// How far varied texts have got, until [`crate::world::text::keep_progress`] stores it.
    pub(in crate::world) times_shown: RefCell<BTreeMap<i64, i64>>,
    /// Items that are inside themselves, and so count in no total of weight.
    pub(super) uncounted_items: Vec<Id>,
    /// The writes to creatures since the battlefield was last updated. `None` means that all of it
    /// must be rechecked.
    pub battlefield_changes: Option<Vec<(Id, Field)>>,
}

/// Records a write that may matter to who is on the battlefield, where, or under what number.
#[inline]
pub(super) fn record_battlefield_change(world: &mut World, id: Id, field: Field) {
    let matters = match field {
        _ if world.caches.battlefield_changes.is_none() => false,
        Field::LOCATION
        | Field::POSITION
        | Field::DEAD
        | Field::FRIENDLINESS
        | Field::INITIATIVE
        | Field::LOCAL_NUMBER => world.is(id, kinds::CREATURE),
        _ => field == Field::LENGTH,
    };
    match &mut world.caches.battlefield_changes {
        _ if !matters => {}
        Some(changes) if field != Field::LENGTH && changes.len() < MOST_BATTLEFIELD_CHANGES => {
            changes.push((id, field));
        }
        changes => *changes = None,
    }
}

/// Forgets the results that a write to this field may have changed.
pub(super) fn invalidate(world: &mut World, id: Id, field: Field) {
    world.caches.has_nothing_new = false;
    let affects_light = match field {
        Field::LIT => true,
        Field::LOCATION | Field::PLACEMENT | Field::OPEN | Field::SEARCHED => {
            world.get(id, key::LIT) || !world.items(id).is_empty()
        }
        _ => false,
    };
    if affects_light {
        world.caches.light.set(None);
    }
}
