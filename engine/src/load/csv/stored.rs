//! What a workbook says of a cell that a CSV file cannot: its type, and what it is merged with.

use super::cell;
use crate::diagnostic::{Diagnostic, Problem};
use crate::load::numbers::{self, has_thousands_separator};
use crate::model::field::Type;
use crate::model::{Schema, Value};
use crate::source::{Cell, Content};

/// Reads a cell as a value of type `ty`.
pub fn read(cell: &Cell, ty: Type, schema: &Schema) -> Result<Value, Diagnostic> {
    if let Some(problem) = check(cell) {
        return Err(problem);
    }
    cell::read(&cell.text, ty, schema).or_else(|problem| exact_fraction(cell).ok_or(problem))
}

/// A warning for a cell that was read as `value`, but may have meant something else.
pub fn ambiguity(cell: &Cell, ty: Type, value: &Value) -> Option<Diagnostic> {
    cell::ambiguity(&cell.text, ty, value).filter(|_| exact_fraction(cell).is_none())
}

/// A number such as 1.125. As text it could also mean 1125, but a workbook leaves no doubt.
fn exact_fraction(cell: &Cell) -> Option<Value> {
    let is_exact = cell.content == Content::Number && has_thousands_separator(&cell.text);
    is_exact.then(|| numbers::parse(&cell.text).unwrap_or_else(|| cell.text.as_str().into()))
}

/// Reports a cell that is wrong in a column of any type.
pub fn check(cell: &Cell) -> Option<Diagnostic> {
    let text = &cell.text;
    let (message, help) = match cell.content {
        Content::Text | Content::Number => return None,
        Content::Date => (
            format!("a spreadsheet has turned this cell into the date or time `{text}`"),
            "format the column as text, and type the value again",
        ),
        Content::Error => {
            (format!("`{text}` is a spreadsheet's own error"), "mend the formula in this cell")
        }
        Content::Uncalculated => (
            "this formula has no saved result".into(),
            "open the workbook in your spreadsheet, let it calculate, and save it",
        ),
    };
    Some(Diagnostic::new(Problem::CsvCell, message, help))
}

/// Whether a cell is a failed formula.
pub fn is_error(cell: &Cell) -> bool {
    cell.content == Content::Error || cell::is_formula_error(&cell.text)
}

/// Reports a cell that lies under both of two headings.
pub fn merged_across([first, second]: [&str; 2]) -> Diagnostic {
    let message = format!("this cell is merged across the columns `{first}` and `{second}`");
    Diagnostic::new(Problem::CsvCell, message, "unmerge it, and give each column its own value")
}
