//! A copy of the page's saves, since a worker cannot reach the storage that holds them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use varn_engine::{MemorySaves, Saves};

use crate::protocol::SaveChanges;

/// Clones share the saves.
#[derive(Clone, Default)]
pub struct PageSaves {
    all: MemorySaves,
    written: Rc<RefCell<BTreeMap<String, String>>>,
}

impl PageSaves {
    /// Catches up with what the page, or another tab, has done to the saves.
    pub fn update(&mut self, changes: SaveChanges) -> io::Result<()> {
        for (name, text) in changes {
            match text {
                Some(text) => self.all.write(&name, text.as_bytes())?,
                None => self.all.remove(&name),
            }
        }
        Ok(())
    }

    /// What the game has written since this was last called.
    pub fn take_written(&self) -> BTreeMap<String, String> {
        self.written.take()
    }
}

impl Saves for PageSaves {
    fn write(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.written.borrow_mut().insert(name.into(), String::from_utf8_lossy(contents).into());
        self.all.write(name, contents)
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.all.read(name)
    }

    fn list(&self) -> io::Result<Vec<String>> {
        self.all.list()
    }
}
