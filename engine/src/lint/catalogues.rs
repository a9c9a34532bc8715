//! The tables that `catalogues` names, whose records need not be placed in the adventure.

use std::collections::BTreeSet;

use super::Subject;
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Field, Id, Value, key};
use crate::source::Source;

/// Returns the records that stand in a catalogue.
pub fn records(subject: &Subject<'_>) -> BTreeSet<Id> {
    let listed: Vec<&str> = subject
        .model
        .get(Id::ADVENTURE, key::CATALOGUES)
        .members()
        .filter_map(Value::str)
        .collect();
    let is_listed = |&id: &Id| {
        subject.origins.of(id).is_some_and(|origin| {
            listed.iter().any(|name| is_called(&origin.declaration.span.source, name))
        })
    };
    subject.model.order.iter().copied().filter(is_listed).collect()
}

/// Warns of each name that fits no file with records in it.
pub fn check_names(subject: &Subject<'_>) -> Vec<Diagnostic> {
    let node = subject.origins.of(Id::ADVENTURE).and_then(|origin| origin.node(Field::CATALOGUES));
    let sources = || subject.declared.records.iter().map(|record| &*record.span.source);
    let unknown = node.iter().flat_map(|node| node.members()).filter_map(|member| {
        let name =
            member.as_str().filter(|name| !sources().any(|source| is_called(source, name)))?;
        let known: BTreeSet<&str> = sources().flat_map(names).collect();
        let message = format!("no table of records is called `{name}`");
        let help = "give a file's name, such as \"monsters.csv\", or a sheet's";
        Some(
            Diagnostic::new(Problem::IgnoredField, message, help)
                .with_guess(Guess::among(name, known))
                .at(&member.span),
        )
    });
    unknown.collect()
}

/// The shortest name by which `catalogues` can list a table.
pub fn name_of(source: &Source) -> &str {
    names(source).last().unwrap_or_default()
}

fn is_called(source: &Source, name: &str) -> bool {
    names(source).any(|own| own.eq_ignore_ascii_case(name))
}

/// A table's path, its file's name, that name without its ending, and the name of its sheet if it is one.
fn names(source: &Source) -> impl Iterator<Item = &str> {
    let path = source.path.as_str();
    let file = path.rsplit('/').next().unwrap_or(path);
    [path, file, file.rsplit_once('.').map_or(file, |(stem, _)| stem)]
        .into_iter()
        .chain(Some(source.table_name()).filter(|name| *name != path))
}
