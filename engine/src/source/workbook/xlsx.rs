//! Excel's format, through calamine. Cells are streamed, since its ranges hold every empty cell too.

use std::collections::BTreeMap;
use std::io::{BufReader, Cursor};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};
use quick_xml::events::Event;

use super::{Position, Result, StoredSheet, StoredValue, Totals, add, damaged};
use crate::limits;
use crate::source::Content;
use crate::source::archive::Archive;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn has_password(bytes: &[u8]) -> bool {
    matches!(Xlsx::new(Cursor::new(bytes)), Err(XlsxError::Password))
}

pub fn read(mut zip: Archive<'_>, totals: &mut Totals) -> Result<Vec<StoredSheet>> {
    count_styles(&mut zip, totals)?;
    let mut book = Xlsx::new(zip.into_inner()).map_err(damaged)?;
    let mut sheets = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        totals.add_sheet()?;
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let name = about.name;
        let cells = read_cells(&mut book, &name, totals)?;
        let merges = book.merge_cells_by_sheet_name(&name).map_err(damaged)?;
        let merges = merges.iter().map(|block| (block.start, block.end)).collect();
        let is_hidden = about.visible != SheetVisible::Visible;
        sheets.push(StoredSheet { name, is_hidden, cells, merges });
    }
    Ok(sheets)
}

/// Counts the memory that calamine gives to styles. Each has its own copy of a font's name and a
/// number's format, so a small file could ask for gigabytes.
fn count_styles(zip: &mut Archive<'_>, totals: &mut Totals) -> Result<()> {
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        if !entry.name_raw().to_ascii_lowercase().ends_with(b"styles.xml") {
            continue;
        }
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(entry));
        let mut buffer = Vec::new();
        let (mut styles, mut longest) = (0_usize, 0);
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    "xf" | "font" | "fill" | "border" => styles += 1,
                    "styleSheet" => {}
                    _ => longest = tag.len().max(longest),
                },
                Event::Eof => break,
                _ => {}
            }
        }
        let size = styles.saturating_mul(size_of::<Style>() + longest);
        add(&mut totals.unpacked, size, limits::WORKBOOKS)?;
    }
    Ok(())
}

fn read_cells(
    book: &mut Book<'_>,
    sheet: &str,
    totals: &mut Totals,
) -> Result<Vec<(Position, StoredValue)>> {
    let formatted = formatted_cells(book, sheet).map_err(damaged)?;
    let mut reader = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let value = match cell.value {
            DataRef::Empty if cell.formula.is_some() => StoredValue::uncalculated(),
            DataRef::Empty => continue,
            DataRef::Float(number) => match formatted.get(&cell.pos) {
                Some(ShownAs::Percent) => StoredValue::percent(number),
                Some(ShownAs::Boolean) => StoredValue::boolean(number != 0.0),
                None => StoredValue::number(number),
            },
            DataRef::Int(number) => StoredValue::number(number as f64),
            DataRef::Bool(value) => StoredValue::boolean(value),
            DataRef::String(text) => StoredValue::new(&text, Content::Text),
            DataRef::SharedString(text) => StoredValue::new(text, Content::Text),
            DataRef::DateTime(date) => StoredValue::new(&date_text(date), Content::Date),
            DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                StoredValue::new(&text, Content::Date)
            }
            DataRef::Error(error) => StoredValue::new(&error.to_string(), Content::Error),
        };
        if !value.text.is_empty() {
            totals.add_cells(1, &value.text)?;
            cells.push((cell.pos, value));
        }
    }
    Ok(cells)
}

/// A number format that changes what a number means.
#[derive(Clone, Copy)]
enum ShownAs {
    Percent,
    Boolean,
}

/// The cells that have such a format. calamine gives a cell's style or its formula, but not both at
/// once.
fn formatted_cells(
    book: &mut Book<'_>,
    sheet: &str,
) -> Result<BTreeMap<Position, ShownAs>, XlsxError> {
    let mut reader = book.worksheet_cells_reader(sheet)?;
    let of_style = |style: &Style| shown_as(&style.number_format.as_ref()?.format_code);
    let styles: Vec<Option<ShownAs>> = reader.styles().iter().map(of_style).collect();
    let mut cells = BTreeMap::new();
    if styles.iter().all(Option::is_none) {
        return Ok(cells);
    }
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        if let (DataRef::Float(_), Some(&Some(shown))) = (cell.get_value(), styles.get(style)) {
            cells.insert(cell.get_position(), shown);
        }
    }
    Ok(cells)
}

fn shown_as(format: &str) -> Option<ShownAs> {
    // LibreOffice stores a formula's TRUE as 1, with this format.
    if format == r#""TRUE";"TRUE";"FALSE""# {
        return Some(ShownAs::Boolean);
    }
    let mut letters = format.chars();
    while let Some(letter) = letters.next() {
        // A `%` that is quoted or escaped is only printed, and does not multiply by 100.
        match letter {
            '%' => return Some(ShownAs::Percent),
            '"' => _ = letters.find(|&c| c == '"'),
            '\\' | '_' | '*' => _ = letters.next(),
            _ => {}
        }
    }
    None
}

fn date_text(date: ExcelDateTime) -> String {
    const YEAR_10000: f64 = 2_958_466.0;
    let days = date.as_f64();
    if !(0.0..YEAR_10000).contains(&days) {
        return StoredValue::number(days).text;
    }
    let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
    if days < 1.0 { format!("{hour}:{minute:02}") } else { format!("{year}-{month:02}-{day:02}") }
}
