//! Colour, wrapping, and diagnostics as people read them.

pub mod columns;
pub mod positions;
mod prose;
pub mod study;
mod study_matrix;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use miette::{GraphicalReportHandler, GraphicalTheme};
use varn_engine::text::counted;
pub use varn_engine::text::printable;
use varn_engine::{Diagnostic, Line, Report, Severity};

pub use varn_engine::text::as_argument;

/// Prose is hard to read in longer lines than this.
const WIDEST_PROSE: usize = 100;

/// The most diagnostics that are shown in full.
const MOST_SHOWN: usize = 100;

static IS_PLAIN: AtomicBool = AtomicBool::new(false);

/// From now on a terminal gets only text, which a screen reader can follow. A pipe gets what it did before.
pub fn set_plain() {
    IS_PLAIN.store(true, Ordering::Relaxed);
}

pub fn is_plain() -> bool {
    IS_PLAIN.load(Ordering::Relaxed)
}

/// A window's size, in characters.
#[derive(Clone, Copy)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// How text should look on one stream.
#[derive(Clone, Copy)]
pub struct Screen {
    has_colour: bool,
    /// Whether it is a terminal for which text is laid out.
    is_terminal: bool,
    /// Whether it is a terminal that gets only text.
    is_plain: bool,
}

impl Screen {
    pub fn stdout() -> Self {
        Self::new(io::stdout().is_terminal(), AutoStream::choice(&io::stdout()))
    }

    pub fn stderr() -> Self {
        Self::new(io::stderr().is_terminal(), AutoStream::choice(&io::stderr()))
    }

    fn new(is_terminal: bool, choice: ColorChoice) -> Self {
        let is_plain = is_terminal && is_plain();
        let is_terminal = is_terminal && !is_plain;
        Self { has_colour: is_terminal && choice != ColorChoice::Never, is_terminal, is_plain }
    }

    /// Asked each time, since a window can be resized. A pipe has none, and some terminals do not say.
    pub fn size(self) -> Option<Size> {
        let (columns, rows) = self.is_terminal.then(terminal_size::terminal_size)??;
        Some(Size { columns: columns.0.into(), rows: rows.0.into() })
    }

    /// The columns that prose may take. A pipe has no limit.
    pub fn width(self) -> Option<usize> {
        let columns = || self.size().map_or(80, |size| size.columns);
        self.is_terminal.then(|| columns().clamp(10, WIDEST_PROSE))
    }

    pub fn is_plain(self) -> bool {
        self.is_plain
    }

    pub fn paint(self, style: anstyle::Style, text: &str) -> String {
        if self.has_colour && !text.is_empty() {
            format!("{style}{text}{style:#}")
        } else {
            text.into()
        }
    }

    pub fn lines(self, lines: &[Line]) -> String {
        let mut text = String::new();
        let width = self.width();
        for line in lines {
            match width {
                Some(width) => text += &prose::lay_out(self, line, width),
                None => text.extend([line.text.as_str(), "\n"]),
            }
        }
        text
    }

    pub fn diagnostics(self, diagnostics: &[Diagnostic]) -> String {
        let theme = if self.has_colour {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_context_lines(0)
            .with_links(false)
            .with_wrap_lines(self.is_terminal)
            .with_break_words(false)
            .with_width(self.width().unwrap_or(WIDEST_PROSE));
        let render = |found: &Diagnostic| {
            let mut text = String::new();
            if self.is_plain || handler.render_report(&mut text, found).is_err() {
                return one_line(found);
            }
            // miette gives the code a paragraph of its own, with no word for its severity.
            let body = text.split_once("\n\n").map_or(text.as_str(), |(_, body)| body);
            let colour = if is_error(found) { AnsiColor::Red } else { AnsiColor::Yellow };
            let heading = self.paint(
                colour.on_default().bold(),
                &format!("{}[{}]", severity(found), found.code()),
            );
            format!("{heading}\n{}\n\n", body.trim_end())
        };
        // Warnings get only the places that errors leave, since errors must be mended first.
        let errors = diagnostics.iter().filter(|found| is_error(found)).count();
        let mut errors_left = MOST_SHOWN;
        let mut warnings_left = MOST_SHOWN.saturating_sub(errors);
        let is_shown = |found: &&Diagnostic| {
            let left = if is_error(found) { &mut errors_left } else { &mut warnings_left };
            left.checked_sub(1).map(|fewer| *left = fewer).is_some()
        };
        let text: String = diagnostics.iter().filter(is_shown).map(render).collect();
        match diagnostics.len().checked_sub(MOST_SHOWN) {
            Some(rest @ 1..) => format!(
                "{text}{rest} more not shown. `varn check --format short` lists them all.\n"
            ),
            _ => text,
        }
    }
}

pub fn severity(found: &Diagnostic) -> &'static str {
    severity_word(found.severity())
}

pub fn severity_word(severity: Severity) -> &'static str {
    if severity == Severity::Error { "error" } else { "warning" }
}

pub fn is_error(found: &Diagnostic) -> bool {
    found.severity() == Severity::Error
}

/// The counts of errors, warnings and records, in one line.
pub fn summary(report: &Report) -> String {
    let counts = report.counts;
    let records = [
        (counts.rooms, "room"),
        (counts.monsters, "monster"),
        (counts.items, "item"),
        (counts.effects, "effect"),
    ];
    let records = records.map(|(count, noun)| counted(count, noun)).join(", ");
    match (report.errors(), report.warnings()) {
        (0, 0) => format!("All is well: {records}.\n"),
        (errors, warnings) => format!(
            "{} and {} in {records}.\n",
            counted(errors, "error"),
            counted(warnings, "warning")
        ),
    }
}

/// One line, in the shape that editors jump to.
pub fn one_line(found: &Diagnostic) -> String {
    let place = format!("{}:{}:{}", found.file(), found.line(), found.column());
    format!(
        "{place}: {}[{}]: {} (help: {})\n",
        severity(found),
        found.code(),
        message_with_cell(found),
        found.help()
    )
}

/// The message, after its cell if it is about one, for a format whose places are only lines.
pub fn message_with_cell(found: &Diagnostic) -> String {
    match found.cell_reference() {
        Some(cell) => format!("{cell}: {}", found.message()),
        None => found.message().into(),
    }
}

/// A path without control characters, which a file's name could use to steer the terminal.
pub fn display_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Results go to stdout.
pub fn print(text: &str) -> io::Result<()> {
    // On an old Windows console, the stream turns colour codes into console calls.
    let mut stdout = AutoStream::new(io::stdout().lock(), ColorChoice::Always);
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
}

/// Problems and progress go to stderr. If that is closed, there is nowhere left to say so.
pub fn eprint(text: &str) {
    let _ = AutoStream::new(io::stderr().lock(), ColorChoice::Always).write_all(text.as_bytes());
}
