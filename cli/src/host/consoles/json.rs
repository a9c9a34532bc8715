//! Play as data: a command a line in, and one JSON object a line out.

use std::io;

use varn_engine::{Game, Line, Reply, Style};

use super::piped::Piped;
use crate::host::session::Console;
use crate::output;

pub struct Json {
    input: Piped,
    /// All that has come since the last object. A reload between two lines waits here for the second.
    pending: Reply,
}

impl Json {
    pub fn new(input: Piped) -> Self {
        Self { input, pending: Reply::default() }
    }
}

impl Console for Json {
    fn prompt(&mut self, game: &Game) {
        self.input.prompt(game);
    }

    fn width(&self) -> Option<usize> {
        None
    }

    fn show(&mut self, _: &Game, reply: &Reply) -> io::Result<()> {
        self.pending.append(reply.clone());
        Ok(())
    }

    fn show_forecast(&mut self, line: &str) -> io::Result<()> {
        self.pending.lines.push(Line::new(Style::Note, line));
        Ok(())
    }

    fn write(&mut self, text: String) -> io::Result<()> {
        self.pending.lines.extend(text.lines().map(|line| Line::new(Style::Fixed, line)));
        Ok(())
    }

    fn end_reply(&mut self, game: &Game) -> io::Result<()> {
        let reply = std::mem::take(&mut self.pending);
        output::print(&(serde_json::to_string(&game.frame(&reply))? + "\n"))
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        self.input.remark(text)
    }
}
