//! When to autosave.

use std::io;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use varn_engine::Game;

use crate::host::watch::Signal;

/// Nobody types faster than this, and a pipe should not wait for the disk at every turn.
const INTERVAL: Duration = Duration::from_millis(500);

pub struct Autosave {
    signals: Sender<Signal>,
    last: Instant,
    /// Whether the game may differ from the last autosave.
    is_stale: bool,
    /// Whether the last attempt failed. If so, there is only one more, when play ends.
    is_failing: bool,
}

impl Autosave {
    pub fn new(signals: Sender<Signal>) -> Self {
        Self { signals, last: Instant::now(), is_stale: false, is_failing: false }
    }

    /// Notes that the game may have changed. If it is too soon to save, a signal comes once it is time.
    pub fn schedule(&mut self) {
        let wait = INTERVAL.saturating_sub(self.last.elapsed());
        if !std::mem::replace(&mut self.is_stale, true) && !wait.is_zero() {
            let signals = self.signals.clone();
            std::thread::spawn(move || {
                std::thread::sleep(wait);
                signals.send(Signal::Wake)
            });
        }
    }

    /// Returns what to tell the player, if saving failed.
    pub fn save_if_due(&mut self, game: &mut Game) -> Option<String> {
        let is_due = self.is_stale && !self.is_failing && self.last.elapsed() >= INTERVAL;
        is_due.then(|| self.save(game))?
    }

    /// As [`Self::save_if_due`], but at once.
    pub fn save(&mut self, game: &mut Game) -> Option<String> {
        let saved = game.autosave();
        self.last = Instant::now();
        self.is_stale = false;
        let was_failing = std::mem::replace(&mut self.is_failing, saved.is_err());
        let error = saved.err().filter(|_| !was_failing)?;
        // Another folder would not help a save that exceeds the limit on size.
        let is_too_big = error.kind() == io::ErrorKind::Other;
        let advice = if is_too_big { "" } else { " --saves chooses another folder." };
        Some(format!("Autosave is off, since it failed: {error}.{advice}"))
    }
}
