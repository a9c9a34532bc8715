//! What is wrong with the files, with the line of source that each diagnostic points at.

use serde::Serialize;

use super::sheet::{stamp, stamp_of};
use crate::compile;
use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::lint;
use crate::narrate::{Line, Style};
use crate::source::{Files, printable};

const MOST_EACH_SIDE: usize = 120;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Located {
    pub diagnostic: Diagnostic,
    /// The line in three pieces, of which the second is at fault.
    pub source: [String; 3],
}

impl Located {
    pub fn new(diagnostic: Diagnostic) -> Self {
        let source = diagnostic.span().map(|span| {
            let (text, range) = (&span.source.text, span.range());
            let start = span.source.line_starts()[span.line() - 1];
            let start =
                start.max(text.ceil_char_boundary(range.start.saturating_sub(MOST_EACH_SIDE)));
            let rest = text[range.start..].lines().next().unwrap_or_default();
            let rest = &rest[..rest.floor_char_boundary(2 * MOST_EACH_SIDE)];
            let (marked, after) = rest.split_at(range.len().min(rest.len()));
            [&text[start..range.start], marked, after].map(printable)
        });
        Self { source: source.unwrap_or_default(), diagnostic }
    }

    /// The same for the game's log.
    pub fn lines(&self) -> Vec<Line> {
        let found = &self.diagnostic;
        let place = found.cell_reference().unwrap_or_else(|| found.line().to_string());
        let style = if found.is_error() { Style::Bad } else { Style::Note };
        let source = self.source.concat();
        let mut lines = vec![Line::new(style, format!("{}:{place}: {found}", found.file()))];
        lines.extend((!source.trim().is_empty()).then(|| Line::new(Style::Fixed, source.trim())));
        lines.push(Line::note(format!("help: {}", found.help())));
        lines
    }
}

/// Whether the files have errors, so that the game goes on under an earlier version.
pub fn is_outdated(game: &Game) -> bool {
    game.has_broken_files()
}

/// What `varn check` finds in one version of the files.
#[derive(Clone, Default)]
pub struct Checked {
    pub stamp: String,
    pub diagnostics: Vec<Diagnostic>,
}

impl Checked {
    pub fn of_files(files: &dyn Files) -> Self {
        Self {
            stamp: stamp(files).unwrap_or_default(),
            diagnostics: compile::check(files).diagnostics,
        }
    }

    /// What the last reload found, which saves checking the files again. There is nothing unless that succeeded.
    pub fn of_reload(game: &Game) -> Option<Self> {
        let mut diagnostics = game.warnings().filter(|_| !is_outdated(game))?.to_vec();
        lint::deny(&game.world().model, &mut diagnostics);
        Some(Self { stamp: stamp_of(game.sources()), diagnostics })
    }
}
