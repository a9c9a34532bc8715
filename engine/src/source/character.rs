//! A character's file, which is loaded together with an adventure's own.

use std::io;
use std::sync::Arc;

use super::{Files, Source};

/// The file of a character who goes from one adventure to the next. Its mistakes are reported when an
/// adventure is loaded [`WithCharacter`].
#[derive(Clone, Debug)]
pub struct Character(pub(crate) Arc<Source>);

impl Character {
    /// `file_name` is where its mistakes are said to be.
    pub fn new(file_name: &str, contents: &[u8]) -> Self {
        Self(Source::decode(file_name, contents))
    }

    /// The name that it was given.
    pub fn file_name(&self) -> &str {
        &self.0.path
    }

    /// Its TOML.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Its name and text, as saves and transcripts hold them.
    pub(crate) fn to_pair(&self) -> (String, String) {
        (self.file_name().into(), self.text().into())
    }

    pub(crate) fn from_pair((file_name, text): (String, String)) -> Self {
        Self::new(&file_name, text.as_bytes())
    }
}

/// An adventure's files, with the character who plays in place of its own `[player]`.
#[derive(Clone, Debug)]
pub struct WithCharacter<F>(pub F, pub Option<Character>);

impl<F: Files> Files for WithCharacter<F> {
    fn list(&self) -> io::Result<Vec<String>> {
        self.0.list()
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn character(&self) -> Option<Character> {
        self.1.clone()
    }
}
