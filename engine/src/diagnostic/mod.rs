//! Errors and warnings as data: a code, a message, a location and a fix.

mod codes;
mod fix;
mod render;
pub(crate) mod suggest;
mod typo;

pub(crate) use codes::{Problem, normalize_code};
pub(crate) use fix::Fix;

use crate::format::Format;
use crate::source::{Span, printable};

/// One mistake in an adventure, found at load or in play. It renders through [`miette`].
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Json<'static>"))]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    problem: Problem,
    severity: Severity,
    /// The first format in which Varn reported it.
    since: Format,
    message: String,
    help: String,
    label: Option<String>,
    location: Option<render::Location>,
    related: Vec<render::Note>,
    guess: Option<suggest::Guess>,
    fixes: Vec<Fix>,
}

/// Whether a [`Diagnostic`] stops the adventure from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The adventure does not load.
    Error,
    /// The adventure still loads.
    Warning,
}

impl Diagnostic {
    /// The stable name of this kind of mistake, such as `range-order`.
    pub fn code(&self) -> &'static str {
        self.0.problem.code()
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in the author's terms.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to correct the mistake.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// Its message and its repair, on one line.
    #[doc(hidden)]
    pub fn in_words(&self) -> String {
        format!("{self}: {}", self.help())
    }

    /// The same, after its file and line.
    #[doc(hidden)]
    pub fn in_words_with_place(&self) -> String {
        format!("{}:{}: {}", self.file(), self.line(), self.in_words())
    }

    /// The file's path inside the adventure.
    pub fn file(&self) -> &str {
        self.0.location.as_ref().map_or(crate::source::MANIFEST, |location| &location.path)
    }

    /// The line, from 1. In a workbook, it is the row.
    pub fn line(&self) -> usize {
        self.span().map_or(1, |span| span.position().0)
    }

    /// The column in characters, from 1. In a workbook, it is the cell's column.
    pub fn column(&self) -> usize {
        self.span().map_or(1, |span| span.position().1)
    }

    /// The sheet and cell, such as `monsters!D7`, if the mistake is in a workbook's cell.
    pub fn cell_reference(&self) -> Option<String> {
        Some(self.span()?.cell()?.to_string())
    }

    pub(crate) fn new(problem: Problem, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self(Box::new(Details {
            problem,
            severity: problem.severity(),
            since: problem.since(),
            message: one_line(message.as_ref()),
            help: one_line(help.as_ref()),
            label: None,
            location: None,
            related: Vec::new(),
            guess: None,
            fixes: Vec::new(),
        }))
    }

    /// Sets the location, unless it has one: the code that found the mistake knows best where it
    /// is.
    pub(crate) fn at<'a>(mut self, span: impl Into<Option<&'a Span>>) -> Self {
        if self.0.location.is_none() {
            self.0.location = span.into().map(render::Location::new);
        }
        self
    }

    pub(crate) fn labelled(mut self, label: impl AsRef<str>) -> Self {
        self.0.label = Some(one_line(label.as_ref()));
        self
    }

    /// Adds a related location, with a label.
    pub(crate) fn also(mut self, span: &Span, label: impl AsRef<str>) -> Self {
        self.0.related.push(render::Note::new(span, one_line(label.as_ref())));
        self
    }

    /// Turns a warning into an error, for `deny` in `[lints]`.
    pub(crate) fn deny(&mut self) {
        self.0.severity = Severity::Error;
    }

    /// The same diagnostic with another code, and that code's severity.
    pub(crate) fn with_problem(mut self, problem: Problem) -> Self {
        self.0.problem = problem;
        self.0.severity = problem.severity();
        self.0.since = problem.since();
        self
    }

    /// Marks a case of an older warning that a later format added.
    pub(crate) fn new_in(mut self, format: Format) -> Self {
        self.0.since = format;
        self
    }

    pub(crate) fn since(&self) -> Format {
        self.0.since
    }

    /// The message, if it is from an author's rule. One rule may say several things about one place.
    pub(crate) fn custom_message(&self) -> &str {
        if matches!(self.0.problem, Problem::Custom(_)) { self.message() } else { "" }
    }

    pub(crate) fn problem(&self) -> Problem {
        self.0.problem
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.0.location.as_ref().map(|location| &location.span)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }
}

/// Makes text printable, joins its lines, and truncates it if it is very long.
fn one_line(text: &str) -> String {
    // A message may quote a script's string, which can be of any length.
    const LONGEST: usize = 2000;
    let kept = &text[..text.floor_char_boundary(LONGEST)];
    printable(kept).replace('\n', " ") + if kept.len() < text.len() { "…" } else { "" }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.message)
    }
}

/// Serialises with the keys of `varn check --format json`.
impl serde::Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let address = self.span().and_then(Span::cell);
        let json = Json {
            cell: address.map(|address| address.cell()),
            code: self.code(),
            column: self.column(),
            file: self.file(),
            help: self.help(),
            line: self.line(),
            message: self.message(),
            severity: if self.is_error() { "error" } else { "warning" },
            sheet: address.map(|address| address.sheet.name.as_str()),
        };
        json.serialize(serializer)
    }
}

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Json<'a> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cell: Option<String>,
    code: &'a str,
    column: usize,
    file: &'a str,
    help: &'a str,
    line: usize,
    message: &'a str,
    severity: &'a str,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
}

impl std::error::Error for Diagnostic {}

/// Sorts diagnostics by file and offset, and removes duplicates, such as a Lua loop produces.
pub(crate) fn sort_and_dedup(diagnostics: &mut Vec<Diagnostic>) {
    fn key(found: &Diagnostic) -> (Option<(&str, u32)>, &str, &str, &str) {
        (found.span().map(Span::sort_key), found.code(), found.help(), found.custom_message())
    }
    diagnostics.sort_by(|a, b| key(a).cmp(&key(b)));
    diagnostics.dedup_by(|repeat, first| {
        let is_repeat = key(repeat) == key(first);
        if is_repeat {
            first.merge_duplicate(repeat);
        }
        is_repeat
    });
}
