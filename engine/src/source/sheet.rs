//! One sheet of a workbook, as the cells behind a [`Source`](super::Source)'s text.

use std::ops::Range;

/// A source that is a sheet has a line of text for each row that is not empty, so that spans and
/// excerpts work as they do in a file.
#[derive(Debug)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// Tells it from the workbook's other sheets, which have the same path, and sorts in their order.
    pub(super) sort_name: String,
    /// The rows that are not empty, without the columns that are.
    pub rows: Vec<Vec<Cell>>,
    /// The number that the spreadsheet gives each of those rows, counted from 0.
    pub(super) row_numbers: Vec<u32>,
    /// The same for the columns.
    pub(super) column_numbers: Vec<u32>,
}

/// A cell of a sheet or of a CSV file.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// The cell's text, without its quotes or surrounding spaces.
    pub text: String,
    pub range: Range<usize>,
    pub content: Content,
    /// How many of the row's next cells it is merged with. Those are empty.
    pub merged_columns: u32,
    /// Whether it is merged with the cell above, whose value it repeats.
    pub is_merged_upwards: bool,
}

/// What a workbook says that a cell holds. In a CSV file, every cell is text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Text,
    Number,
    /// A date, a time or a duration.
    Date,
    /// A formula that failed.
    Error,
    /// A formula whose result was not saved.
    Uncalculated,
}

/// Where a cell is, as the spreadsheet shows it. It is displayed as `monsters!D7`.
#[derive(Clone, Copy)]
pub struct CellAddress<'a> {
    pub sheet: &'a Sheet,
    /// Counted from 1.
    pub row: usize,
    /// Counted from 1.
    pub column: usize,
}

impl Sheet {
    /// The cell at an offset in the source's text, which is on `line`, counted from 1.
    pub(super) fn address(&self, line: usize, offset: usize) -> Option<CellAddress<'_>> {
        let cells = self.rows.get(line - 1)?;
        let column = cells.partition_point(|cell| cell.range.start <= offset).saturating_sub(1);
        Some(CellAddress {
            sheet: self,
            row: *self.row_numbers.get(line - 1)? as usize + 1,
            column: *self.column_numbers.get(column)? as usize + 1,
        })
    }
}

impl CellAddress<'_> {
    /// Its name within the sheet, such as `D7`.
    pub fn cell(self) -> String {
        let mut name = self.row.to_string();
        let mut rest = self.column;
        while rest > 0 {
            name.insert(0, char::from(b'A' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }
}

impl std::fmt::Display for CellAddress<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = &self.sheet.name;
        if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            write!(f, "{name}!{}", self.cell())
        } else {
            write!(f, "'{}'!{}", name.replace('\'', "''"), self.cell())
        }
    }
}
