//! Converts a cell's text to the type of its column, in the forms that spreadsheets and people
//! write.

use crate::diagnostic::{Diagnostic, Problem};
use crate::dice::Dice;
use crate::load::numbers::{self, has_stray_space, has_thousands_separator};
use crate::load::toml_file::parse_value;
use crate::model::field::Type;
use crate::model::{Schema, Value};

/// Starts a cell that holds what no plain cell can, such as empty text or a table.
pub const TOML_MARK: &str = "toml:";

const SEPARATOR_HELP: &str = "format the column with no thousands separator and no decimals";

/// Reads a cell as a value of type `ty`. Text that does not fit is returned as text, so that the
/// converter reports it just as it would in TOML.
pub fn read(text: &str, ty: Type, schema: &Schema) -> Result<Value, Diagnostic> {
    if let Some(value) = text.strip_prefix(TOML_MARK) {
        let help = "write one value as in a TOML file, such as toml: [\"a, b\", \"c\"]";
        return parse_value(value.trim())
            .ok_or_else(|| bad_cell(format!("what follows `{TOML_MARK}` is not a value"), help));
    }
    let text = strip_text_guard(text);
    if text.starts_with('#') && text.ends_with(['!', '?']) && !text.contains(' ')
        || text == "#N/A"
        || text.starts_with("###")
    {
        return Err(bad_cell(
            format!("`{text}` is a spreadsheet's own error"),
            "mend the formula in this cell, and export again",
        ));
    }
    let takes_whole = matches!(ty, Type::Int(..) | Type::IntOr(..) | Type::Dice);
    let takes_number = takes_whole || ty.takes_fractions();
    let mut plain = numbers::normalize(text);
    if takes_number {
        plain = plain.chars().map(from_full_width).collect();
    }
    if let Some(amount) = accounting_negative(&plain).filter(|_| takes_number) {
        let message = format!("`{text}` is how accounts show a negative number");
        return Err(bad_cell(
            message,
            &format!("write -{amount}, or format the column as plain numbers"),
        ));
    }
    if takes_number
        && has_stray_space(text)
        && numbers::parse(plain.trim_end_matches('%')).is_some()
    {
        let help = format!("write one number with no space in it, such as {plain}");
        return Err(bad_cell(format!("`{text}` could be one number or several"), &help));
    }
    if takes_whole && numbers::has_both_separators(&plain) {
        return Err(bad_cell(format!("`{text}` has a thousands separator"), SEPARATOR_HELP));
    }
    if takes_whole && has_thousands_separator(&plain) {
        let whole = plain.replace([',', '.'], "");
        return Err(bad_cell(format!("`{text}` could be {whole} or a fraction"), SEPARATOR_HELP));
    }
    Ok(match ty {
        Type::Bool => flag(text).map_or_else(|| text.into(), Value::Bool),
        Type::Number(..) if numbers::fraction(text).is_some() => text.into(),
        Type::OneOf(field)
            if is_short_date(text) && !schema.choices(field).contains(&text.into()) =>
        {
            return Err(date_error(text));
        }
        Type::List(field) => {
            // With semicolons between the members, a comma can be part of one.
            let separators: &[char] = if text.contains([';', '|']) { &[';', '|'] } else { &[','] };
            let members = text.split(separators).map(str::trim).filter(|part| !part.is_empty());
            let member = |text| read(text, schema.member_type(field), schema);
            Value::list(members.map(member).collect::<Result<Vec<_>, _>>()?)
        }
        Type::Int(..)
        | Type::IntOr(..)
        | Type::Multiplier
        | Type::Points
        | Type::Number(..)
        | Type::Percent(..) => match (numbers::parse(&plain), plain.ends_with('%')) {
            (Some(number), _) => number,
            (None, true) => plain.replace(',', ".").into(),
            (None, false) if is_date(text) => return Err(date_error(text)),
            (None, false) => text.into(),
        },
        Type::Dice if Dice::parse(text).is_err() && is_date(text) => {
            return Err(date_error(text));
        }
        Type::Dice if plain.contains(['E', 'e']) && numbers::parse(&plain).is_some() => {
            return Err(bad_cell(
                format!("a spreadsheet has turned these dice into the number `{text}`"),
                "format the column as text, and type them again",
            ));
        }
        Type::Dice => numbers::parse(&plain)
            .filter(|number| number.int().is_some())
            .unwrap_or_else(|| text.into()),
        Type::Texts | Type::Codes(_) | Type::Refs(_) | Type::Moves => Value::list(
            text.split([',', ';', '|'])
                .map(str::trim)
                .filter(|part| !part.is_empty())
                .map(Value::from),
        ),
        Type::Free => match text.to_lowercase().as_str() {
            word @ ("true" | "false") => Value::Bool(word == "true"),
            _ if has_stray_space(text) || numbers::would_lose_digits(text) => text.into(),
            _ => numbers::parse(&plain).unwrap_or_else(|| text.into()),
        },
        _ => text.into(),
    })
}

/// A warning for a cell that was read as `value`, but may have meant something else.
pub fn ambiguity(text: &str, ty: Type, value: &Value) -> Option<Diagnostic> {
    if text.starts_with(TOML_MARK) {
        return None;
    }
    let text = strip_text_guard(text);
    let number = match value {
        Value::Int(number) => Some(number.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let as_text = || format!("`{TOML_MARK} \"{text}\"` for text");
    let (message, help) = match (ty, number) {
        (Type::Free | Type::Number(_, 1000.0..), Some(number))
            if has_thousands_separator(&numbers::normalize(text)) =>
        {
            let whole = numbers::normalize(text).replace([',', '.'], "");
            (
                format!("`{text}` is read as {number}, but could mean {whole}"),
                format!("write `{whole}`, or `{TOML_MARK} {number}`, or {}", as_text()),
            )
        }
        (Type::Free, Some(number)) if numbers::may_be_rounded(text) => (
            format!(
                "`{text}` is read as {number}, but a spreadsheet may have dropped its last digits"
            ),
            "format the column as text, and type the value again in full".into(),
        ),
        (Type::Free, Some(number)) if numbers::may_be_text(text) => (
            format!("`{text}` is read as the number {number}"),
            format!("write `{number}` for that number, or {}", as_text()),
        ),
        (Type::Texts, _) => {
            let is_split = |word: &&str| word.contains(',') && has_thousands_separator(word);
            let word =
                text.split([' ', ';', '|']).map(|word| word.trim_matches(',')).find(is_split)?;
            (
                format!("the comma in `{word}` splits it into two entries"),
                format!(
                    "put a space after the comma if that is meant; if not, write `{TOML_MARK} [\"{word}\"]`"
                ),
            )
        }
        _ => return None,
    };
    Some(Diagnostic::new(Problem::AmbiguousNumber, message, help))
}

/// Reads a cell such as `007` as a number, as format 1 does, and returns it with a warning.
pub fn read_padded_as_number(text: &str) -> Option<(Value, Diagnostic)> {
    let number: i64 = text.parse().ok().filter(|_| numbers::would_lose_digits(text))?;
    let message = format!("`{text}` is read as the number {number}");
    let help = format!(
        "write `{number}` for that number, or `{TOML_MARK} \"{text}\"` for text, which is how format 2 reads it"
    );
    Some((Value::Int(number), Diagnostic::new(Problem::AmbiguousNumber, message, help)))
}

/// Whether a cell that starts with `#` is a failed formula, and not a comment.
pub fn is_formula_error(text: &str) -> bool {
    ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"].contains(&text)
}

/// Removes the markers with which spreadsheets keep a cell as text: `="…"`, or an apostrophe before
/// what looks like a formula.
pub fn strip_text_guard(text: &str) -> &str {
    let formula = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    formula
        .or(text
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || "=+-@'".contains(c))))
        .unwrap_or(text)
}

/// Keyboards for Chinese and Japanese type `１２` for `12`.
fn from_full_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from_u32(letter as u32 - '！' as u32 + '!' as u32).unwrap_or(letter),
        _ => letter,
    }
}

/// The amount in `(15)` or `15-`.
fn accounting_negative(plain: &str) -> Option<&str> {
    let in_brackets = plain.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    in_brackets.or(plain.strip_suffix('-')).filter(|amount| numbers::parse(amount).is_some())
}

pub fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" | "x" => Some(true),
        "false" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}

/// A warning for text in a `data` column that a script would take for something else.
pub fn misleading_text(text: &str, key: &str, kind: &str) -> Option<Diagnostic> {
    let (message, repair, ty) = match flag(text) {
        Some(false) if text.starts_with(['n', 'N']) => (
            format!("`{text}` is read as text, which a script counts as true"),
            "write `false`",
            "boolean",
        ),
        _ if is_short_date(text) => (
            format!(
                "`{text}` is read as text, but looks like a number that a spreadsheet has turned into a date"
            ),
            "format the column as text and type the value again",
            "number",
        ),
        _ => return None,
    };
    let help = format!(
        "{repair}; better, call the column `{key}` and declare it under [fields.{kind}]: {key} = {{ type = \"{ty}\" }}"
    );
    Some(Diagnostic::new(Problem::AmbiguousNumber, message, help))
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Whether text is nothing but a date as spreadsheets show one, such as `4-Jan` or `01/04/2026`.
fn is_short_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let parts: Vec<&str> = lower.split(['-', '/']).collect();
    let numbers = parts.iter().filter(|part| part.parse::<u16>().is_ok()).count();
    let has_month = parts.iter().any(|part| MONTHS.contains(part));
    let has_year = parts.iter().any(|part| part.len() == 4);
    numbers + usize::from(has_month) == parts.len()
        && (has_month && numbers > 0 || numbers == 3 && has_year)
}

fn is_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let parts: Vec<&str> =
        lower.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty()).collect();
    let numbers =
        parts.iter().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let has_month = parts.iter().any(|part| MONTHS.iter().any(|month| part.starts_with(month)));
    numbers >= 3 || numbers >= 1 && has_month || numbers == 2 && lower.contains('/')
}

fn date_error(text: &str) -> Diagnostic {
    bad_cell(
        format!("a spreadsheet has turned this cell into the date `{text}`"),
        "format the column as text, and type the value again",
    )
}

fn bad_cell(message: String, help: &str) -> Diagnostic {
    Diagnostic::new(Problem::CsvCell, message, help)
}
