//! Turns a CSV file into declarations: a row is a record, and a column a field.

mod cell;
mod grid;
pub mod writer;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::node::{Declaration, Declared, Entry, Node, Shape};
use super::numbers::has_thousands_separator;
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::model::field::Type;
use crate::model::{Key, Kind, Schema, kinds};
use crate::source::{Source, Span};
pub(super) use cell::{TOML_MARK, flag};
use grid::{Cell, Row};

/// Adds a CSV file's rows to `declared`.
pub fn read(source: &Arc<Source>, declared: &mut Declared, found: &mut Vec<Diagnostic>) {
    let schema = &declared.schema.clone();
    let format = declared.format();
    let mut fail = |message: &str, help: &str| {
        found.push(Diagnostic::new(Problem::CsvLayout, message, help).at(&source.line_span(1)));
        declared.incomplete = true;
    };
    let Some(kind) = kind_of(&source.path, schema, format) else {
        return fail(
            "this file's name does not say what it holds",
            "end the name with weapons, monsters or items, as in cave_weapons.csv; for a kind of your own, such as loot.csv, put [fields.loot] in adventure.toml",
        );
    };
    if source.text.trim().is_empty() {
        return;
    }
    let rows = rows_of(source, kind, schema);
    let column =
        |name: &str| rows.first()?.iter().position(|cell| normalize_name(&cell.text) == name);
    let (Some((header, rows)), Some(_)) = (rows.split_first(), column("id").or(column("name")))
    else {
        return fail(
            "this table has no header with an `id` or a `name` column",
            "put a row such as id,name,… above the records",
        );
    };
    let mut sheet = Sheet {
        source,
        schema,
        format,
        kind,
        header,
        id: column("id"),
        name: column("name"),
        warned_columns: Vec::new(),
        found,
    };
    for row in rows {
        let mut filled = row
            .iter()
            .enumerate()
            .filter(|(column, cell)| !cell.text.is_empty() && !sheet.is_ignored(*column));
        let is_header_again =
            row.iter().zip(header).all(|(cell, heading)| cell.text == heading.text);
        // A formula copied down past the last record gives rows of nothing but errors.
        let has_values =
            || row.iter().any(|cell| !cell.text.is_empty() && !cell.text.starts_with('#'));
        let is_comment = |(column, cell): (usize, &Cell)| {
            cell.text.starts_with('#')
                && !(cell::is_formula_error(&cell.text) && has_values())
                && [sheet.id, sheet.name, Some(0)].contains(&Some(column))
        };
        if !is_header_again && filled.next().is_some_and(|first| !is_comment(first)) {
            declared.records.extend(sheet.record(row));
        }
    }
}

fn rows_of(source: &Source, kind: Kind, schema: &Schema) -> Vec<Row> {
    let is_heading = |text: &str| normalize_name(text) == "id" || schema.find(kind, text).is_some();
    grid::from_header(&source.text, is_heading).unwrap_or_default()
}

/// Finds the cell at `offset`, for an editor. Returns the file's kind of record, the cell's heading
/// (`None` in the header row itself) and the cell's range.
pub fn cell_at(
    source: &Source,
    offset: usize,
    schema: &Schema,
    format: Format,
) -> Option<(Kind, Option<String>, Range<usize>)> {
    let kind = kind_of(&source.path, schema, format)?;
    let rows = rows_of(source, kind, schema);
    let mut cells = rows.iter().enumerate().flat_map(|(number, row)| {
        row.iter().enumerate().map(move |(column, cell)| (number, column, cell))
    });
    let Some((number, column, cell)) = cells.rfind(|(.., cell)| cell.range.start <= offset) else {
        return rows.is_empty().then_some((kind, None, offset..offset));
    };
    let heading = if number == 0 { None } else { Some(rows[0].get(column)?.text.clone()) };
    let is_in_cell =
        !source.text.get(cell.range.end..offset).is_some_and(|between| between.contains('\n'));
    is_in_cell.then(|| (kind, heading, cell.range.start..cell.range.end.max(offset)))
}

/// The kind of record that a CSV file holds: the last kind that its name mentions. So
/// monster_weapons.csv holds weapons.
pub fn kind_of(path: &str, schema: &Schema, format: Format) -> Option<Kind> {
    let file = path.rsplit('/').next()?;
    let name = file
        .rsplit_once('.')
        .map_or(file, |(stem, _)| stem)
        .to_lowercase()
        .replace([' ', '-'], "_");
    // Of two that end together, as `type` and `monster_type` do, the longer wins.
    let mention = |kind: Kind| {
        let word = schema.kind_name(kind).to_lowercase();
        let at = name
            .rfind(&word)
            .or_else(|| name.rfind(&(word.strip_suffix('y')?.to_owned() + "ies")))?;
        let may_win =
            !matches!(kind, Kind::Custom(_)) || format.has(Switch::DeclaredKindsNameTables);
        Some(((may_win, at + word.len(), word.len()), kind))
    };
    let mentions =
        schema.kinds_in(kinds::ITEM | kinds::MONSTER | kinds::CUSTOM).filter_map(mention);
    mentions.max().map(|(_, kind)| kind)
}

/// Makes an id from a name: "Captain's Long-Bow" becomes `captains_long_bow`.
pub fn id_from_name(name: &str) -> String {
    let plain = name.to_lowercase().replace(['\'', '’'], "");
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

struct Sheet<'a> {
    source: &'a Arc<Source>,
    schema: &'a Schema,
    format: Format,
    kind: Kind,
    header: &'a Row,
    id: Option<usize>,
    name: Option<usize>,
    /// The `data` columns that have been told to declare a type, which is said once for each.
    warned_columns: Vec<usize>,
    found: &'a mut Vec<Diagnostic>,
}

impl Sheet<'_> {
    fn span(&self, cell: &Cell) -> Span {
        self.source.span(cell.range.clone())
    }

    fn is_ignored(&self, column: usize) -> bool {
        self.header.get(column).is_some_and(|heading| {
            heading.text.starts_with('#')
                || normalize_name(&heading.text) == "notes"
                    && self.schema.find(self.kind, "notes").is_none()
        })
    }

    fn report(&mut self, cell: &Cell, message: &str, help: &str) {
        self.found.push(Diagnostic::new(Problem::CsvLayout, message, help).at(&self.span(cell)));
    }

    fn record(&mut self, row: &Row) -> Option<Declaration> {
        let filled = |column: Option<usize>| row.get(column?).filter(|cell| !cell.text.is_empty());
        let Some((id, cell)) = filled(self.id)
            .map(|cell| (cell::strip_text_guard(&cell.text).to_owned(), cell))
            .or_else(|| filled(self.name).map(|cell| (id_from_name(&cell.text), cell)))
        else {
            self.report(
                row.iter().find(|cell| !cell.text.is_empty())?,
                "this row has no id and no name",
                "give it one, or start the row with # to leave it out",
            );
            return None;
        };
        if cell::is_formula_error(&cell.text) {
            let problem = cell::read(&cell.text, Type::Text, self.schema).err()?;
            self.found.push(problem.at(&self.span(cell)));
            return None;
        }
        let is_summary = ["total", "totals", "subtotal", "grandtotal", "sum", "average"]
            .contains(&normalize_name(&id).as_str());
        if is_summary && cell.text.starts_with(char::is_uppercase) {
            let help = "start the row with # to leave it out; if it is a record, give it an id in small letters";
            self.report(cell, "this row looks like a spreadsheet's total, and not a record", help);
            return None;
        }
        let mut record = Declaration {
            kind: self.kind,
            id,
            span: self.span(cell),
            entries: Vec::new(),
            is_partial: false,
        };
        // An unclosed quote or a stray cell shifts the columns, so the rest of the row is not read.
        let is_unclosed = |cell: &&Cell| {
            let written = &self.source.text[cell.range.clone()];
            written.starts_with('"')
                && (written.len() == 1
                    || !written.ends_with('"')
                    || written.matches('"').count() % 2 == 1)
        };
        let is_stray = |(column, cell): &(usize, &Cell)| {
            !cell.text.is_empty()
                && self.header.get(*column).is_none_or(|heading| heading.text.is_empty())
        };
        if let Some(cell) = row.iter().find(is_unclosed) {
            self.report(
                cell,
                "this cell's quotes are not closed at its end",
                "end it with a quote, and double any quote inside it",
            );
            record.is_partial = true;
        } else if let Some((_, cell)) = row.iter().enumerate().find(is_stray) {
            self.report(cell, "this cell has no heading above it", "name the column (or call it notes); if a cell before it holds a comma, such as 0,75, put that in quotes");
            record.is_partial = true;
        } else {
            self.found.extend(self.check_split_number(row));
            self.read_cells(row, &mut record);
        }
        Some(record)
    }

    /// Warns of an unquoted number such as 1,000, which is split into two cells. No other check
    /// notices it if the row ends with an empty cell.
    fn check_split_number(&self, row: &Row) -> Option<Diagnostic> {
        let is_too_long = row.len() > self.header.len();
        let span = row
            .windows(2)
            .filter(|pair| is_too_long || pair[1].text == "000")
            .map(|pair| self.source.span(pair[0].range.start..pair[1].range.end))
            .find(|span| span.text().contains(',') && has_thousands_separator(span.text()))?;
        let message = format!("the comma in `{}` splits it into two cells", span.text());
        let help = format!(
            "write {} for one number; if two are meant, put a space after the comma",
            span.text().replace(',', "")
        );
        Some(Diagnostic::new(Problem::AmbiguousNumber, message, help).at(&span))
    }

    fn read_cells(&mut self, row: &Row, record: &mut Declaration) {
        let mut data = Vec::new();
        for (column, (cell, heading)) in row.iter().zip(self.header).enumerate() {
            if cell.text.is_empty() || self.is_ignored(column) || Some(column) == self.id {
                continue;
            }
            let data_key = heading
                .text
                .split_once('.')
                .filter(|(group, _)| normalize_name(group) == "data")
                .map(|(_, key)| key.trim());
            let ty = data_key.map_or_else(
                || {
                    self.schema
                        .find(self.kind, &heading.text)
                        .map_or(Type::Text, |field| self.schema.spec(field).ty)
                },
                |_| Type::Free,
            );
            match cell::read(&cell.text, ty, self.schema) {
                Ok(value) => {
                    let span = self.span(cell);
                    let keeps_zeros =
                        data_key.is_none() || self.format.has(Switch::PaddedNumbersAreText);
                    let (value, warning) = match cell::read_padded_as_number(&cell.text) {
                        Some((number, warning)) if !keeps_zeros => (number, Some(warning)),
                        _ => (value.clone(), cell::ambiguity(&cell.text, ty, &value)),
                    };
                    self.found.extend(warning.map(|warning| warning.at(&span)));
                    if let Some(key) = data_key.filter(|_| !self.warned_columns.contains(&column))
                        && let Some(warning) =
                            cell::misleading_text(&cell.text, key, self.schema.kind_name(self.kind))
                    {
                        self.warned_columns.push(column);
                        self.found.push(warning.at(&span));
                    }
                    let entry = Entry {
                        key: Key::from(data_key.unwrap_or(&heading.text)),
                        key_span: Some(self.span(heading)),
                        node: Node::from_value(&value).with_span(&span),
                    };
                    if data_key.is_some() { data.push(entry) } else { record.entries.push(entry) }
                }
                Err(problem) => {
                    self.found.push(problem.at(&self.span(cell)));
                    record.is_partial = true;
                }
            }
        }
        self.check_repeats(&data);
        if let Some(key_span) = data.first().map(|entry| entry.key_span.clone()) {
            record.entries.push(Entry {
                key: "data".into(),
                key_span: key_span.clone(),
                node: Node { shape: Shape::Table(data), span: key_span },
            });
        }
    }

    /// Reports `data` columns that share a name but not a value, since only the last would count.
    fn check_repeats(&mut self, data: &[Entry]) {
        let mut seen = BTreeMap::new();
        for entry in data {
            let earlier = seen.insert(&entry.key, &entry.node);
            if earlier.is_some_and(|earlier| earlier.to_value() != entry.node.to_value()) {
                let message = format!("`data.{}` is set twice", entry.name());
                let help = "rename or remove one of the two columns";
                self.found.push(
                    Diagnostic::new(Problem::DuplicateField, message, help).at(&entry.key_span),
                );
            }
        }
    }
}
