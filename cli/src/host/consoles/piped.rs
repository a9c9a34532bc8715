//! Play through pipes: a command a line, echoed, with nothing wrapped.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Sender};

use varn_engine::{Game, Reply};

use crate::host::session::Console;
use crate::host::watch::Signal;
use crate::output::{self, Screen};

/// Reading ahead spares the game a wait for each line, and the bound keeps endless input from piling up.
const LINES_AHEAD: usize = 32;

pub struct Piped {
    /// Each message lets the reader send one more line.
    permits: Sender<()>,
    /// The last command, which is written together with its reply.
    echo: String,
    screen: Screen,
}

impl Piped {
    pub fn start(signals: Sender<Signal>) -> Self {
        let permits = spawn_reader(signals, LINES_AHEAD);
        Self { permits, echo: String::new(), screen: Screen::stdout() }
    }
}

/// Reads on another thread, so that a save or a signal is noticed while no line comes. After
/// `lines_ahead`, it reads a line for each message that it is sent.
pub fn spawn_reader(signals: Sender<Signal>, lines_ahead: usize) -> Sender<()> {
    let (permits, granted) = mpsc::channel();
    std::thread::spawn(move || {
        let permits = std::iter::repeat_n((), lines_ahead).chain(granted);
        for line in permits.map_while(|()| next_line()) {
            signals.send(Signal::Line(line))?;
        }
        signals.send(Signal::EndOfInput)
    });
    permits
}

/// Reads a line. A very long one is cut short, but stays long enough for the game to refuse it.
fn next_line() -> Option<String> {
    const LONGEST_LINE: u64 = 1 << 20;
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        // An error here is met again by the next read.
        let _ = input.skip_until(b'\n');
    }
    matches!(read, Ok(1..)).then(|| String::from_utf8_lossy(&line).into())
}

impl Console for Piped {
    fn prompt(&mut self, _: &Game) {
        // The reader is gone once the input has ended.
        let _ = self.permits.send(());
    }

    fn echo(&mut self, line: &str) {
        self.echo = format!("\n> {}\n", line.replace(char::is_control, " "));
    }

    fn width(&self) -> Option<usize> {
        self.screen.width()
    }

    fn show(&mut self, _: &Game, reply: &Reply) -> io::Result<()> {
        if !reply.diagnostics.is_empty() {
            self.write(String::new())?;
            output::eprint(&Screen::stderr().diagnostics(&reply.diagnostics));
        }
        self.write(self.screen.lines(&reply.lines))
    }

    fn write(&mut self, text: String) -> io::Result<()> {
        let text = std::mem::take(&mut self.echo) + &text;
        if self.screen.width().is_some() {
            return output::print(&text);
        }
        // This skips `output::print`, whose check for a terminal on each call would cost as much as the
        // writing.
        io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        output::eprint(&format!("{text}\n"));
        Ok(())
    }
}
