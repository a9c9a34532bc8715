//! Records what each write replaced, so that a turn can be rolled back or undone.

use std::collections::VecDeque;

use super::state::{Datum, StateTable};
use super::{Progress, World, repair};
use crate::limits;
use crate::model::{ENTRY_BYTES, Field, Id, Key, Value};

#[derive(Clone, Default)]
pub struct Journal {
    /// The writes of the current command.
    pub open: Vec<Entry>,
    pub turns: VecDeque<Turn>,
    /// The bytes that scripts have written in the current command. They count even if overwritten,
    /// since the journal keeps them.
    script_bytes: usize,
    /// The estimated size of all of `turns`.
    bytes: usize,
}

impl Journal {
    /// A copy without the current command's writes.
    pub(super) fn clone_past_turns(&self) -> Self {
        Self { turns: self.turns.clone(), bytes: self.bytes, ..Self::default() }
    }

    fn open_bytes(&self) -> usize {
        self.open.len() * ENTRY_BYTES + self.script_bytes
    }
}

#[derive(Clone)]
pub enum Entry {
    /// A write to a field. `before` is `None` if play had not changed it yet.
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
    /// Whether the files were edited after this turn, so that its old values may no longer be
    /// valid.
    pub predates_edit: bool,
    bytes: usize,
}

/// A point in the current command that the world can be rolled back to.
#[derive(Clone)]
pub struct Mark {
    entries: usize,
    script_bytes: usize,
    progress: Progress,
}

impl World {
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            entries: self.journal.open.len(),
            script_bytes: self.journal.script_bytes,
            progress: self.progress.clone(),
        }
    }

    pub fn has_changed_since(&self, mark: &Mark) -> bool {
        self.journal.open.len() != mark.entries || self.progress != mark.progress
    }

    pub fn roll_back(&mut self, mark: Mark) {
        self.roll_back_except(mark, |_| false);
    }

    /// Rolls back to `mark`, but skips the fields for which `is_skipped` is true.
    pub(super) fn roll_back_except(&mut self, mark: Mark, is_skipped: impl Fn(Field) -> bool) {
        while self.journal.open.len() > mark.entries {
            match self.journal.open.pop() {
                Some(Entry::Field { field, before, .. }) if is_skipped(field) => drop(before),
                Some(entry) => self.undo_entry(entry),
                None => {}
            }
        }
        self.progress = mark.progress;
        self.journal.script_bytes = mark.script_bytes;
    }

    /// Counts bytes that a script has written. Returns the estimated size of the current command's
    /// writes.
    pub fn count_written_bytes(&mut self, bytes: usize) -> usize {
        self.journal.script_bytes += bytes;
        self.journal.open_bytes()
    }

    /// Commits a command that took a turn, making it the next thing that UNDO takes back.
    pub fn commit_turn(&mut self, start: Mark) {
        let turn =
            Turn { before: start.progress, entries: Vec::new(), predates_edit: false, bytes: 0 };
        self.journal.turns.push_back(turn);
        self.commit_free();
    }

    /// Commits a command that took no time. It is undone with the turn before it.
    pub fn commit_free(&mut self) {
        let bytes = self.journal.open_bytes();
        let journal = &mut self.journal;
        if let Some(turn) = journal.turns.back_mut() {
            turn.entries.append(&mut journal.open);
            turn.bytes += bytes;
            journal.bytes += bytes;
        }
        while journal.turns.len() > limits::UNDO_TURNS.most || journal.bytes > limits::UNDO.most {
            let Some(oldest) = journal.turns.pop_front() else { break };
            journal.bytes -= oldest.bytes;
        }
        self.commit_without_undo();
    }

    /// Commits writes that UNDO must not take back, such as those of a reload.
    pub fn commit_without_undo(&mut self) {
        self.journal.open.clear();
        self.journal.script_bytes = 0;
    }

    /// Takes back the last turn. Returns `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(turn) = self.journal.turns.pop_back() else { return false };
        self.journal.bytes -= turn.bytes;
        for entry in turn.entries.into_iter().rev() {
            self.undo_entry(entry);
        }
        self.progress = turn.before;
        if turn.predates_edit {
            repair::all(self);
            self.commit_without_undo();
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
