//! What each write replaced, so that a turn can be rolled back or undone at the cost of what it touched.

use std::collections::VecDeque;

use super::state::{Datum, Shelf};
use super::{Progress, World};
use crate::model::{Field, Id, Key, Value};

const UNDO_DEPTH: usize = 500;

#[derive(Clone, Default)]
pub struct Journal {
    /// The writes of the command in hand.
    pub open: Vec<Entry>,
    pub turns: VecDeque<Turn>,
}

#[derive(Clone)]
pub enum Entry {
    /// With no `before`, the field followed the files.
    Field {
        id: Id,
        field: Field,
        before: Option<Value>,
    },
    State {
        shelf: Shelf,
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
}

/// A moment within the command in hand.
#[derive(Clone)]
pub struct Mark {
    entries: usize,
    progress: Progress,
}

impl World {
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { entries: self.journal.open.len(), progress: self.progress.clone() }
    }

    pub fn has_changed_since(&self, mark: &Mark) -> bool {
        self.journal.open.len() != mark.entries || self.progress != mark.progress
    }

    pub fn roll_back(&mut self, mark: Mark) {
        while self.journal.open.len() > mark.entries {
            if let Some(entry) = self.journal.open.pop() {
                self.unwrite(entry);
            }
        }
        self.progress = mark.progress;
    }

    /// Closes a command that took a turn, making it the next thing that UNDO takes back.
    pub fn commit_turn(&mut self, start: Mark) {
        if self.journal.turns.len() == UNDO_DEPTH {
            self.journal.turns.pop_front();
        }
        let entries = std::mem::take(&mut self.journal.open);
        self.journal.turns.push_back(Turn {
            before: start.progress,
            entries,
            predates_edit: false,
        });
    }

    /// Closes a command that took no time. It is undone with the turn before it.
    pub fn commit_free(&mut self) {
        if let Some(turn) = self.journal.turns.back_mut() {
            turn.entries.append(&mut self.journal.open);
        }
        self.commit_for_good();
    }

    /// Closes work that UNDO must keep, such as what an edit did.
    pub fn commit_for_good(&mut self) {
        self.journal.open.clear();
    }

    /// Takes back the last turn, if there is one.
    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.journal.turns.pop_back() else { return false };
        for entry in turn.entries.into_iter().rev() {
            self.unwrite(entry);
        }
        self.progress = turn.before;
        if turn.predates_edit {
            self.settle();
            self.commit_for_good();
        }
        true
    }

    #[inline]
    fn unwrite(&mut self, entry: Entry) {
        match entry {
            Entry::Field { id, field, before } => self.write(id, field, before),
            Entry::State { shelf, key, before } => drop(shelf.put(key, before)),
            Entry::Made(id) => self.uninstall(id),
        }
    }
}
