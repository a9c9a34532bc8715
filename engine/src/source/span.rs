//! Ranges of text in a source file.

use std::ops::Range;
use std::sync::Arc;

use super::Source;

/// A range of bytes in one file's text.
#[derive(Clone, Debug)]
pub struct Span {
    pub source: Arc<Source>,
    pub(super) start: u32,
    pub(super) end: u32,
}

impl Span {
    /// An empty span that only names a file, for a diagnostic about one that is not loaded.
    pub fn in_file(path: &str) -> Self {
        Source::new(path, "").span(0..0)
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    pub fn line(&self) -> usize {
        self.source.line_of(self.start as usize)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        let line_start = self.source.line_starts()[self.line() - 1];
        self.source.text[line_start..self.start as usize].chars().count() + 1
    }

    /// Narrows to the first `needle` inside, if there is one.
    pub fn narrowed_to(self, needle: &str) -> Self {
        match self.text().find(needle).filter(|_| !needle.is_empty()) {
            Some(at) => {
                let start = self.start as usize + at;
                self.source.span(start..start + needle.len())
            }
            None => self,
        }
    }

    /// Narrows to a name that stands in quotes or after a dot, if there is one.
    pub fn narrowed_to_name(self, name: &str) -> Self {
        let written = ['"', '\'', '.'].map(|lead| format!("{lead}{name}"));
        match written.iter().find(|text| !name.is_empty() && self.text().contains(*text)) {
            Some(text) => self.narrowed_to(text).narrowed_to(name),
            None => self,
        }
    }

    /// Orders spans by file, then by offset.
    pub fn sort_key(&self) -> (&str, u32) {
        (&self.source.path, self.start)
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.source.path, self.line())
    }
}
