//! Matching a command's words against a rule's pattern.

use std::ops::Range;

use super::grammar::{Part, Slot};
use super::words::{Role, Token, are_alike, is_preposition};
use crate::format::{Format, Switch};
use crate::model::Value;

/// One way in which words match a pattern: the range of tokens that each slot takes.
pub type Captures = Vec<Range<usize>>;

/// The ways in which the words after the verb fit the parts after the verb.
pub fn match_pattern(
    parts: &[Part],
    tokens: &[Token],
    line: &str,
    format: Format,
) -> Vec<Captures> {
    let is_lenient = format.has(Switch::FullerParser);
    let mut matcher = Matcher { tokens, line, is_lenient, so_far: Vec::new(), all: Vec::new() };
    matcher.match_from(&parts[1..], 1);
    matcher.all
}

struct Matcher<'a> {
    tokens: &'a [Token],
    line: &'a str,
    /// Whether ONTO does for ON, and an article may come before a pattern's own word.
    is_lenient: bool,
    so_far: Captures,
    all: Vec<Captures>,
}

impl Matcher<'_> {
    /// Adds to `all` each way in which `tokens[at..]` match `parts`, by backtracking.
    fn match_from(&mut self, parts: &[Part], at: usize) {
        const MOST_MATCHES: usize = 12;
        let (tokens, line) = (self.tokens, self.line);
        match parts.split_first() {
            _ if self.all.len() == MOST_MATCHES => {}
            None if at == tokens.len() => self.all.push(self.so_far.clone()),
            None => {}
            Some((Part::Words(words), rest)) => {
                let Some(typed) = tokens.get(at).map(|token| token.word.as_str()) else { return };
                if words
                    .iter()
                    .any(|word| word == typed || self.is_lenient && are_alike(word, typed))
                {
                    self.match_from(rest, at + 1);
                } else if self.is_lenient
                    && ["the", "a", "my"].contains(&typed)
                    && !words.iter().any(|word| is_preposition(word))
                {
                    self.match_from(parts, at + 1);
                }
            }
            Some((Part::Slot(slot), rest)) => {
                let first_end = if rest.is_empty() { tokens.len().max(at + 1) } else { at + 1 };
                for end in (first_end..=tokens.len())
                    .filter(|&end| slot_accepts(*slot, tokens, &(at..end), line))
                {
                    self.so_far.push(at..end);
                    self.match_from(rest, end);
                    self.so_far.pop();
                }
            }
        }
    }
}

fn slot_accepts(slot: Slot, tokens: &[Token], range: &Range<usize>, line: &str) -> bool {
    let phrase = &tokens[range.clone()];
    let is_word = |token: Option<&Token>| token.is_some_and(|token| token.role == Role::Word);
    match slot {
        Slot::Number => phrase.len() == 1 && number(&phrase[0].word).is_some(),
        Slot::Distance => distance(phrase).is_some(),
        // A dot inside a save's name must be refused with it, not taken for the end of the command.
        Slot::Name => {
            let name = typed_text(tokens, range, line);
            name != "."
                && !name.contains(". ")
                && !name.contains([';', ','])
                && phrase.iter().all(|token| token.word != "then")
                && !(name.ends_with('.') && is_word(phrase.first()))
        }
        Slot::Text => {
            phrase.iter().all(|token| token.role != Role::Terminator) && is_word(phrase.last())
        }
        _ => is_word(phrase.first()) && is_word(phrase.last()),
    }
}

pub(super) fn number(word: &str) -> Option<i32> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(if digits == word { i32::MAX } else { i32::MIN }))
}

/// A distance as a whole number, or action points as a fraction.
pub(super) fn distance(phrase: &[Token]) -> Option<Value> {
    let words = || phrase.iter().map(|token| token.word.as_str());
    if words().filter(|word| word.contains(|c: char| c.is_ascii_digit())).count() != 1
        || words().any(str::is_empty)
    {
        return None;
    }
    let typed: String = words().skip_while(|&word| word == "by").collect();
    if let Some(points) = typed.strip_prefix("ap").or(typed.strip_suffix("ap")) {
        return points.parse().ok().filter(|points: &f64| points.is_finite()).map(Value::Number);
    }
    let typed = typed.strip_prefix("distance").unwrap_or(&typed);
    let units = ["metres", "meters", "metre", "meter", "varns", "varn", "m"];
    number(units.iter().find_map(|unit| typed.strip_suffix(unit)).unwrap_or(typed)).map(Value::from)
}

/// Everything between the neighbouring words, with its capitals and punctuation.
pub(super) fn typed_text<'l>(tokens: &[Token], range: &Range<usize>, line: &'l str) -> &'l str {
    let end = tokens.get(range.end).map_or(line.len(), |token| token.range.start);
    line[tokens[range.start - 1].range.end..end].trim().trim_matches(['"', '“', '”']).trim()
}
