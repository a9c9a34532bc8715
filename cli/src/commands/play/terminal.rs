//! Play at a terminal: line editing, history, completion, and output above a half-typed line.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, OnceLock};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor, ExternalPrinter};
use varn_engine::{Game, Reply, Vocabulary};

use crate::host::session::{Console, NOTE};
use crate::host::watch::Signal;
use crate::output::{self, Screen};

pub struct Terminal {
    ready: Sender<(Arc<Prompt>, Vocabulary)>,
    /// Text to write above the line being edited. A dumb terminal cannot do that.
    printer: Option<Sender<String>>,
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
    /// Present while a line is awaited.
    prompt: Option<Arc<Prompt>>,
}

/// A prompt that can be amended while it waits. The editor measures it once, so its width stays.
struct Prompt {
    text: String,
    amended: OnceLock<Box<Self>>,
}

impl Prompt {
    fn new(text: String) -> Self {
        Self { text, amended: OnceLock::new() }
    }

    fn latest(&self) -> &Self {
        self.amended.get().map_or(self, |amended| amended.latest())
    }
}

impl rustyline::Prompt for Prompt {
    fn raw(&self) -> &str {
        &self.latest().text
    }
}

impl Terminal {
    pub fn start(signals: Sender<Signal>) -> io::Result<Self> {
        let config =
            Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let mut editor = Editor::<WordCompleter, DefaultHistory>::with_config(config)
            .map_err(io::Error::other)?;
        let printer = editor.create_external_printer().ok().map(spawn_printer);
        let (ready, prompts) = mpsc::channel::<(Arc<Prompt>, Vocabulary)>();
        std::thread::spawn(move || {
            for (prompt, vocabulary) in prompts {
                editor.set_helper(Some(WordCompleter(vocabulary)));
                let signal = match editor.readline(&*prompt) {
                    Ok(line) => Signal::Line(line),
                    // Bytes that are not UTF-8 cost only the line that they were in.
                    Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                        Signal::Line(String::new())
                    }
                    Err(_) => Signal::EndOfInput,
                };
                if signals.send(signal).is_err() {
                    break;
                }
            }
        });
        Ok(Self {
            ready,
            printer,
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(io::stdin()).ok(),
            prompt: None,
        })
    }

    fn print(&mut self, text: String) -> io::Result<()> {
        match &self.printer {
            Some(printer) if self.prompt.is_some() => printer.send(text).map_err(io::Error::other),
            _ => output::print(&text),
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

/// A signal can end play while the editor is reading, with echo off and bracketed paste on.
#[cfg(unix)]
impl Drop for Terminal {
    fn drop(&mut self) {
        use rustix::termios::{OptionalActions, tcsetattr};
        const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";
        if let Some(modes) =
            self.modes.as_ref().filter(|_| crate::host::interrupt::is_terminating())
        {
            // After SIGHUP there may be no terminal left to put back.
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
            let codes = if self.printer.is_some() { BRACKETED_PASTE_OFF } else { "" };
            let _ = output::print(&format!("{codes}\n"));
        }
    }
}

impl Console for Terminal {
    fn prompt(&mut self, game: &Game) {
        let prompt = self.prompt.insert(Arc::new(Prompt::new(game.prompt())));
        // The reader only stops once nobody listens to it.
        let _ = self.ready.send((prompt.clone(), game.vocabulary()));
    }

    fn amend_prompt(&mut self, game: &Game) {
        let Some(shown) = self.prompt.as_deref().map(Prompt::latest) else { return };
        let text = format!("{:>width$}", game.prompt(), width = shown.text.len());
        if text.len() == shown.text.len() && text != shown.text {
            shown.amended.get_or_init(|| Box::new(Prompt::new(text)));
        }
    }

    fn end_prompt(&mut self) {
        self.prompt = None;
    }

    fn width(&self) -> Option<usize> {
        Screen::stdout().width()
    }

    fn show(&mut self, _: &Game, reply: &Reply) -> io::Result<()> {
        let screen = Screen::stdout();
        self.print(
            screen.diagnostics(&reply.diagnostics)
                + &screen.lines(&reply.lines)
                + if reply.lines.is_empty() { "" } else { "\n" },
        )
    }

    fn write(&mut self, text: String) -> io::Result<()> {
        self.print(text + "\n")
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        let screen = Screen::stdout();
        self.print(
            screen.paint(NOTE, &textwrap::fill(text, screen.width().unwrap_or(80) - 1)) + "\n\n",
        )
    }
}

struct WordCompleter(Vocabulary);

impl Completer for WordCompleter {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].rfind([' ', ',', '.', ';']).map_or(0, |gap| gap + 1);
        let before = line[..start].trim_end().to_lowercase();
        let typed = line[start..cursor].to_lowercase();
        let starts_command =
            before.is_empty() || before.ends_with(['.', ';']) || before.ends_with(" then");
        let words = if starts_command { &self.0.verbs } else { &self.0.nouns };
        Ok((
            start,
            words
                .iter()
                .filter(|word| word.starts_with(&typed))
                .map(|word| format!("{word} "))
                .collect(),
        ))
    }
}

impl rustyline::hint::Hinter for WordCompleter {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for WordCompleter {}
impl rustyline::validate::Validator for WordCompleter {}
impl rustyline::Helper for WordCompleter {}
