//! Play at a terminal: line editing, a status line, paging, and output above a half-typed line.

mod helper;
mod more;
mod pager;
mod reader;
mod shared;
mod status;

use std::io;
use std::sync::mpsc::Sender;

use varn_engine::{Game, Reply, Vocabulary};

use crate::host::session::{Console, NOTE};
use crate::host::watch::Signal;
use crate::output::Screen;
use helper::Prompt;
use pager::Pager;
use reader::Reader;
use shared::Shared;
use status::Status;

pub struct Terminal {
    ready: Sender<(Shared<Prompt>, Vocabulary)>,
    /// Takes text to write above the line being edited.
    printer: Sender<String>,
    pager: Shared<Pager>,
    #[cfg(unix)]
    modes: Option<rustix::termios::Termios>,
    /// Present while a line is awaited.
    prompt: Option<Shared<Prompt>>,
}

impl Terminal {
    /// There is none at a terminal whose cursor cannot be moved.
    pub fn start(signals: Sender<Signal>) -> Option<Self> {
        let pager = Shared::new(Pager::default());
        let reader = Reader::new(pager.clone()).ok()?;
        Some(Self {
            printer: reader.printer.clone(),
            ready: reader.spawn(signals),
            pager,
            #[cfg(unix)]
            modes: rustix::termios::tcgetattr(io::stdin()).ok(),
            prompt: None,
        })
    }

    fn print(&mut self, text: String) -> io::Result<()> {
        let mut pager = self.pager.lock();
        // What comes during `[more]` waits behind the pages that are left.
        if self.prompt.is_none() || pager.has_more() {
            return pager.write(&text);
        }
        self.printer.send(text).map_err(io::Error::other)
    }

    /// A signal or a panic can end play while the editor is reading, with echo off and bracketed paste on.
    #[cfg(unix)]
    fn restore_modes(&self) {
        use rustix::termios::{OptionalActions, tcsetattr};
        const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";
        let is_cut_short = crate::host::interrupt::is_terminating() || std::thread::panicking();
        if let Some(modes) = self.modes.as_ref().filter(|_| is_cut_short) {
            // After SIGHUP there may be no terminal left to put back.
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
            let _ = crate::output::print(&format!("{BRACKETED_PASTE_OFF}\n"));
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        #[cfg(unix)]
        self.restore_modes();
        // No prompt follows the last words, so nothing else would show them.
        let _ = self.pager.lock().show_rest();
    }
}

impl Console for Terminal {
    fn prompt(&mut self, game: &Game) {
        let prompt = Prompt { status: Status::of(&game.scene()), text: game.prompt() };
        let prompt = self.prompt.insert(Shared::new(prompt));
        // The reader only stops once nobody listens to it.
        let _ = self.ready.send((prompt.clone(), game.vocabulary()));
    }

    fn amend_prompt(&mut self, game: &Game) {
        let Some(mut shown) = self.prompt.as_ref().map(Shared::lock) else { return };
        shown.status = Status::of(&game.scene());
        let text = format!("{:>width$}", game.prompt(), width = shown.text.len());
        if text.len() == shown.text.len() {
            shown.text = text;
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
