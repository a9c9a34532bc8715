//! Finding the way from room to room, and keeping fit on it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::explorer::Explorer;
use super::kit::Scene;
use super::pilot::Spot;
use super::trail::{Order, Purpose};
use crate::model::exit::{Destination, Exit, direction};
use crate::model::{Field, Id, Text, kinds};
use crate::parser::words_of;
use crate::world::World;

const MOST_DOSES: usize = 20;

/// A way from one room to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leg {
    pub from: Id,
    pub to: Id,
    way: Way,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    /// With its door.
    Exit(Text, Option<Id>),
    Portal(Order),
}

/// The order that takes an exit of the player's room.
pub fn way_order(world: &World, name: &str) -> Order {
    let words = words_of(name).join(" ");
    Order::plain(match direction(name) {
        _ if world.is_opposed(Id::PLAYER) && world.is_lit(world.here()) => format!("flee {words}"),
        Some(_) => words,
        None => format!("go {words}"),
    })
}

/// The rooms from which exits lead back to the player's, whatever doors are in the way.
pub fn rooms_with_a_way_back(world: &World) -> BTreeSet<Id> {
    let mut leading_to = BTreeMap::<Id, Vec<Id>>::new();
    for room in world.directory.ids().filter(|&id| world.is(id, kinds::ROOM)) {
        neighbours(world, room)
            .into_iter()
            .for_each(|to| leading_to.entry(to).or_default().push(room));
    }
    spread(BTreeSet::from([world.here()]), |room| leading_to.remove(&room).unwrap_or_default())
}

pub fn neighbours(world: &World, room: Id) -> Vec<Id> {
    let room_of = |exit: Exit| if let Destination::Room(to) = exit.to { Some(to) } else { None };
    world.exits(room).into_iter().filter_map(room_of).collect()
}

/// Some rooms, and all that `next` leads to from them.
pub fn spread(mut rooms: BTreeSet<Id>, mut next: impl FnMut(Id) -> Vec<Id>) -> BTreeSet<Id> {
    let mut pending: Vec<Id> = rooms.iter().copied().collect();
    while let Some(room) = pending.pop() {
        pending.extend(next(room).into_iter().filter(|&room| rooms.insert(room)));
    }
    rooms
}

impl Explorer<'_> {
    /// The shortest way to a room that is wanted, by the legs that are allowed.
    pub fn route(
        &mut self,
        from: &Spot,
        is_allowed: impl Fn(&Leg) -> bool,
        is_wanted: impl Fn(&Self, Id) -> bool,
    ) -> Option<Vec<Leg>> {
        let mut arrivals = BTreeMap::<Id, Leg>::new();
        let mut pending = VecDeque::from([from.room]);
        while let Some(room) = pending.pop_front() {
            if is_wanted(self, room) {
                let back =
                    std::iter::successors(arrivals.get(&room), |leg| arrivals.get(&leg.from));
                let mut legs: Vec<Leg> = back.cloned().collect();
                legs.reverse();
                return Some(legs);
            }
            let mut legs = self.legs(from, room);
            self.shuffle(&mut legs);
            for leg in legs {
                if leg.to != from.room && !arrivals.contains_key(&leg.to) && is_allowed(&leg) {
                    pending.push_back(leg.to);
                    arrivals.insert(leg.to, leg);
                }
            }
        }
        None
    }

    pub fn legs(&mut self, spot: &Spot, from: Id) -> Vec<Leg> {
        let world = self.pilot.world(spot);
        let mut legs = Vec::new();
        for exit in world.known_exits(from) {
            if let Destination::Room(to) = exit.to
                && exit.door.is_none_or(|door| !world.is_shut(door) || self.opened.contains(&door))
            {
                legs.push(Leg { from, to, way: Way::Exit(exit.name, exit.door) });
            }
        }
        let portals = self.portals.get(&from).into_iter().flatten();
        legs.extend(portals.map(|(&to, order)| Leg { from, to, way: Way::Portal(order.clone()) }));
        legs
    }

    /// Takes a leg, with its door open and a lamp lit if need be. It may end somewhere else.
    pub fn cross(&mut self, from: &Spot, leg: &Leg) -> Option<Spot> {
        let world = self.pilot.world(from);
        let lighting = world.flag(leg.to, Field::Dark).then(|| Scene::new(world).lighting());
        let mut spot = self.routine(from, lighting.flatten()).unwrap_or_else(|| from.clone());
        let order = match &leg.way {
            Way::Exit(name, door) => {
                let world = self.pilot.world(&spot);
                let shut = door.filter(|&door| world.is_shut(door));
                let opening = shut.map(|door| Scene::new(world).order("open {}", &[door]));
                spot = self.routine(&spot, opening).unwrap_or(spot);
                way_order(self.pilot.world(&spot), name)
            }
            Way::Portal(order) => order.clone(),
        };
        let spot =
            self.routine(&spot, Some(order.clone())).filter(|spot| spot.room != from.room)?;
        if spot.room != leg.to {
            self.portals.entry(from.room).or_default().insert(spot.room, order);
        }
        Some(spot)
    }

    pub fn routine(&mut self, from: &Spot, order: Option<Order>) -> Option<Spot> {
        Some(self.attempt(from, &order?, Purpose::Routine)?.spot)
    }

    /// Lights a lamp in the dark, takes up the best weapon and heals, as far as each works.
    pub fn prepare_player(&mut self, mut spot: Spot) -> Spot {
        let world = self.pilot.world(&spot);
        if !world.is_lit(spot.room) {
            let lighting = Scene::new(world).lighting();
            spot = self.routine(&spot, lighting).unwrap_or(spot);
        }
        let world = self.pilot.world(&spot);
        if world.is_opposed(Id::PLAYER) {
            return spot;
        }
        for order in Scene::new(world).rearming() {
            let weapon = order.things.first().copied();
            let armed = self.routine(&spot, Some(order));
            if let Some(armed) =
                armed.filter(|it| self.pilot.world(it).readied(Id::PLAYER) == weapon)
            {
                spot = armed;
                break;
            }
        }
        for _ in 0..MOST_DOSES {
            let world = self.pilot.world(&spot);
            let wounds = world.int(Id::PLAYER, Field::Wounds);
            let cures = Scene::new(world).cures();
            let healed = cures.into_iter().find_map(|cure| {
                let next = self.routine(&spot, Some(cure)).filter(|next| next.room == spot.room)?;
                (self.pilot.world(&next).int(Id::PLAYER, Field::Wounds) < wounds).then_some(next)
            });
            let Some(healed) = healed else { break };
            spot = healed;
        }
        spot
    }
}
