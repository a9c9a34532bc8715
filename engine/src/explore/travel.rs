//! Finding routes between rooms, and keeping the player lit, armed and healed on the way.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::driver::Node;
use super::explorer::Explorer;
use super::nearby::Nearby;
use super::path::{Input, Purpose};
use crate::model::exit::{Destination, Exit, direction};
use crate::model::{Id, Text, key, kinds};
use crate::parser::words_of;
use crate::world::{World, exits, light, things};

const MOST_DOSES: usize = 20;

/// A way from one room to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: Id,
    pub to: Id,
    way: Way,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    /// With its door.
    Exit(Text, Option<Id>),
    /// A command that a script answered by moving the player.
    Scripted(Input),
}

/// The command that takes an exit of the player's room.
pub fn exit_input(world: &World, name: &str) -> Input {
    let words = words_of(name).join(" ");
    Input::plain(match direction(name) {
        _ if world.is_opposed(Id::PLAYER) && light::is_lit(world, world.here()) => {
            format!("flee {words}")
        }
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
    reachable_from(BTreeSet::from([world.here()]), |room| {
        leading_to.remove(&room).unwrap_or_default()
    })
}

pub fn neighbours(world: &World, room: Id) -> Vec<Id> {
    let room_of = |exit: Exit| if let Destination::Room(to) = exit.to { Some(to) } else { None };
    exits::all(world, room).into_iter().filter_map(room_of).collect()
}

/// Some rooms, and all that `next` leads to from them.
pub fn reachable_from(
    mut rooms: BTreeSet<Id>,
    mut next: impl FnMut(Id) -> Vec<Id>,
) -> BTreeSet<Id> {
    let mut pending: Vec<Id> = rooms.iter().copied().collect();
    while let Some(room) = pending.pop() {
        pending.extend(next(room).into_iter().filter(|&room| rooms.insert(room)));
    }
    rooms
}

impl Explorer<'_> {
    /// The shortest route to a room that is wanted, along edges that are allowed.
    pub fn route(
        &mut self,
        from: &Node,
        is_allowed: impl Fn(&Edge) -> bool,
        is_wanted: impl Fn(&Self, Id) -> bool,
    ) -> Option<Vec<Edge>> {
        let mut arrivals = BTreeMap::<Id, Edge>::new();
        let mut pending = VecDeque::from([from.room]);
        while let Some(room) = pending.pop_front() {
            if is_wanted(self, room) {
                let back =
                    std::iter::successors(arrivals.get(&room), |edge| arrivals.get(&edge.from));
                let mut edges: Vec<Edge> = back.cloned().collect();
                edges.reverse();
                return Some(edges);
            }
            let mut edges = self.edges(from, room);
            self.shuffle(&mut edges);
            for edge in edges {
                if edge.to != from.room && !arrivals.contains_key(&edge.to) && is_allowed(&edge) {
                    pending.push_back(edge.to);
                    arrivals.insert(edge.to, edge);
                }
            }
        }
        None
    }

    pub fn edges(&mut self, node: &Node, from: Id) -> Vec<Edge> {
        let world = self.driver.world(node);
        let mut edges = Vec::new();
        for exit in exits::known(world, from) {
            if let Destination::Room(to) = exit.to
                && exit
                    .door
                    .is_none_or(|door| !things::is_shut(world, door) || self.opened.contains(&door))
            {
                edges.push(Edge { from, to, way: Way::Exit(exit.name, exit.door) });
            }
        }
        let scripted_exits = self.scripted_exits.get(&from).into_iter().flatten();
        edges.extend(scripted_exits.map(|(&to, input)| Edge {
            from,
            to,
            way: Way::Scripted(input.clone()),
        }));
        edges
    }

    /// Follows an edge, first opening its door and lighting a lamp if need be. It may end in another room than
    /// expected.
    pub fn cross(&mut self, from: &Node, edge: &Edge) -> Option<Node> {
        let world = self.driver.world(from);
        let light_input = world.get(edge.to, key::DARK).then(|| Nearby::new(world).light_input());
        let mut node = self.routine(from, light_input.flatten()).unwrap_or_else(|| from.clone());
        let input = match &edge.way {
            Way::Exit(name, door) => {
                let world = self.driver.world(&node);
                let shut = door.filter(|&door| things::is_shut(world, door));
                let opening = shut.map(|door| Nearby::new(world).input("open {}", &[door]));
                node = self.routine(&node, opening).unwrap_or(node);
                exit_input(self.driver.world(&node), name)
            }
            Way::Scripted(input) => input.clone(),
        };
        let node =
            self.routine(&node, Some(input.clone())).filter(|node| node.room != from.room)?;
        if node.room != edge.to {
            self.scripted_exits.entry(from.room).or_default().insert(node.room, input);
        }
        Some(node)
    }

    pub fn routine(&mut self, from: &Node, input: Option<Input>) -> Option<Node> {
        Some(self.attempt(from, &input?, Purpose::Routine)?.node)
    }

    /// Lights a lamp in the dark, takes up the best weapon and heals, as far as each works.
    pub fn prepare_player(&mut self, mut node: Node) -> Node {
        let world = self.driver.world(&node);
        if !light::is_lit(world, node.room) {
            let light_input = Nearby::new(world).light_input();
            node = self.routine(&node, light_input).unwrap_or(node);
        }
        let world = self.driver.world(&node);
        if world.is_opposed(Id::PLAYER) {
            return node;
        }
        for input in Nearby::new(world).rearming_inputs() {
            let weapon = input.things.first().copied();
            let armed = self.routine(&node, Some(input));
            if let Some(armed) =
                armed.filter(|it| self.driver.world(it).readied(Id::PLAYER) == weapon)
            {
                node = armed;
                break;
            }
        }
        for _ in 0..MOST_DOSES {
            let world = self.driver.world(&node);
            let wounds = world.get(Id::PLAYER, key::WOUNDS);
            let healing_inputs = Nearby::new(world).healing_inputs();
            let healed = healing_inputs.into_iter().find_map(|cure| {
                let next = self.routine(&node, Some(cure)).filter(|next| next.room == node.room)?;
                (self.driver.world(&next).get(Id::PLAYER, key::WOUNDS) < wounds).then_some(next)
            });
            let Some(healed) = healed else { break };
            node = healed;
        }
        node
    }
}
