//! Sets one field of a record in a TOML file.
//!
//! It goes by the loader's spans. A library that edits TOML would tidy line endings, and the order of dotted keys.

use std::ops::Range;

use toml_writer::ToTomlKey;

use crate::diagnostic::suggest::normalize_name;
use crate::load::{Declaration, Entry, csv_writer, parse_toml_value};
use crate::model::{Directory, Schema, Value};
use crate::source::{Edit, Source, Span};

/// With nil it removes the field. There is no edit for a table that is written as headings or dotted keys.
pub fn set(
    record: &Declaration,
    schema: &Schema,
    path: &str,
    value: &Value,
    directory: &Directory,
) -> Option<Vec<Edit>> {
    let text = &record.span.source.text;
    let is_named = |entry: &Entry, name: &str, is_top: bool| {
        let field = schema.find(record.kind, name).filter(|_| is_top);
        normalize_name(entry.name()) == normalize_name(name)
            || field.is_some() && field == schema.find(record.kind, entry.name())
    };
    let keys: Vec<&str> = path.split('.').collect();
    let (mut table, mut entries) = (&record.span, record.entries.as_slice());
    for depth in 0..keys.len() {
        let rest = &keys[depth..];
        if let Some(entry) =
            entries.iter().find(|entry| is_named(entry, &rest.join("."), depth == 0))
        {
            let range = value_range(entry)?;
            return Some(vec![match value {
                Value::Nil => Edit {
                    range: removal(text, entry.key_span.as_ref()?.range().start, range.end),
                    text: String::new(),
                },
                _ => Edit { range, text: csv_writer::toml(value, directory) },
            }]);
        }
        match entries.iter().find(|entry| is_named(entry, rest[0], depth == 0)) {
            Some(entry) => (table, entries) = (entry.key_span.as_ref()?, entry.node.entries()?),
            None if value.is_nil() => return Some(Vec::new()),
            None => {
                return add(table, entries, &pair(rest, value, directory)).map(|edit| vec![edit]);
            }
        }
    }
    None
}

/// For a record that the file does not have yet.
pub fn add_table(
    source: &Source,
    name: &str,
    path: &str,
    value: &Value,
    directory: &Directory,
) -> Vec<Edit> {
    let end = source.text.len();
    let gap = if source.text.ends_with('\n') { "\n" } else { "\n\n" };
    let pair = pair(&path.split('.').collect::<Vec<_>>(), value, directory);
    Vec::from_iter(
        (!value.is_nil())
            .then(|| Edit { range: end..end, text: format!("{gap}[{name}]\n{pair}\n") }),
    )
}

fn pair(keys: &[&str], value: &Value, directory: &Directory) -> String {
    let keys: Vec<String> = keys.iter().map(ToTomlKey::to_toml_key).collect();
    format!("{} = {}", keys.join("."), csv_writer::toml(value, directory))
}

/// Where an entry's value is, if it is written after its key and an `=`.
fn value_range(entry: &Entry) -> Option<Range<usize>> {
    let (key, value) = (entry.key_span.as_ref()?, entry.node.span.as_ref()?);
    let between = key.source.text.get(key.range().end..value.range().start)?;
    (between.trim() == "=" && parse_toml_value(value.text()).is_some()).then(|| value.range())
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}

/// Adds `pair` to the table whose key is at `key`, in the way that the table is written.
fn add(key: &Span, entries: &[Entry], pair: &str) -> Option<Edit> {
    let text = &key.source.text;
    let insert = |at: usize, text: String| Some(Edit { range: at..at, text });
    let last_end = entries.iter().filter_map(value_range).map(|range| range.end).max();
    let after_key = text[key.range().end..].trim_start();
    let start = line_start(text, key.range().start);
    let before_key = &text[start..key.range().end];
    match after_key.chars().next()? {
        ']' => {
            let end = last_end.unwrap_or(key.range().end);
            let line = &text[line_start(text, end)..];
            let indent = if last_end.is_some() {
                &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
            } else {
                ""
            };
            insert(line_end(text, end), format!("\n{indent}{pair}"))
        }
        '=' => match last_end {
            Some(end) => insert(end, format!(", {pair}")),
            None => {
                let brace = key.range().end + text[key.range().end..].find('{')? + 1;
                insert(brace, format!(" {pair}{}", if entries.is_empty() { " " } else { "," }))
            }
        },
        // Only a heading below it, such as [monster.rat.data], has named it so far.
        '.' if before_key.trim_start().starts_with('[') => {
            insert(start, format!("{before_key}]\n{pair}\n\n"))
        }
        '.' if !before_key.contains(['{', '=']) => insert(start, format!("{before_key}.{pair}\n")),
        _ => None,
    }
}

/// What to delete for the pair whose last key starts at `key`: its line, or in an inline table the pair and a comma.
fn removal(text: &str, key: usize, end: usize) -> Range<usize> {
    let start = text[..key].rfind(['\n', ',', '{']).map_or(0, |before| before + 1);
    let rest = &text[end..line_end(text, end)];
    match rest.trim_start().chars().next() {
        Some(',') => start..end + rest.len() - rest.trim_start().len() + 1,
        _ if text[..start].ends_with(',') => start - 1..end,
        None if start == line_start(text, key) => start..(end + rest.len() + 1).min(text.len()),
        _ => start..end,
    }
}
