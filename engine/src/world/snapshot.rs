//! Snapshots of the world, for the explorer. They share unchanged pages, so keeping many is cheap.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::journal::{Entry, Journal};
use super::state::{Datum, StateTable};
use super::{Progress, Settings, World};
use crate::model::{Directory, Field, Id, Key, Value};

const RECORDS_PER_PAGE: usize = 16;
/// Past this many entries, `state` is still restored but no longer compared.
const MOST_STATE_ENTRIES_COMPARED: usize = 10_000;

/// The fields that play has written, in a few neighbouring records.
type Page = BTreeMap<(Id, Field), Value>;

#[derive(Clone)]
pub struct WorldSnapshot {
    pub progress: Progress,
    /// A copy of `state`, used only to compare snapshots.
    pub state: Value,
    settings: Settings,
    pages: Vec<Rc<Page>>,
    /// The tables of `state`, with their entries. Lua may hold references to them, so they are refilled and
    /// never replaced.
    tables: Rc<Vec<(StateTable, BTreeMap<Key, Datum>)>>,
    directory: Arc<Directory>,
    /// Each thing that a script made, with its template, oldest first.
    made: Rc<Vec<(Id, Id)>>,
}

/// A field that differs between two snapshots. `None` means that play has not written it.
pub struct FieldDiff<'a> {
    pub id: Id,
    pub field: Field,
    pub before: Option<&'a Value>,
    pub after: Option<&'a Value>,
}

impl WorldSnapshot {
    pub fn diff<'a>(&'a self, later: &'a Self) -> Vec<FieldDiff<'a>> {
        diffs(&self.pages, &later.pages)
    }

    fn copy_field(&mut self, world: &World, id: Id, field: Field) {
        let number = id.index() / RECORDS_PER_PAGE;
        if self.pages.len() <= number {
            self.pages.resize(number + 1, Rc::default());
        }
        let page = Rc::make_mut(&mut self.pages[number]);
        match world.changed(id).contains(field) {
            true => page.insert((id, field), world.value(id, field)),
            false => page.remove(&(id, field)),
        };
    }

    fn copy_record(&mut self, world: &World, id: Id) {
        world.changed(id).iter().for_each(|field| self.copy_field(world, id, field));
        if let Some(template) = world.template(id) {
            Rc::make_mut(&mut self.made).push((id, template));
        }
    }

    fn copy_state(&mut self, state: &StateTable) {
        let filled = |table: StateTable| (table.clone(), table.entries().clone());
        self.tables = Rc::new(state.reachable().into_iter().map(filled).collect());
        self.state = Datum::Table(state.clone()).snapshot(0, &mut { MOST_STATE_ENTRIES_COMPARED });
    }
}

fn diffs<'a>(earlier: &'a [Rc<Page>], later: &'a [Rc<Page>]) -> Vec<FieldDiff<'a>> {
    let mut diffs = Vec::new();
    for number in 0..earlier.len().max(later.len()) {
        let old = earlier.get(number);
        let new = later.get(number);
        if old.map(Rc::as_ptr) == new.map(Rc::as_ptr) {
            continue;
        }
        let [mut old, mut new] =
            [old, new].map(|page| page.into_iter().flat_map(|page| page.iter()).peekable());
        while let Some(key) = old.peek().into_iter().chain(new.peek()).map(|entry| *entry.0).min() {
            let [before, after] = [&mut old, &mut new]
                .map(|page| page.next_if(|entry| *entry.0 == key).map(|entry| entry.1));
            if before != after {
                diffs.push(FieldDiff { id: key.0, field: key.1, before, after });
            }
        }
    }
    diffs
}

/// Takes a snapshot by reading every record. It clears the journal, so UNDO cannot go back past it.
pub fn take_full(world: &mut World) -> WorldSnapshot {
    let mut snapshot = WorldSnapshot {
        progress: world.progress.clone(),
        state: Value::Nil,
        settings: world.settings.clone(),
        pages: Vec::new(),
        tables: Rc::default(),
        directory: world.directory.clone(),
        made: Rc::default(),
    };
    world.ids().into_iter().for_each(|id| snapshot.copy_record(world, id));
    snapshot.copy_state(&world.state);
    restart_journal(world);
    snapshot
}

/// Takes a snapshot by applying the journal to the last one, and clears the journal.
pub fn take_incremental(world: &mut World, last: &WorldSnapshot) -> WorldSnapshot {
    let mut snapshot = WorldSnapshot {
        progress: world.progress.clone(),
        settings: world.settings.clone(),
        directory: world.directory.clone(),
        ..last.clone()
    };
    let mut has_state_changed = false;
    for entry in world.journal.turns.iter().flat_map(|turn| &turn.entries) {
        match *entry {
            Entry::Field { id, field, .. } | Entry::Key { id, field, .. } => {
                snapshot.copy_field(world, id, field)
            }
            Entry::Made(id) => snapshot.copy_record(world, id),
            Entry::State { .. } => has_state_changed = true,
        }
    }
    if has_state_changed {
        snapshot.copy_state(&world.state);
    }
    restart_journal(world);
    snapshot
}

/// Changes the world from `present` to `wanted`. `present` must be the last snapshot that was taken
/// or restored.
pub fn return_to(world: &mut World, present: &WorldSnapshot, wanted: &WorldSnapshot) {
    if present.made == wanted.made {
        apply(world, diffs(&present.pages, &wanted.pages));
    } else {
        // An id may belong to a different made thing in each snapshot, so every change is reverted
        // before the made things are swapped.
        apply(world, diffs(&present.pages, &[]));
        present.made.iter().for_each(|&(id, _)| world.uninstall(id));
        world.directory = wanted.directory.clone();
        for (serial, &(id, template)) in (1..).zip(wanted.made.iter()) {
            world.install(id, template, serial);
        }
        apply(world, diffs(&[], &wanted.pages));
    }
    if !Rc::ptr_eq(&present.tables, &wanted.tables) {
        wanted.tables.iter().for_each(|(table, entries)| refill(table, entries));
    }
    world.directory = wanted.directory.clone();
    world.progress = wanted.progress.clone();
    world.set_settings(wanted.settings.clone());
    restart_journal(world);
}

fn apply(world: &mut World, diffs: Vec<FieldDiff<'_>>) {
    for FieldDiff { id, field, after, .. } in diffs {
        match after {
            Some(value) => world.force_set(id, field, value.clone()),
            None => world.revert(id, field),
        }
    }
}

/// Clears the journal. The new one starts with an empty turn, since a free command's writes are
/// attached to the turn before it.
fn restart_journal(world: &mut World) {
    world.journal = Journal::default();
    world.commit_turn(world.mark());
}

fn refill(table: &StateTable, entries: &BTreeMap<Key, Datum>) {
    let keys: BTreeSet<Key> = table.entries().keys().chain(entries.keys()).cloned().collect();
    for key in keys {
        let datum = entries.get(&key).cloned().unwrap_or(Datum::Plain(Value::Nil));
        table.put(key, datum);
    }
}
