//! Finding the name that was probably meant.

use super::typo::{is_typo, is_typo_of_own_name};

/// Longer names are not compared, since edit distance takes quadratic time.
pub(super) const MAX_NAME_LENGTH: usize = 100;
const MAX_GUESSES: usize = 3;

/// Normalises a name for comparison: lower case, without spaces, hyphens or underscores.
pub fn normalize_name(name: &str) -> String {
    let mut normalized = String::with_capacity(name.len());
    normalize_into(name, &mut normalized);
    normalized
}

fn normalize_into(name: &str, normalized: &mut String) {
    for letter in name.chars().filter(|c| !matches!(c, ' ' | '_' | '-')) {
        if letter.is_ascii() {
            normalized.push(letter.to_ascii_lowercase())
        } else {
            normalized.extend(letter.to_lowercase())
        }
    }
}

/// The closest candidate, if it is close enough to be a typo.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest(typed, known).first().copied()
}

/// The candidates that tie for closest.
fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let typed = normalize_name(typed);
    let allowed = (typed.chars().count() / 3).clamp(1, 3);
    let letters = letter_counts(&typed);
    let mut candidate = String::new();
    let mut best = (usize::MAX, Vec::new());
    for name in known {
        candidate.clear();
        normalize_into(name, &mut candidate);
        let short = typed.len().min(candidate.len());
        let long = typed.len().max(candidate.len());
        // One edit changes at most two letter counts, which rules out most names cheaply.
        let differences =
            letters.iter().zip(letter_counts(&candidate)).map(|(a, b)| usize::from(a.abs_diff(b)));
        let may_be_near =
            long <= MAX_NAME_LENGTH && differences.sum::<usize>() <= 2 * allowed.min(best.0);
        let edits = may_be_near.then(|| strsim::osa_distance(&typed, &candidate));
        let ends = |whole: &str, part: &str| whole.starts_with(part) || whole.ends_with(part);
        let is_part = short >= 4 && (ends(&candidate, &typed) || ends(&typed, &candidate));
        let by_part = is_part.then_some(allowed + long - short);
        let Some(distance) = edits.filter(|&edits| edits <= allowed).or(by_part) else { continue };
        if distance < best.0 {
            best = (distance, vec![name]);
        } else if distance == best.0 && best.1.len() < MAX_GUESSES && !best.1.contains(&name) {
            best.1.push(name);
        }
    }
    best.1
}

fn letter_counts(word: &str) -> [u8; 64] {
    let mut counts = [0_u8; 64];
    for letter in word.chars() {
        let count = &mut counts[letter as usize % 64];
        *count = count.saturating_add(1);
    }
    counts
}

/// What a misspelt word may have been.
#[derive(Clone, Debug)]
pub struct Guess {
    pub typed: String,
    pub meant: Vec<String>,
    /// There is one candidate, and what was typed can only be a typo of it.
    pub is_certain: bool,
}

impl Guess {
    /// Guesses among a fixed set of names, such as fields or codes.
    pub fn among<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let meant = closest(typed, known);
        let is_certain = matches!(meant[..], [only] if is_typo(typed, only));
        let meant = meant.into_iter().map(String::from).collect::<Vec<_>>();
        (!meant.is_empty()).then(|| Self { typed: typed.into(), meant, is_certain })
    }

    /// Guesses among the author's own names. It is rarely certain, since `cell_b` or `rats` may be
    /// a record that is not written yet.
    pub fn among_own<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut guess = Self::among(typed, known)?;
        guess.is_certain &= is_typo_of_own_name(typed, &guess.meant[0]);
        Some(guess)
    }

    pub fn certain(typed: &str, meant: &str) -> Self {
        Self { typed: typed.into(), meant: vec![meant.into()], is_certain: true }
    }

    pub fn uncertain(typed: &str, meant: &str) -> Self {
        Self { is_certain: false, ..Self::certain(typed, meant) }
    }

    pub fn help(&self) -> String {
        format!("did you mean {}?", either(self.meant.iter().map(String::as_str)))
    }
}

/// Returns "did you mean `x`?" if a known name is close to `typed`, or else `otherwise`.
pub fn or_else<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: impl Into<String>,
) -> String {
    nearest(typed, known).map_or_else(|| otherwise.into(), did_you_mean)
}

/// Returns help that suggests the nearest known name, or else lists them all.
pub fn or_list<'a>(typed: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    or_else(typed, known.clone(), format!("use {}", either(known)))
}

pub fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// Lists names as "`a`, `b` or `c`".
pub fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    join(names.into_iter().map(|name| format!("`{name}`")).collect(), "or")
}

/// Joins parts as "a, b and c", with `conjunction` before the last.
pub fn join(mut parts: Vec<String>, conjunction: &str) -> String {
    match parts.pop() {
        Some(last) if !parts.is_empty() => format!("{} {conjunction} {last}", parts.join(", ")),
        last => last.unwrap_or_default(),
    }
}
