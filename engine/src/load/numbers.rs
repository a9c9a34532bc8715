//! Numbers as people and spreadsheets write them, and the forms that can be read in two ways.

use crate::model::Value;

/// Removes spaces, and replaces dashes with an ASCII minus.
pub fn normalize(text: &str) -> String {
    text.replace(['−', '–', '—'], "-").replace(char::is_whitespace, "")
}

/// Parses a normalized number, with either a decimal point or a decimal comma.
pub fn parse(plain: &str) -> Option<Value> {
    if let Ok(whole) = plain.parse() {
        return Some(Value::Int(whole));
    }
    let number: f64 =
        plain.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())?;
    let is_whole = number.fract() == 0.0 && number.abs() < i64::MAX as f64;
    Some(if is_whole { Value::Int(number as i64) } else { Value::Number(number) })
}

/// Whether it looks like "1,000" or "1.000", which is a thousand in some countries and one in
/// others.
pub fn has_thousands_separator(plain: &str) -> bool {
    is_grouped(magnitude(plain), |c| c == ',' || c == '.')
}

/// Whether it has a space that does not group thousands: true of "2 5" and "1, 2", but not of "1
/// 000", "- 5" or "75 %".
pub fn has_stray_space(text: &str) -> bool {
    let digits = magnitude(text);
    let (whole, fraction) = digits.split_once([',', '.']).unwrap_or((digits, ""));
    fraction.contains(char::is_whitespace)
        || whole.contains(char::is_whitespace) && !is_grouped(whole, char::is_whitespace)
}

/// Whether reading it as a number would lose digits, as with "007" or a twenty-digit code.
pub fn would_lose_digits(text: &str) -> bool {
    let digits = magnitude(text);
    digits.bytes().all(|byte| byte.is_ascii_digit())
        && (digits.len() > 1 && digits.starts_with('0') || normalize(text).parse::<i64>().is_err())
}

/// Whether a number may have been meant as text: "555 123" may be two numbers, and "2E4" a name.
pub fn may_be_text(text: &str) -> bool {
    // A spreadsheet groups digits with a no-break space, and gives an exponent a sign.
    let digits = magnitude(text);
    digits.contains(' ') || digits.contains(['e', 'E']) && !digits.contains(['+', '-', '.', ','])
}

/// Whether it looks like "1.23457E+11", which is how a spreadsheet exports a long number such as a
/// bar code.
pub fn may_be_rounded(text: &str) -> bool {
    text.split_once("E+").is_some_and(|(digits, _)| !digits.ends_with('0') && digits.len() > 3)
}

/// Whether it has both a comma and a point, as in "1,000.00" or "1.000,5".
pub fn has_both_separators(plain: &str) -> bool {
    let digits = magnitude(plain);
    digits.contains(',')
        && digits.contains('.')
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b",.".contains(&byte))
}

/// Strips the sign and any per cent sign.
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

/// Reads a proper fraction, such as `1/4`. Anything else with a slash may be a date.
pub fn fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/')?;
    let [above, below] = [above, below]
        .map(|part| part.trim().parse::<u16>().ok().filter(|_| !part.starts_with('0')));
    (above? < below?).then_some(f64::from(above?) / f64::from(below?))
}
