//! What a tester's saves and screen were like for a command, written down so that a replay has the same.

use std::cell::RefCell;
use std::rc::Rc;
use std::{fmt, io};

use serde_json::{from_str, json};

use crate::game::{Game, MemorySaves, Saves};

/// Wider than any screen, and narrow enough for a picture to be drawn.
const MOST_COLUMNS: usize = 10_000;

/// A `!` line before a command.
#[derive(Clone)]
pub enum Setup {
    /// A save from outside the transcript: its name and its text.
    Save(String, String),
    /// The names of all the saves.
    Saves(Vec<String>),
    /// The reason for which a save cannot be read or written, in this command alone.
    Failure(String),
    /// The columns that pictures may use.
    Width(usize),
    /// From here on it is the author who plays a tester's game.
    Author,
}

impl Setup {
    pub fn read(line: &str) -> Option<Self> {
        let line = line.strip_prefix('!')?.trim();
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        match word {
            "author" => Some(Self::Author),
            "save" => from_str(rest).ok().map(|(name, text)| Self::Save(name, text)),
            "saves" => from_str(rest).ok().map(Self::Saves),
            "failure" => from_str(rest).ok().map(Self::Failure),
            "width" => from_str(rest).ok().filter(|&it| it <= MOST_COLUMNS).map(Self::Width),
            _ => None,
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Save(name, text) => write!(f, "! save {}", json!([name, text])),
            Self::Saves(names) => write!(f, "! saves {}", json!(names)),
            Self::Failure(reason) => write!(f, "! failure {}", json!(reason)),
            Self::Author => write!(f, "! author"),
            Self::Width(columns) => write!(f, "! width {}", columns.min(&MOST_COLUMNS)),
        }
    }
}

/// The saves of a replay. Clones share them.
#[derive(Clone, Default)]
pub struct ReplaySaves {
    saves: MemorySaves,
    failure: Rc<RefCell<Option<String>>>,
}

impl ReplaySaves {
    /// Makes ready for one command.
    pub fn prepare(&mut self, game: &mut Game, setup: &[Setup]) {
        self.failure.take();
        for setup in setup {
            // Saves in memory cannot fail.
            match setup {
                Setup::Save(name, text) => _ = self.saves.write(name, text.as_bytes()),
                Setup::Saves(names) => {
                    let held = self.saves.list().unwrap_or_default();
                    held.iter()
                        .filter(|it| !names.contains(it))
                        .for_each(|it| self.saves.remove(it));
                    for name in names.iter().filter(|name| !held.contains(name)) {
                        _ = self.saves.write(name, &[]);
                    }
                }
                Setup::Failure(reason) => _ = self.failure.replace(Some(reason.clone())),
                Setup::Width(columns) => game.set_width(*columns),
                Setup::Author => game.hand_to_author(),
            }
        }
    }

    fn check(&self) -> io::Result<()> {
        self.failure.borrow().as_deref().map_or(Ok(()), |reason| Err(io::Error::other(reason)))
    }
}

impl Saves for ReplaySaves {
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.check().and_then(|()| self.saves.write(name, contents))
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.check().and_then(|()| self.saves.read(name))
    }

    fn list(&self) -> io::Result<Vec<String>> {
        self.saves.list()
    }
}
