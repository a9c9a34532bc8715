//! The scripts' `state`: tables that live in Rust, so that they are journalled, saved and reloaded.

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::World;
use super::journal::Entry;
use crate::model::{ENTRY_BYTES, Id, Key, Value, is_list};

/// One table of `state`. Two keys may share one, but none may contain itself.
#[derive(Clone, Debug)]
pub struct StateTable {
    entries: Rc<RefCell<BTreeMap<Key, Datum>>>,
    identity: usize,
}

#[derive(Clone, Debug)]
pub enum Datum {
    /// Any value but a table. Nil stands for an absent key.
    Plain(Value),
    Table(StateTable),
}

/// `state` with indices in place of pointers, so that it can be saved or sent to another thread.
/// Two keys that share a table hold the same index.
pub struct FlatState {
    /// The entries of each table. The first is `state` itself.
    pub tables: Vec<Vec<(Key, FlatDatum)>>,
}

pub enum FlatDatum {
    Plain(Value),
    /// An index into [`FlatState::tables`].
    Table(usize),
}

/// Tables already visited in a walk, by identity.
pub type Visited<T> = BTreeMap<usize, T>;

impl Default for StateTable {
    fn default() -> Self {
        thread_local!(static LAST_IDENTITY: Cell<usize> = const { Cell::new(0) });
        LAST_IDENTITY.set(LAST_IDENTITY.get() + 1);
        Self { entries: Rc::default(), identity: LAST_IDENTITY.get() }
    }
}

impl StateTable {
    /// A number that identifies the table, and is greater for a newer one. Only that order is the
    /// same from run to run.
    pub fn identity(&self) -> usize {
        self.identity
    }

    pub fn entries(&self) -> Ref<'_, BTreeMap<Key, Datum>> {
        self.entries.borrow()
    }

    pub fn get(&self, key: &Key) -> Datum {
        self.entries().get(key).cloned().unwrap_or(Datum::Plain(Value::Nil))
    }

    /// Writes without journalling, and returns what was there.
    pub fn put(&self, key: Key, datum: Datum) -> Datum {
        let mut entries = self.entries.borrow_mut();
        let before = match datum {
            Datum::Plain(Value::Nil) => entries.remove(&key),
            datum => entries.insert(key, datum),
        };
        before.unwrap_or(Datum::Plain(Value::Nil))
    }

    /// Lua's `#`: the greatest positive whole key.
    pub fn length(&self) -> i64 {
        match self.entries().range(Key::Int(1)..=Key::Int(i64::MAX)).next_back() {
            Some((Key::Int(last), _)) => *last,
            _ => 0,
        }
    }

    /// This table and every one inside it, each once, and this one first.
    pub fn reachable(&self) -> Vec<Self> {
        let mut all = vec![self.clone()];
        let mut met = Visited::from([(self.identity(), ())]);
        let mut next = 0;
        while let Some(table) = all.get(next).cloned() {
            for datum in table.entries().values() {
                if let Datum::Table(inner) = datum
                    && met.insert(inner.identity(), ()).is_none()
                {
                    all.push(inner.clone());
                }
            }
            next += 1;
        }
        all
    }

    pub fn flatten(&self) -> FlatState {
        let tables = self.reachable();
        let indices: Visited<usize> = tables.iter().map(Self::identity).zip(0..).collect();
        let flat = |(key, datum): (&Key, &Datum)| match datum {
            Datum::Plain(value) => (key.clone(), FlatDatum::Plain(value.clone())),
            Datum::Table(inner) => (key.clone(), FlatDatum::Table(indices[&inner.identity()])),
        };
        let entries = |table: &Self| table.entries().iter().map(flat).collect();
        FlatState { tables: tables.iter().map(entries).collect() }
    }

    /// A copy that shares nothing with this one. What was shared inside stays shared.
    pub fn duplicate(&self, copies: &mut Visited<Self>) -> Self {
        if let Some(copy) = copies.get(&self.identity()) {
            return copy.clone();
        }
        let mut fresh = self.reachable();
        fresh.retain(|table| !copies.contains_key(&table.identity()));
        copies.extend(fresh.iter().map(|table| (table.identity(), Self::default())));
        for table in &fresh {
            for (key, datum) in table.entries().iter() {
                let datum = datum.duplicate(copies);
                copies[&table.identity()].put(key.clone(), datum);
            }
        }
        copies[&self.identity()].clone()
    }
}

impl FlatState {
    /// Builds new tables. It fails if there are none or an index is out of range, as in a damaged save.
    pub fn unflatten(&self) -> Option<StateTable> {
        let tables: Vec<StateTable> = self.tables.iter().map(|_| StateTable::default()).collect();
        for (table, entries) in tables.iter().zip(&self.tables) {
            for (key, flat) in entries {
                let datum = match flat {
                    FlatDatum::Plain(value) => Datum::Plain(value.clone()),
                    FlatDatum::Table(index) => Datum::Table(tables.get(*index)?.clone()),
                };
                table.put(key.clone(), datum);
            }
        }
        tables.into_iter().next()
    }
}

/// A long chain of tables is taken apart in a loop, since recursion would exhaust the stack.
impl Drop for StateTable {
    fn drop(&mut self) {
        let take_apart = |table: &Self| {
            let is_last = Rc::strong_count(&table.entries) == 1;
            if is_last { table.entries.take() } else { BTreeMap::new() }.into_values()
        };
        let mut pending: Vec<Datum> = take_apart(self).collect();
        while let Some(datum) = pending.pop() {
            if let Datum::Table(table) = &datum {
                pending.extend(take_apart(table));
            }
        }
    }
}

impl Datum {
    /// Estimates its size in bytes. A table's entries are left out, since several keys may share
    /// them.
    fn own_bytes(&self) -> usize {
        match self {
            Self::Plain(value) => value.heap_bytes(),
            Self::Table(_) => ENTRY_BYTES,
        }
    }

    pub fn duplicate(&self, copies: &mut Visited<StateTable>) -> Self {
        match self {
            Self::Plain(_) => self.clone(),
            Self::Table(table) => Self::Table(table.duplicate(copies)),
        }
    }

    /// Copies it as a plain value, for comparing. Tables past `budget` entries, or nested too
    /// deeply, become nil.
    pub fn snapshot(&self, depth: usize, budget: &mut usize) -> Value {
        match self {
            Self::Plain(value) => value.clone(),
            Self::Table(table) if depth < 32 && *budget >= table.entries().len() => {
                let entries = table.entries();
                *budget -= entries.len();
                let pairs = entries
                    .iter()
                    .map(|(key, datum)| (key.clone(), datum.snapshot(depth + 1, budget)));
                Value::Table(Arc::new(pairs.collect()))
            }
            Self::Table(_) => Value::Nil,
        }
    }
}

/// Writes one entry of a `state` table, and journals the write.
pub fn store(world: &mut World, table: &StateTable, key: Key, datum: Datum) {
    let before = table.put(key.clone(), datum);
    world.journal.open.push(Entry::State { table: table.clone(), key, before });
}

/// Estimates the bytes in `state`, the timers, and the texts and tables that play has changed.
pub fn stored_bytes(world: &World) -> usize {
    let of_table = |table: &StateTable| -> usize {
        table.entries().iter().map(|(key, datum)| key.heap_bytes() + datum.own_bytes()).sum()
    };
    let of_record = |id| {
        world.changed(id).iter().map(|field| world.value(id, field).heap_bytes()).sum::<usize>()
    };
    let timers =
        world.progress.timers.contents().map(|(event, value)| event.len() + value.heap_bytes());
    let tables = world.state.reachable();
    tables.iter().map(of_table).chain(world.directory.ids().map(of_record)).chain(timers).sum()
}

/// Writes a value that comes from an edited script, and drops that key's journal entries so that UNDO
/// leaves it.
pub fn store_without_undo(world: &mut World, table: &StateTable, key: Key, datum: Datum) {
    let is_same = |entry: &Entry| matches!(entry, Entry::State { table: own, key: name, .. } if own.identity() == table.identity() && *name == key);
    world.journal.turns.iter_mut().for_each(|turn| turn.entries.retain(|entry| !is_same(entry)));
    table.put(key, datum);
}

/// Removes deleted records from `state`. Lists are renumbered, so that `ipairs` still sees the
/// rest.
pub(super) fn forget_deleted(world: &mut World) {
    let is_gone = |id: Id| !world.exists(id);
    for table in world.state.reachable() {
        let mut entries = table.entries.borrow_mut();
        let was_list = is_list(&entries);
        let length = entries.len();
        entries.retain(|key, datum| {
            !matches!(key, Key::Ref(id) if is_gone(*id))
                && !matches!(datum, Datum::Plain(Value::Ref(id)) if is_gone(*id))
        });
        if was_list && entries.len() < length {
            *entries =
                (1..).map(Key::Int).zip(std::mem::take(&mut *entries).into_values()).collect();
        }
    }
}
