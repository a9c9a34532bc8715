//! Which of the things that scripts made can still be reached, so that the others can be freed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::World;
use super::journal::Entry;
use super::state::{Datum, StateTable};
use crate::model::{Id, Key, Value};

/// A search for the made things that are still referred to. The `add` methods give it more roots.
pub struct Reachable<'a> {
    world: &'a World,
    /// Indexed by id.
    is_reached: Vec<bool>,
    unvisited: Vec<Id>,
    tables: BTreeSet<usize>,
}

/// How many things that scripts made exist now.
pub fn made_count(world: &World) -> usize {
    world.made_count
}

/// Starts a search from the declared records, `state` and the timers.
pub fn find(world: &World) -> Reachable<'_> {
    let mut reachable = Reachable {
        world,
        is_reached: vec![false; world.directory.len()],
        unvisited: Vec::new(),
        tables: BTreeSet::new(),
    };
    world.model.order.iter().for_each(|&id| reachable.add(id));
    reachable.add_state_table(&world.state);
    world.progress.timers.contents().for_each(|(_, value)| reachable.add_value(value));
    reachable
}

/// Removes made things permanently, and releases their ids for reuse.
pub fn free(world: &mut World, unreachable: &[Id]) {
    // One may be inside another, so all leave their places while those still exist.
    unreachable
        .iter()
        .for_each(|&id| world.write(id, crate::model::Field::LOCATION, Some(Value::Nil)));
    for &id in unreachable {
        world.uninstall(id);
        Arc::make_mut(&mut world.directory).release(id);
    }
}

impl Reachable<'_> {
    pub fn add(&mut self, id: Id) {
        if let Some(is_reached @ false) = self.is_reached.get_mut(id.index()) {
            *is_reached = true;
            self.unvisited.push(id);
        }
    }

    pub fn add_value(&mut self, value: &Value) {
        match value {
            Value::Ref(id) => self.add(*id),
            // A script may keep a made thing's id, such as "key#3", and look it up later.
            Value::Text(text) if text.contains('#') => {
                self.world.directory.find(text).into_iter().for_each(|id| self.add(id));
            }
            Value::Table(entries) => {
                entries.iter().for_each(|(key, value)| self.add_entry(key, value))
            }
            _ => {}
        }
    }

    pub fn add_state_table(&mut self, table: &StateTable) {
        let mut unvisited = vec![table.clone()];
        while let Some(table) = unvisited.pop() {
            if !self.tables.insert(table.identity()) {
                continue;
            }
            for (key, datum) in table.entries().iter() {
                self.add_value(&key.to_value());
                match datum {
                    Datum::Plain(value) => self.add_value(value),
                    Datum::Table(inner) => unvisited.push(inner.clone()),
                }
            }
        }
    }

    /// Adds all that UNDO could bring back.
    pub fn add_past_turns(&mut self) {
        for turn in &self.world.journal.turns {
            turn.before.timers.contents().for_each(|(_, value)| self.add_value(value));
            turn.entries.iter().for_each(|entry| self.add_journalled(entry));
        }
    }

    /// Finishes the search, and returns the made things that it did not reach.
    pub fn unreached(mut self) -> Vec<Id> {
        let world = self.world;
        while let Some(id) = self.unvisited.pop() {
            world.changed(id).iter().for_each(|field| self.add_value(&world.value(id, field)));
            world.creatures(id).iter().chain(world.items(id)).for_each(|&inside| self.add(inside));
        }
        let is_lost = |&id: &Id| !self.is_reached[id.index()] && world.template(id).is_some();
        world.directory.ids().filter(is_lost).collect()
    }

    fn add_entry(&mut self, key: &Key, value: &Value) {
        self.add_value(&key.to_value());
        self.add_value(value);
    }

    fn add_journalled(&mut self, entry: &Entry) {
        match entry {
            Entry::Field { id, before, .. } => {
                self.add(*id);
                before.iter().for_each(|value| self.add_value(value));
            }
            Entry::Key { id, path, before, .. } => {
                self.add(*id);
                path.iter().for_each(|key| self.add_entry(key, before));
            }
            Entry::State { table, key, before } => {
                self.add_state_table(table);
                self.add_value(&key.to_value());
                match before {
                    Datum::Plain(value) => self.add_value(value),
                    Datum::Table(table) => self.add_state_table(table),
                }
            }
            Entry::Made(id) => self.add(*id),
        }
    }
}
