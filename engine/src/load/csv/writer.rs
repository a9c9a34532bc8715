//! Writes values as cells that read back the same, and that no spreadsheet runs as a formula.

use std::collections::{BTreeMap, BTreeSet};

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::cell::{self, TOML_MARK};
use super::id_from_name;
use crate::model::field::Type;
use crate::model::{Directory, Field, Key, Value, is_list};

/// Writes a value as a cell: as plain text if that reads back the same, and otherwise as TOML.
pub fn cell(value: &Value, field: Field, directory: &Directory) -> String {
    let ty = directory.schema.spec(field).ty;
    let plain = match value {
        Value::Nil => return String::new(),
        Value::Int(_) | Value::Number(_) if matches!(ty, Type::Percent(..)) => {
            return value.show(directory) + "%";
        }
        // Such as 0.125, which could have a thousands separator.
        Value::Number(_) if matches!(ty, Type::Number(..)) => value.show(directory),
        Value::Bool(_) | Value::Int(_) | Value::Number(_) | Value::Dice(_) => {
            return value.show(directory);
        }
        Value::Table(table) if is_list(table) => {
            table.values().map(|member| member.show(directory)).collect::<Vec<_>>().join(", ")
        }
        _ => value.show(directory),
    };
    let guarded =
        if plain.starts_with(['=', '+', '-', '@', '\'']) { format!("'{plain}") } else { plain };
    // An id from another table must not be read as the name of a record in this one.
    let is_foreign_id = matches!(ty, Type::Ref(_) | Type::Refs(_))
        && value
            .members()
            .chain([value])
            .any(|id| id.str().is_some_and(|id| id_from_name(id) != id));
    let is_tidy = !is_foreign_id
        && !guarded.is_empty()
        && guarded.trim() == guarded
        && !guarded.contains(char::is_control)
        && !guarded.starts_with(['#', '"']);
    let read_back = cell::read(&guarded, ty, &directory.schema)
        .ok()
        .filter(|read| is_tidy && cell::ambiguity(&guarded, ty, read).is_none());
    match read_back.is_some_and(|read| toml(&read, directory) == toml(value, directory)) {
        true => guarded,
        false => format!("{TOML_MARK} {}", toml(value, directory)),
    }
}

/// Joins cells into a line. A cell with a semicolon is quoted too, because some spreadsheets would
/// split it there and run the rest as a formula.
pub fn line(cells: impl IntoIterator<Item = String>) -> String {
    let quoted = |cell: String| match cell.contains([',', ';', '"']) {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell,
    };
    cells.into_iter().map(quoted).collect::<Vec<_>>().join(",") + "\n"
}

/// Writes a value as TOML, on one line.
pub fn toml(value: &Value, directory: &Directory) -> String {
    match value {
        Value::Bool(_) | Value::Int(_) => value.show(directory),
        Value::Number(number) => number.to_toml_value(),
        Value::Table(table) if is_list(table) => {
            format!(
                "[{}]",
                table.values().map(|member| toml(member, directory)).collect::<Vec<_>>().join(", ")
            )
        }
        Value::Table(table) => {
            let entry = |(key, member): (String, _)| {
                format!("{} = {}", key.to_toml_key(), toml(member, directory))
            };
            let entries: Vec<_> = toml_keys(table, directory).into_iter().map(entry).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        _ => {
            let text = TomlStringBuilder::new(&value.show(directory)).as_basic().to_toml_value();
            // TOML allows some control characters unescaped, but a terminal would act on them.
            let escape = |c: char| {
                if c.is_control() { format!("\\u{:04X}", u32::from(c)) } else { c.into() }
            };
            text.chars().map(escape).collect()
        }
    }
}

/// A table's entries under keys of text. Of two that read alike, such as `3` and `"3"`, TOML can hold only the first.
pub fn toml_keys<'a>(
    table: &'a BTreeMap<Key, Value>,
    directory: &Directory,
) -> Vec<(String, &'a Value)> {
    let mut seen = BTreeSet::new();
    let entries = table.iter().map(|(key, value)| (key.to_value().show(directory), value));
    entries.filter(|(key, _)| seen.insert(key.clone())).collect()
}
