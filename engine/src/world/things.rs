//! What is inside things, and what keeps the player from them.

use super::World;
use crate::format::Switch;
use crate::model::{Field, Id, MOST_GOLD, Placement, key, kinds};

/// Every item within a place, at any depth. An item for which `include` is false is skipped, along
/// with its contents.
pub fn nested(world: &World, place: Id, include: impl Fn(Id) -> bool) -> Vec<Id> {
    let mut found: Vec<Id> =
        world.items(place).iter().copied().filter(|&item| include(item)).collect();
    let mut next = 0;
    while let Some(&container) = found.get(next) {
        found.extend(world.items(container).iter().filter(|&&item| include(item)));
        next += 1;
    }
    found
}

pub fn placement(world: &World, item: Id) -> Placement {
    world.get(item, key::PLACEMENT).unwrap_or(Placement::In)
}

/// The item's `guard`, if that monster is alive and in the same room as `who`.
pub fn present_guard(world: &World, who: Id, item: Id) -> Option<Id> {
    world.get(item, key::GUARD).filter(|&guard| world.together(who, guard))
}

/// The monster that stops `who` from taking the item. Only the player is ever stopped.
pub fn guard_against_taking(world: &World, who: Id, item: Id) -> Option<Id> {
    let applies = who == Id::PLAYER && world.model.format.has(Switch::GuardStopsTaking);
    present_guard(world, who, item).filter(|_| applies)
}

pub fn is_shut(world: &World, item: Id) -> bool {
    world.get(item, key::OPEN) == Some(false)
}

/// Whether the container that directly holds an item, if one does, lets it be seen.
pub fn is_exposed(world: &World, item: Id) -> bool {
    let Some(container) =
        world.get(item, key::LOCATION).filter(|&place| world.is(place, kinds::ITEM))
    else {
        return true;
    };
    match placement(world, item) {
        Placement::In => !is_shut(world, container),
        Placement::On => true,
        Placement::Under | Placement::Behind => world.get(container, key::SEARCHED),
    }
}

/// Whether an item is hidden, or is embedded in the room's description until the player names it.
pub fn is_concealed(world: &World, item: Id) -> bool {
    world.get(item, key::HIDDEN) || world.get(item, key::EMBEDDED)
}

/// How many a record stands for: the members of a group, or the things in a stack.
pub fn number(world: &World, id: Id) -> i32 {
    world.members(id).max(world.get(id, key::QUANTITY))
}

/// The weight of a whole stack, without its contents.
pub fn weight(world: &World, item: Id) -> i32 {
    world.get(item, key::WEIGHT).saturating_mul(number(world, item))
}

/// The value of a whole stack.
pub fn worth(world: &World, item: Id) -> i32 {
    world.get(item, key::WORTH).saturating_mul(number(world, item)).clamp(-MOST_GOLD, MOST_GOLD)
}

/// Whether it comes from a room's `scenery`.
pub fn is_scenery(world: &World, id: Id) -> bool {
    world.model.record(id).is_some_and(|record| record.is_generated)
        && world.model.coins != Some(id)
}

/// What the player is in or on, and which of the two.
pub fn seat(world: &World) -> Option<(Id, Placement)> {
    let seat = world.get(Id::PLAYER, key::INSIDE)?;
    let placement = world.get(Id::PLAYER, key::INSIDE_PLACEMENT).unwrap_or(Placement::In);
    (world.get(seat, key::LOCATION) == Some(world.here())).then_some((seat, placement))
}

/// Its id in the file of the visiting character who brought it.
pub fn own_id(world: &World, thing: Id) -> Option<&str> {
    world.directory.name(world.original(thing)).strip_prefix(world.model.character_prefix.as_ref()?)
}

/// Whether the adventure hands it to a visiting character at its start. They do not keep it.
pub fn is_lent(world: &World, thing: Id) -> bool {
    world.model.has_character()
        && world.template(thing).is_none()
        && world.file_value(thing, Field::LOCATION).id() == Some(Id::PLAYER)
        && own_id(world, thing).is_none()
}
