//! Explains syntax errors caused by a word processor's characters, such as curly quotes. Lua's own
//! message shows only a byte's number.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Problem};
use crate::source::{Source, Span, Tokens};

const CURLY_DOUBLE: [char; 6] = ['“', '”', '„', '‟', '«', '»'];
const CURLY_SINGLE: [char; 4] = ['‘', '’', '‚', '‛'];

/// Explains Lua's syntax error on this line, if such a character caused it.
pub fn diagnose(line: &Span, message: &str) -> Option<Diagnostic> {
    let (offset, character) = if message.starts_with("unfinished string") {
        closing_curly_quote(line, message)?
    } else if message.contains("near '<\\") {
        first_outside_strings(&line.source)?
    } else {
        return None;
    };
    let code = format!("U+{:04X}", u32::from(character));
    let (what, help) = match character {
        _ if CURLY_DOUBLE.contains(&character) => {
            (format!("the curly quote {character}"), "use straight quotes (\"), not curly ones")
        }
        _ if CURLY_SINGLE.contains(&character) => {
            (format!("the curly quote {character}"), "use straight quotes ('), not curly ones")
        }
        '\u{A0}' | '\u{202F}' => {
            (format!("a no-break space ({code})"), "delete it, and type an ordinary space")
        }
        _ if character.is_whitespace()
            || character.is_control()
            || matches!(
                character,
                '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'
            ) =>
        {
            (format!("an invisible character ({code})"), "delete it, or type this line again")
        }
        '\u{2010}'..='\u{2015}' | '−' => (
            format!("the long dash {character}"),
            "use a hyphen (-) for minus, and two (--) to begin a comment",
        ),
        '…' => ("the ellipsis …".into(), "type the dots one by one: `..` joins text"),
        _ => (
            format!("{character} ({code}) outside quotes"),
            "put text in quotes, and write names and signs in plain English letters and symbols",
        ),
    };
    let place = line.source.span(offset..offset + character.len_utf8());
    Some(Diagnostic::new(Problem::LuaSyntax, format!("Lua cannot read {what}"), help).at(&place))
}

/// Finds the curly quote that was meant to end a string, as in `say "Hello.”`.
fn closing_curly_quote(line: &Span, message: &str) -> Option<(usize, char)> {
    let quotes: &[char] = if message.contains("near ''") { &CURLY_SINGLE } else { &CURLY_DOUBLE };
    let (at, quote) = line.text().char_indices().rfind(|(_, own)| quotes.contains(own))?;
    let rest = &line.text()[at + quote.len_utf8()..];
    // With more words after it, it is part of the text.
    let ends_text = rest.trim_start().trim_start_matches("end").chars().next();
    ends_text.is_none_or(|next| " ),}.".contains(next)).then_some((line.range().start + at, quote))
}

/// Finds the first non-ASCII character outside strings and comments, which is where Lua stopped.
fn first_outside_strings(source: &Arc<Source>) -> Option<(usize, char)> {
    let Tokens { code, comments, .. } = source.lua_tokens();
    let is_quoted = |offset: usize| {
        let token = code.get(code.partition_point(|token| token.range.end <= offset));
        let comment = comments.get(comments.partition_point(|range| range.end <= offset));
        token.is_some_and(|token| token.is_string() && token.range.contains(&offset))
            || comment.is_some_and(|range| range.contains(&offset))
    };
    source.text.char_indices().find(|&(offset, own)| !own.is_ascii() && !is_quoted(offset))
}
