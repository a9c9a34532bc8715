//! What the player can see of the room. Its description and `view::Scene` both come from here.

use super::World;
use crate::model::exit::{Destination, Exit};
use crate::model::{Id, Text, key};

/// The player's room, as far as the light shows it. In the dark the lists are empty.
pub struct Sight {
    pub room: Id,
    pub is_lit: bool,
    /// The room's `name` or, in the dark, its `dark_name`.
    pub name: Option<Text>,
    pub monsters: Vec<Id>,
    /// Without their contents.
    pub items: Vec<Id>,
    pub exits: Vec<Exit>,
}

impl World {
    pub fn sight(&self) -> Sight {
        self.sight_of(self.here(), self.is_lit(self.here()))
    }

    /// For a description that began in `room`, whose `describe` handler may since have moved the
    /// player or changed the light. The name and the exits match the text that the handler gave.
    pub fn sight_of(&self, room: Id, is_lit: bool) -> Sight {
        Sight {
            room,
            is_lit,
            name: self.get(room, if is_lit { key::NAME } else { key::DARK_NAME }).cloned(),
            monsters: self.monsters_in_sight(),
            items: self.items_in_sight(),
            exits: if is_lit { self.listed_exits(room) } else { Vec::new() },
        }
    }

    /// The exits that a description of the room names: those that are known and lead somewhere.
    pub fn listed_exits(&self, room: Id) -> Vec<Exit> {
        let mut exits = self.known_exits(room);
        exits.retain(|exit| exit.to != Destination::Nowhere);
        exits
    }

    /// Whether someone who looks at an item's container can see the item.
    pub fn is_visible_in_container(&self, item: Id) -> bool {
        self.is_exposed(item) && !self.is_concealed(item)
    }

    /// Whether a description of an item's container names the item.
    pub fn is_listed_in_container(&self, item: Id) -> bool {
        self.is_visible_in_container(item) && self.get(item, key::LISTED)
    }
}
