//! Tests the conditions that are written in tables.

use super::state::Datum;
use super::text::Words;
use super::{World, exits};
use crate::model::condition::{Check, Condition, Path, Test};
use crate::model::{Field, Id, Key, Value, key};

pub fn holds(world: &World, condition: &Condition<'_>, words: Words<'_>) -> bool {
    condition
        .0
        .iter()
        .any(|group| group.iter().all(|test| passes(world, test, words) != test.is_negated))
}

fn passes(world: &World, test: &Test<'_>, words: Words<'_>) -> bool {
    let named = || world.directory.find(test.subject.0);
    let value = || read(world, test.subject, words);
    // A key of `state` that is not set yet counts as 0.
    let number = || value().as_f64().unwrap_or(0.0);
    let here = world.here();
    match test.check {
        Check::Has => named().is_some_and(|item| {
            super::things::nested(world, Id::PLAYER, |_| true)
                .into_iter()
                .any(|held| world.original(held) == item)
        }),
        Check::Here => named().is_some_and(|id| {
            world.room_of(id) == Some(here) || exits::is_item_or_door_in(world, id, here)
        }),
        Check::IsSet => !matches!(value(), Value::Nil | Value::Bool(false) | Value::Int(0)),
        Check::Is(word) => match (value(), word.parse::<f64>()) {
            (Value::Nil | Value::Int(_) | Value::Number(_), Ok(wanted)) => number() == wanted,
            (Value::Nil, _) if word == "false" => true,
            (value, _) => value.show(&world.directory).eq_ignore_ascii_case(word),
        },
        Check::Below(limit) => number() < limit,
        Check::Above(limit) => number() > limit,
    }
}

/// What a path names, or nil.
pub fn read(world: &World, path: Path<'_>, words: Words<'_>) -> Value {
    let (first, mut rest) = path.split();
    let Some(name) = rest.clone().next() else {
        return words(first).unwrap_or_else(|| match first {
            "score" => score(world).into(),
            "turn" => Value::Int(world.progress.turn.into()),
            "numbers" => world.settings().show_numbers.unwrap_or(true).into(),
            _ => Value::Nil,
        });
    };
    if first == "state" {
        let found = rest.fold(Datum::Table(world.state.clone()), |datum, name| match datum {
            Datum::Table(table) => table.get(&key_named(name)),
            Datum::Plain(_) => Datum::Plain(Value::Nil),
        });
        return if let Datum::Plain(value) = found { value } else { true.into() };
    }
    let Some((id, kind)) = world.directory.find(first).and_then(|id| Some((id, world.kind(id)?)))
    else {
        return Value::Nil;
    };
    match world.schema().find(kind, &path.0[first.len() + 1..]) {
        Some(Field::POSITION) => world.position(id).into(),
        Some(field) => world.value(id, field),
        None if name == "health" => world.health(id).into(),
        None => {
            let table = rest.next().and_then(|name| world.schema().find(kind, name));
            let table = table.map(|field| world.value(id, field)).unwrap_or_default();
            rest.fold(table, |table, name| table.at(key_named(name)).clone())
        }
    }
}

fn key_named(name: &str) -> Key {
    name.parse().map_or_else(|_| name.into(), Key::Int)
}

/// The sum of all that the player has been awarded.
pub fn score(world: &World) -> i32 {
    world.get(Id::PLAYER, key::AWARDS).members().filter_map(Value::int).fold(0, i32::saturating_add)
}
