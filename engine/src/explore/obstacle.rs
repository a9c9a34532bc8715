//! Works out what kept the explorer out of each room that it did not reach.

use std::collections::{BTreeMap, BTreeSet};

use super::explorer::Explorer;
use super::report::one_line;
use super::travel::{neighbours, reachable_from};
use super::{Obstacle, UnreachedRoom};
use crate::model::exit::{Destination, Exit};
use crate::model::{Field, Id, key, kinds};
use crate::world::{World, exits, things};

pub fn unreached(explorer: &Explorer<'_>, reached: &BTreeSet<Id>) -> Vec<UnreachedRoom> {
    let world = &World::new(explorer.driver.game.world().model.clone(), 0);
    let mut rooms = world.ids();
    rooms.retain(|&id| world.is(id, kinds::ROOM));
    let mut ways_in = BTreeMap::<Id, Vec<(Id, Exit)>>::new();
    for &from in &rooms {
        for exit in exits::all(world, from) {
            if let Destination::Room(to) = exit.to
                && to != from
            {
                ways_in.entry(to).or_default().push((from, exit));
            }
        }
    }
    rooms.retain(|room| !reached.contains(room));
    let name = |id| world.directory.name(id);
    let explain = |from: Id, exit: &Exit| {
        let way = format!("the exit {} from {}", exit.name, name(from));
        match exit
            .door
            .filter(|&door| things::is_shut(world, door) && !explorer.opened.contains(&door))
        {
            _ if !reached.contains(&from) => {
                (Obstacle::Beyond, format!("it lies beyond {}, which was not reached", name(from)))
            }
            Some(door) => {
                (Obstacle::Door, format!("{way} is shut by {}", describe_lock(world, door)))
            }
            None if explorer.defeats.contains(&from)
                && !explorer.checkpoints.contains_key(&from) =>
            {
                (Obstacle::Fight, format!("{way} lies past a fight that was not won"))
            }
            None => (Obstacle::Untaken, format!("{way} was never passed")),
        }
    };
    let connected = reachable_from(reached.clone(), |room| neighbours(world, room));
    let describe = |room: Id| {
        let ways = ways_in.get(&room).map_or(&[][..], Vec::as_slice);
        let usable = ways.iter().filter(|(from, _)| connected.contains(from));
        let reasons = usable.map(|(from, exit)| explain(*from, exit));
        let (obstacle, reason) = reasons
            .min_by_key(|(obstacle, _)| *obstacle == Obstacle::Beyond)
            .unwrap_or_else(|| {
                let but =
                    if ways.is_empty() { "" } else { ", except from rooms that are cut off too" };
                (Obstacle::NoWayIn, format!("no exit leads to it{but}"))
            });
        UnreachedRoom { id: one_line(name(room)), obstacle, reason: one_line(&reason) }
    };
    rooms.into_iter().map(describe).collect()
}

fn describe_lock(world: &World, door: Id) -> String {
    let name = |id| world.directory.name(id);
    let detail = match world.get(door, key::KEY) {
        _ if !world.get(door, key::LOCKED) => String::new(),
        Some(key) if world.room_of(key).is_none() => {
            format!(", whose key {} starts offstage", name(key))
        }
        Some(key) => format!(", whose key is {}", name(key)),
        None if world.has(door, Field::STRENGTH) => ", which must be smashed".into(),
        None => ", which has no key".into(),
    };
    format!("{}{detail}", name(door))
}
