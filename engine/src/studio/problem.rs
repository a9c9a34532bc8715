//! A diagnostic with the line of source that it points at.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::game::Game;
use crate::narrate::{Line, Style};
use crate::source::printable;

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
