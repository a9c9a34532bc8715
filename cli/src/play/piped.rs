//! Play through pipes: a command a line, echoed, with nothing wrapped.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Sender};

use varn_engine::{Game, Reply};

use super::Console;
use crate::output::{self, Screen};
use crate::watch::Signal;

pub struct Piped {
    /// Has the next line sent as a signal. One at a time, so that endless input does not pile up.
    read_next: Box<dyn FnMut()>,
    /// The last command, which is written together with its reply.
    echo: String,
    screen: Screen,
}

impl Piped {
    /// Waits for each line, which is quickest when nothing else can happen meanwhile.
    pub fn reading_in_turn(signals: Sender<Signal>) -> Self {
        // Sending only fails once nobody listens.
        Self::new(move || _ = signals.send(next_line()))
    }

    /// Reads on another thread, so that a save is noticed while no line comes.
    pub fn reading_aside(signals: Sender<Signal>) -> Self {
        let (ready, turns) = mpsc::channel();
        std::thread::spawn(move || turns.iter().try_for_each(|()| signals.send(next_line())));
        Self::new(move || _ = ready.send(()))
    }

    fn new(read_next: impl FnMut() + 'static) -> Self {
        Self { read_next: Box::new(read_next), echo: String::new(), screen: Screen::stdout() }
    }
}

/// Keeps enough of an endless line for the game to refuse it as too long.
fn next_line() -> Signal {
    const ENOUGH: u64 = 1 << 20;
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    let read = input.by_ref().take(ENOUGH).read_until(b'\n', &mut line);
    if line.len() as u64 == ENOUGH && !line.ends_with(b"\n") {
        // An error here is met again by the next read.
        let _ = input.skip_until(b'\n');
    }
    match read {
        Ok(1..) => Signal::Line(String::from_utf8_lossy(&line).into()),
        _ => Signal::EndOfInput,
    }
}

impl Console for Piped {
    fn prompt(&mut self, _: &Game) {
        (self.read_next)();
    }

    fn accept(&mut self, line: &str) -> io::Result<()> {
        self.echo = format!("\n> {}\n", line.replace(char::is_control, " "));
        Ok(())
    }

    fn show(&mut self, reply: &Reply) -> io::Result<()> {
        if !reply.diagnostics.is_empty() {
            self.write(String::new())?;
            output::complain(&Screen::stderr().diagnostics(&reply.diagnostics));
        }
        self.write(self.screen.lines(&reply.lines))
    }

    fn write(&mut self, text: String) -> io::Result<()> {
        let text = std::mem::take(&mut self.echo) + &text;
        if self.screen.width().is_some() {
            return output::print(&text);
        }
        // Asking again what stdout is would cost as much as the writing.
        io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        output::complain(&format!("{text}\n"));
        Ok(())
    }
}
