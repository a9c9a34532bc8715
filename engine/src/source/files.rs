//! The trait through which the engine reads files, and an implementation in memory.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use super::Character;

/// The engine's only way to an adventure's files.
///
/// Paths are relative to the adventure's folder and use `/`.
pub trait Files {
    /// Every file's path, in any order.
    fn list(&self) -> io::Result<Vec<String>>;

    /// One file's contents.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The character who visits the adventure, if one does.
    fn character(&self) -> Option<Character> {
        None
    }
}

/// An adventure held in memory. Clones share their files, so one can edit what a game reloads.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl MemoryFiles {
    /// Adds or replaces a file.
    pub fn write(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.borrow_mut().insert(path.into(), contents.into());
    }

    /// Deletes a file.
    pub fn remove(&self, path: &str) {
        self.0.borrow_mut().remove(path);
    }
}

impl<P: AsRef<str>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        let memory = Self::default();
        files.into_iter().for_each(|(path, contents)| memory.write(path.as_ref(), contents));
        memory
    }
}

impl Files for MemoryFiles {
    fn list(&self) -> io::Result<Vec<String>> {
        Ok(self.0.borrow().keys().cloned().collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}
