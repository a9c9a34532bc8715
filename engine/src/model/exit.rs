//! Directions, and a typed view of a room's `exits` table.

use super::field::Type;
use super::fields::POSITION;
use super::{Coded, Id, Key, NamedPosition, Text, Value, kinds};
use crate::diagnostic::suggest::normalize_name;

/// Each direction with its short form, in the order in which exits are listed.
pub const DIRECTIONS: [(&str, &str); 12] = [
    ("north", "n"),
    ("south", "s"),
    ("east", "e"),
    ("west", "w"),
    ("northeast", "ne"),
    ("northwest", "nw"),
    ("southeast", "se"),
    ("southwest", "sw"),
    ("up", "u"),
    ("down", "d"),
    ("in", "inside"),
    ("out", "outside"),
];

/// The destination that ends the adventure, won.
pub const WAY_OUT: &str = "@exit";

/// The fields of one exit, with their meanings.
pub const EXIT_FIELDS: [(&str, Type, &str); 7] = [
    (
        "to",
        Type::Ref(kinds::ROOM),
        "A room, or `@exit` to end the adventure, won. Without it the exit leads nowhere and only shows its message.",
    ),
    ("arrive", POSITION, "Where those who take it stand in the next room. The default is 0."),
    (
        "door",
        Type::Ref(kinds::ITEM),
        "An item that must be open. Name the same one from both sides.",
    ),
    ("message", Type::Text, "Shown to the player who takes it."),
    ("effect", Type::Ref(kinds::EFFECT), "Shown after the message."),
    ("confirm", Type::Bool, "Whether the player is asked first."),
    ("one_way", Type::Bool, "Tells `varn check` that there is meant to be no way back."),
];

/// Finds one of [`EXIT_FIELDS`], ignoring case and separators.
pub fn exit_field(name: &str) -> Option<(&'static str, Type, &'static str)> {
    EXIT_FIELDS.into_iter().find(|field| normalize_name(field.0) == normalize_name(name))
}

/// The full name of a direction, given either form.
pub fn direction(word: &str) -> Option<&'static str> {
    DIRECTIONS.iter().find(|(long, short)| word == *long || word == *short).map(|(long, _)| *long)
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub name: Text,
    pub to: Destination,
    pub arrive: Value,
    pub door: Option<Id>,
    pub message: Option<Text>,
    pub effect: Option<Id>,
    pub confirm: bool,
    pub one_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Room(Id),
    WayOut,
    Nowhere,
}

impl Exit {
    /// A room's exits: directions in their usual order, then named ones.
    pub fn all(exits: &Value) -> Vec<Self> {
        let entries = exits.table().into_iter().flatten();
        let mut all: Vec<Self> =
            entries.filter_map(|(name, exit)| Self::read(name, exit)).collect();
        let rank = |name: &str| DIRECTIONS.iter().position(|(long, _)| *long == name);
        all.sort_by_key(|exit| rank(&exit.name).unwrap_or(DIRECTIONS.len()));
        all
    }

    fn read(name: &Key, exit: &Value) -> Option<Self> {
        let Key::Text(name) = name else { return None };
        let mut read = Self {
            name: name.clone(),
            to: Destination::Nowhere,
            arrive: Value::Nil,
            door: None,
            message: None,
            effect: None,
            confirm: false,
            one_way: false,
        };
        for (field, value) in exit.table().into_iter().flatten() {
            let Key::Text(field) = field else { continue };
            match (field.as_str(), value) {
                ("to", Value::Ref(room)) => read.to = Destination::Room(*room),
                ("to", Value::Text(_)) => read.to = Destination::WayOut,
                ("arrive", _) => read.arrive = value.clone(),
                ("door", _) => read.door = value.id(),
                ("message", _) => read.message = value.text().cloned(),
                ("effect", _) => read.effect = value.id(),
                ("confirm", _) => read.confirm = value.is_true(),
                ("one_way", _) => read.one_way = value.is_true(),
                _ => {}
            }
        }
        Some(read)
    }
}

/// Converts a `position` value to a number within a room of this length. `random` counts as the
/// middle, so callers must roll it first.
pub fn resolve_position(position: &Value, length: i32) -> i32 {
    match NamedPosition::of(position) {
        Some(NamedPosition::Start) => 0,
        Some(NamedPosition::Middle | NamedPosition::Random) => length / 2,
        Some(NamedPosition::End) => length,
        None => position.int().unwrap_or(0).clamp(0, length),
    }
}
