//! One command of a branch, or its opening.

use std::rc::Rc;

use serde::Serialize;

use crate::game::transcript::{Block, escaped, lines_match, output};
use crate::game::{Game, Reply};
use crate::narrate::Line;
use crate::studio::Located;
use crate::view::name_of;

#[derive(Clone)]
pub struct Step {
    /// With its output as a transcript has it.
    pub block: Block,
    /// What the log shows.
    pub lines: Vec<Line>,
    pub view: StepView,
    /// The game just after it.
    pub save: Option<Rc<[u8]>>,
    /// Whether playing it gave an error, which fails a test.
    pub has_error: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StepView {
    pub command: Option<String>,
    pub reply: Vec<String>,
    /// The reply under the present files, if the branch has been replayed and that is different.
    pub now: Option<Vec<String>>,
    /// The turn and the room after it. They are unknown for a step that has been read and not played.
    pub after: Option<(u32, String)>,
    pub is_refused: bool,
    pub has_failed: bool,
}

impl Step {
    /// One that is known only from a transcript.
    pub fn recorded(block: Block) -> Self {
        let reply =
            block.output.iter().map(|(_, line)| line.strip_prefix('\\').unwrap_or(line).to_owned());
        let reply: Vec<String> = reply.collect();
        Self {
            lines: reply.iter().map(Line::plain).collect(),
            view: StepView {
                command: block.command().map(String::from),
                has_failed: reply.iter().any(|line| line.starts_with("A script failed at ")),
                reply,
                ..StepView::default()
            },
            block,
            save: None,
            has_error: false,
        }
    }

    pub fn replayed(block: &Block, game: &Game, reply: &Reply) -> Self {
        let mut block = block.clone();
        block.output = output(reply).iter().map(|line| (0, escaped(line))).collect();
        let mut step = Self::recorded(block);
        let errors = reply.diagnostics.iter().filter(|found| found.is_error());
        let errors: Vec<Line> =
            errors.flat_map(|found| Located::new(found.clone()).lines()).collect();
        step.view.after = Some((game.turn(), name_of(game.world(), game.world().here())));
        step.view.is_refused = reply.refused && errors.is_empty();
        step.has_error = !errors.is_empty();
        step.lines = [reply.lines.clone(), errors].concat();
        step
    }

    pub fn played(block: Block, game: &Game, reply: &Reply) -> Self {
        Self { save: game.present_save().map(Into::into), ..Self::replayed(&block, game, reply) }
    }

    pub fn agrees_with(&self, replayed: &Self) -> bool {
        let expected: Vec<String> =
            self.block.output.iter().map(|(_, line)| line.clone()).collect();
        lines_match(&expected, &replayed.view.reply)
    }

    /// Takes from the same step of a replay what a transcript does not hold, if the two agree.
    pub fn take_details(&mut self, replayed: Self) {
        if self.agrees_with(&replayed) {
            (self.lines, self.view) = (replayed.lines, replayed.view);
        }
    }
}
