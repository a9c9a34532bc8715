//! Who is alive on each side in each place, updated one creature at a time.

use crate::model::{Id, Side, key};
use crate::world::World;
use crate::world::contents::{self, List};

/// Updates the lists after a creature's location, side or death has been written.
pub(super) fn update_sides(world: &mut World, who: Id) {
    let place = world.get(who, key::LOCATION).filter(|_| !world.get(who, key::DEAD));
    let after = place.map(|place| (place, world.side(who)));
    let before = std::mem::replace(&mut world.derived_mut(who).listed_side, after);
    if before != after {
        if let Some((place, side)) = before {
            contents::remove_from_list(world, place, List::Living(side), who);
            if world.list(place, List::Living(side)).is_empty() {
                derive_all_opposed(world, place);
            }
        }
        if let Some((place, side)) = after {
            contents::add_to_list(world, place, List::Living(side), who);
            if world.list(place, List::Living(side)).len() == 1 {
                derive_all_opposed(world, place);
            }
        }
    }
    derive_opposed(world, who);
}

fn derive_all_opposed(world: &mut World, place: Id) {
    for at in 0..world.creatures(place).len() {
        derive_opposed(world, world.creatures(place)[at]);
    }
}

fn derive_opposed(world: &mut World, who: Id) {
    let is_opposed = world.opponents(who).len() > 0;
    world.derived_mut(who).is_opposed = is_opposed;
}

/// Whether the stored lists for the player's room match freshly computed ones.
pub(super) fn are_sides_correct(world: &World) -> bool {
    let room = world.here();
    [Side::Friend, Side::Neutral, Side::Enemy].into_iter().all(|side| {
        let mut living = world.creatures(room).to_vec();
        living.retain(|&who| world.side(who) == side && !world.get(who, key::DEAD));
        world.list(room, List::Living(side)) == living
    })
}
