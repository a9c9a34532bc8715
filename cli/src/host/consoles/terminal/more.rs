//! The `[more]` prompt. The line editor reads its key, since only the editor has what was typed ahead.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use rustyline::{Cmd, ConditionalEventHandler, Event, EventContext, RepeatCount};
use rustyline::{KeyCode, KeyEvent, Modifiers};

use crate::output::Screen;

pub const PROMPT: &str = "[more]";
/// Up a row and down again, which only makes the editor draw its prompt anew.
const REDRAW: &str = "\x1b[A\n";

#[derive(Clone, Copy)]
pub enum Answer {
    NextPage,
    Rest,
    /// The first letter of the next command.
    Letter(char),
    /// The Up key, which makes the last command the next.
    LastCommand,
}

#[derive(Clone)]
pub struct More {
    printer: Sender<String>,
    times_drawn: Arc<AtomicUsize>,
    answer: Arc<OnceLock<Answer>>,
}

impl More {
    pub fn new(printer: Sender<String>) -> Self {
        Self { printer, times_drawn: Arc::default(), answer: Arc::default() }
    }

    /// The prompt is blank at first. The editor takes printed text only once it has no keys left, so
    /// a key that comes before the second drawing was typed ahead.
    pub fn draw(&self) -> String {
        if self.times_drawn.fetch_add(1, Ordering::SeqCst) > 0 {
            return Screen::stdout().paint(anstyle::Style::new().invert(), PROMPT);
        }
        // The printer only stops once nobody can send to it.
        let _ = self.printer.send(REDRAW.into());
        String::new()
    }

    pub fn answer(&self) -> Answer {
        self.answer.get().copied().unwrap_or(Answer::NextPage)
    }
}

impl ConditionalEventHandler for More {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, _: &EventContext<'_>) -> Option<Cmd> {
        let is_shown = self.times_drawn.load(Ordering::SeqCst) > 1;
        let answer = match *event.get(0)? {
            // These leave or suspend, as at any prompt.
            KeyEvent(KeyCode::Char('C' | 'D' | 'Z' | '\\'), Modifiers::CTRL) => return None,
            KeyEvent(
                KeyCode::Char(' ') | KeyCode::Enter | KeyCode::Down | KeyCode::PageDown,
                _,
            )
            | KeyEvent(KeyCode::Char('J'), Modifiers::CTRL) => Answer::NextPage,
            KeyEvent(KeyCode::Char('q' | 'Q'), Modifiers::NONE) if is_shown => Answer::Rest,
            // What is pasted stays unread, for the next prompt.
            KeyEvent(KeyCode::Esc | KeyCode::End | KeyCode::BracketedPasteStart, _) => Answer::Rest,
            KeyEvent(KeyCode::Char(letter), Modifiers::NONE) => Answer::Letter(letter),
            KeyEvent(KeyCode::Up, _) => Answer::LastCommand,
            _ => return Some(Cmd::Noop),
        };
        self.answer.get_or_init(|| answer);
        Some(Cmd::AcceptLine)
    }
}
