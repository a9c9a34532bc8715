//! What is directly in each place, kept as lists in definition order.

use smallvec::SmallVec;

use super::World;
use super::id_list::IdList;
use crate::model::{Id, Side, key, kinds};

#[derive(Clone, Default)]
pub struct Contents {
    creatures: IdList,
    items: IdList,
    /// The living creatures, by side.
    sides: [IdList; 3],
}

/// One of a place's lists.
#[derive(Clone, Copy)]
pub enum List {
    Creatures,
    Items,
    Living(Side),
}

impl Contents {
    /// Copies `other`, reusing this one's allocations.
    pub fn copy_from(&mut self, other: &Self) {
        self.creatures.copy_from(&other.creatures);
        self.items.copy_from(&other.items);
        self.sides.iter_mut().zip(&other.sides).for_each(|(own, other)| own.copy_from(other));
    }

    fn list_mut(&mut self, list: List) -> &mut IdList {
        match list {
            List::Creatures => &mut self.creatures,
            List::Items => &mut self.items,
            List::Living(side) => &mut self.sides[side as usize],
        }
    }
}

impl World {
    /// The player and monsters directly in a place.
    #[inline]
    pub fn creatures(&self, place: Id) -> &[Id] {
        self.list(place, List::Creatures)
    }

    /// A copy of [`World::creatures`], to iterate over while the world changes.
    #[inline]
    pub fn copy_of_creatures(&self, place: Id) -> SmallVec<[Id; 8]> {
        SmallVec::from_slice(self.creatures(place))
    }

    /// The items directly in a room, a container or someone's hands.
    #[inline]
    pub fn items(&self, place: Id) -> &[Id] {
        self.list(place, List::Items)
    }

    #[inline]
    pub(super) fn list(&self, place: Id, list: List) -> &[Id] {
        self.contents.get(place.index()).map_or(&[], |contents| match list {
            List::Creatures => &contents.creatures,
            List::Items => &contents.items,
            List::Living(side) => &contents.sides[side as usize],
        })
    }
}

/// Adds a thing to its location's contents.
pub(super) fn enter(world: &mut World, id: Id) {
    if let Some(place) = world.get(id, key::LOCATION) {
        add_to_list(world, place, list_for(world, id), id);
    }
}

/// Removes a thing from its location's contents.
pub(super) fn leave(world: &mut World, id: Id) {
    if let Some(place) = world.get(id, key::LOCATION) {
        remove_from_list(world, place, list_for(world, id), id);
    }
}

fn list_for(world: &World, id: Id) -> List {
    if world.is(id, kinds::CREATURE) { List::Creatures } else { List::Items }
}

pub(super) fn add_to_list(world: &mut World, place: Id, list: List, id: Id) {
    let at = index_by_order(world, world.list(place, list), id);
    if let Some(contents) = contents_mut(world, place) {
        contents.list_mut(list).insert(at, id);
    }
}

pub(super) fn remove_from_list(world: &mut World, place: Id, list: List, id: Id) {
    let listed = world.list(place, list);
    let from = index_by_order(world, listed, id);
    if let Some(offset) = listed[from..].iter().position(|&other| other == id)
        && let Some(contents) = contents_mut(world, place)
    {
        contents.list_mut(list).remove(from + offset);
    }
}

/// Where in a list a record is, or would go.
fn index_by_order(world: &World, listed: &[Id], id: Id) -> usize {
    let order = world.order(id);
    listed.partition_point(|&other| world.order(other) < order)
}

fn contents_mut(world: &mut World, place: Id) -> Option<&mut Contents> {
    (place.index() < world.contents.len()).then(|| {
        world.fight_data_mut(place);
        &mut world.contents[place.index()]
    })
}
