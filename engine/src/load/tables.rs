//! Finds an adventure's tables, and reads them in two steps.
//!
//! Scripts can declare fields and kinds, and need to know the format. So the TOML files are parsed
//! before the scripts run, and all records are read afterwards.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::node::{Declared, Entry, Node, Shape};
use super::toml_file::{self, Parsed};
use super::{csv, declarations, encoding, spells, weapon_types, workbooks};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::Format;
use crate::model::{Field, Kind, Schema};
use crate::source::{MANIFEST, ReadError, Source, Sources, Workbook, has_extension, is_workbook};

/// The tables between the two steps.
pub struct Tables<'a> {
    sources: &'a Sources,
    /// By path.
    parsed: BTreeMap<&'a str, Parsed>,
}

impl<'a> Tables<'a> {
    /// Parses the TOML files, and adds their declarations of fields to `declared`.
    pub fn parse(
        sources: &'a Sources,
        declared: &mut Declared,
        found: &mut Vec<Diagnostic>,
    ) -> Self {
        for source in sources.iter() {
            found.extend(check_readable(source));
            declared.incomplete |= source.read_error.is_some();
        }
        if sources.get(MANIFEST).is_none() && !declared.incomplete {
            let help = "an adventure's folder has one at its top; `varn new` writes a small one";
            found.push(Diagnostic::new(
                Problem::Unreadable,
                format!("there is no {MANIFEST}"),
                help,
            ));
            declared.incomplete = true;
        }
        let files = sources
            .with_extension("toml")
            .filter(|source| source.read_error.is_none() && is_loaded(source));
        let parsed =
            files.map(|source| (source.path.as_str(), toml_file::parse(source, declared, found)));
        Self { sources, parsed: parsed.collect() }
    }

    pub fn format(&self) -> Format {
        self.parsed.get(MANIFEST).map(Parsed::format).unwrap_or_default()
    }

    /// Builds the schema, and reads `adventure.toml` and then the files under `data/` in the order of
    /// their paths, with workbooks last. What scripts have declared goes after them. `previous` is the running game's schema.
    pub fn read(mut self, previous: &Schema, declared: &mut Declared, found: &mut Vec<Diagnostic>) {
        let format = self.format();
        declarations::build_schema(declared, format, previous, found);
        let schema = &declared.schema.clone();
        let records_of_scripts = std::mem::take(&mut declared.records);
        let messages_of_scripts = std::mem::take(&mut declared.messages);
        // A character's file may be kept in the adventure's folder.
        let visitor = self.sources.character.as_ref().map(|character| character.file_name());
        let is_visitor = |source: &Source| source.path.rsplit('/').next() == visitor;
        for source in self.sources.iter().filter(|source| source.read_error.is_none()) {
            if let Some(parsed) = self.parsed.remove(source.path.as_str()) {
                toml_file::read(parsed, declared, found);
            } else if is_loaded(source) && source.is_csv() {
                csv::read(source, declared, found);
            } else if has_extension(&source.path, "toml")
                && toml_file::holds_records(source, schema)
                && !is_visitor(source)
                || source.is_csv() && csv::kind_of(&source.path, schema, format).is_some()
            {
                let message = format!("the records in {} are not loaded", source.path);
                let problem =
                    Diagnostic::new(Problem::StrayFile, message, "move the file into data/");
                found.push(problem.at(&source.line_span(1)));
            }
        }
        workbooks::read_all(self.sources, format, declared, found);
        declared.records.extend(records_of_scripts);
        declared.messages.extend(messages_of_scripts);
        for (name, mut record) in std::mem::take(&mut declared.records_of_named_kinds) {
            if let Some(kind) = toml_file::kind_named(schema, &name) {
                record.kind = kind;
                declared.records.push(record);
            } else {
                let line = record.span.source.line_span(record.span.line());
                found.push(
                    declarations::unknown_kind(schema, &name).at(&line.narrowed_to_name(&name)),
                );
                declared.maybe_declared.insert(record.id);
            }
        }
        declare_rules(declared, previous, found);
        declarations::check_misspelt_kinds(declared, found);
        found.extend(encoding::check(self.sources, declared));
    }
}

/// Adds to the schema what the records themselves declare: spells, and the types of weapons and of damage.
fn declare_rules(declared: &mut Declared, previous: &Schema, found: &mut Vec<Diagnostic>) {
    let listed = declared.setting(Field::DAMAGE_TYPES).map_or(&[][..], Node::members);
    let damage_types = listed.iter().filter_map(|node| node.to_value().text().cloned()).collect();
    Arc::make_mut(&mut declared.schema).damage_types = damage_types;
    add_default_rules(declared);
    weapon_types::declare(declared, previous, found);
    spells::declare(declared, previous, found);
}

/// Gives the adventure each rule that a script has a default for, unless it sets that itself.
fn add_default_rules(declared: &mut Declared) {
    let Some(adventure) = declared.records.iter_mut().find(|record| record.kind == Kind::Adventure)
    else {
        return;
    };
    let own = adventure.entries.iter().filter(|entry| normalize_name(entry.name()) == "rules");
    let own = own.flat_map(|entry| entry.node.entries().unwrap_or_default());
    let mut taken: BTreeSet<String> = own.map(|entry| normalize_name(entry.name())).collect();
    // Of two scripts, the later wins.
    let defaults: Vec<Entry> = declared
        .default_rules
        .drain(..)
        .rev()
        .filter(|entry| taken.insert(normalize_name(entry.name())))
        .collect();
    if !defaults.is_empty() {
        adventure.entries.push(Entry {
            key: "rules".into(),
            key_span: None,
            node: Node { shape: Shape::Table(defaults), span: None },
        });
    }
}

fn is_loaded(source: &Source) -> bool {
    source.path == MANIFEST || source.path.starts_with("data/")
}

/// Reads one table file without the rest of its adventure, but for the fields that `manifest` declares.
/// Unknown ids are not reported, since other files may declare them.
pub fn read_alone(
    source: &Arc<Source>,
    manifest: &Arc<Source>,
    found: &mut Vec<Diagnostic>,
) -> Declared {
    found.extend(encoding::warn_if_assumed(source));
    let mut declared = Declared { incomplete: true, ..Declared::default() };
    if let Some(problem) = check_readable(source) {
        found.push(problem);
        return declared;
    }
    if source.path != MANIFEST {
        toml_file::parse(manifest, &mut declared, &mut Vec::new());
    }
    let is_toml = !source.is_csv() && !is_workbook(&source.path);
    let parsed = is_toml.then(|| toml_file::parse(source, &mut declared, found));
    declarations::build_schema(&mut declared, Format::default(), Schema::built_in(), found);
    match parsed {
        Some(parsed) => toml_file::read(parsed, &mut declared, found),
        None if source.is_csv() => csv::read(source, &mut declared, found),
        None => {
            for book in Workbook::open_all([source]) {
                workbooks::read(&book, &mut declared, found);
            }
        }
    }
    declare_rules(&mut declared, Schema::built_in(), found);
    declared
}

pub fn check_readable(source: &Arc<Source>) -> Option<Diagnostic> {
    let (message, help) = match source.read_error.as_ref()? {
        ReadError::Unreadable(why) => {
            (format!("{} cannot be read: {why}", source.path), "check its permissions")
        }
        ReadError::OverLimit(limit, line) => {
            let (what, help) = match line {
                Some(line) => {
                    (format!("line {line} of {}", source.path), "break it into several lines")
                }
                None => (source.path.clone(), "make the adventure smaller, or split it in two"),
            };
            return Some(
                Diagnostic::new(Problem::Limit, format!("{what} goes past {limit}"), help)
                    .at(&source.span(0..0)),
            );
        }
        ReadError::Malformed => return Some(encoding::malformed(source)),
    };
    Some(Diagnostic::new(Problem::Unreadable, message, help).at(&source.span(0..0)))
}
