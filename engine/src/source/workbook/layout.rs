//! Arranges a sheet's cells in rows, and writes those as the text of a source.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::{Position, Result, StoredSheet, StoredValue, Totals, WorkbookError};
use crate::source::sheet::{Cell, Sheet};
use crate::source::{Source, printable};

const BETWEEN_CELLS: &str = " | ";
/// A longer cell is cut short in the source's text, to keep excerpts readable.
const LONGEST_SHOWN: usize = 100;

/// Makes a source of a sheet. Empty rows and columns are left out, so a cell far from the others
/// costs no more than a near one.
pub fn source(
    path: &str,
    index: usize,
    stored: StoredSheet,
    totals: &mut Totals,
) -> Result<Arc<Source>> {
    let StoredSheet { name, is_hidden, cells, merges } = stored;
    let used = |pick: fn(Position) -> u32| {
        Vec::from_iter(BTreeSet::from_iter(cells.iter().map(|(at, _)| pick(*at))))
    };
    let (row_numbers, column_numbers) = (used(|at| at.0), used(|at| at.1));
    totals.add_rows(row_numbers.len())?;
    let area = row_numbers.len().saturating_mul(column_numbers.len());
    totals.add_cells(area.saturating_sub(cells.len()), "")?;

    let mut rows = vec![vec![Cell::default(); column_numbers.len()]; row_numbers.len()];
    for ((row, column), StoredValue { text, content }) in cells {
        let row = within(&row_numbers, row, row).start;
        let column = within(&column_numbers, column, column).start;
        rows[row][column] = Cell { text, content, ..Cell::default() };
    }
    let mut merged_area = 0;
    for (first, last) in merges {
        let down = within(&row_numbers, first.0, last.0);
        let across = within(&column_numbers, first.1, last.1);
        let is_used = |numbers: &[u32], number| numbers.binary_search(&number).is_ok();
        if !is_used(&row_numbers, first.0) || !is_used(&column_numbers, first.1) {
            continue;
        }
        merged_area += down.len() * across.len();
        // Only blocks that overlap can cover more than the sheet.
        if merged_area > area {
            return Err(WorkbookError::Damaged);
        }
        merge(&mut rows[down], across, totals)?;
    }

    let text = write_rows(&mut rows);
    let sheet = Sheet {
        name: printable(&name).replace('\n', " "),
        is_hidden,
        sort_name: format!("{path}\0{index:05}"),
        rows,
        row_numbers,
        column_numbers,
    };
    Ok(Arc::new(Source { sheet: Some(sheet), ..Source::build(path, &text, None) }))
}

/// The indices of the sorted `numbers` that are from `first` to `last`.
fn within(numbers: &[u32], first: u32, last: u32) -> Range<usize> {
    numbers.partition_point(|&it| it < first)..numbers.partition_point(|&it| it <= last.max(first))
}

/// Gives each row of a merged block the value of the block's first cell. Any other value in the
/// block cannot be seen in the spreadsheet, and is dropped.
fn merge(rows: &mut [Vec<Cell>], columns: Range<usize>, totals: &mut Totals) -> Result<()> {
    let merged_columns = columns.len() as u32 - 1;
    let first = Cell { merged_columns, ..rows[0][columns.start].clone() };
    for (index, row) in rows.iter_mut().enumerate() {
        totals.add_text(first.text.len())?;
        row[columns.clone()].fill(Cell::default());
        row[columns.start] = Cell { is_merged_upwards: index > 0, ..first.clone() };
    }
    Ok(())
}

/// Writes a line for each row, and gives each cell its range in the text.
fn write_rows(rows: &mut [Vec<Cell>]) -> String {
    let mut text = String::new();
    for row in rows {
        row.truncate(row.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1));
        for (column, cell) in row.iter_mut().enumerate() {
            text += if column > 0 { BETWEEN_CELLS } else { "" };
            let start = text.len();
            let shown = &cell.text[..cell.text.floor_char_boundary(LONGEST_SHOWN)];
            text += &shown.replace(['\n', '\t'], " ");
            text += if shown.len() < cell.text.len() { "…" } else { "" };
            cell.range = start..text.len();
        }
        text.push('\n');
    }
    text
}
