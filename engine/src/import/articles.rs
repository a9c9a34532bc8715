//! Tells "a Goblin" from "Gertrude" where the source capitalises both and gives no article.

use std::collections::BTreeSet;

use super::adventure::{Adventure, Common};
use crate::model::Noun;

const MAX_NAME_WORDS: usize = 4;

pub fn infer(adventure: &mut Adventure) {
    let texts = (adventure.rooms.values().map(|room| &room.common))
        .chain(adventure.artifacts.values().map(|artifact| &artifact.common))
        .chain(adventure.monsters.values().map(|monster| &monster.common))
        .chain(adventure.effects.values().map(|effect| &effect.common));
    let mut common_nouns: BTreeSet<String> =
        texts.flat_map(|common| phrases_after_articles(&common.description)).collect();
    for monster in adventure.monsters.values_mut() {
        if monster.count > Some(1) || is_common_noun(&monster.common, &common_nouns) {
            common_nouns.insert(monster.common.name.to_lowercase());
            give_article(&mut monster.common);
        }
    }
    for common in adventure.artifacts.values_mut().map(|artifact| &mut artifact.common) {
        match common.name.split_once("'s ") {
            Some((owner, _))
                if lacks_article(common) && common_nouns.contains(&owner.to_lowercase()) =>
            {
                common.article = Some("the".into());
            }
            None if is_common_noun(common, &common_nouns) => give_article(common),
            _ => {}
        }
    }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty()).collect()
}

/// "the Black Knight rides" gives "black knight" and "black knight rides", but not "black".
fn phrases_after_articles(text: &str) -> Vec<String> {
    let words = words(text);
    let mut phrases = Vec::new();
    for (at, word) in words.iter().enumerate() {
        if ["a", "an", "the"].iter().any(|article| word.eq_ignore_ascii_case(article)) {
            let after = &words[at + 1..];
            let ends = (1..=after.len().min(MAX_NAME_WORDS)).filter(|&end| {
                !after.get(end).is_some_and(|next| next.starts_with(char::is_uppercase))
            });
            phrases.extend(ends.map(|end| after[..end].join(" ").to_lowercase()));
        }
    }
    phrases
}

fn is_common_noun(common: &Common, common_nouns: &BTreeSet<String>) -> bool {
    let name = words(&common.name);
    let Some(last) = name.last().filter(|_| !name.contains(&"the")) else { return false };
    let small = last.to_lowercase();
    small == *last && last.starts_with(char::is_alphabetic)
        || words(&common.description).contains(&small.as_str())
        || common_nouns.contains(&common.name.to_lowercase())
}

fn lacks_article(common: &Common) -> bool {
    common.article.is_none() && Noun::new(&common.name, None).article.is_empty()
}

fn give_article(common: &mut Common) {
    if lacks_article(common) {
        common.article = Some(Noun::new(&common.name.to_lowercase(), None).article.into());
    }
}
