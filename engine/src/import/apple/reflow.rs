//! Unwraps text that was laid out by hand for a screen which broke every line at 40 characters.

use std::collections::HashSet;

use super::english::is_english;

const COLUMNS: usize = 40;

pub struct Reflow {
    /// The adventure's words that stand clear of any break, in small letters. Names are among them.
    words: HashSet<String>,
    /// Whether its author let words run across the breaks.
    splits_words: bool,
}

impl Reflow {
    pub fn new(texts: &[&str]) -> Self {
        let inner_words = |row: &str| {
            let words: Vec<String> = row
                .split(|letter: char| !letter.is_ascii_alphabetic())
                .map(str::to_lowercase)
                .collect();
            words.get(1..words.len() - 1).unwrap_or_default().to_vec()
        };
        let words = texts
            .iter()
            .flat_map(|text| rows(text))
            .filter(|row| !row.contains('-'))
            .flat_map(inner_words)
            .filter(|word| word.len() > 2)
            .collect();
        let mut reflow = Self { words, splits_words: false };
        let breaks = texts.iter().flat_map(|text| rows(text).zip(rows(text).skip(1)));
        let halves = breaks
            .map(|(before, after)| (last_word(before), first_word(after)))
            .filter(|(left, right)| !left.is_empty() && !right.is_empty());
        let are_split: Vec<bool> =
            halves.map(|(left, right)| reflow.is_one_word(&left, &right)).collect();
        reflow.splits_words =
            4 * are_split.iter().filter(|&&is_split| is_split).count() > are_split.len();
        reflow
    }

    /// Gives one line, with single spaces.
    pub fn unwrap(&self, text: &str) -> String {
        let joined = rows(text).fold(String::new(), |text, row| self.join(text, row));
        // Authors saved a column wherever they could, as in "NORTH,EAST".
        let pieces = joined.split_inclusive([',', ';']).scan(false, |follows_letter, piece| {
            let gap =
                if *follows_letter && piece.starts_with(char::is_alphabetic) { " " } else { "" };
            *follows_letter = piece.trim_end_matches([',', ';']).ends_with(char::is_alphabetic);
            Some(format!("{gap}{piece}"))
        });
        pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Joins the text on either side of a break.
    pub fn join(&self, mut before: String, after: &str) -> String {
        let (left, right) = (last_word(&before), first_word(after));
        let hyphenated =
            before.trim_end().strip_suffix('-').map(last_word).filter(|start| !start.is_empty());
        let rest = first_word(after.trim_start());
        if let Some(start) = hyphenated.filter(|_| !rest.is_empty()) {
            let is_real = !self.is_word(&format!("{start}{rest}"))
                && self.is_word(&start)
                && self.is_word(&rest);
            before.truncate(before.trim_end().len() - usize::from(!is_real));
            return before + after.trim_start();
        }
        let is_close = if !left.is_empty() && !right.is_empty() {
            let is_two = self.is_word(&left)
                && self.is_word(&right)
                && !self.is_word(&format!("{left}{right}"));
            self.is_one_word(&left, &right) || self.splits_words && !is_two
        } else {
            let is_contraction = |ending: &str| {
                ["s", "t", "d", "m", "re", "ve", "ll"].contains(&first_word(ending).as_str())
            };
            after.starts_with(['.', ',', ';', ':', '!', '?', ')', '-', '/'])
                || after.strip_prefix('\'').is_some_and(|rest| {
                    is_contraction(rest) || !rest.starts_with(char::is_alphanumeric)
                })
                || before.ends_with(['(', '/'])
                || before.ends_with(" '")
                || before.ends_with('\'') && is_contraction(after)
        };
        before + if is_close { "" } else { " " } + after
    }

    fn is_word(&self, word: &str) -> bool {
        self.words.contains(word) || is_english(word)
    }

    /// Whether two halves can only be read together.
    fn is_one_word(&self, left: &str, right: &str) -> bool {
        self.is_word(&format!("{left}{right}")) && !(self.is_word(left) && self.is_word(right))
    }
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    // A disk's text is ASCII.
    text.as_bytes().chunks(COLUMNS).filter_map(|row| str::from_utf8(row).ok())
}

fn last_word(text: &str) -> String {
    text.rsplit(|letter: char| !letter.is_ascii_alphabetic())
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

fn first_word(text: &str) -> String {
    text.split(|letter: char| !letter.is_ascii_alphabetic())
        .next()
        .unwrap_or_default()
        .to_lowercase()
}
