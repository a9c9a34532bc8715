//! Reads the rows under a table's header as records.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grid::Row;
use super::{cell, id_from_name, stored};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::load::node::{Declaration, Entry, Node, Shape};
use crate::load::numbers::has_thousands_separator;
use crate::model::field::Type;
use crate::model::{Field, Key, Kind, Schema};
use crate::source::{Cell, Source, Span};

pub struct Table<'a> {
    pub source: &'a Arc<Source>,
    pub schema: &'a Schema,
    pub format: Format,
    pub kind: Kind,
    pub header: &'a Row,
    pub id: Option<usize>,
    pub name: Option<usize>,
    /// The `data` columns that have been told to declare a type, which is said once for each.
    pub warned_columns: Vec<usize>,
    pub found: &'a mut Vec<Diagnostic>,
}

impl Table<'_> {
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

    /// The first two headings above a cell that is merged across columns.
    fn merged_headings(&self, column: usize, cell: &Cell) -> Option<[&str; 2]> {
        if cell.merged_columns == 0 {
            return None;
        }
        let columns =
            (column..=column + cell.merged_columns as usize).filter(|&it| !self.is_ignored(it));
        let headings = columns.filter_map(|column| Some(self.header.get(column)?.text.as_str()));
        let mut headings = headings.filter(|heading| !heading.is_empty());
        Some([headings.next()?, headings.next()?])
    }

    /// Whether a row is a record, and not empty, a comment, a title or the header again.
    pub fn holds_record(&self, row: &Row) -> bool {
        let mut filled = row
            .iter()
            .enumerate()
            .filter(|(column, cell)| !cell.text.is_empty() && !self.is_ignored(*column));
        let is_all_merged_upwards = filled.clone().all(|(_, cell)| cell.is_merged_upwards);
        let Some((column, first)) = filled.next() else { return false };
        let is_header_again =
            row.iter().zip(self.header).all(|(cell, heading)| cell.text == heading.text);
        let is_title = self.merged_headings(column, first).is_some() && filled.next().is_none();
        let is_marked = |cell: &Cell| cell.text.starts_with('#') || stored::is_error(cell);
        // A formula copied down past the last record gives rows of nothing but errors.
        let has_values = || row.iter().any(|cell| !cell.text.is_empty() && !is_marked(cell));
        let is_comment = is_marked(first)
            && !(stored::is_error(first) && has_values())
            && [self.id, self.name, Some(0)].contains(&Some(column));
        !(is_header_again || is_title || is_comment || is_all_merged_upwards)
    }

    fn report(&mut self, cell: &Cell, message: &str, help: &str) {
        self.found.push(Diagnostic::new(Problem::CsvLayout, message, help).at(&self.span(cell)));
    }

    pub fn record(&mut self, row: &Row) -> Option<Declaration> {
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
        if stored::is_error(cell) || stored::check(cell).is_some() {
            let problem = stored::read(cell, Type::Text, self.schema).err()?;
            self.found.push(problem.at(&self.span(cell)));
            return None;
        }
        if cell.is_merged_upwards {
            let heading = if filled(self.id).is_some() { "id" } else { "name" };
            let message = format!("this row's `{heading}` is merged with the row above");
            self.report(
                cell,
                &message,
                "unmerge it: each record has one row, and an id of its own",
            );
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
            empty_cells: Vec::new(),
            is_partial: false,
        };
        // An unclosed quote or a stray cell shifts the columns, so the rest of the row is not read.
        let is_sheet = self.source.sheet.is_some();
        let is_unclosed = |cell: &&Cell| {
            let written = &self.source.text[cell.range.clone()];
            !is_sheet
                && written.starts_with('"')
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
            let help = if is_sheet {
                "name the column, or call it notes to leave it out"
            } else {
                "name the column (or call it notes); if a cell before it holds a comma, such as 0,75, put that in quotes"
            };
            self.report(cell, "this cell has no heading above it", help);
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
        let mut tables = BTreeMap::<Field, Vec<Entry>>::new();
        for (column, (cell, heading)) in row.iter().zip(self.header).enumerate() {
            if self.is_ignored(column) || Some(column) == self.id {
                continue;
            }
            if cell.text.is_empty() {
                let field = self.schema.find(self.kind, &heading.text);
                record.empty_cells.extend(field.map(|field| (field, self.span(cell))));
                continue;
            }
            let (ty, keyed) = self.column_type(&heading.text);
            let data_key = keyed.filter(|(field, _)| *field == Field::DATA).map(|(_, key)| key);
            let read = match self.merged_headings(column, cell) {
                Some(headings) => Err(stored::merged_across(headings)),
                None => stored::read(cell, ty, self.schema),
            };
            match read {
                Ok(value) => {
                    let span = self.span(cell);
                    let keeps_zeros =
                        data_key.is_none() || self.format.has(Switch::PaddedNumbersAreText);
                    let (value, warning) = match cell::read_padded_as_number(&cell.text) {
                        Some((number, warning)) if !keeps_zeros => (number, Some(warning)),
                        _ => (value.clone(), stored::ambiguity(cell, ty, &value)),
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
                        key: Key::from(keyed.map_or(heading.text.as_str(), |(_, key)| key)),
                        key_span: Some(self.span(heading)),
                        node: Node::from_value(&value).with_span(&span),
                    };
                    match keyed {
                        Some((field, _)) => tables.entry(field).or_default().push(entry),
                        None => record.entries.push(entry),
                    }
                }
                Err(problem) => {
                    self.found.push(problem.at(&self.span(cell)));
                    record.is_partial = true;
                }
            }
        }
        for (field, entries) in tables {
            self.check_repeats(field, &entries);
            let key_span = entries.first().and_then(|entry| entry.key_span.clone());
            let node = Node { shape: Shape::Table(entries), span: key_span.clone() };
            record.entries.push(Entry { key: field.name().into(), key_span, node });
        }
    }

    /// The type of a column's cells. For a heading such as `data.mood`, it also gives the field and the key.
    fn column_type<'h>(&self, heading: &'h str) -> (Type, Option<(Field, &'h str)>) {
        let type_of = |field| self.schema.spec(field).ty;
        let Some((first, key)) = heading.split_once('.') else {
            return (self.schema.find(self.kind, heading).map_or(Type::Text, type_of), None);
        };
        match self.schema.find(self.kind, first).map(|field| (field, type_of(field))) {
            Some((field, Type::Free | Type::Keyed(_))) if field.is_in_tables() => {
                (Type::Free, Some((field, key.trim())))
            }
            // A member such as `spells.frost` is only declared once all the tables have been read.
            _ => {
                let member = self
                    .schema
                    .find(self.kind, heading)
                    .or_else(|| self.schema.in_group(self.kind, first).next());
                (member.map_or(Type::Text, type_of), None)
            }
        }
    }

    /// Reports columns that share a name but not a value, since only the last would count.
    fn check_repeats(&mut self, field: Field, data: &[Entry]) {
        let mut seen = BTreeMap::new();
        for entry in data {
            let earlier = seen.insert(&entry.key, &entry.node);
            if earlier.is_some_and(|earlier| earlier.to_value() != entry.node.to_value()) {
                let message = format!("`{}.{}` is set twice", field.name(), entry.name());
                let help = "rename or remove one of the two columns";
                self.found.push(
                    Diagnostic::new(Problem::DuplicateField, message, help).at(&entry.key_span),
                );
            }
        }
    }
}
