//! What the game answers with.

use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::narrate::{Line, Narrator};
use crate::view::{Event, Odds, Ranges, Receipt};

/// The answer to a command or a reload.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// What to show, in order.
    pub lines: Vec<Line>,
    /// What happened, as data: one for each line that tells of something with a stock message.
    pub events: Vec<Event>,
    /// What each RANGE showed.
    pub ranges: Vec<Ranges>,
    /// What `/odds` worked out.
    pub odds: Vec<Odds>,
    /// What each reload changed.
    pub receipts: Vec<Receipt>,
    /// Mistakes in the adventure that this brought to light. The game goes on regardless.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the player asked to stop.
    pub quit: bool,
    /// A transcript that `/record` asks the caller to store.
    pub recording: Option<Recording>,
    /// The [play so far](super::Game::transcript), if TRANSCRIPT asks the caller to give it to the player.
    pub transcript: Option<String>,
    /// The words after `/sim`, which asks the caller to simulate the fight at hand.
    pub simulation: Option<String>,
    /// Whether the game was carried over to edited files.
    pub reloaded: bool,
    /// Whether a command changed the game, as against only showing or saving it.
    pub changed: bool,
    /// Whether a command was not understood, or could not be done.
    pub refused: bool,
}

/// A transcript of the play so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recording {
    /// Where it belongs inside the adventure, such as `tests/ambush.transcript`.
    pub path: String,
    /// The file's contents.
    pub text: String,
}

impl Reply {
    /// The lines as plain text, each ending in a newline.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line.text.as_str(), "\n"]).collect()
    }

    pub(super) fn note(&mut self, text: impl AsRef<str>) {
        self.lines.push(Line::note(text));
    }

    pub(super) fn note_any_truncation(&mut self, narrator: &Narrator<'_>) {
        if narrator.is_truncated() {
            self.note(format!("The rest is left out, since it goes past {}.", limits::OUTPUT));
        }
    }

    /// Adds a later reply's lines, events, ranges, odds, receipts and diagnostics to this one's.
    pub fn append(&mut self, mut other: Self) {
        self.lines.append(&mut other.lines);
        self.events.append(&mut other.events);
        self.ranges.append(&mut other.ranges);
        self.odds.append(&mut other.odds);
        self.receipts.append(&mut other.receipts);
        self.diagnostics.append(&mut other.diagnostics);
        self.reloaded |= other.reloaded;
        self.changed |= other.changed;
        self.refused |= other.refused;
    }
}
