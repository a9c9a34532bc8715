//! Play at a terminal with text alone, for screen readers. The terminal itself edits and wraps lines.

use std::io;
use std::sync::mpsc::Sender;

use varn_engine::{Game, Reply, Style};

use super::piped;
use crate::host::session::Console;
use crate::host::watch::Signal;
use crate::output::{self, Screen, positions};

pub struct Plain {
    /// Each message lets the reader send one more line.
    permits: Sender<()>,
    /// Present while a line is awaited.
    prompt: Option<String>,
}

impl Plain {
    pub fn start(signals: Sender<Signal>) -> Self {
        // What is typed after QUIT is for the shell, so nothing is read ahead.
        Self { permits: piped::spawn_reader(signals, 0), prompt: None }
    }
}

impl Console for Plain {
    fn prompt(&mut self, game: &Game) {
        // A terminal that cannot be written to cannot be read either, which ends play.
        let _ = output::print(self.prompt.insert(game.prompt()));
        let _ = self.permits.send(());
    }

    fn amend_prompt(&mut self, game: &Game) {
        self.prompt = self.prompt.as_ref().map(|_| game.prompt());
    }

    fn end_prompt(&mut self) {
        self.prompt = None;
    }

    fn abandon_prompt(&mut self) {
        if self.prompt.take().is_some() {
            // After SIGHUP there may be no terminal left.
            let _ = output::print("\n");
        }
    }

    fn width(&self) -> Option<usize> {
        None
    }

    fn show(&mut self, game: &Game, reply: &Reply) -> io::Result<()> {
        let mut lines = reply.lines.clone();
        lines.retain(|line| line.style != Style::Fixed);
        // The words for a picture come last, since the scene is as the whole reply leaves it.
        if lines.len() < reply.lines.len() {
            lines.extend(positions::describe(&game.scene()));
        }
        let screen = Screen::stdout();
        let text = screen.diagnostics(&reply.diagnostics) + &screen.lines(&lines);
        if text.is_empty() { Ok(()) } else { self.write(text) }
    }

    fn write(&mut self, text: String) -> io::Result<()> {
        match &self.prompt {
            Some(prompt) => output::print(&format!("\n{text}\n{prompt}")),
            None => output::print(&(text + "\n")),
        }
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        self.write(format!("{text}\n"))
    }
}
