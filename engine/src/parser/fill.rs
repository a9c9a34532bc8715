//! Sharing a command's words among the parts of a rule.

use std::ops::Range;

use super::grammar::{Gap, Part};
use super::words::{Role, Token};
use crate::model::Value;

/// One range of tokens for each gap.
pub type Filling = Vec<Range<usize>>;

/// The ways in which the words after the verb fit the parts after the verb.
pub fn fillings(parts: &[Part], tokens: &[Token], line: &str) -> Vec<Filling> {
    let mut all = Vec::new();
    fill(&parts[1..], tokens, 1, line, &mut Vec::new(), &mut all);
    all
}

/// Finds the ways to share `tokens[at..]` among `parts`.
fn fill(
    parts: &[Part],
    tokens: &[Token],
    at: usize,
    line: &str,
    so_far: &mut Filling,
    all: &mut Vec<Filling>,
) {
    const MOST_FILLINGS: usize = 12;
    match parts.split_first() {
        _ if all.len() == MOST_FILLINGS => {}
        None if at == tokens.len() => all.push(so_far.clone()),
        None => {}
        Some((Part::Words(words), rest))
            if tokens.get(at).is_some_and(|token| words.contains(&token.word)) =>
        {
            fill(rest, tokens, at + 1, line, so_far, all);
        }
        Some((Part::Words(_), _)) => {}
        Some((Part::Gap(gap), rest)) => {
            let first_end = if rest.is_empty() { tokens.len().max(at + 1) } else { at + 1 };
            for end in
                (first_end..=tokens.len()).filter(|&end| suits(*gap, tokens, &(at..end), line))
            {
                so_far.push(at..end);
                fill(rest, tokens, end, line, so_far, all);
                so_far.pop();
            }
        }
    }
}

fn suits(gap: Gap, tokens: &[Token], range: &Range<usize>, line: &str) -> bool {
    let phrase = &tokens[range.clone()];
    let is_word = |token: Option<&Token>| token.is_some_and(|token| token.role == Role::Word);
    match gap {
        Gap::Number => phrase.len() == 1 && number(&phrase[0].word).is_some(),
        Gap::Stride => stride(phrase).is_some(),
        // A dot inside a save's name must be refused with it, not taken for the end of the command.
        Gap::Name => {
            let name = typed_text(tokens, range, line);
            name != "."
                && !name.contains(". ")
                && !name.contains([';', ','])
                && phrase.iter().all(|token| token.word != "then")
                && !(name.ends_with('.') && is_word(phrase.first()))
        }
        Gap::Text => phrase.iter().all(|token| token.role != Role::Stop) && is_word(phrase.last()),
        _ => is_word(phrase.first()) && is_word(phrase.last()),
    }
}

pub(super) fn number(word: &str) -> Option<i32> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(if digits == word { i32::MAX } else { i32::MIN }))
}

/// A distance as a whole number, or action points as a fraction.
pub(super) fn stride(phrase: &[Token]) -> Option<Value> {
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
