//! Ranges of text in a source file.

use std::ops::Range;
use std::sync::Arc;

use super::{CellAddress, Source};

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

    /// The cell in which it starts, if it is in a sheet.
    pub fn cell(&self) -> Option<CellAddress<'_>> {
        self.source.sheet.as_ref()?.address(self.line(), self.start as usize)
    }

    /// The line and column to tell an author. In a sheet, they are those of the cell.
    pub fn position(&self) -> (usize, usize) {
        self.cell().map_or_else(|| (self.line(), self.column()), |cell| (cell.row, cell.column))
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

    /// Orders spans by file and sheet, then by offset.
    pub fn sort_key(&self) -> (&str, u32) {
        let source = &self.source;
        (source.sheet.as_ref().map_or(&source.path, |sheet| &sheet.sort_name), self.start)
    }
}

impl std::fmt::Display for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.cell() {
            Some(cell) => write!(f, "{cell} in {}", self.source.path),
            None => write!(f, "{}:{}", self.source.path, self.line()),
        }
    }
}
