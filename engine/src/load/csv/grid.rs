//! Splits CSV text into rows of cells, detecting the delimiter and the header row.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::source::{Cell, Sheet};

/// How far down the header is looked for.
pub const ROWS_ABOVE_HEADER: usize = 30;

pub type Row = Vec<Cell>;

/// Returns the header row and the rows after it. It picks the delimiter and the row that give the
/// most cells for which `is_heading` is true, so a title or a `sep=` line above is skipped.
pub fn from_header(text: &str, is_heading: impl Fn(&str) -> bool) -> Option<Vec<Row>> {
    let stated = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next())
        .filter(u8::is_ascii);
    let candidates = stated.into_iter().chain(*b",;\t").flat_map(|delimiter| {
        let score = |(index, row): (usize, Row)| {
            (row.iter().filter(|cell| is_heading(&cell.text)).count(), delimiter, index)
        };
        rows(text, delimiter).take(ROWS_ABOVE_HEADER).enumerate().map(score).collect::<Vec<_>>()
    });
    let (headings, delimiter, index) =
        candidates.min_by_key(|&(headings, _, index)| (usize::MAX - headings, index))?;
    (headings > 0).then(|| rows(text, delimiter).skip(index).collect())
}

/// As [`from_header`], for a sheet, whose cells need no splitting.
pub fn from_sheet_header(sheet: &Sheet, is_heading: impl Fn(&str) -> bool) -> Option<Vec<Row>> {
    let headings = |row: &Row| row.iter().filter(|cell| is_heading(&cell.text)).count();
    let candidates = sheet.rows.iter().take(ROWS_ABOVE_HEADER).map(headings).enumerate();
    let (index, headings) = candidates.min_by_key(|&(_, headings)| usize::MAX - headings)?;
    (headings > 0).then(|| sheet.rows[index..].to_vec())
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut at = 0;
    let mut buffer = [0; 1024];
    std::iter::from_fn(move || {
        let mut row = Row::new();
        let mut bytes = Vec::new();
        let mut start = at;
        loop {
            let (result, read, written) = reader.read_field(&text.as_bytes()[at..], &mut buffer);
            at += read;
            bytes.extend_from_slice(&buffer[..written]);
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    let raw = &text[start..at];
                    let raw = raw.strip_suffix(char::from(delimiter)).unwrap_or(raw).trim_end();
                    let range = start + raw.len() - raw.trim_start().len()..start + raw.len();
                    // After ", " the reader does not see that a cell is quoted.
                    let cell = String::from_utf8_lossy(&std::mem::take(&mut bytes)).into_owned();
                    let is_spaced_quote = cell.starts_with(' ')
                        && cell.trim().len() > 1
                        && cell.trim().starts_with('"')
                        && cell.trim().ends_with('"');
                    let cell =
                        if is_spaced_quote { cell.trim().trim_matches('"') } else { cell.trim() };
                    row.push(Cell { text: cell.into(), range, ..Cell::default() });
                    if record_end {
                        return Some(row);
                    }
                    start = at;
                }
            }
        }
    })
}
