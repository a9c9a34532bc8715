//! Diagnostics about the encoding of files.

use std::sync::Arc;

use super::node::{Declared, Node};
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::Field;
use crate::source::{MANIFEST, Source, Sources, Span, encoding_named};

const COMMON_ENCODINGS: [&str; 10] = [
    "windows-1250",
    "windows-1251",
    "windows-1252",
    "windows-1253",
    "windows-1254",
    "shift_jis",
    "gbk",
    "big5",
    "euc-kr",
    "macintosh",
];

/// Reports an `encoding` setting that Varn does not know. Without the setting, reports each table
/// whose encoding had to be guessed.
pub fn check(sources: &Sources, declared: &Declared) -> Vec<Diagnostic> {
    match declared.setting(Field::ENCODING) {
        Some(stated) => check_name(stated).into_iter().collect(),
        None => sources
            .iter()
            .filter(|source| source.path.starts_with("data/"))
            .filter_map(warn_if_assumed)
            .collect(),
    }
}

fn check_name(node: &Node) -> Option<Diagnostic> {
    let name = node.as_str().filter(|name| encoding_named(name).is_none())?;
    let message = format!("`{name}` is not an encoding that Varn reads");
    let help = "save the tables as CSV UTF-8 and remove this line, or use a name such as \
                `windows-1251`, `shift_jis` or `macintosh`";
    // Unrelated encodings have names that differ by one digit, so only a certain typo is suggested.
    let guess = Guess::among(name, COMMON_ENCODINGS).filter(|guess| guess.is_certain);
    Some(Diagnostic::new(Problem::UnknownCode, message, help).with_guess(guess).at(&node.span))
}

/// Warns if a file's encoding was guessed. The message shows a decoded word, since only the author
/// can tell whether the guess is right.
pub fn warn_if_assumed(source: &Arc<Source>) -> Option<Diagnostic> {
    if !source.is_encoding_assumed || source.read_error.is_some() {
        return None;
    }
    let word = first_non_ascii_word(source)?;
    let name = source.encoding.name();
    let message = format!(
        "{} is not UTF-8, so its encoding is taken to be {name}, which gives `{}`",
        source.path,
        word.text()
    );
    let help = format!(
        "if that is right, put encoding = \"{name}\" at the top of {MANIFEST}; if not, name the right \
         one there, such as \"windows-1251\", or save the table as CSV UTF-8"
    );
    Some(Diagnostic::new(Problem::AssumedEncoding, message, help).at(&word))
}

fn first_non_ascii_word(source: &Arc<Source>) -> Option<Span> {
    const MAX_CONTEXT: usize = 60;
    let text = &source.text;
    // Dashes and quotes are the same in many encodings, so a letter shows a wrong guess better.
    let at = text
        .find(|c: char| !c.is_ascii() && c.is_alphabetic())
        .or_else(|| text.find(|c: char| !c.is_ascii()))?;
    let is_break = |c: char| c.is_ascii_whitespace() || ",;\"".contains(c);
    let start = text[..at].rfind(is_break).map_or(0, |before| before + 1);
    let end = text[at..].find(is_break).map_or(text.len(), |length| at + length);
    Some(source.span(start.max(at.saturating_sub(MAX_CONTEXT))..end.min(at + MAX_CONTEXT)))
}

pub fn malformed(source: &Arc<Source>) -> Diagnostic {
    let nul = source.text.find('\0');
    let message = match nul {
        Some(_) => format!("{} is not UTF-8 text: it holds a zero byte", source.path),
        None => format!("{} is not {} text", source.path, source.encoding.name()),
    };
    let help = if source.is_csv() && nul.is_none() {
        format!("save it again as CSV UTF-8, or correct `encoding` in {MANIFEST}")
    } else {
        "save it again with the encoding UTF-8".into()
    };
    let at = source.text.find(['\u{FFFD}', '\0']).unwrap_or(0);
    Diagnostic::new(Problem::Unreadable, message, help).at(&source.span(at..at + 1))
}
