//! What a room's numbers mean.

use super::layout::Version;
use super::mentions::Subject;
use super::tables::Record;
use super::{GARBLED, Reader};
use crate::import::adventure::{Common, Exit, Number, Room, Sort, WAY_OUT};

const DIRECTIONS: [&str; 10] = ["n", "s", "e", "w", "u", "d", "ne", "nw", "se", "sw"];
const MAIN_HALL: i64 = -99;
pub const DOOR: i64 = 8;

impl Reader<'_> {
    pub(super) fn room(&self, number: Number, record: &Record) -> Room {
        let name = self.casing.sentences(without_exits(
            &record.name.split_whitespace().collect::<Vec<_>>().join(" "),
        ));
        let mut common =
            Common { name, description: self.prose(&record.description), ..Common::default() };
        if record.is_garbled {
            common.note_change(GARBLED);
        }
        let directions = &DIRECTIONS[..self.layout.directions];
        if record.numbers.len() < directions.len() {
            common.note_change(format!(
                "its record is damaged, and only {} of its {} exits can be read",
                record.numbers.len(),
                directions.len()
            ));
        }
        let exits = directions.iter().zip(&record.numbers).filter(|(_, code)| **code != 0);
        Room {
            common,
            is_dark: self.version() >= Version::Six
                && record.numbers.get(directions.len()) == Some(&0),
            exits: exits.map(|(direction, &code)| self.exit(number, direction, code)).collect(),
            ..Room::default()
        }
    }

    fn exit(&self, from: Number, direction: &str, code: i64) -> Exit {
        let is_room = |number: i64| self.tables.rooms.contains_key(&number);
        let first_door = if self.version() == Version::Seven { 500 } else { 100 };
        let door = self.tables.artifacts.get(&(code - first_door));
        let door = door
            .filter(|it| it.field(2) == DOOR && self.version() >= Version::Six && !is_room(code));
        let beyond = door.map_or(code, |door| door.field(5));
        let mut exit = Exit {
            direction: direction.into(),
            door: door.map(|_| code - first_door),
            ..Exit::default()
        };
        match beyond {
            MAIN_HALL => exit.to = WAY_OUT,
            _ if is_room(beyond) => exit.to = beyond,
            _ if is_room(-beyond)
                && self.version() == Version::Six
                && door.is_none()
                && self.mentions.of(Subject::Exit(code)).is_none() =>
            {
                (exit.to, exit.is_secret) = (-beyond, true);
            }
            _ => {
                let guess = if is_room(-beyond) {
                    format!(", which may be a trap, or a secret or locked way to room {}", -beyond)
                } else {
                    String::new()
                };
                let lines = self
                    .mentions
                    .of_exit(beyond)
                    .or_else(|| self.mentions.of(Subject::Record(Sort::Room, from)));
                let lines = lines.map_or_else(
                    || ", and no line was found that tests it".into(),
                    |lines| format!(": see {lines}"),
                );
                exit.special = Some(format!("has the special number {beyond}{guess}{lines}"));
            }
        }
        exit
    }
}

/// Varn lists the exits itself, so "IN A HALL (N/S)" needs no more than "IN A HALL".
fn without_exits(name: &str) -> &str {
    let bare = name.trim_end_matches('.');
    let list =
        bare.strip_suffix(')').map_or_else(|| bare.rsplit_once(". "), |rest| rest.rsplit_once('('));
    let only_exits = |(start, list): &(&str, &str)| {
        !start.trim().is_empty()
            && ["UP", "DOWN", "EXIT", "NONE", "NO "]
                .iter()
                .fold(list.to_uppercase(), |rest, word| rest.replace(word, ""))
                .chars()
                .all(|letter| "NSEWUD/,-&: ".contains(letter))
    };
    list.filter(only_exits).map_or(name, |(start, _)| start).trim_end_matches([' ', '.', ','])
}
