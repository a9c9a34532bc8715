//! Small pieces of English that the engine's reports and a front end's own messages share.

mod argument;

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

pub use argument::as_argument;

/// Writes a count with its noun: "1 error", "2 errors". The noun's plural must be a plain `s`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural_ending(count as u64))
}

/// As [`counted`], for counts that run into thousands: "1 fight", "12,500 fights".
pub fn counted_with_commas(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), plural_ending(count))
}

fn plural_ending(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Writes a number with thousands separators: "12,500".
pub(crate) fn with_commas(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// Returns the text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// Replaces each control character with `?`, so that an author's text cannot act on a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// Keeps one copy of an author's name for the life of the program, for public items that give `&'static str`.
pub(crate) fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = names.get(name).copied().unwrap_or_else(|| String::from(name).leak());
    names.insert(kept);
    kept
}
