//! Numbers as people and spreadsheets write them, and the forms that can be read in two ways.

use crate::model::Value;

/// Without spaces, and with an ordinary minus.
pub fn plain(text: &str) -> String {
    text.replace(['−', '–', '—'], "-").replace(char::is_whitespace, "")
}

/// Takes a decimal point or comma.
pub fn parse(plain: &str) -> Option<Value> {
    if let Ok(whole) = plain.parse() {
        return Some(Value::Int(whole));
    }
    let number: f64 =
        plain.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())?;
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    Some(if is_whole { Value::Int(number as i64) } else { Value::Number(number) })
}

/// "1,000" is a thousand in one country and one in the next.
pub fn has_thousands_separator(plain: &str) -> bool {
    is_grouped(magnitude(plain), |c| c == ',' || c == '.')
}

/// True of "2 5" and "1, 2", but not of "1 000", "- 5" or "75 %".
pub fn has_stray_space(text: &str) -> bool {
    let digits = magnitude(text);
    let (whole, fraction) = digits.split_once([',', '.']).unwrap_or((digits, ""));
    fraction.contains(char::is_whitespace)
        || whole.contains(char::is_whitespace) && !is_grouped(whole, char::is_whitespace)
}

/// Whether a number would lose some of it, as with "007" or twenty digits.
pub fn is_code(text: &str) -> bool {
    let digits = magnitude(text);
    digits.bytes().all(|byte| byte.is_ascii_digit())
        && (digits.len() > 1 && digits.starts_with('0') || plain(text).parse::<i64>().is_err())
}

/// Whether a number may be something else, as "555 123" may be two and "2E4" a name.
pub fn may_be_text(text: &str) -> bool {
    // A spreadsheet groups digits with a no-break space, and gives an exponent a sign.
    let digits = magnitude(text);
    digits.contains(' ') || digits.contains(['e', 'E']) && !digits.contains(['+', '-', '.', ','])
}

/// A spreadsheet shows a long number, such as a bar code, as "1.23457E+11", and exports that.
pub fn may_be_rounded(text: &str) -> bool {
    text.split_once("E+").is_some_and(|(digits, _)| !digits.ends_with('0') && digits.len() > 3)
}

/// As "1,000.00" and "1.000,5" have.
pub fn has_both_separators(plain: &str) -> bool {
    let digits = magnitude(plain);
    digits.contains(',')
        && digits.contains('.')
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b",.".contains(&byte))
}

/// Without its sign or per cent sign.
fn magnitude(text: &str) -> &str {
    text.trim().trim_start_matches(['+', '-', '−', '–', '—']).trim_end_matches('%').trim()
}

fn is_grouped(digits: &str, is_separator: fn(char) -> bool) -> bool {
    let groups: Vec<&str> = digits.split(is_separator).collect();
    groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && groups.len() > 1
        && !groups[0].starts_with('0')
        && (1..=3).contains(&groups[0].len())
        && groups[1..].iter().all(|group| group.len() == 3)
}
