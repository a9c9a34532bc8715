//! A spell, as the rules find it from its name.

use super::{Field, Id, Model, Text};

#[derive(Clone, Debug)]
pub struct Spell {
    pub record: Id,
    /// The id that the author wrote, which also names it in `spells` and in events.
    pub key: Text,
    /// A creature's chance to cast it, such as `spells.frost`.
    pub ability: Field,
}

impl Model {
    pub fn spell(&self, key: &str) -> Option<&Spell> {
        self.spells.iter().find(|spell| *spell.key == key)
    }
}
