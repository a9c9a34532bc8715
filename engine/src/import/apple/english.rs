//! Tells English words from names and from halves of words.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Each ending, with what it replaced. The list leaves out the words that these make.
const ENDINGS: [(&str, &str); 14] = [
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
    ("er", ""),
    ("er", "e"),
    ("est", ""),
    ("est", "e"),
    ("ness", ""),
];
const SHORTEST_STEM: usize = 3;

/// SCOWL up to size 50, under `english.LICENSE`. A name has its capital, and a `?` if it is a common word too.
static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("english.txt").split_whitespace().collect());

/// It takes a word in small letters.
pub fn is_well_known_name(word: &str) -> bool {
    WORDS.contains(crate::text::capitalised(word).as_str())
}

/// Whether a common word, in small letters, is also a name.
pub fn may_be_name(word: &str) -> bool {
    WORDS.contains(format!("{}?", crate::text::capitalised(word)).as_str())
}

/// It takes a word in small letters.
pub fn is_english(word: &str) -> bool {
    let has_stem = |(ending, replaced): &(&str, &str)| {
        word.strip_suffix(ending).is_some_and(|stem| {
            stem.len() >= SHORTEST_STEM && WORDS.contains(format!("{stem}{replaced}").as_str())
        })
    };
    WORDS.contains(word) || ENDINGS.iter().any(has_stem)
}
