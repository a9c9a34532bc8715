//! Turns a TOML file into declarations.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use toml::de::{DeTable, DeValue};

use super::declarations::FIELDS;
use super::library_names::with_library_help;
use super::node::{Declaration, Declared, Entry, Node, Shape};
use super::toml_recovery;
use crate::diagnostic::suggest::{self, Guess, normalize_name};
use crate::diagnostic::{Diagnostic, Fix, Problem};
use crate::format::Format;
use crate::model::exit::DIRECTIONS;
use crate::model::{Field, Key, Kind, Schema, Value};
use crate::source::{MANIFEST, Source};

/// A TOML file that has been parsed. Its records can only be read once the schema is known.
pub struct Parsed {
    source: Arc<Source>,
    /// The whole file or, if it has a syntax error, each section that could be read.
    parts: Vec<Part>,
}

struct Part {
    offset: usize,
    is_partial: bool,
    entries: Vec<Entry>,
}

impl Parsed {
    /// The `format` at the top of the file.
    pub fn format(&self) -> Format {
        let mut entries = self.parts.iter().flat_map(|part| &part.entries);
        let entry = entries.find(|entry| normalize_name(entry.name()) == Field::FORMAT.name());
        entry
            .and_then(|entry| entry.node.to_value().int())
            .map(Format::numbered)
            .unwrap_or_default()
    }
}

/// Parses a file, and adds its declarations of fields to `declared`.
pub fn parse(source: &Arc<Source>, declared: &mut Declared, found: &mut Vec<Diagnostic>) -> Parsed {
    let mut file = FileReader { source, offset: 0, is_partial: false, declared, found };
    let mut parts = Vec::new();
    match DeTable::parse(&source.text) {
        Ok(table) => parts.push(file.take_declarations(table.get_ref())),
        Err(error) => {
            for section in toml_recovery::sections(source, &error, file.declared, file.found) {
                file.offset = section.offset;
                file.is_partial = section.is_partial;
                file.declared.has_broken_declaration |= section.is_partial && {
                    let written =
                        source.text.get(section.offset..section.offset + section.text.len());
                    written.is_some_and(|text| text.contains("[fields"))
                };
                if let Ok(table) = DeTable::parse(&section.text) {
                    parts.push(file.take_declarations(table.get_ref()));
                }
            }
        }
    }
    Parsed { source: source.clone(), parts }
}

/// Adds a file's records and messages to `declared`.
pub fn read(parsed: Parsed, declared: &mut Declared, found: &mut Vec<Diagnostic>) {
    let first = declared.records.len();
    for Part { offset, is_partial, entries } in parsed.parts {
        FileReader { source: &parsed.source, offset, is_partial, declared, found }
            .read_top_level(entries);
    }
    // The parser groups records by kind, but play depends on the order in which they are written.
    declared.records[first..].sort_by_key(|record| record.span.range().start);
}

/// Whether a file outside `data/` looks as if it was meant to be loaded.
pub fn holds_records(source: &Source, schema: &Schema) -> bool {
    let is_record_heading = |line: &str| {
        let kind = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once('.'));
        kind.is_some_and(|(word, _)| word == FIELDS || kind_named(schema, word).is_some())
    };
    source.text.lines().any(is_record_heading)
}

pub fn kind_named(schema: &Schema, word: &str) -> Option<Kind> {
    schema.kind_named(word).filter(|kind| !matches!(kind, Kind::Player | Kind::Adventure))
}

struct FileReader<'a> {
    source: &'a Arc<Source>,
    /// Where in the file the parsed text starts.
    offset: usize,
    is_partial: bool,
    declared: &'a mut Declared,
    found: &'a mut Vec<Diagnostic>,
}

impl FileReader<'_> {
    fn take_declarations(&mut self, table: &DeTable<'_>) -> Part {
        let is_declaration = |entry: &Entry| {
            normalize_name(entry.name()) == FIELDS && entry.node.entries().is_some()
        };
        let (declarations, entries): (Vec<_>, _) =
            self.entries(table).into_iter().partition(is_declaration);
        let tables = declarations.iter().flat_map(|entry| entry.node.entries().unwrap_or_default());
        self.declared.field_tables.extend(tables.cloned());
        Part { offset: self.offset, is_partial: self.is_partial, entries }
    }

    fn read_top_level(&mut self, entries: Vec<Entry>) {
        let schema = &self.declared.schema.clone();
        let is_manifest = self.source.path == MANIFEST;
        let mut settings = Vec::new();
        for entry in entries {
            let is_table = entry.node.entries().is_some();
            match (kind_named(schema, entry.name()), normalize_name(entry.name()).as_str()) {
                (Some(kind), _) => self.read_kind(kind, entry),
                (_, "weapontype") => {
                    let first = self.declared.records.len();
                    self.read_kind(Kind::Weapon, entry);
                    let types = self.declared.records.split_off(first);
                    self.declared.weapon_types.extend(types);
                }
                (_, "messages") if is_table => {
                    self.declared
                        .messages
                        .extend(entry.node.entries().unwrap_or_default().to_vec());
                }
                (_, "player") if is_manifest => self.declare(Kind::Player, "player".into(), entry),
                _ if is_manifest
                    && (!is_table
                        || schema.find(Kind::Adventure, entry.name()).is_some()
                        || normalize_name(entry.name()) == "rules") =>
                {
                    settings.push(entry);
                }
                _ => self.report_unknown_kind(&entry),
            }
        }
        if is_manifest && self.offset == 0 {
            self.declared.records.push(Declaration {
                kind: Kind::Adventure,
                id: Kind::Adventure.name().into(),
                span: self.source.span(0..0),
                entries: settings,
                empty_cells: Vec::new(),
                is_partial: self.is_partial,
            });
        }
    }

    fn read_kind(&mut self, kind: Kind, entry: Entry) {
        let schema = self.declared.schema.clone();
        let is_record = |record: &Entry| {
            record.node.entries().is_some() || schema.find(kind, record.name()).is_none()
        };
        match entry.node.shape {
            Shape::Table(records) if records.iter().all(is_record) => {
                for record in records {
                    self.declare(kind, record.name().into(), record);
                }
            }
            _ => {
                let kind = schema.kind_name(kind);
                let message = format!("each {kind} needs a heading with its id");
                let help = format!("write [{kind}.its_id], with single brackets, above its fields");
                let problem = Diagnostic::new(Problem::WrongType, message, help);
                self.found.push(problem.at(&entry.key_span));
                self.declared.incomplete = true;
            }
        }
    }

    fn declare(&mut self, kind: Kind, id: String, entry: Entry) {
        let span = entry.key_span.unwrap_or_else(|| self.source.span(0..0));
        let type_name = entry.node.type_name();
        let (entries, is_partial) = match entry.node.shape {
            Shape::Table(entries) => (entries, self.is_partial),
            _ => {
                let heading = if kind == Kind::Player {
                    id.clone()
                } else {
                    format!("{}.{id}", self.declared.schema.kind_name(kind))
                };
                let message = format!("`{id}` should be a table of fields, but it is {type_name}");
                let help = format!("write [{heading}], with single brackets, above its fields");
                self.found.push(Diagnostic::new(Problem::WrongType, message, help).at(&span));
                (Vec::new(), true)
            }
        };
        self.declared.records.push(Declaration {
            kind,
            id,
            span,
            entries,
            empty_cells: Vec::new(),
            is_partial,
        });
    }

    fn report_unknown_kind(&mut self, entry: &Entry) {
        let name = entry.name();
        let schema = self.declared.schema.clone();
        let kinds: Vec<&str> = schema.record_kinds().map(|kind| schema.kind_name(kind)).collect();
        let mut guess = None;
        let help = if ["player", "rules"].contains(&normalize_name(name).as_str())
            || Schema::built_in().find(Kind::Adventure, name).is_some()
        {
            format!("`{name}` belongs in {MANIFEST}")
        } else if entry.node.entries().is_none() {
            "put it under a heading such as [weapon.its_id]".into()
        } else {
            guess = Guess::among(
                name,
                kinds.iter().copied().chain([
                    "player",
                    "messages",
                    "lints",
                    "rules",
                    super::WEAPON_TYPE,
                    FIELDS,
                ]),
            );
            format!(
                "start the heading with {}, or declare a kind of your own with [fields.{name}]",
                suggest::either(kinds)
            )
        };
        let message = format!("`{name}` is not a kind of record");
        let help = guess.as_ref().map_or(help, Guess::help);
        // The parser gives one span for all the headings that start with this word, so the others
        // are found by searching.
        let fixes = guess
            .iter()
            .flat_map(|guess| guess.meant.iter().map(move |meant| (guess, meant)))
            .filter_map(|(guess, meant)| {
                let lines = if self.offset == 0 { self.source.line_starts() } else { &[] }.iter();
                let repeats = lines.filter(|&&start| {
                    self.source.text[start..]
                        .strip_prefix('[')
                        .and_then(|rest| rest.strip_prefix(name))
                        .is_some_and(|rest| rest.starts_with('.'))
                });
                let first = entry.key_span.clone()?;
                let repeats = repeats
                    .map(|start| self.source.span(start + 1..start + 1 + name.len()))
                    .filter(|span| span.range() != first.range())
                    .collect();
                Some(Fix { is_certain: guess.is_certain, repeats, ..Fix::offered(first, meant) })
            });
        let problem =
            fixes.fold(Diagnostic::new(Problem::UnknownKind, message, help), Diagnostic::fixed_by);
        self.found.push(with_library_help(problem, name).at(&entry.key_span));
        let inner = entry.node.entries().unwrap_or_default().iter().map(Entry::name);
        self.declared.maybe_declared.extend(inner.chain([name]).map(String::from));
    }

    fn entries(&self, table: &DeTable<'_>) -> Vec<Entry> {
        let entries = table.iter().map(|(key, value)| Entry {
            key: shared_key(key.get_ref()),
            key_span: self.span(key.span()),
            node: self.node(value.get_ref(), value.span()),
        });
        entries.collect()
    }

    fn node(&self, value: &DeValue<'_>, range: Range<usize>) -> Node {
        let shape = match value {
            DeValue::String(text) => Shape::Plain(Value::from(&**text)),
            DeValue::Boolean(flag) => Shape::Plain(Value::Bool(*flag)),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Shape::Foreign("a huge number"), |number| Shape::Plain(Value::Int(number))),
            DeValue::Float(number) => {
                Shape::Plain(Value::Number(number.as_str().parse().unwrap_or(f64::NAN)))
            }
            DeValue::Datetime(_) => Shape::Foreign("a date"),
            DeValue::Array(members) => Shape::List(
                members.iter().map(|member| self.node(member.get_ref(), member.span())).collect(),
            ),
            DeValue::Table(table) => Shape::Table(self.entries(table)),
        };
        Node { shape, span: self.span(range) }
    }

    fn span(&self, range: Range<usize>) -> Option<crate::source::Span> {
        Some(self.source.span(self.offset + range.start..self.offset + range.end))
    }
}

/// The entries at the top of a file that is not one of an adventure's tables.
pub fn top_level(source: &Arc<Source>, found: &mut Vec<Diagnostic>) -> Vec<Entry> {
    let declared = &mut Declared::default();
    let Ok(table) = DeTable::parse(&source.text) else {
        parse(source, declared, found);
        return Vec::new();
    };
    FileReader { source, offset: 0, is_partial: false, declared, found }.entries(table.get_ref())
}

/// Parses a single TOML value, such as a spreadsheet's cell may hold.
pub fn parse_value(text: &str) -> Option<Value> {
    let source = Source::new("", text);
    let file = FileReader {
        source: &source,
        offset: 0,
        is_partial: false,
        declared: &mut Declared::default(),
        found: &mut Vec::new(),
    };
    let value = DeValue::parse(&source.text).ok()?;
    Some(file.node(value.get_ref(), value.span()).to_value()).filter(|value| !value.is_nil())
}

/// Interns field names and directions, which saves an allocation for each field of each record.
fn shared_key(name: &str) -> Key {
    static NAMES: LazyLock<HashMap<&str, Key>> = LazyLock::new(|| {
        let directions = DIRECTIONS.map(|(name, _)| name);
        Field::BUILT_IN
            .iter()
            .map(|field| field.name())
            .chain(directions)
            .map(|name| (name, name.into()))
            .collect()
    });
    NAMES.get(name).cloned().unwrap_or_else(|| name.into())
}
