//! The language server's features: diagnostics, fixes, completion, hover and navigation.

mod cursor;
mod mentions;
mod toml_path;
mod vocabulary;

use std::sync::Arc;

use crate::compile::{self, Report};
use crate::diagnostic::{Diagnostic, Fix, Problem, Severity};
use crate::model::{Directory, Model};
use crate::project::Project;
use crate::source::{Source, Sources, Span, has_extension};
use mentions::Mention;

/// The result of analysing one version of the files, which may have errors.
pub struct Analysis {
    sources: Sources,
    model: Arc<Model>,
    /// The model's ids, and those that a broken script would have declared.
    directory: Directory,
    mentions: Vec<Mention>,
    report: Report,
}

/// A place in a file as editors count it: both from 0, and the column in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// A range of text in one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its path inside the adventure.
    pub file: String,
    /// Where it starts.
    pub start: Position,
    /// Just past its end.
    pub end: Position,
}

/// A word that fits where the cursor is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub label: String,
    /// What sort of word it is: `field`, `code`, `id` or `function`.
    pub sort: &'static str,
    /// What it means, in Markdown.
    pub meaning: String,
    /// What to insert, with quotes if it needs them.
    pub text: String,
    /// What that replaces.
    pub place: Place,
}

/// One way to fix a diagnostic.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// What it does.
    pub title: String,
    /// Whether `varn check --fix` would make it unasked.
    pub is_certain: bool,
    /// What to replace.
    pub places: Vec<Place>,
    /// What to put in each.
    pub text: String,
}

impl Analysis {
    /// Reads and checks the files.
    pub fn new(project: Project<'_>) -> Self {
        let sources = match project.table {
            Some(path) => Sources::only(project.files, path),
            None => compile::read(project.files).unwrap_or_default(),
        };
        let seen = project.inspect(|loaded| {
            let model = loaded.subject.model.clone();
            let mut directory = (*model.directory).clone();
            let mentions = mentions::find(&loaded.subject, &sources, &mut directory);
            (model, directory, mentions, loaded.report_with_denials())
        });
        let (model, directory, mentions, report) = seen
            .unwrap_or_else(|report| (Arc::default(), Directory::default(), Vec::new(), report));
        Self { sources, model, directory, mentions, report }
    }

    /// Each finding, with its place.
    pub fn findings(&self) -> impl Iterator<Item = (&Diagnostic, Place)> {
        self.report.diagnostics.iter().map(|found| {
            let top = Position { line: 0, column: 0 };
            let nowhere = || Place { file: found.file().into(), start: top, end: top };
            (found, found.span().map_or_else(nowhere, place_of))
        })
    }

    /// The ways to fix a diagnostic. For a warning, the last is to suppress it with `allow`.
    pub fn repairs(&self, found: &Diagnostic) -> Vec<Repair> {
        let repair = |fix: Fix| Repair {
            places: fix.spans().map(place_of).collect(),
            title: fix.title,
            is_certain: fix.is_certain,
            text: fix.text,
        };
        found.fixes().into_iter().chain(allow_fix(found)).map(repair).collect()
    }

    /// The words that fit at a position.
    pub fn completions(&self, file: &str, position: Position) -> Vec<Completion> {
        let Some((source, offset)) = self.locate(file, position) else { return Vec::new() };
        let Some(cursor) = cursor::at(source, offset, &self.directory, self.model.format) else {
            return Vec::new();
        };
        let place = place_of(&source.span(cursor.word.clone()));
        let completion = |word: vocabulary::Word| Completion {
            text: if cursor.needs_quotes && word.is_text {
                format!("\"{}\"", word.label)
            } else {
                word.label.clone()
            },
            label: word.label,
            sort: word.sort,
            meaning: word.meaning,
            place: place.clone(),
        };
        self.words_for(&cursor.expected).into_iter().map(completion).collect()
    }

    /// What the word at a position means, in Markdown.
    pub fn hover(&self, file: &str, position: Position) -> Option<String> {
        let (source, offset) = self.locate(file, position)?;
        let record = self.mention_at(file, offset).filter(|mention| mention.system.is_none());
        if let Some(id) = record.and_then(|mention| self.directory.find(&mention.name)) {
            return Some(self.describe_record(id));
        }
        let cursor = cursor::at(source, offset, &self.directory, self.model.format)?;
        let typed = source.text.get(cursor.word)?;
        self.words_for(&cursor.expected)
            .into_iter()
            .find(|word| word.matches_typed(typed))
            .map(|word| word.meaning)
    }

    /// Where the id, tactic or move at a position is declared.
    pub fn definition(&self, file: &str, position: Position) -> Option<Place> {
        self.mentions_of_name_at(file, position)
            .find(|mention| mention.is_definition)
            .map(|mention| place_of(&mention.span))
    }

    /// Everywhere else that it is named.
    pub fn references(&self, file: &str, position: Position) -> Vec<Place> {
        self.mentions_of_name_at(file, position)
            .filter(|mention| !mention.is_definition)
            .map(|mention| place_of(&mention.span))
            .collect()
    }

    fn mentions_of_name_at(
        &self,
        file: &str,
        position: Position,
    ) -> impl Iterator<Item = &Mention> {
        let target =
            self.locate(file, position).and_then(|(_, offset)| self.mention_at(file, offset));
        self.mentions.iter().filter(move |other| {
            target
                .is_some_and(|target| (&target.name, target.system) == (&other.name, other.system))
        })
    }

    fn mention_at(&self, file: &str, offset: usize) -> Option<&Mention> {
        let holds = |span: &Span| {
            (span.range().start..=span.range().end).contains(&offset) && span.source.path == file
        };
        self.mentions.iter().find(|mention| holds(&mention.span))
    }

    fn locate(&self, file: &str, position: Position) -> Option<(&Arc<Source>, usize)> {
        let source = self.sources.get(file)?;
        let start = *source.line_starts().get(position.line)?;
        let line = source.text[start..].lines().next().unwrap_or_default();
        let mut units = 0;
        let is_reached = |&(_, letter): &(usize, char)| {
            units += letter.len_utf16();
            units > position.column
        };
        Some((
            source,
            start + line.char_indices().find(is_reached).map_or(line.len(), |(at, _)| at),
        ))
    }
}

fn place_of(span: &Span) -> Place {
    let source = &span.source;
    let position = |offset| {
        let line = source.line_of(offset) - 1;
        Position {
            line,
            column: source.text[source.line_starts()[line]..offset].encode_utf16().count(),
        }
    };
    Place {
        file: source.path.clone(),
        start: position(span.range().start),
        end: position(span.range().end),
    }
}

/// A fix that suppresses a warning: a comment above a line of Lua, or an `allow` under a TOML
/// heading that has none yet.
fn allow_fix(found: &Diagnostic) -> Option<Fix> {
    let is_allowable = found.severity() == Severity::Warning
        && ![Problem::UnusedAllow, Problem::IgnoredFile].contains(&found.problem());
    let span = found.span().filter(|_| is_allowable)?;
    let source = &span.source;
    let code = found.code();
    let start = source.line_starts()[span.line() - 1];
    let (at, text) = if has_extension(&source.path, "lua") {
        let margin = &source.text[start..source.line_span(span.line()).range().start];
        (start, format!("{margin}-- varn: allow({code})\n"))
    } else {
        let lines = source
            .line_starts()
            .iter()
            .map(|&start| source.text[start..].lines().next().unwrap_or_default());
        let heading =
            lines.clone().enumerate().take(span.line()).rfind(|(_, line)| line.starts_with('['));
        let (number, heading) = heading.filter(|_| !source.is_csv())?;
        let mut body = lines.skip(number + 1).take_while(|line| !line.starts_with('['));
        let is_record =
            heading.split(']').next()?.matches('.').count() == 1 && !heading.starts_with("[player");
        if !is_record || body.any(|line| line.trim_start().starts_with("allow")) {
            return None;
        }
        (source.line_starts()[number] + heading.len(), format!("\nallow = [\"{code}\"]"))
    };
    Some(Fix::offered(source.span(at..at), text).titled(format!("allow `{code}` here")))
}
