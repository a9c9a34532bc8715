//! A cell's text as the value that its column wants, in the forms that spreadsheets and people write.

use crate::diagnostic::{Diagnostic, Problem};
use crate::dice::Dice;
use crate::load::toml_file::lone_value;
use crate::model::Value;
use crate::model::field::Type;

/// Starts a cell that holds what no plain cell can, such as empty text or a table.
pub const TOML_MARK: &str = "toml:";

/// What cannot be read is passed on as text, for the checks that TOML gets too.
pub fn read(text: &str, ty: Type) -> Result<Value, Diagnostic> {
    if let Some(value) = text.strip_prefix(TOML_MARK) {
        let help = "write one value as in a TOML file, such as toml: [\"a, b\", \"c\"]";
        return lone_value(value.trim())
            .ok_or_else(|| mangled(format!("what follows `{TOML_MARK}` is not a value"), help));
    }
    let text = unguarded(text);
    if text.starts_with('#') && text.ends_with(['!', '?']) && !text.contains(' ')
        || text == "#N/A"
        || text.starts_with("###")
    {
        return Err(mangled(
            format!("`{text}` is a spreadsheet's own error"),
            "mend the formula in this cell, and export again",
        ));
    }
    let plain = text.replace(['−', '–', '—'], "-").replace(char::is_whitespace, "");
    Ok(match ty {
        Type::Bool => flag(text).map_or_else(|| text.into(), Value::Bool),
        Type::Int(..) | Type::IntOr(..) if is_grouped(&plain) => {
            let whole = plain.replace([',', '.'], "");
            return Err(mangled(
                format!("`{text}` could be {whole} or a fraction"),
                "format the column with no thousands separator and no decimals",
            ));
        }
        Type::Int(..) | Type::IntOr(..) | Type::Multiplier | Type::Points => {
            match (number(&plain), plain.ends_with('%')) {
                (Some(number), _) => number,
                (None, true) => plain.replace(',', ".").into(),
                (None, false) if is_date(text) => return Err(turned_into_a_date(text)),
                (None, false) => text.into(),
            }
        }
        Type::Dice if Dice::parse(text).is_err() && is_date(text) => {
            return Err(turned_into_a_date(text));
        }
        Type::Dice if plain.contains(['E', 'e']) && number(&plain).is_some() => {
            return Err(mangled(
                format!("a spreadsheet has turned these dice into the number `{text}`"),
                "format the column as text, and type them again",
            ));
        }
        Type::Dice => {
            number(&plain).filter(|number| number.int().is_some()).unwrap_or_else(|| text.into())
        }
        Type::Texts | Type::Codes(_) | Type::Refs(_) | Type::Moves => Value::list(
            text.split([',', ';', '|'])
                .map(str::trim)
                .filter(|part| !part.is_empty())
                .map(Value::from),
        ),
        Type::Free => match text.to_lowercase().as_str() {
            word @ ("true" | "false") => Value::Bool(word == "true"),
            _ => number(&plain).unwrap_or_else(|| text.into()),
        },
        _ => text.into(),
    })
}

/// Spreadsheets keep a cell as text with `="…"`, or with an apostrophe before what looks like a formula.
pub fn unguarded(text: &str) -> &str {
    let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    formula
        .or(text
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@'".contains(c))))
        .unwrap_or(text)
}

fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "x" => Some(true),
        "false" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}

fn number(plain: &str) -> Option<Value> {
    let number: f64 =
        plain.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())?;
    Some(if number.fract() == 0.0 { Value::Int(number as i64) } else { Value::Number(number) })
}

/// "1,000" is a thousand in one country and one in the next.
fn is_grouped(plain: &str) -> bool {
    let groups: Vec<&str> = plain.trim_start_matches(['-', '+']).split([',', '.']).collect();
    let is_digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
    is_digits
        && groups.len() > 1
        && !groups[0].starts_with('0')
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3)
}

fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let lower = text.to_lowercase();
    let parts: Vec<&str> =
        lower.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let numbers =
        parts.iter().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let has_month = parts.iter().any(|part| MONTHS.iter().any(|month| part.starts_with(month)));
    numbers >= 3 || numbers >= 1 && has_month || numbers == 2 && lower.contains('/')
}

fn turned_into_a_date(text: &str) -> Diagnostic {
    mangled(
        format!("a spreadsheet has turned this cell into the date `{text}`"),
        "format the column as text, and type the value again",
    )
}

fn mangled(message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Problem::CsvCell, message, help)
}
