//! Whether a room is lit.

use super::{World, things};
use crate::model::{Id, key};

#[inline]
pub fn is_lit(world: &World, room: Id) -> bool {
    !world.get(room, key::DARK) || has_light(world, room)
}

/// Whether anything shines in a room.
#[inline]
pub fn has_light(world: &World, room: Id) -> bool {
    match world.caches.light.get() {
        Some((searched, has_light)) if searched == room => has_light,
        _ => {
            let has_light = search_for_light(world, room);
            world.caches.light.set(Some((room, has_light)));
            has_light
        }
    }
}

/// [`has_light`] without its cache.
#[cold]
#[inline(never)]
pub(super) fn search_for_light(world: &World, room: Id) -> bool {
    let gives_light = |item| world.get(item, key::LIT);
    let shines = |&place: &Id| {
        world.items(place).iter().any(|&item| {
            gives_light(item)
                || !world.items(item).is_empty()
                    && things::nested(world, item, |inner| things::is_exposed(world, inner))
                        .into_iter()
                        .any(gives_light)
        })
    };
    world.creatures(room).iter().chain([&room]).any(shines)
}
