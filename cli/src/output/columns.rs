//! Lining up rows of text.

use textwrap::core::display_width;

const GAP: &str = "  ";

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A line for each row, with every column as wide as its widest cell. The first row sets how many there are.
pub fn lay_out(rows: &[Vec<String>], align: impl Fn(usize) -> Align) -> Vec<String> {
    let widest = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(widest).collect();
    let padded = |(column, (cell, width)): (usize, (&String, &usize))| {
        let padding = " ".repeat(width - display_width(cell));
        match align(column) {
            Align::Left => format!("{cell}{padding}"),
            Align::Right => format!("{padding}{cell}"),
        }
    };
    let line = |row: &Vec<String>| {
        let cells: Vec<String> = row.iter().zip(&widths).enumerate().map(padded).collect();
        cells.join(GAP).trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
