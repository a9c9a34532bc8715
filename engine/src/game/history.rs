//! The commands that led to the present moment, for `/replay`, `/again` and `/record`.

use crate::limits;

#[derive(Clone, Default)]
pub struct History {
    /// Each with whether it outlives an UNDO, as a setting does.
    typed: Vec<(String, bool)>,
    /// Where each turn's command stands in `typed`, with the answers that completed it.
    turns: Vec<std::ops::Range<usize>>,
    began: usize,
    is_cut: bool,
    /// Whether what was typed from `began` on has yet to be played.
    is_open: bool,
    /// The last command, if a script failed in it.
    failed: Option<Vec<String>>,
}

impl History {
    /// With no commands, it stands for a game whose beginning is unknown.
    pub fn restored(commands: Option<Vec<String>>) -> Self {
        let is_cut = commands.is_none();
        Self {
            typed: commands.into_iter().flatten().map(|text| (text, false)).collect(),
            is_cut,
            ..Self::default()
        }
    }

    pub fn commands(&self) -> Option<Vec<String>> {
        (!self.is_cut).then(|| self.typed.iter().map(|(text, _)| text.clone()).collect())
    }

    pub fn begin(&mut self, command: &str) {
        // The history is given up, so that memory stays flat.
        if self.typed.len() >= limits::HISTORY.most {
            *self = Self::restored(None);
        }
        self.began = self.typed.len();
        self.answer(command);
    }

    pub fn answer(&mut self, text: &str) {
        self.typed.push((text.into(), false));
        self.is_open = true;
    }

    /// The answer to a script's question belongs to the turn that asked it.
    pub fn follow_up(&mut self, text: &str) {
        self.begin(text);
        if let Some(turn) = self.turns.last_mut().filter(|turn| turn.end == self.began) {
            turn.end += 1;
        }
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// A command that was rolled back never happened, but `/again` can retry it.
    pub fn abandon(&mut self) {
        if std::mem::take(&mut self.is_open) {
            let typed = self.typed.split_off(self.began.min(self.typed.len()));
            self.failed = Some(typed.into_iter().map(|(text, _)| text).collect());
            self.turns
                .last_mut()
                .into_iter()
                .for_each(|turn| turn.end = turn.end.min(self.typed.len()));
        }
    }

    pub fn take_failed(&mut self) -> Option<Vec<String>> {
        self.failed.take()
    }

    pub fn keep_through_undo(&mut self) {
        self.typed.last_mut().into_iter().for_each(|last| last.1 = true);
    }

    pub fn end_turn(&mut self) {
        self.turns.push(self.began.min(self.typed.len())..self.typed.len());
        self.failed = None;
    }

    pub fn last_turn(&self) -> Option<Vec<String>> {
        Some(self.typed[self.turns.last()?.clone()].iter().map(|(text, _)| text.clone()).collect())
    }

    pub fn undo(&mut self) {
        self.is_open = false;
        self.failed = None;
        if let Some(turn) = self.turns.pop() {
            let undone = self.typed.split_off(turn.start);
            self.typed.extend(undone.into_iter().filter(|(_, lasts)| *lasts));
        }
    }
}
