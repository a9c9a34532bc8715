//! The front ends of a session that use standard input and output.

mod json;
mod piped;
mod plain;
mod terminal;

use std::io::{self, IsTerminal};
use std::sync::mpsc::Sender;

use crate::host::interrupt;
use crate::host::session::Console;
use crate::host::watch::Signal;
use crate::output;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Pipe,
    Json,
}

impl Medium {
    /// It must be called before any thread is started.
    pub fn choose(is_json: bool, is_plain: bool) -> Self {
        if is_plain || environment_asks_for_plain() {
            output::set_plain();
        }
        if is_json {
            return Self::Json;
        } else if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Self::Pipe;
        }
        // The line editor takes the terminal back as soon as it has sent Ctrl-Z's signal. It is
        // stopped in time only if no other thread can receive that signal.
        interrupt::block_suspension();
        Self::Terminal
    }

    /// Starts to read. From now on, a signal that ends the program wakes the session first.
    pub fn open(self, signals: &Sender<Signal>) -> Box<dyn Console> {
        let waker = signals.clone();
        // Sending only fails once nobody listens.
        interrupt::on_termination(move || _ = waker.send(Signal::Wake));
        match self {
            Self::Terminal => terminal_console(signals),
            Self::Pipe => Box::new(piped::Piped::start(signals.clone())),
            Self::Json => Box::new(json::Json::new(piped::Piped::start(signals.clone()))),
        }
    }
}

fn environment_asks_for_plain() -> bool {
    std::env::var_os("VARN_PLAIN").is_some_and(|value| !value.is_empty() && value != "0")
        || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

fn terminal_console(signals: &Sender<Signal>) -> Box<dyn Console> {
    if !output::is_plain()
        && let Some(terminal) = terminal::Terminal::start(signals.clone())
    {
        return Box::new(terminal);
    }
    output::set_plain();
    interrupt::allow_suspension();
    Box::new(plain::Plain::start(signals.clone()))
}
