//! The content of a map, without its layout: rooms, and the links that their exits make.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::compass::Bearing;
use crate::model::exit::{Destination, Exit};
use crate::model::{Id, Model, Side, key, kinds};
use crate::view::Viewer;
use crate::world::{World, exits, sight, things};

pub struct RoomGraph {
    pub title: String,
    /// In definition order. Links refer to rooms by their index here.
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    pub start: usize,
}

pub struct Room {
    pub id: String,
    pub name: String,
    pub is_dark: bool,
    pub monsters: Vec<Monster>,
}

pub struct Monster {
    /// With its number, if it is a group.
    pub name: String,
    /// `None` if the side is rolled when a game begins.
    pub side: Option<Side>,
}

/// An exit, with the one that leads back if there is one.
pub struct Link {
    pub from: usize,
    pub to: Target,
    pub out: ExitInfo,
    pub back: Option<ExitInfo>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Room(usize),
    Win,
    Nowhere,
}

pub struct ExitInfo {
    pub name: String,
    pub bearing: Option<Bearing>,
    pub door: Option<Door>,
}

#[derive(PartialEq, Eq)]
pub struct Door {
    /// Its name and state, and what opens it.
    pub description: String,
    pub state: DoorState,
    pub is_hidden: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DoorState {
    Open,
    Shut,
    Locked,
}

impl DoorState {
    pub fn name(self) -> &'static str {
        ["open", "shut", "locked"][self as usize]
    }
}

impl Monster {
    /// The sign that stands before its name, so that colour is not the only way to tell.
    pub fn sign(side: Option<Side>) -> char {
        match side {
            Some(Side::Enemy) => '▲',
            Some(Side::Neutral) => '●',
            Some(Side::Friend) => '♥',
            None => '◆',
        }
    }

    pub fn label(&self) -> String {
        format!("{} {}", Self::sign(self.side), self.name)
    }
}

impl Link {
    /// Its two rooms, if it has two.
    pub fn rooms(&self) -> Option<[usize; 2]> {
        match self.to {
            Target::Room(to) if to != self.from => Some([self.from, to]),
            _ => None,
        }
    }

    pub fn exits(&self) -> [Option<&ExitInfo>; 2] {
        [Some(&self.out), self.back.as_ref()]
    }

    pub fn bearings(&self) -> [Option<Bearing>; 2] {
        self.exits().map(|way| way?.bearing)
    }
}

impl RoomGraph {
    pub fn of(model: Arc<Model>) -> Self {
        Self::of_world(&World::new(model, 0), Viewer::Author)
    }

    pub fn of_world(world: &World, viewer: Viewer) -> Self {
        let is_author = viewer == Viewer::Author;
        let ids = world.ids();
        let is_known = |id| world.is(id, kinds::ROOM) && (is_author || world.get(id, key::SEEN));
        let room_ids: Vec<Id> = ids.iter().copied().filter(|&id| is_known(id)).collect();
        let indexes: BTreeMap<Id, usize> = room_ids.iter().copied().zip(0..).collect();
        let room = |&id: &Id| Room {
            id: plain(world.directory.name(id)),
            name: name_of(world, id),
            is_dark: world.get(id, key::DARK),
            monsters: Vec::new(),
        };
        let mut rooms: Vec<Room> = room_ids.iter().map(room).collect();
        for &id in ids.iter().filter(|_| is_author) {
            let index = world.room_of(id).and_then(|room| indexes.get(&room));
            if let (Some(&index), Some(monster)) = (index, monster(world, id)) {
                rooms[index].monsters.push(monster);
            }
        }
        let mut links = Vec::new();
        for (from, &id) in room_ids.iter().enumerate() {
            for exit in
                if is_author { exits::all(world, id) } else { sight::listed_exits(world, id) }
            {
                let to = match exit.to {
                    Destination::Room(to) => {
                        indexes.get(&to).map_or(Target::Nowhere, |&to| Target::Room(to))
                    }
                    Destination::WayOut if is_author => Target::Win,
                    Destination::WayOut | Destination::Nowhere => Target::Nowhere,
                };
                links.push(Link { from, to, out: way(world, &exit), back: None });
            }
        }
        // Not the player's room, or the layout would change with each step.
        let start = world
            .model
            .get(Id::PLAYER, key::LOCATION)
            .or(world.model.get(Id::ADVENTURE, key::START));
        let start = start.and_then(|room| indexes.get(&room)).copied().unwrap_or(0);
        Self { title: plain(world.model.title()), rooms, links: paired(links), start }
    }

    /// The ports that compass exits use. A port is a side or corner of a room's box.
    pub fn ports_in_use(&self) -> BTreeSet<(usize, Bearing)> {
        let mut ports = BTreeSet::new();
        for link in &self.links {
            let rooms = link.rooms().unwrap_or([link.from; 2]);
            let ends = rooms.into_iter().zip(link.bearings());
            ports.extend(ends.filter_map(|(room, bearing)| Some((room, bearing?))));
        }
        ports
    }
}

/// Joins each exit to one that leads back: first to its exact opposite, and then to any.
fn paired(links: Vec<Link>) -> Vec<Link> {
    let mut by_rooms = BTreeMap::<[usize; 2], Vec<usize>>::new();
    for (index, link) in links.iter().enumerate() {
        link.rooms().into_iter().for_each(|rooms| by_rooms.entry(rooms).or_default().push(index));
    }
    let mut links: Vec<Option<Link>> = links.into_iter().map(Some).collect();
    let tests: [fn(&ExitInfo, &ExitInfo) -> bool; 2] =
        [|out, back| out.bearing.map(Bearing::opposite) == back.bearing, |_, _| true];
    for fits in tests {
        for index in 0..links.len() {
            let Some(mut link) = links[index].take() else { continue };
            let is_partner = |&&other: &&usize| {
                links[other]
                    .as_ref()
                    .is_some_and(|it| it.back.is_none() && fits(&link.out, &it.out))
            };
            let others = link.rooms().and_then(|[from, to]| by_rooms.get(&[to, from]));
            if let Some(&other) = others.into_iter().flatten().find(is_partner)
                && link.back.is_none()
            {
                link.back = links[other].take().map(|other| other.out);
            }
            links[index] = Some(link);
        }
    }
    links.into_iter().flatten().collect()
}

fn way(world: &World, exit: &Exit) -> ExitInfo {
    let door = exit.door.map(|door| {
        let state = match things::is_shut(world, door) {
            true if world.get(door, key::LOCKED) => DoorState::Locked,
            true => DoorState::Shut,
            false => DoorState::Open,
        };
        let is_hidden = world.get(door, key::HIDDEN);
        let mut description = format!("{}: {}", name_of(world, door), state.name());
        if is_hidden {
            description += ", hidden";
        }
        if let Some(key) = world.get(door, key::KEY).filter(|_| state == DoorState::Locked) {
            description += &format!(", opened by {}", name_of(world, key));
        }
        Door { description, state, is_hidden }
    });
    ExitInfo { name: plain(&exit.name), bearing: Bearing::named(&exit.name), door }
}

/// A monster itself, or the one that an item holds captive or disguises.
fn monster(world: &World, id: Id) -> Option<Monster> {
    let within = |key, note| Some((world.get::<Option<Id>>(id, key)?, note));
    let (who, note) = match world.is(id, kinds::MONSTER) {
        true => (id, ""),
        false => within(key::CAPTIVE, " (captive)").or(within(key::DISGUISES, " (disguised)"))?,
    };
    let count =
        if world.members(who) > 1 { format!(" ×{}", world.members(who)) } else { String::new() };
    let side = world.get(who, key::FRIENDLINESS).code();
    Some(Monster { name: format!("{}{count}{note}", name_of(world, who)), side })
}

fn name_of(world: &World, id: Id) -> String {
    plain(world.text(id, key::NAME))
}

/// The text on one line, without control characters or others that XML forbids.
fn plain(text: &str) -> String {
    let is_gap =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
