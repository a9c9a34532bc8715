//! The latest of everything that pages show, and waiting for it to change.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::Value;
use varn_engine::sim::Progress;

use super::protocol::{Answer, LogEntry, Part, Update, answer};

/// A page asks again after this long, so that no thread waits for ever on one that has closed.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Board {
    posted: Mutex<Posted>,
    changed: Condvar,
}

#[derive(Default)]
struct Posted {
    version: u64,
    /// By name, each with the version in which it last changed.
    parts: BTreeMap<String, (u64, Value)>,
    log: u64,
    entries: Vec<Value>,
}

/// Several changes that pages see together.
pub struct Posting<'a> {
    posted: MutexGuard<'a, Posted>,
    changed: &'a Condvar,
}

/// A panic in one request leaves nothing half done that matters to the others.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Board {
    pub fn begin(&self) -> Posting<'_> {
        let mut posted = locked(&self.posted);
        posted.version += 1;
        Posting { posted, changed: &self.changed }
    }

    pub fn post(&self, part: &Part<'_>) {
        self.begin().set(part);
    }

    /// For work that may have been replaced by newer work, whose part it must then leave alone.
    pub fn post_unless_stopped(&self, progress: &Progress, part: &Part<'_>) {
        let mut posting = self.begin();
        if !progress.is_stopped() {
            posting.set(part);
        }
    }

    /// What a page lacks that has seen this `version`, and so many `entries` of this `log`.
    pub fn next(&self, version: u64, log: u64, entries: usize) -> Answer {
        let waited = self
            .changed
            .wait_timeout_while(locked(&self.posted), LONGEST_WAIT, |it| it.version == version);
        let (posted, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let kept = if log == posted.log { entries.min(posted.entries.len()) } else { 0 };
        let parts =
            posted.parts.values().filter(|(changed, _)| *changed > version).map(|(_, part)| part);
        answer(Update {
            version: posted.version,
            parts: parts.collect(),
            log: posted.log,
            kept,
            entries: &posted.entries[kept..],
        })
    }
}

impl Posting<'_> {
    pub fn set(&mut self, part: &Part<'_>) {
        let (version, part) = (self.posted.version, answer(part).unwrap_or_default());
        self.posted.parts.insert(part["part"].to_string(), (version, part));
    }

    pub fn add_entry(&mut self, entry: &LogEntry<'_>) {
        self.posted.entries.extend(answer(entry));
    }

    pub fn clear_log(&mut self) {
        self.posted.log += 1;
        self.posted.entries.clear();
    }
}

impl Drop for Posting<'_> {
    fn drop(&mut self) {
        self.changed.notify_all();
    }
}
