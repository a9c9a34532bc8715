//! Cutting a line into words, and folding them so that case, accents and apostrophes do not matter.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::world::twins::ORDINALS;

/// As in DROP ALL BUT THE LAMP.
pub const EXCEPT: [&str; 2] = ["except", "but"];

const ARTICLES: [&str; 5] = ["a", "an", "the", "some", "my"];

#[derive(Clone, Debug)]
pub struct Token {
    /// Folded. Empty for punctuation.
    pub word: String,
    pub role: Role,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Word,
    /// A comma, "and" or "also": between things in a list, between commands, or part of a name.
    Conjunction,
    /// A full stop, a semicolon or "then": between commands, or part of a name.
    Terminator,
}

pub fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut start = None;
    let mut is_quoted = false;
    for (at, letter) in line.char_indices().chain([(line.len(), ' ')]) {
        let digit_follows = || line[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        let is_in_word = match letter {
            '\'' | '’' => start.is_some(),
            // A sign or a decimal point stays with its number, so that -5 is never read as 5.
            '-' => start.is_none() && digit_follows(),
            '.' => line[..at].ends_with(|last: char| last.is_ascii_digit()) && digit_follows(),
            _ => {
                !letter.is_whitespace()
                    && !letter.is_ascii_punctuation()
                    && !"“”‘–—。、，".contains(letter)
            }
        };
        if is_in_word {
            start.get_or_insert(at);
            continue;
        }
        if let Some(start) = start.take() {
            let word = fold(&line[start..at]);
            let role = match word.as_str() {
                "and" | "also" if !is_quoted => Role::Conjunction,
                "then" if !is_quoted => Role::Terminator,
                _ => Role::Word,
            };
            // A stray accent folds to nothing, which would abbreviate every word.
            if !word.is_empty() {
                tokens.push(Token { word, role, range: start..at });
            }
        }
        let mark = |role| Token { word: String::new(), role, range: at..at + letter.len_utf8() };
        match letter {
            '"' | '“' | '”' => is_quoted = !is_quoted,
            ',' | '、' | '，' if !is_quoted => tokens.push(mark(Role::Conjunction)),
            '.' | ';' | '。' if !is_quoted => tokens.push(mark(Role::Terminator)),
            _ => {}
        }
    }
    tokens
}

fn fold(word: &str) -> String {
    let mut folded = String::new();
    for letter in word.nfkd().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36F}' | '\'' | '’' | ' ' => {}
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
    folded
}

/// The words that count in a name or a phrase: no punctuation, and no articles unless that is all.
pub fn significant(tokens: &[Token]) -> Vec<&str> {
    let words = || tokens.iter().map(|token| token.word.as_str()).filter(|word| !word.is_empty());
    let nouns: Vec<&str> = words().filter(|word| !ARTICLES.contains(word)).collect();
    if nouns.is_empty() { words().collect() } else { nouns }
}

/// The [`significant`] words of a text, folded.
pub fn words_of(name: &str) -> Vec<String> {
    // Every name in sight is split for every command, and nearly all are as simple as this.
    let is_simple = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|letter| letter.is_ascii_lowercase())
            && !ARTICLES.contains(&word)
    };
    if name.split(' ').all(is_simple) {
        return name.split(' ').map(String::from).collect();
    }
    significant(&tokens(name)).into_iter().map(String::from).collect()
}

/// The first known word that is one letter off: added, dropped, changed or swapped.
pub fn one_typo_from<'a>(typed: &str, mut known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    known.find(|word| word.chars().count() > 2 && strsim::osa_distance(typed, word) == 1)
}

/// Whether a word is rightly spelt English, and so no slip. The list is from SCOWL, the word lists of Kevin Atkinson.
pub fn is_common_word(word: &str) -> bool {
    include_str!("common_words.txt").split_whitespace().any(|common| common == word)
}

/// Each line is words that mean the same in a pattern, from format 2.
const PREPOSITIONS: [&[&str]; 20] = [
    &["on", "onto", "upon"],
    &["in", "into", "inside"],
    &["with", "using"],
    &["under", "beneath", "underneath", "below"],
    &["to", "toward", "towards"],
    &["around", "round"],
    &["through", "thru"],
    &["at"],
    &["from"],
    &["of"],
    &["off"],
    &["out"],
    &["up"],
    &["down"],
    &["over"],
    &["behind"],
    &["about"],
    &["for"],
    &["across"],
    &["against"],
];

pub fn is_preposition(word: &str) -> bool {
    PREPOSITIONS.iter().any(|alike| alike.contains(&word))
}

pub fn are_alike(word: &str, other: &str) -> bool {
    word == other
        || PREPOSITIONS[..7].iter().any(|alike| alike.contains(&word) && alike.contains(&other))
}

/// "three" or "3".
pub fn count(word: &str) -> Option<i32> {
    let spelt = "one two three four five six seven eight nine ten eleven twelve"
        .split(' ')
        .position(|name| name == word);
    spelt.map(|place| place as i32 + 1).or_else(|| word.parse().ok()).filter(|&count| count > 0)
}

/// A place in a list, from 0.
pub fn ordinal(word: &str) -> Option<usize> {
    let digits = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending))
        .unwrap_or(word);
    ORDINALS
        .iter()
        .position(|&name| name == word)
        .or_else(|| digits.parse::<usize>().ok()?.checked_sub(1))
}

/// A name's words for Tab: without accents where that leaves plain letters, otherwise as written.
pub fn completions(name: &str) -> Vec<String> {
    let tokens = tokens(name);
    let counted = significant(&tokens);
    let mut words = Vec::new();
    for token in tokens.iter().filter(|token| counted.contains(&token.word.as_str())) {
        let written = name[token.range.clone()].to_lowercase();
        if !token.word.is_ascii() || !written.starts_with(|first: char| first.is_ascii()) {
            words.push(written);
        }
        if token.word.is_ascii() {
            words.push(token.word.clone());
        }
    }
    words
}
