//! The thread that waits for the player: first through any pages that are left, and then for a command.

use std::io;
use std::sync::mpsc::{self, Sender};

use rustyline::config::Configurer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor, Event, EventHandler, ExternalPrinter};
use varn_engine::Vocabulary;

use super::helper::{Awaited, Helper, Prompt};
use super::more::{self, Answer, More};
use super::pager::Pager;
use super::shared::Shared;
use crate::host::interrupt;
use crate::host::watch::Signal;
use crate::output;

/// How many milliseconds after Esc it is taken for a key, and not for the start of an arrow key's code.
const ESCAPE_WAIT: u16 = 100;
const CURSOR_UP: &str = "\x1b[A";

pub struct Reader {
    editor: Editor<Helper, DefaultHistory>,
    /// Takes text to write above the line being edited.
    pub printer: Sender<String>,
    pager: Shared<Pager>,
}

impl Reader {
    /// It fails at a terminal whose cursor cannot be moved.
    pub fn new(pager: Shared<Pager>) -> rustyline::Result<Self> {
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            // Otherwise the helper could not draw the prompt under NO_COLOR.
            .color_mode(ColorMode::Forced);
        let mut editor = Editor::with_config(config.build())?;
        let printer = spawn_printer(editor.create_external_printer()?);
        Ok(Self { editor, printer, pager })
    }

    /// Sends a signal for each prompt that it is sent.
    pub fn spawn(mut self, signals: Sender<Signal>) -> Sender<(Shared<Prompt>, Vocabulary)> {
        let (ready, prompts) = mpsc::channel();
        std::thread::spawn(move || {
            interrupt::allow_suspension();
            for (prompt, vocabulary) in prompts {
                let signal = match self.read_command(prompt, vocabulary) {
                    Ok(line) => Signal::Line(line),
                    Err(_) => Signal::EndOfInput,
                };
                if signals.send(signal).is_err() {
                    break;
                }
            }
        });
        ready
    }

    fn read_command(
        &mut self,
        prompt: Shared<Prompt>,
        vocabulary: Vocabulary,
    ) -> rustyline::Result<String> {
        let typed = self.turn_pages();
        // Whoever leaves at `[more]` does not want the rest.
        *self.pager.lock() = Pager::default();
        // The first row is for the status line.
        let measured = format!("\n{}", prompt.lock().text);
        self.read(Awaited::Command(prompt, vocabulary), &measured, &typed?)
    }

    /// Returns the start of the next command, if the player began one instead.
    fn turn_pages(&mut self) -> rustyline::Result<String> {
        while self.pager.lock().has_more() {
            let typed = match self.read_answer()? {
                Answer::NextPage => {
                    self.pager.lock().show_next_page()?;
                    continue;
                }
                Answer::Rest => String::new(),
                Answer::Letter(letter) => letter.into(),
                Answer::LastCommand => {
                    self.editor.history().into_iter().next_back().cloned().unwrap_or_default()
                }
            };
            self.pager.lock().show_rest()?;
            return Ok(typed);
        }
        Ok(String::new())
    }

    fn read_answer(&mut self) -> rustyline::Result<Answer> {
        let more = More::new(self.printer.clone());
        self.editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(more.clone())));
        self.editor.set_keyseq_timeout(Some(ESCAPE_WAIT));
        let read = self.read(Awaited::Key(more.clone()), more::PROMPT, "");
        self.editor.set_keyseq_timeout(None);
        self.editor.unbind_sequence(Event::Any);
        read?;
        // The editor has ended the row that the prompt was on.
        output::print(CURSOR_UP)?;
        Ok(more.answer())
    }

    fn read(&mut self, awaited: Awaited, measured: &str, typed: &str) -> rustyline::Result<String> {
        self.editor.set_helper(Some(Helper::new(awaited)));
        match self.editor.readline_with_initial(measured, (typed, "")) {
            // Bytes that are not UTF-8 cost only the line that they were in.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(String::new())
            }
            read => read,
        }
    }
}

/// The editor takes no text while it completes a word or searches the history, and `print` then
/// blocks until it does. So a thread of its own does the waiting.
fn spawn_printer(mut printer: impl ExternalPrinter + Send + 'static) -> Sender<String> {
    let (sender, texts) = mpsc::channel::<String>();
    std::thread::spawn(move || {
        for text in &texts {
            // A terminal that cannot be written to cannot be read either, which ends play.
            let _ = printer.print(text + &texts.try_iter().collect::<String>());
        }
    });
    sender
}
