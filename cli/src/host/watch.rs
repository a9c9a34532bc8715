//! Noticing that an adventure's files have changed, and waiting until the editor has finished.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::host::folder::{Folder, SAVES};

/// How long the files must stand still before they are read.
const DEBOUNCE: Duration = Duration::from_millis(25);
/// A file that is gone or empty is probably about to be written, so it gets this long to come back.
const REWRITE_WAIT: Duration = Duration::from_millis(400);
/// Files that never stand still are read anyway.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
pub const POLL: Duration = Duration::from_millis(150);
/// Some file systems accept a watch and then send nothing, so there is always a slow poll as well.
const POLL_BESIDE_EVENTS: Duration = Duration::from_secs(1);

/// What the loop of a watching command waits for.
pub enum Signal {
    FilesTouched,
    /// Something else has come due, such as a forecast or an autosave.
    Wake,
    Line(String),
    EndOfInput,
}

/// Each source file's size and time.
type Listing = BTreeMap<String, (u64, Option<SystemTime>)>;

pub struct Watch {
    folder: Folder,
    listing: Listing,
    /// Set while a signal is on its way, so that a burst of events sends only one.
    is_signalled: Arc<AtomicBool>,
    /// Held to keep events coming.
    events: Option<RecommendedWatcher>,
}

impl Watch {
    pub fn polling(folder: &Folder) -> Self {
        Self {
            folder: folder.clone(),
            listing: list(folder),
            is_signalled: Arc::default(),
            events: None,
        }
    }

    /// Falls back on polling where file events cannot be had.
    pub fn new(folder: &Folder, signals: Sender<Signal>) -> Self {
        let watch = Self::polling(folder);
        let is_signalled = watch.is_signalled.clone();
        let subscribe = || {
            let root = std::fs::canonicalize(&folder.root)?;
            let inside = root.clone();
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
                let is_relevant =
                    event.is_err() || event.is_ok_and(|event| is_relevant_event(&event, &inside));
                if is_relevant && !is_signalled.swap(true, Ordering::SeqCst) {
                    // The receiver is only gone when the command is ending.
                    let _ = signals.send(Signal::FilesTouched);
                }
            })?;
            watcher.watch(&root, RecursiveMode::Recursive).map(|()| watcher)
        };
        Self { events: subscribe().ok(), ..watch }
    }

    /// The next signal, and whether to read the files first. They are looked at before each line too,
    /// so that a command typed just after a save never runs under the old files.
    pub fn next(&mut self, signals: &Receiver<Signal>) -> (Signal, bool) {
        loop {
            let signal =
                signals.recv_timeout(if self.events.is_some() { POLL_BESIDE_EVENTS } else { POLL });
            self.is_signalled.store(false, Ordering::SeqCst);
            let has_changed = self.wait_until_stable();
            match signal {
                // An edit can keep a file's size and, on a coarse clock, its time.
                Ok(Signal::FilesTouched) => return (Signal::FilesTouched, true),
                Ok(signal) => return (signal, has_changed),
                Err(RecvTimeoutError::Timeout) if has_changed => {
                    return (Signal::FilesTouched, true);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return (Signal::EndOfInput, has_changed),
            }
        }
    }

    /// If the files have changed, waits for them to stand still.
    fn wait_until_stable(&mut self) -> bool {
        let mut latest = list(&self.folder);
        if latest == self.listing {
            return false;
        }
        let began = Instant::now();
        let mut stable_since = Instant::now();
        loop {
            std::thread::sleep(DEBOUNCE);
            let now = list(&self.folder);
            if now != latest {
                latest = now;
                stable_since = Instant::now();
            }
            let is_missing = |(path, (size, _)): (&String, &(u64, _))| {
                latest.get(path).is_none_or(|now| now.0 == 0 && *size > 0)
            };
            let needed = if self.listing.iter().any(is_missing) { REWRITE_WAIT } else { DEBOUNCE };
            if stable_since.elapsed() >= needed || began.elapsed() >= LONGEST_WAIT {
                self.listing = latest;
                return true;
            }
        }
    }
}

fn list(folder: &Folder) -> Listing {
    let sources =
        folder.walk().unwrap_or_default().into_iter().filter(|(path, _)| is_watched(path));
    sources.map(|(path, metadata)| (path, (metadata.len(), metadata.modified().ok()))).collect()
}

/// A source, or one to which an editor has added `.txt`, since that gets a warning.
fn is_watched(path: &str) -> bool {
    varn_engine::is_source(path.strip_suffix(".txt").unwrap_or(path))
}

/// A write to a source file, or to what may be a folder of them. Reading never matters.
fn is_relevant_event(event: &Event, root: &Path) -> bool {
    let is_read =
        matches!(event.kind, EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write));
    let may_be_source = |path: &Path| {
        let inside = path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let may_be_folder = path.extension().is_none()
            && inside != SAVES
            && !inside.split('/').any(|part| part.starts_with('.'));
        may_be_folder || is_watched(&inside)
    };
    event.need_rescan() || !is_read && event.paths.iter().any(|path| may_be_source(path))
}

/// What loading would read. One save sends several events, and this tells whether anything is new.
pub fn contents(files: &dyn varn_engine::Files) -> Vec<(Option<Vec<u8>>, String)> {
    let mut paths = files.list().unwrap_or_default();
    // A table by itself may be in a hidden folder.
    if paths.len() > 1 {
        paths.retain(|path| is_watched(path));
    }
    paths.into_iter().map(|path| (files.read(&path).ok(), path)).collect()
}

#[cfg(test)]
mod tests {
    use notify::event::ModifyKind;

    use super::*;

    fn is_relevant_at(kind: EventKind, path: &str) -> bool {
        let root = Path::new("home").join(".hidden").join("cave");
        is_relevant_event(&Event::new(kind).add_path(root.join(path)), &root)
    }

    #[test]
    fn only_writes_to_sources_and_folders_matter() {
        let write = EventKind::Modify(ModifyKind::Any);
        for path in ["main.lua", "data/a.toml", "data/a.xlsx", "data/a.ODS", "data/deep"] {
            assert!(is_relevant_at(write, path), "{path}");
            assert!(
                !is_relevant_at(EventKind::Access(AccessKind::Open(AccessMode::Read)), path),
                "{path}"
            );
        }
        for path in [
            "saves",
            "saves/a.save",
            "saves/.draft-1",
            ".git/index",
            "data/.a.toml.swp",
            "data/a.toml~",
            "data/.#a.toml",
            "data/~$a.xlsx",
            "data/.~lock.a.ods#",
            "data/lu4711abcd.tmp",
            "data/a.xlsx.sb-1f2e3d4c-AbCdEf/a.xlsx",
            "drafts/a.xlsx",
        ] {
            assert!(!is_relevant_at(write, path), "{path}");
        }
    }
}
