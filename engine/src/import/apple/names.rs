//! Finds the proper names in text that is all capitals, by how it speaks of them.

use std::collections::{BTreeMap, BTreeSet};

use super::english::{is_english, is_well_known_name, may_be_name};

/// A word straight after one of these is no name.
const DETERMINERS: &str = "a an the this that some another your his her their its each two three four five six several many";
/// The next word is one, unless it is English.
const CUES: &str = "named called name is of to from";
/// These take a capital before a name.
pub const TITLES: &str = "king queen prince princess lord lady sir count baron duke captain doctor dr mr mrs saint st mount lake castle";
/// Eamon's authors write of these, which the dictionary lacks.
const COMMON_NOUNS: &str = "orc kobold goblin hobgoblin troll gnoll ogre ghoul wraith lich golem minotaur centaur cyclops harpy mage sphinx mammoth \
    elven elvish dwarven dwarvish dwarves orcish undead mithril halberd scimitar portcullis crossbow longbow broadsword chainmail \
    northeast northwest southeast southwest stairwell torchlight thee thou thy thine dost doth hath ye";

pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

#[derive(Default)]
struct Usage {
    count: usize,
    /// Straight after a determiner.
    determined: usize,
    /// Within three words after "a" or "an".
    indefinite: usize,
    /// Within three words after any determiner.
    near_determiner: usize,
    /// After a cue or a title, or before 's.
    cued: usize,
    /// Beside another word that is not English.
    paired: usize,
}

/// The names among the words of `texts`, in small letters. `creatures` are the monsters' names.
pub fn find(texts: &[String], creatures: &[&str]) -> BTreeSet<String> {
    let mut usages = BTreeMap::<String, Usage>::new();
    for clause in texts.iter().flat_map(|text| text.split(['.', ',', '!', '?', ';', ':'])) {
        let words = words_of(clause);
        for (place, word) in words.iter().enumerate() {
            let before = &words[place.saturating_sub(3)..place];
            let phrase = before
                .rsplit(|word| is_among(CUES, word) || is_among(TITLES, word))
                .next()
                .unwrap_or_default();
            let usage = usages.entry(word.clone()).or_default();
            usage.count += 1;
            usage.determined +=
                usize::from(phrase.last().is_some_and(|it| is_among(DETERMINERS, it)));
            usage.indefinite += usize::from(phrase.iter().any(|it| is_among("a an", it)));
            usage.near_determiner += usize::from(phrase.iter().any(|it| is_among(DETERMINERS, it)));
            let is_strange = |word: &String| {
                word.len() > 3 && !is_english(word) && !is_among(COMMON_NOUNS, word)
            };
            let neighbours = [before.last(), words.get(place + 1)];
            usage.paired += usize::from(neighbours.into_iter().flatten().any(is_strange));
            usage.cued += usize::from(
                phrase.is_empty() && place > 0
                    || words.get(place + 1).is_some_and(|next| next == "s"),
            );
        }
    }
    let creature_words: BTreeSet<String> =
        creatures.iter().flat_map(|name| words_of(name)).collect();
    let whole_names: BTreeSet<String> =
        creatures.iter().map(|name| words_of(name).join(" ")).collect();
    let unused = Usage::default();
    let is_name = |word: &&String| {
        let usage = usages.get(*word).unwrap_or(&unused);
        let plural = usages.get(&format!("{word}s"));
        let singular = word.strip_suffix('s');
        if word.len() < 3
            || [Some(word.as_str()), singular]
                .into_iter()
                .flatten()
                .any(|it| is_among(COMMON_NOUNS, it))
            || plural.is_some()
        {
            false
        } else if is_well_known_name(word) {
            true
        } else if is_english(word) || word.strip_suffix("man").is_some_and(is_english) {
            // Such as Bob, or Rose.
            whole_names.contains(*word) && may_be_name(word) && usage.near_determiner == 0
        } else {
            let is_mostly_bare = 3 * usage.determined.max(usage.indefinite) <= usage.count;
            let is_plural =
                singular.is_some_and(|it| usages.contains_key(it) || creature_words.contains(it));
            // A slip of spelling is seldom made twice.
            is_mostly_bare
                && !is_plural
                && (creature_words.contains(*word)
                    || usage.paired > 0 && usage.near_determiner == 0
                    || usage.cued > 0 && usage.count > 1
                    || usage.count > 2 && usage.near_determiner == 0)
        }
    };
    usages.keys().chain(&creature_words).filter(is_name).cloned().chain(["eamon".into()]).collect()
}

fn words_of(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
