//! Play through pipes: a command a line, echoed, with nothing wrapped.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Sender};

use varn_engine::{Game, Reply};

use super::Console;
use crate::output::{self, Screen};
use crate::watch::Signal;

pub struct Piped {
    ready: Sender<()>,
}

impl Piped {
    pub fn start(signals: Sender<Signal>) -> Self {
        let (ready, turns) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = io::stdin().lock().split(b'\n');
            // One line at a time, so that endless input does not pile up.
            for () in turns {
                let line = lines.next().and_then(Result::ok);
                let signal = line.map_or(Signal::EndOfInput, |bytes| {
                    Signal::Line(String::from_utf8_lossy(&bytes).into_owned())
                });
                if signals.send(signal).is_err() {
                    break;
                }
            }
        });
        Self { ready }
    }
}

impl Console for Piped {
    fn prompt(&mut self, _: &Game) {
        // The reader only stops once nobody listens to it.
        let _ = self.ready.send(());
    }

    fn accept(&mut self, line: &str) -> io::Result<()> {
        output::print(&format!("\n> {}\n", line.replace(char::is_control, " ")))
    }

    fn show(&mut self, reply: &Reply) -> io::Result<()> {
        if !reply.diagnostics.is_empty() {
            output::complain(&Screen::stderr().diagnostics(&reply.diagnostics));
        }
        output::print(&Screen::stdout().lines(&reply.lines))
    }

    fn remark(&mut self, text: &str) -> io::Result<()> {
        output::complain(&format!("{text}\n"));
        Ok(())
    }
}
