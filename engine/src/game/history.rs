//! The commands that led to the present moment, for `/replay`, `/again`, `/record` and TRANSCRIPT.

use crate::limits;

/// UNDO keeps the commands short of their own limit, but not the list of all that was typed.
const MOST_IN_WHOLE: usize = 2 * limits::HISTORY.most;

/// What a save keeps of a [`History`].
pub struct Played<T = String> {
    /// Those that led to the saved moment.
    pub commands: Vec<T>,
    /// The same with what was taken back or failed, each UNDO, and comments.
    pub whole: Vec<T>,
}

#[derive(Clone, Default)]
pub struct History {
    typed: Vec<Entry>,
    /// As [`Played::whole`].
    whole: Vec<String>,
    /// Where each turn's command stands in `typed`, with the answers that completed it.
    turns: Vec<std::ops::Range<usize>>,
    /// Where the latest command stands in `typed`.
    began: usize,
    /// Whether the game's first commands have been forgotten.
    is_truncated: bool,
    /// Whether what was typed from `began` on has yet to be played.
    is_open: bool,
    /// The last command, if a script failed in it.
    failed: Option<Vec<String>>,
}

#[derive(Clone)]
struct Entry {
    text: String,
    /// True of a command that changed a setting, which UNDO does not take back.
    survives_undo: bool,
}

impl Entry {
    fn new(text: String) -> Self {
        Self { text, survives_undo: false }
    }
}

impl History {
    /// Makes the history of a restored game. `None` means that its earlier commands are unknown.
    pub fn restored(played: Option<Played>) -> Self {
        let Some(Played { commands, whole }) = played else {
            return Self { is_truncated: true, ..Self::default() };
        };
        Self { typed: commands.into_iter().map(Entry::new).collect(), whole, ..Self::default() }
    }

    pub fn commands(&self) -> Option<Vec<String>> {
        (!self.is_truncated).then(|| self.typed.iter().map(|entry| entry.text.clone()).collect())
    }

    pub fn played(&self) -> Option<Played<&str>> {
        (!self.is_truncated).then(|| Played {
            commands: self.typed.iter().map(|entry| entry.text.as_str()).collect(),
            whole: self.whole.iter().map(String::as_str).collect(),
        })
    }

    /// Notes a line for transcripts alone.
    pub fn add_to_whole(&mut self, line: &str) {
        if self.whole.len() < MOST_IN_WHOLE {
            self.whole.push(line.into());
        }
    }

    pub fn begin(&mut self, command: &str) {
        // Past the limit the history is dropped, so that a long game does not use ever more memory.
        if self.typed.len() >= limits::HISTORY.most {
            *self = Self::restored(None);
        }
        self.began = self.typed.len();
        self.answer(command);
    }

    /// Adds the answer to one of the engine's questions about the latest command.
    pub fn answer(&mut self, text: &str) {
        self.typed.push(Entry::new(text.into()));
        self.add_to_whole(text);
        self.is_open = true;
    }

    /// Adds the answer to a script's question, as part of the turn that asked it.
    pub fn follow_up(&mut self, text: &str) {
        self.begin(text);
        if let Some(turn) = self.turns.last_mut().filter(|turn| turn.end == self.began) {
            turn.end += 1;
        }
    }

    /// Notes that the latest command was played, so that `abandon` leaves it alone.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// Removes a command that was rolled back, and keeps it aside for `/again` to retry.
    pub fn abandon(&mut self) {
        if std::mem::take(&mut self.is_open) {
            let typed = self.typed.split_off(self.began.min(self.typed.len()));
            self.failed = Some(typed.into_iter().map(|entry| entry.text).collect());
            if let Some(turn) = self.turns.last_mut() {
                turn.end = turn.end.min(self.typed.len());
            }
        }
    }

    /// Removes a command that stands for others, which are added in its place.
    pub fn forget_latest(&mut self) {
        if std::mem::take(&mut self.is_open) {
            let count = self.typed.len().saturating_sub(self.began);
            self.whole.truncate(self.whole.len().saturating_sub(count));
            self.typed.truncate(self.began);
        }
    }

    pub fn take_failed(&mut self) -> Option<Vec<String>> {
        self.failed.take()
    }

    pub fn keep_through_undo(&mut self) {
        if let Some(last) = self.typed.last_mut() {
            last.survives_undo = true;
        }
    }

    pub fn end_turn(&mut self) {
        self.turns.push(self.began.min(self.typed.len())..self.typed.len());
        self.failed = None;
    }

    pub fn last_turn(&self) -> Option<Vec<String>> {
        Some(
            self.typed[self.turns.last()?.clone()].iter().map(|entry| entry.text.clone()).collect(),
        )
    }

    pub fn undo(&mut self) {
        self.add_to_whole("undo");
        self.is_open = false;
        self.failed = None;
        if let Some(turn) = self.turns.pop() {
            let undone = self.typed.split_off(turn.start);
            self.typed.extend(undone.into_iter().filter(|entry| entry.survives_undo));
        }
    }
}
