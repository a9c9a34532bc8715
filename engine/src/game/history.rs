//! The commands that led to the present moment, for `/replay`, `/again` and `/record`.

/// Past this many commands the history is given up, so that memory stays flat.
pub const LONGEST: usize = 20_000;

#[derive(Clone, Default)]
pub struct History {
    /// Each with whether it outlives an UNDO, as a setting does.
    typed: Vec<(String, bool)>,
    /// Where each turn's command stands in `typed`, with the answers that completed it.
    turns: Vec<std::ops::Range<usize>>,
    began: usize,
    is_cut: bool,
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
        if self.typed.len() >= LONGEST {
            *self = Self::restored(None);
        }
        self.began = self.typed.len();
        self.answer(command);
    }

    pub fn answer(&mut self, text: &str) {
        self.typed.push((text.into(), false));
    }

    pub fn keep_through_undo(&mut self) {
        self.typed.last_mut().into_iter().for_each(|last| last.1 = true);
    }

    pub fn end_turn(&mut self) {
        self.turns.push(self.began..self.typed.len());
    }

    pub fn last_turn(&self) -> Option<Vec<String>> {
        Some(self.typed[self.turns.last()?.clone()].iter().map(|(text, _)| text.clone()).collect())
    }

    pub fn undo(&mut self) {
        if let Some(turn) = self.turns.pop() {
            let undone = self.typed.split_off(turn.start);
            self.typed.extend(undone.into_iter().filter(|(_, lasts)| *lasts));
        }
    }
}
