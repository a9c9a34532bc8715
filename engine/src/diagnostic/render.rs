//! What miette needs to draw a diagnostic.

use std::fmt::Display;
use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Diagnostic, Severity};
use crate::source::{Span, printable};

/// A span, with its line escaped for a terminal when it is first drawn.
#[derive(Clone, Debug)]
pub(super) struct Location {
    pub span: Span,
    pub path: String,
    excerpt: std::sync::OnceLock<String>,
}

impl Location {
    pub fn new(span: &Span) -> Self {
        Self { span: span.clone(), path: printable(&span.source.path), excerpt: Default::default() }
    }

    /// The span's first line, or the part of it near the span. A label over many lines buries the
    /// message, and miette panics on a very long one.
    fn shown(&self) -> Range<usize> {
        const MOST_EACH_SIDE: usize = 1000;
        let source = &self.span.source;
        let at = self.span.range().start;
        let line_start = source.line_starts()[self.span.line() - 1];
        let start = source.text.ceil_char_boundary(at.saturating_sub(MOST_EACH_SIDE));
        let rest = source.text[at..].lines().next().unwrap_or("");
        start.max(line_start)..at + rest.floor_char_boundary(MOST_EACH_SIDE)
    }

    fn label(&self, text: Option<String>) -> LabeledSpan {
        let length = self.span.range().end.min(self.shown().end) - self.span.range().start;
        let cell = self.span.cell().map(|cell| {
            format!("{cell}{}", if cell.sheet.is_hidden { ", on a hidden sheet" } else { "" })
        });
        let text = cell.into_iter().chain(text).reduce(|cell, text| format!("{cell}: {text}"));
        LabeledSpan::new_primary_with_span(text, (self.span.range().start, length))
    }
}

impl SourceCode for Location {
    /// Always gives the span's own line, which is all that a label marks.
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Range { start, end } = self.shown();
        let (line, column) = self.span.position();
        let excerpt =
            self.excerpt.get_or_init(|| printable(&self.span.source.text[start..end]) + "\n");
        Ok(Box::new(MietteSpanContents::new_named(
            self.path.clone(),
            excerpt.as_bytes(),
            (start, excerpt.len()).into(),
            line - 1,
            column - 1,
            1,
        )))
    }
}

/// A related location, drawn below the main one.
#[derive(Clone, Debug)]
pub(super) struct Note {
    location: Location,
    text: String,
}

impl Note {
    pub fn new(span: &Span, text: String) -> Self {
        Self { location: Location::new(span), text }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Note {}

impl miette::Diagnostic for Note {
    fn severity(&self) -> Option<miette::Severity> {
        Some(miette::Severity::Advice)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.location)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(self.location.label(None))))
    }
}

impl miette::Diagnostic for Diagnostic {
    fn code<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.code()))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn Display + 'a>> {
        Some(Box::new(self.help()))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.location.as_ref().map(|location| location as &dyn SourceCode)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = self.0.location.as_ref()?.label(self.0.label.clone());
        Some(Box::new(std::iter::once(label)))
    }

    fn related<'a>(&'a self) -> Option<Box<dyn Iterator<Item = &'a dyn miette::Diagnostic> + 'a>> {
        let notes = self.0.related.iter().map(|note| note as &dyn miette::Diagnostic);
        (!self.0.related.is_empty()).then(|| Box::new(notes) as _)
    }
}
