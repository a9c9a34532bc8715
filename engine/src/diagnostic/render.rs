//! What miette needs to draw a diagnostic.

use std::fmt::Display;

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

    fn label(&self, text: Option<String>) -> LabeledSpan {
        // A label over many lines buries the message, so only its first line is marked.
        let length = self.span.text().lines().next().map_or(0, str::len);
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
        let source = &self.span.source;
        let line = self.span.line() - 1;
        let start = source.line_starts()[line];
        let excerpt = self
            .excerpt
            .get_or_init(|| printable(source.text[start..].lines().next().unwrap_or("")) + "\n");
        Ok(Box::new(MietteSpanContents::new_named(
            self.path.clone(),
            excerpt.as_bytes(),
            (start, excerpt.len()).into(),
            line,
            self.span.column() - 1,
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
