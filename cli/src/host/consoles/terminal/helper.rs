//! What the line editor asks for while it reads: how the prompt looks, and how a word may end.

use std::borrow::Cow;
use std::cell::Cell;

use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Context};
use varn_engine::Vocabulary;

use super::more::More;
use super::shared::Shared;
use super::status::Status;
use crate::output;

/// The prompt for a command. A reload may amend it while it waits.
pub struct Prompt {
    pub status: Status,
    /// The editor measures this once, so its width must stay.
    pub text: String,
}

pub enum Awaited {
    Command(Shared<Prompt>, Vocabulary),
    Key(More),
}

/// It serves for one prompt.
pub struct Helper {
    awaited: Awaited,
    is_answered: Cell<bool>,
    has_listed_words: Cell<bool>,
}

impl Helper {
    pub fn new(awaited: Awaited) -> Self {
        Self { awaited, is_answered: Cell::new(false), has_listed_words: Cell::new(false) }
    }
}

impl Highlighter for Helper {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        measured: &'p str,
        is_ours: bool,
    ) -> Cow<'b, str> {
        if self.has_listed_words.take() {
            // The editor is about to clear a row for the status line, which would be the list's last.
            let _ = output::print("\n");
        }
        match &self.awaited {
            _ if !is_ours => measured.into(),
            Awaited::Key(_) if self.is_answered.get() => "".into(),
            Awaited::Key(more) => more.draw().into(),
            Awaited::Command(prompt, _) if self.is_answered.get() => {
                prompt.lock().text.clone().into()
            }
            Awaited::Command(prompt, _) => {
                let prompt = prompt.lock();
                format!("{}\n{}", prompt.status.draw(), prompt.text).into()
            }
        }
    }

    fn highlight_candidate<'c>(&self, word: &'c str, _: CompletionType) -> Cow<'c, str> {
        self.has_listed_words.set(true);
        word.into()
    }
}

impl Validator for Helper {
    /// Even an empty message makes the editor draw the line once more. That takes the status line
    /// or `[more]` away, so that the scrollback holds only the game.
    fn validate(&self, _: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        self.is_answered.set(true);
        Ok(ValidationResult::Valid(Some(String::new())))
    }
}

impl Completer for Helper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let Awaited::Command(_, vocabulary) = &self.awaited else { return Ok((0, Vec::new())) };
        let start = line[..cursor].rfind([' ', ',', '.', ';']).map_or(0, |gap| gap + 1);
        let before = line[..start].trim_end().to_lowercase();
        let typed = line[start..cursor].to_lowercase();
        let starts_command =
            before.is_empty() || before.ends_with(['.', ';']) || before.ends_with(" then");
        let words = if starts_command { &vocabulary.verbs } else { &vocabulary.nouns };
        let matches = words.iter().filter(|word| word.starts_with(&typed));
        Ok((start, matches.map(|word| format!("{word} ")).collect()))
    }
}

impl rustyline::hint::Hinter for Helper {
    type Hint = String;
}

impl rustyline::Helper for Helper {}
