//! Opening `.xlsx` and `.ods` files. Each sheet becomes a [`Source`].

mod layout;
mod ods;
mod write;
mod xlsx;

use std::io::{self, Read};
use std::sync::Arc;

use super::archive::{self, Archive};
use super::{Content, Files, Source, has_extension};
use crate::limits::{self, Limit};
pub use write::only_sheets;

/// The bytes with which an `.xls` file starts, and an `.xlsx` file that has a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub fn is_workbook(path: &str) -> bool {
    has_extension(path, "xlsx") || has_extension(path, "ods")
}

/// Reads a workbook's bytes, and adds their number to `total`.
pub fn read_bytes(files: &dyn Files, path: &str, total: &mut usize) -> Result<Vec<u8>> {
    let bytes = files.read(path).map_err(|error| WorkbookError::Unreadable(error.to_string()))?;
    if bytes.len() > limits::FILE.most {
        return Err(WorkbookError::OverLimit(limits::FILE));
    }
    add(total, bytes.len(), limits::WORKBOOKS)?;
    Ok(bytes)
}

pub struct Workbook {
    /// The file itself, which has no text.
    pub file: Arc<Source>,
    /// The sheets that are not empty, in the workbook's order.
    pub sheets: Result<Vec<Arc<Source>>, WorkbookError>,
}

/// Why a workbook cannot be opened.
#[derive(Clone, Debug)]
pub enum WorkbookError {
    Unreadable(String),
    OverLimit(Limit),
    Password,
    /// It is in Excel's format from before 2007, whatever its name says.
    OldExcel,
    NotAWorkbook,
    Damaged,
}

type Result<T, E = WorkbookError> = std::result::Result<T, E>;

impl Workbook {
    /// Opens those of `files` that are workbooks. They share the limits.
    pub fn open_all<'a>(files: impl IntoIterator<Item = &'a Arc<Source>>) -> Vec<Self> {
        let mut totals = Totals::default();
        let mut workbooks = Vec::new();
        for file in files {
            let sheets = match &file.workbook {
                None => continue,
                Some(Ok(bytes)) => open(&file.path, bytes, &mut totals),
                Some(Err(error)) => Err(error.clone()),
            };
            let is_over_limit = matches!(sheets, Err(WorkbookError::OverLimit(_)));
            workbooks.push(Self { file: file.clone(), sheets });
            if is_over_limit {
                break;
            }
        }
        workbooks
    }
}

fn open(path: &str, bytes: &[u8], totals: &mut Totals) -> Result<Vec<Arc<Source>>> {
    if bytes.starts_with(COMPOUND_FILE) {
        let has_password = xlsx::has_password(bytes);
        return Err(if has_password { WorkbookError::Password } else { WorkbookError::OldExcel });
    }
    if !bytes.is_empty() && !bytes.starts_with(archive::SIGNATURE) {
        return Err(WorkbookError::NotAWorkbook);
    }
    let mut zip = archive::open(bytes).ok_or(WorkbookError::Damaged)?;
    count_unpacked(&mut zip, totals)?;
    let read = if ods::is_open_document(&zip) { ods::read } else { xlsx::read };
    let sheets = read(zip, totals)?.into_iter().filter(|sheet| !sheet.cells.is_empty());
    sheets.enumerate().map(|(index, sheet)| layout::source(path, index, sheet, totals)).collect()
}

/// Unpacks every entry without keeping it, since the sizes that an archive declares may be false.
fn count_unpacked(zip: &mut Archive<'_>, totals: &mut Totals) -> Result<()> {
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index).map_err(damaged)?;
        let declared = usize::try_from(entry.size()).unwrap_or(usize::MAX);
        add(&mut totals.unpacked, declared, limits::WORKBOOKS)?;
        let mut bounded = entry.by_ref().take(declared as u64 + 1);
        if io::copy(&mut bounded, &mut io::sink()).map_err(damaged)? > declared as u64 {
            return Err(WorkbookError::Damaged);
        }
    }
    Ok(())
}

/// A library's own account of a broken file would not help an author.
fn damaged<E>(_: E) -> WorkbookError {
    WorkbookError::Damaged
}

/// Running totals over the workbooks opened so far, to check against the limits.
#[derive(Default)]
struct Totals {
    unpacked: usize,
    sheets: usize,
    rows: usize,
    cells: usize,
    text: usize,
}

impl Totals {
    fn add_sheet(&mut self) -> Result<()> {
        add(&mut self.sheets, 1, limits::SHEETS)
    }

    fn add_rows(&mut self, count: usize) -> Result<()> {
        add(&mut self.rows, count, limits::ROWS)
    }

    /// Counts cells that hold the same text. A workbook stores that text only once.
    fn add_cells(&mut self, count: usize, text: &str) -> Result<()> {
        add(&mut self.cells, count, limits::CELLS)?;
        self.add_text(count.saturating_mul(text.len()))
    }

    fn add_text(&mut self, bytes: usize) -> Result<()> {
        add(&mut self.text, bytes, limits::CELL_TEXT)
    }
}

fn add(total: &mut usize, amount: usize, limit: Limit) -> Result<()> {
    *total = total.saturating_add(amount);
    if *total > limit.most { Err(WorkbookError::OverLimit(limit)) } else { Ok(()) }
}

/// A row and a column, counted from 0.
type Position = (u32, u32);

/// A sheet as either format stores it.
#[derive(Default)]
struct StoredSheet {
    name: String,
    is_hidden: bool,
    /// The cells that are not empty.
    cells: Vec<(Position, StoredValue)>,
    /// The first and last cell of each merged block.
    merges: Vec<(Position, Position)>,
}

#[derive(Clone)]
struct StoredValue {
    text: String,
    content: Content,
}

impl StoredValue {
    fn new(text: &str, content: Content) -> Self {
        Self { text: text.trim().replace("\r\n", "\n").replace('\r', "\n"), content }
    }

    fn boolean(value: bool) -> Self {
        Self::new(if value { "TRUE" } else { "FALSE" }, Content::Text)
    }

    fn uncalculated() -> Self {
        Self::new("=…", Content::Uncalculated)
    }

    /// Keeps the 15 digits that spreadsheets show, so that 0.1 + 0.2 is 0.3.
    fn number(number: f64) -> Self {
        let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
        let text = if rounded.abs() < 1e15 {
            rounded.to_string()
        } else {
            format!("{rounded:E}").replace('E', "E+")
        };
        Self { text, content: Content::Number }
    }

    /// A cell that shows 70% stores 0.7.
    fn percent(fraction: f64) -> Self {
        let Self { text, content } = Self::number(fraction * 100.0);
        Self { text: text + "%", content }
    }
}
