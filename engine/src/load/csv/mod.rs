//! Turns a CSV file or a sheet into declarations: a row is a record, and a column a field.

mod cell;
pub mod edit;
mod grid;
mod rows;
mod stored;
pub mod writer;

use std::ops::Range;
use std::sync::Arc;

use super::node::Declared;
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::{Format, Switch};
use crate::model::{Kind, Kinds, Schema, kinds};
use crate::source::Source;
pub(super) use cell::{TOML_MARK, flag};
pub(super) use grid::ROWS_ABOVE_HEADER;
use grid::Row;
use rows::Table;

/// The kinds of record that a table can hold.
pub const KINDS: Kinds = kinds::ITEM | kinds::MONSTER | kinds::SPELL | kinds::CUSTOM;

/// Adds a CSV file's rows to `declared`.
pub fn read(source: &Arc<Source>, declared: &mut Declared, found: &mut Vec<Diagnostic>) {
    if let Some(kind) = kind_of(&source.path, &declared.schema, declared.format()) {
        return read_as(source, kind, declared, found);
    }
    let message = "this file's name does not say what it holds";
    let help = "end the name with weapons, monsters or items, as in cave_weapons.csv; for a kind of your own, such as loot.csv, put [fields.loot] in adventure.toml";
    found.push(Diagnostic::new(Problem::CsvLayout, message, help).at(&source.line_span(1)));
    declared.incomplete = true;
}

/// Adds the rows of a CSV file or a sheet to `declared`, as records of one kind.
pub fn read_as(
    source: &Arc<Source>,
    kind: Kind,
    declared: &mut Declared,
    found: &mut Vec<Diagnostic>,
) {
    let schema = &declared.schema.clone();
    let format = declared.format();
    if source.text.trim().is_empty() {
        return;
    }
    let rows = rows_of(source, kind, schema);
    let column =
        |name: &str| rows.first()?.iter().position(|cell| normalize_name(&cell.text) == name);
    let (Some((header, rows)), Some(_)) = (rows.split_first(), column("id").or(column("name")))
    else {
        let message = "this table has no header with an `id` or a `name` column";
        let help = match source.sheet {
            Some(_) => {
                "put a row of headings above the records, or start the sheet's name with # to leave it out"
            }
            None => "put a row such as id,name,… above the records",
        };
        found.push(Diagnostic::new(Problem::CsvLayout, message, help).at(&source.line_span(1)));
        declared.incomplete = true;
        return;
    };
    let mut table = Table {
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
        if table.holds_record(row) {
            declared.records.extend(table.record(row));
        }
    }
}

fn rows_of(source: &Source, kind: Kind, schema: &Schema) -> Vec<Row> {
    let is_heading = |text: &str| normalize_name(text) == "id" || schema.find(kind, text).is_some();
    match &source.sheet {
        Some(sheet) => grid::from_sheet_header(sheet, is_heading),
        None => grid::from_header(&source.text, is_heading),
    }
    .unwrap_or_default()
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

/// The kind of record that a file holds, by its name.
pub fn kind_of(path: &str, schema: &Schema, format: Format) -> Option<Kind> {
    let file = path.rsplit('/').next()?;
    kind_named(file.rsplit_once('.').map_or(file, |(stem, _)| stem), schema, format)
}

/// The last kind that a table's name mentions. So `monster_weapons` holds weapons.
pub fn kind_named(name: &str, schema: &Schema, format: Format) -> Option<Kind> {
    let name = name.to_lowercase().replace([' ', '-'], "_");
    // Of two that end together, as `type` and `monster_type` do, the longer wins.
    let mention = |kind: Kind| {
        let word = schema.kind_name(kind).to_lowercase();
        let at = name
            .rfind(&word)
            .or_else(|| name.rfind(&(word.strip_suffix('y')?.to_owned() + "ies")))?;
        let may_win = !matches!(kind, Kind::Custom(_) | Kind::Spell | Kind::Quest)
            || format.has(Switch::DeclaredKindsNameTables);
        Some(((may_win, at + word.len(), word.len()), kind))
    };
    let mentions = schema.kinds_in(KINDS).filter_map(mention);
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
