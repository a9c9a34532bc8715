//! Fights in a row, in one game: through a list of rooms, or along a transcript.

mod journey;
mod legs;
mod recording;
mod typing;

use std::sync::Arc;

pub use journey::{End, Visit, play};
pub use legs::{Leg, Legs};

use super::adventure::{Adventure, Encounter, Origin, interval_of};
use crate::diagnostic::{Diagnostic, Problem, suggest};
use crate::limits;
use crate::model::exit::Exit;
use crate::model::{Id, Value, key};
use crate::source::{Files, has_extension};
use recording::{Recording, Step};

/// Fights in a row, with wounds, ammunition, spells and loot carried from each to the next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// What it was asked for by: its name, its rooms or its transcript's path.
    pub name: String,
    /// The `policy` of its `[routes.NAME]` table.
    pub policy: Option<String>,
    target: Option<(f64, f64)>,
    way: Way,
}

#[derive(Clone, Debug, PartialEq)]
enum Way {
    Rooms(Vec<String>),
    Transcript(Recording),
}

/// A route whose names have been looked up in one adventure.
pub struct Itinerary {
    pub route: Route,
    stops: Stops,
}

enum Stops {
    /// Each with the way in to take if the room before has no exit to it.
    Rooms(Vec<(Id, Option<(Id, Exit)>)>),
    Steps(Vec<Step>),
}

impl Route {
    /// Reads a route's name, the path of a transcript among `files`, or rooms' ids with commas between.
    pub fn find(adventure: &Adventure, files: &dyn Files, text: &str) -> Result<Self, Diagnostic> {
        let model = &adventure.model;
        let name = text.trim();
        let table = model.get(Id::ADVENTURE, key::ROUTES).at(name);
        let is_path = has_extension(name, "transcript") || name.contains('/');
        let way = match table.at("transcript").str().or(is_path.then_some(name)) {
            Some(path) => Way::Transcript(Recording::read(files, path)?),
            None if table.is_nil() => Way::Rooms(listed_rooms(adventure, name)?),
            None => {
                let rooms = table.at("rooms").members();
                Way::Rooms(rooms.map(|room| room.show(&model.directory)).collect())
            }
        };
        let policy = table.at("policy").str().map(String::from);
        Ok(Self { name: name.into(), policy, target: interval_of(table.at("win_rate")), way })
    }

    /// The names of the adventure's routes that have a `win_rate`, in alphabetical order.
    pub fn with_targets(adventure: &Adventure) -> Vec<String> {
        let targeted = named(adventure).filter(|(_, table)| !table.at("win_rate").is_nil());
        targeted.map(|(name, _)| name.into()).collect()
    }

    /// The whole route as one encounter, which is won by getting to its end.
    pub fn encounter(&self, adventure: &Adventure) -> Result<Encounter, Diagnostic> {
        let start = adventure.model.get(Id::PLAYER, key::LOCATION).unwrap_or(Id::PLAYER);
        let ((room, entrance), stops) = match &self.way {
            Way::Transcript(recording) => {
                ((start, None), Stops::Steps(recording.steps(&adventure.model)))
            }
            Way::Rooms(names) => {
                let entrances = adventure.entrances();
                let stop = |name: &String| {
                    adventure.room(name).map(|room| (room, entrances.get(&room).cloned()))
                };
                let rooms = names.iter().map(stop).collect::<Result<Vec<_>, _>>()?;
                (rooms.first().cloned().unwrap_or((start, None)), Stops::Rooms(rooms))
            }
        };
        let itinerary = Some(Arc::new(Itinerary { route: self.clone(), stops }));
        let alone = Encounter::new(Arc::new(adventure.clone()), room, Origin::Arrival(entrance));
        Ok(Encounter { itinerary, ..alone })
    }

    pub(super) fn target(&self) -> Option<(f64, f64)> {
        self.target
    }

    /// The path of the transcript that it follows, if it follows one.
    pub fn transcript(&self) -> Option<&str> {
        if let Way::Transcript(recording) = &self.way { Some(&recording.path) } else { None }
    }
}

fn named(adventure: &Adventure) -> impl Iterator<Item = (&str, &Value)> {
    let routes = adventure.model.get(Id::ADVENTURE, key::ROUTES).table().into_iter().flatten();
    routes.filter_map(|(name, table)| match name {
        crate::model::Key::Text(name) => Some((name.as_str(), table)),
        _ => None,
    })
}

fn listed_rooms(adventure: &Adventure, text: &str) -> Result<Vec<String>, Diagnostic> {
    let rooms: Vec<&str> = text.split(',').map(str::trim).filter(|id| !id.is_empty()).collect();
    let shape =
        "give rooms with commas between, a transcript's path, or the name of a [routes.NAME]";
    match rooms[..] {
        [] => Err(Diagnostic::new(Problem::MissingField, "the route is empty", shape)),
        [only] if adventure.room(only).is_err() => {
            let rooms = adventure.model.directory.names_of(crate::model::kinds::ROOM);
            let help =
                suggest::or_else(only, named(adventure).map(|(name, _)| name).chain(rooms), shape);
            let message = format!("there is no route or room `{only}`");
            Err(Diagnostic::new(Problem::UnknownId, message, help))
        }
        _ if rooms.len() > limits::ROUTE.most => {
            let message = format!("the route goes past {}", limits::ROUTE);
            Err(Diagnostic::new(Problem::Limit, message, "split it into several"))
        }
        _ => Ok(rooms.into_iter().map(String::from).collect()),
    }
}
