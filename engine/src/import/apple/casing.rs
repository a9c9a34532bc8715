//! Turns text that is all capitals into sentence case.

use std::collections::BTreeSet;

use super::english::is_english;
use super::names::{TITLES, is_among};
use crate::text::capitalised;

/// Points of the compass, and numerals.
const ALWAYS_CAPITALS: &str = "ne nw se sw ns ew nsew ii iii iv vi vii viii ix xi xii xiii ok tv";
const SMALL_IN_TITLES: &str = "a an the of on in at to and or for from with";

/// With no names, it leaves text as it is.
pub struct Casing(pub Option<BTreeSet<String>>);

impl Casing {
    pub fn sentences(&self, text: &str) -> String {
        self.convert(text, true)
    }

    /// For a thing's name, which may stand inside a sentence.
    pub fn phrase(&self, text: &str) -> String {
        self.convert(text, false)
    }

    /// For a creature. "BLACK BART" is a name as a whole.
    pub fn creature(&self, text: &str) -> String {
        let phrase = self.phrase(text);
        let words: Vec<&str> = phrase.split(' ').collect();
        let is_name = |word: Option<&&str>| {
            word.is_some_and(|word| {
                word.len() > 2 && word.starts_with(char::is_uppercase) && !word.ends_with("'s")
            })
        };
        let has_title = words.len() == 2 && is_among(TITLES, words[0].trim_end_matches('.'));
        if has_title
            || is_name(words.last()) && !words.contains(&"of")
            || is_name(words.first()) && words.contains(&"the")
        {
            self.title(text)
        } else {
            phrase
        }
    }

    pub fn title(&self, text: &str) -> String {
        if !self.applies_to(text) {
            return text.into();
        }
        let phrase = self.phrase(text);
        let word = |(place, word): (usize, &str)| {
            if place > 0 && is_among(SMALL_IN_TITLES, word) {
                word.into()
            } else {
                capitalised(word)
            }
        };
        phrase.split(' ').enumerate().map(word).collect::<Vec<_>>().join(" ")
    }

    fn applies_to(&self, text: &str) -> bool {
        self.0.is_some() && !text.contains(|letter: char| letter.is_ascii_lowercase())
    }

    fn convert(&self, text: &str, mut starts_sentence: bool) -> String {
        let Some(names) = self.0.as_ref().filter(|_| self.applies_to(text)) else {
            return text.into();
        };
        let small = text.to_ascii_lowercase();
        let pieces: Vec<&[u8]> = small
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic())
            .collect();
        let piece = |place: Option<usize>| {
            place.and_then(|place| str::from_utf8(pieces.get(place)?).ok()).unwrap_or_default()
        };
        let mut converted = String::new();
        for place in 0..pieces.len() {
            let [earlier, before, own, after, next] =
                [-2, -1, 0, 1, 2].map(|step| piece(place.checked_add_signed(step)));
            if !own.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
                // A number may be among the marks.
                let marks = own.rsplit(char::is_alphanumeric).next().unwrap_or_default();
                let opens_speech = marks.ends_with(" '") && marks.starts_with([',', ':']);
                let ends_sentence =
                    marks.contains(['.', '!', '?']) && !marks.trim_end().ends_with("..");
                starts_sentence = starts_sentence && marks == own || opens_speech || ends_sentence;
                converted += own;
                continue;
            }
            let is_ending = before == "'" && !earlier.is_empty()
                || before.ends_with(|letter: char| letter.is_ascii_digit()) && own.len() < 3;
            let is_initials = match own.len() {
                1 => own != "a",
                _ => {
                    is_among(ALWAYS_CAPITALS, own)
                        || !own.contains(['a', 'e', 'i', 'o', 'u', 'y'])
                            && !is_english(own)
                            && !is_among(TITLES, own)
                }
            };
            let is_name = names.contains(own)
                || is_among(TITLES, own) && [" ", ". "].contains(&after) && names.contains(next)
                || [(own, next), (earlier, own)].contains(&("main", "hall"));
            converted += &match () {
                () if is_ending => own.into(),
                () if is_initials => own.to_ascii_uppercase(),
                () if is_name || starts_sentence => capitalised(own),
                () => own.into(),
            };
            starts_sentence = false;
        }
        converted
    }
}
