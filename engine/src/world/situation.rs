//! A game's present moment as plain data, which other threads can take up. It has no dice.

use std::sync::Arc;

use super::state::{Datum, StateTable, Visited};
use super::{Change, Played, Progress, Settings, Timer, Timers, World};
use crate::model::{Directory, Id, Key, Model, Value};

pub struct Situation {
    directory: Arc<Directory>,
    turn: u32,
    round: u32,
    stepped: bool,
    ever_made: u32,
    timers: Vec<Timer>,
    settings: Settings,
    /// The tables of `state`, itself first.
    tables: Vec<Vec<(Key, Stored)>>,
    made: Vec<(Id, Id)>,
    changes: Vec<Change>,
}

enum Stored {
    Plain(Value),
    /// A place in [`Situation::tables`].
    StateTable(usize),
}

impl Situation {
    pub fn of(world: &World) -> Self {
        let Played { progress, settings, state, made, changes, .. } = world.played();
        let tables = state.reachable();
        let places: Visited<usize> = tables.iter().map(StateTable::identity).zip(0..).collect();
        let stored = |(key, datum): (&Key, &Datum)| match datum {
            Datum::Plain(value) => (key.clone(), Stored::Plain(value.clone())),
            Datum::Table(inner) => (key.clone(), Stored::StateTable(places[&inner.identity()])),
        };
        Self {
            directory: world.directory.clone(),
            turn: progress.turn,
            round: progress.round,
            stepped: progress.stepped,
            ever_made: progress.made,
            timers: progress.timers.list(),
            settings,
            tables: tables.iter().map(|own| own.entries().iter().map(stored).collect()).collect(),
            made,
            changes,
        }
    }

    pub fn world(&self, model: Arc<Model>) -> World {
        let progress = Progress {
            turn: self.turn,
            round: self.round,
            stepped: self.stepped,
            made: self.ever_made,
            timers: Timers::running(self.timers.clone()),
            ..Progress::new(0)
        };
        let played = Played {
            seed: 0,
            progress,
            settings: self.settings.clone(),
            state: self.state(),
            made: self.made.clone(),
            changes: self.changes.clone(),
        };
        World::merge(model, self.directory.clone(), played).0
    }

    /// A copy of `state` that shares nothing with any other.
    pub fn state(&self) -> StateTable {
        let tables: Vec<StateTable> = self.tables.iter().map(|_| StateTable::default()).collect();
        for (table, entries) in tables.iter().zip(&self.tables) {
            for (key, stored) in entries {
                let datum = match stored {
                    Stored::Plain(value) => Datum::Plain(value.clone()),
                    Stored::StateTable(place) => Datum::Table(tables[*place].clone()),
                };
                table.put(key.clone(), datum);
            }
        }
        tables.into_iter().next().unwrap_or_default()
    }
}
