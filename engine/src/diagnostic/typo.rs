//! Tells a typo from a different word. `--fix` corrects only typos.
//!
//! A changed letter (`hit`, `lit`), another first letter (`sword`, `word`) and another ending
//! (`attack`, `attacks`) make a real word too often, so none of them counts as a typo.

use super::suggest::{MAX_NAME_LENGTH, normalize_name};

/// The English words that the rules below would take for typos: each that becomes another word when
/// two letters swap places (`trial`), and each that is a letter from one of Varn's names (`hardness`).
/// They are picked from SCOWL, the word lists of Kevin Atkinson.
const REAL_WORDS: &str = include_str!("real_words.txt");

/// Whether `typed` is a typo of a built-in name: two letters swapped, one typed twice, or an inner
/// one left out.
pub fn is_typo(typed: &str, meant: &str) -> bool {
    differs_only_by(typed, meant, |typed, meant| {
        is_swap(typed, meant) || is_doubling(typed, meant) || is_omission(typed, meant)
    })
}

/// Whether `typed` is a typo of a name that the author chose. Any word can be such a name, so only
/// a swap counts, and only in a long name: short ones often differ by a swap (`brain`, `brian`).
pub fn is_typo_of_own_name(typed: &str, meant: &str) -> bool {
    let is_long = meant.len() > 5;
    differs_only_by(typed, meant, if is_long { is_swap } else { |_, _| false })
}

/// Whether the names are the same apart from capitals, separators and one mistake in one word.
fn differs_only_by(typed: &str, meant: &str, is_mistake: fn(&[u8], &[u8]) -> bool) -> bool {
    if meant.len() > MAX_NAME_LENGTH || !numbers(typed).eq(numbers(meant)) {
        return false;
    }
    let typed = normalize_name(typed);
    let words: Vec<String> = meant.split(['_', '-', ' ']).map(normalize_name).collect();
    let is_mistyped = |index: usize| {
        let rest = typed.strip_prefix(&words[..index].concat());
        rest.and_then(|rest| rest.strip_suffix(&words[index + 1..].concat())).is_some_and(|word| {
            // There is no list of real words for other alphabets.
            word.is_ascii()
                && is_mistake(word.as_bytes(), words[index].as_bytes())
                && !REAL_WORDS.split_whitespace().any(|real| real == word)
        })
    };
    typed == words.concat() || (0..words.len()).any(is_mistyped)
}

fn numbers(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

fn is_swap(typed: &[u8], meant: &[u8]) -> bool {
    let at = first_difference(typed, meant);
    match (&typed[at..], &meant[at..]) {
        ([a, b, rest @ ..], [c, d, other @ ..]) => at > 0 && a == d && b == c && rest == other,
        _ => false,
    }
}

fn is_doubling(typed: &[u8], meant: &[u8]) -> bool {
    let at = first_difference(typed, meant);
    at > 1 && typed.len() > 3 && has_extra_at(at, typed, meant) && typed[at] == typed[at - 1]
}

fn is_omission(typed: &[u8], meant: &[u8]) -> bool {
    let at = first_difference(typed, meant);
    (1..typed.len()).contains(&at) && typed.len() > 3 && has_extra_at(at, meant, typed)
}

fn first_difference(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

fn has_extra_at(at: usize, longer: &[u8], shorter: &[u8]) -> bool {
    longer.get(at + 1..) == Some(&shorter[at..])
}
