//! Eamon CS texts are short, and go on in effects: `*012` as a paragraph, `**012` inline.
//! `@012` and `@@012` call the adventure's code, and `@@PB` breaks the page.

use std::collections::BTreeSet;

use crate::import::adventure::{Note, Number, Records};
use crate::import::text;

const MAX_DEPTH: usize = 100;
/// Bytes of effects copied into one text, and into all. Nested macros can double at each level.
const MAX_BYTES_PER_TEXT: usize = 1 << 17;
const MAX_BYTES_IN_ALL: usize = 1 << 24;

pub struct Macros<'a> {
    effects: &'a Records<&'a str>,
    pub copied: BTreeSet<Number>,
    bytes_copied: usize,
    limit: usize,
}

struct Call {
    is_code: bool,
    is_inline: bool,
    number: Number,
    length: usize,
}

impl Call {
    fn starting(text: &str) -> Option<Self> {
        let mark = ["**", "*", "@@", "@"].into_iter().find(|mark| text.starts_with(mark))?;
        let digits = text[mark.len()..].get(..3)?;
        let number = digits.parse().ok().filter(|_| digits.bytes().all(|b| b.is_ascii_digit()))?;
        let is_code = mark.starts_with('@');
        let is_inline = mark.len() == 2;
        Some(Self { is_code, is_inline, number, length: mark.len() + 3 })
    }
}

impl<'a> Macros<'a> {
    pub fn new(effects: &'a Records<&'a str>) -> Self {
        Self { effects, copied: BTreeSet::new(), bytes_copied: 0, limit: 0 }
    }

    pub fn expand(&mut self, raw: &str, notes: &mut Vec<Note>) -> String {
        let mut text = String::new();
        self.limit = MAX_BYTES_IN_ALL.min(self.bytes_copied + MAX_BYTES_PER_TEXT);
        self.expand_into(&mut text, raw, &mut Vec::new(), notes);
        text::prose(&text)
    }

    /// Splits off a last macro that an effect's `next` can stand for, and says if it is inline.
    pub fn split_chain<'t>(&self, raw: &'t str) -> (&'t str, Option<(Number, bool)>) {
        let raw = raw.trim_end();
        let last = [5, 4].into_iter().find_map(|length| {
            let (before, end) = raw.split_at_checked(raw.len().checked_sub(length)?)?;
            Some((before, Call::starting(end).filter(|call| call.length == length)?))
        });
        match last {
            Some((before, call)) if !call.is_code && before.ends_with("@@PB") => {
                (before, Some((call.number, false)))
            }
            // `next` would put a space inside a word that was split between two effects.
            Some((before, call)) if !call.is_code && (!call.is_inline || before.ends_with(' ')) => {
                (before, Some((call.number, call.is_inline)))
            }
            _ => (raw, None),
        }
    }

    fn expand_into(
        &mut self,
        text: &mut String,
        raw: &str,
        expanding: &mut Vec<Number>,
        notes: &mut Vec<Note>,
    ) {
        let mut rest = if raw.trim() == "NONE" { "" } else { raw };
        while let Some(at) = rest.find(['*', '@']) {
            *text += &rest[..at];
            rest = &rest[at..];
            if let Some(after) = rest.strip_prefix("@@PB") {
                *text += "\n\n";
                rest = after;
            } else if let Some(call) = Call::starting(rest) {
                rest = &rest[call.length..];
                let note = match call.is_code {
                    true => Some(note_code_macro(text, &call)),
                    false => self.insert(text, &call, expanding, notes),
                };
                notes.extend(note.filter(|note| !notes.contains(note)));
            } else {
                *text += &rest[..1];
                rest = &rest[1..];
            }
        }
        *text += rest;
    }

    fn insert(
        &mut self,
        text: &mut String,
        call: &Call,
        expanding: &mut Vec<Number>,
        notes: &mut Vec<Note>,
    ) -> Option<Note> {
        let number = call.number;
        let trouble = match self.effects.get(&number) {
            None => "is missing",
            Some(_) if expanding.contains(&number) => "leads back to itself",
            Some(_) if expanding.len() >= MAX_DEPTH || self.bytes_copied > self.limit => {
                "makes it too long"
            }
            Some(effect) => {
                self.bytes_copied += effect.len() + call.length;
                self.copied.insert(number);
                *text += if call.is_inline { "" } else { "\n\n" };
                expanding.push(number);
                self.expand_into(text, effect, expanding, notes);
                expanding.pop();
                return None;
            }
        };
        Some(Note::change(format!("its text went on in effect {number}, which {trouble}")))
    }
}

fn note_code_macro(text: &mut String, call: &Call) -> Note {
    const CONTEXT: usize = 30;
    let before = text::line(&text[text.ceil_char_boundary(text.len().saturating_sub(CONTEXT))..]);
    if call.is_inline && text.ends_with(' ') {
        *text += "...";
    }
    Note::script_needed(
        format!("code supplied text (macro @{:03}) after \"{before}\"", call.number),
        "on(\"describe\", \"$id\", function(e) return e.text end)",
    )
}
