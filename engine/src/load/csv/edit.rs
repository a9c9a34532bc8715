//! Sets one cell of a record's row in a CSV file.

use super::{cell, rows_of, writer};
use crate::diagnostic::Diagnostic;
use crate::load::node::Declaration;
use crate::model::field::Type;
use crate::model::{Directory, Field, Schema, Value};
use crate::source::{Cell, Edit};

/// Reads what an author has typed for a field. It is as in a cell, but text stands as it is, and a
/// TOML table or list needs no mark.
pub fn read_typed(text: &str, ty: Type, schema: &Schema) -> Result<Value, Diagnostic> {
    match ty {
        Type::Text if !text.starts_with(cell::TOML_MARK) => Ok(text.into()),
        _ if text.starts_with(['{', '[']) => {
            cell::read(&format!("{} {text}", cell::TOML_MARK), ty, schema)
        }
        _ => cell::read(text, ty, schema),
    }
}

/// What to type for a value.
pub fn as_typed(value: &Value, field: Field, directory: &Directory) -> String {
    let is_text = matches!(directory.schema.spec(field).ty, Type::Text);
    let can_be_typed = |text: &&str| {
        !text.is_empty()
            && text.trim() == *text
            && !text.contains(char::is_control)
            && !text.starts_with(cell::TOML_MARK)
    };
    match value.str().filter(|_| is_text).filter(can_be_typed) {
        Some(text) => text.into(),
        None => {
            let cell = writer::cell(value, field, directory);
            cell.strip_prefix("toml: {").map_or_else(|| cell.clone(), |rest| format!("{{{rest}"))
        }
    }
}

/// A column that the file lacks is added at its right. There is no edit for a table that has a column for each key.
pub fn set(record: &Declaration, schema: &Schema, heading: &str, new: &str) -> Option<Vec<Edit>> {
    let source = &record.span.source;
    let rows = rows_of(source, record.kind, schema);
    let header = rows.first()?;
    let row = rows.iter().find(|row| row.iter().any(|cell| cell.range == record.span.range()))?;
    let delimiter = match header.as_slice() {
        [first, second, ..] => source.text[first.range.end..second.range.start]
            .trim_matches(' ')
            .get(..1)
            .unwrap_or("\t"),
        _ => ",",
    };
    let field = schema.find(record.kind, heading);
    let is_it = |cell: &Cell| {
        cell.text == heading || field.is_some() && field == schema.find(record.kind, &cell.text)
    };
    let overlaps = |a: &str, b: &str| a.strip_prefix(b).is_some_and(|rest| rest.starts_with('.'));
    if header.iter().any(|cell| overlaps(&cell.text, heading) || overlaps(heading, &cell.text)) {
        return None;
    }
    let quoted = match new.contains([',', ';', '\t', '"']) || new.contains(delimiter) {
        true => format!("\"{}\"", new.replace('"', "\"\"")),
        false => new.into(),
    };
    let column = header.iter().position(is_it);
    let after = |cells: &[Cell], text| {
        cells.last().map(|last| Edit { range: last.range.end..last.range.end, text })
    };
    let pad = |column: usize| {
        after(row, delimiter.repeat((column + 1).saturating_sub(row.len())) + &quoted)
    };
    match column.map(|column| (column, row.get(column))) {
        Some((_, Some(cell))) => {
            Some(vec![Edit { range: cell.range.clone(), text: quoted.clone() }])
        }
        _ if new.is_empty() => Some(Vec::new()),
        Some((column, None)) => Some(vec![pad(column)?]),
        None if row.len() > header.len() => None,
        None => Some(vec![after(header, format!("{delimiter}{heading}"))?, pad(header.len())?]),
    }
}
