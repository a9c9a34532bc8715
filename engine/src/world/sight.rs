//! What the player can see of the room. Its description and `view::Scene` both come from here.

use super::{World, exits, light, things};
use crate::model::exit::{Destination, Exit};
use crate::model::{Id, Text, key};

/// The player's room, as far as the light shows it. In the dark the lists are empty.
pub struct Sight {
    pub room: Id,
    pub is_lit: bool,
    /// The room's `name` or, in the dark, its `dark_name`.
    pub name: Option<Text>,
    pub monsters: Vec<Id>,
    /// The listed items, without their contents.
    pub items: Vec<Id>,
    pub exits: Vec<Exit>,
}

pub fn current(world: &World) -> Sight {
    of_room(world, world.here(), light::is_lit(world, world.here()))
}

/// What the player sees, with the name and exits of `room`. The room's `describe` handler may have
/// moved the player or changed the light, and these must still match the text that it gave.
pub fn of_room(world: &World, room: Id, is_lit: bool) -> Sight {
    Sight {
        room,
        is_lit,
        name: world.get(room, if is_lit { key::NAME } else { key::DARK_NAME }).cloned(),
        monsters: monsters_in_sight(world),
        items: items_in_sight(world),
        exits: if is_lit { listed_exits(world, room) } else { Vec::new() },
    }
}

/// The monsters in the player's room, as far as the light shows them.
pub fn monsters_in_sight(world: &World) -> Vec<Id> {
    let present =
        if light::is_lit(world, world.here()) { world.creatures(world.here()) } else { &[] };
    present.iter().copied().filter(|&who| who != Id::PLAYER).collect()
}

/// The items that a description of the player's room lists.
pub fn items_in_sight(world: &World) -> Vec<Id> {
    let mut items = if light::is_lit(world, world.here()) {
        exits::items_and_doors(world, world.here())
    } else {
        Vec::new()
    };
    items.retain(|&item| world.get(item, key::LISTED) && !things::is_concealed(world, item));
    items
}

/// The exits that a description of the room names: those that are known and lead somewhere.
pub fn listed_exits(world: &World, room: Id) -> Vec<Exit> {
    let mut exits = exits::known(world, room);
    exits.retain(|exit| exit.to != Destination::Nowhere);
    exits
}

/// Whether someone who looks at an item's container can see the item.
pub fn is_visible_in_container(world: &World, item: Id) -> bool {
    things::is_exposed(world, item) && !things::is_concealed(world, item)
}

/// Whether a description of an item's container names the item.
pub fn is_listed_in_container(world: &World, item: Id) -> bool {
    is_visible_in_container(world, item) && world.get(item, key::LISTED)
}
