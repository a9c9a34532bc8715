//! What each write replaced, so that a turn can be rolled back or undone at the cost of what it touched.

use std::collections::VecDeque;

use super::state::{Datum, StateTable};
use super::{Progress, World, settle};
use crate::limits;
use crate::model::{ENTRY_WEIGHT, Field, Id, Key, Value};

#[derive(Clone, Default)]
pub struct Journal {
    /// The writes of the command in hand.
    pub open: Vec<Entry>,
    pub turns: VecDeque<Turn>,
    /// What scripts have written in the command in hand. Once replaced, it lives on in the journal.
    written: usize,
    /// That of all the turns.
    weight: usize,
}

impl Journal {
    /// Without the command in hand.
    pub fn of_past_turns(&self) -> Self {
        Self { turns: self.turns.clone(), weight: self.weight, ..Self::default() }
    }

    fn open_weight(&self) -> usize {
        self.open.len() * ENTRY_WEIGHT + self.written
    }
}

#[derive(Clone)]
pub enum Entry {
    /// With no `before`, the field followed the files.
    Field {
        id: Id,
        field: Field,
        before: Option<Value>,
    },
    /// One entry inside a field that play had already changed.
    Key {
        id: Id,
        field: Field,
        path: Box<[Key]>,
        before: Value,
    },
    State {
        table: StateTable,
        key: Key,
        before: Datum,
    },
    Made(Id),
}

/// One turn, and the free commands that came after it.
#[derive(Clone)]
pub struct Turn {
    pub before: Progress,
    pub entries: Vec<Entry>,
    /// The files have changed since, so its old values may no longer fit.
    pub predates_edit: bool,
    weight: usize,
}

/// A moment within the command in hand.
#[derive(Clone)]
pub struct Mark {
    entries: usize,
    written: usize,
    progress: Progress,
}

impl World {
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            entries: self.journal.open.len(),
            written: self.journal.written,
            progress: self.progress.clone(),
        }
    }

    pub fn has_changed_since(&self, mark: &Mark) -> bool {
        self.journal.open.len() != mark.entries || self.progress != mark.progress
    }

    pub fn roll_back(&mut self, mark: Mark) {
        self.roll_back_except(mark, |_| false);
    }

    /// Leaves the fields that pass the test as they are.
    pub(super) fn roll_back_except(&mut self, mark: Mark, is_left: impl Fn(Field) -> bool) {
        while self.journal.open.len() > mark.entries {
            match self.journal.open.pop() {
                Some(Entry::Field { field, before, .. }) if is_left(field) => drop(before),
                Some(entry) => self.undo_entry(entry),
                None => {}
            }
        }
        self.progress = mark.progress;
        self.journal.written = mark.written;
    }

    /// Counts bytes that a script has written, and gives the weight of the command in hand.
    pub fn note_written(&mut self, bytes: usize) -> usize {
        self.journal.written += bytes;
        self.journal.open_weight()
    }

    /// Closes a command that took a turn, making it the next thing that UNDO takes back.
    pub fn commit_turn(&mut self, start: Mark) {
        let turn =
            Turn { before: start.progress, entries: Vec::new(), predates_edit: false, weight: 0 };
        self.journal.turns.push_back(turn);
        self.commit_free();
    }

    /// Closes a command that took no time. It is undone with the turn before it.
    pub fn commit_free(&mut self) {
        let weight = self.journal.open_weight();
        let journal = &mut self.journal;
        if let Some(turn) = journal.turns.back_mut() {
            turn.entries.append(&mut journal.open);
            turn.weight += weight;
            journal.weight += weight;
        }
        while journal.turns.len() > limits::UNDO_TURNS.most || journal.weight > limits::UNDO.most {
            let Some(oldest) = journal.turns.pop_front() else { break };
            journal.weight -= oldest.weight;
        }
        self.commit_for_good();
    }

    /// Closes work that UNDO must keep, such as what an edit did.
    pub fn commit_for_good(&mut self) {
        self.journal.open.clear();
        self.journal.written = 0;
    }

    /// Takes back the last turn, if there is one.
    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.journal.turns.pop_back() else { return false };
        self.journal.weight -= turn.weight;
        for entry in turn.entries.into_iter().rev() {
            self.undo_entry(entry);
        }
        self.progress = turn.before;
        if turn.predates_edit {
            settle::all(self);
            self.commit_for_good();
        }
        true
    }

    fn undo_entry(&mut self, entry: Entry) {
        match entry {
            Entry::Field { id, field, before } => self.write(id, field, before),
            Entry::Key { id, field, path, before } => {
                drop(self.put_entry(id, field, &path, before))
            }
            Entry::State { table, key, before } => drop(table.put(key, before)),
            Entry::Made(id) => self.uninstall(id),
        }
    }
}
