//! Tells "a Goblin" from "Gertrude" where the source capitalises both and gives no article.

use std::collections::BTreeSet;

use super::adventure::{About, Adventure};
use crate::model::Noun;

const LONGEST_NAME: usize = 4;

pub fn infer(adventure: &mut Adventure) {
    let texts = (adventure.rooms.values().map(|room| &room.about))
        .chain(adventure.artifacts.values().map(|artifact| &artifact.about))
        .chain(adventure.monsters.values().map(|monster| &monster.about))
        .chain(adventure.effects.values().map(|effect| &effect.about));
    let mut common: BTreeSet<String> =
        texts.flat_map(|about| phrases_after_articles(&about.description)).collect();
    for monster in adventure.monsters.values_mut() {
        if monster.count > Some(1) || is_common(&monster.about, &common) {
            common.insert(monster.about.name.to_lowercase());
            give_article(&mut monster.about);
        }
    }
    for about in adventure.artifacts.values_mut().map(|artifact| &mut artifact.about) {
        match about.name.split_once("'s ") {
            Some((owner, _)) if lacks_article(about) && common.contains(&owner.to_lowercase()) => {
                about.article = Some("the".into());
            }
            None if is_common(about, &common) => give_article(about),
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
            let ends = (1..=after.len().min(LONGEST_NAME)).filter(|&end| {
                !after.get(end).is_some_and(|next| next.starts_with(char::is_uppercase))
            });
            phrases.extend(ends.map(|end| after[..end].join(" ").to_lowercase()));
        }
    }
    phrases
}

fn is_common(about: &About, common: &BTreeSet<String>) -> bool {
    let name = words(&about.name);
    let Some(last) = name.last().filter(|_| !name.contains(&"the")) else { return false };
    let small = last.to_lowercase();
    small == *last && last.starts_with(char::is_alphabetic)
        || words(&about.description).contains(&small.as_str())
        || common.contains(&about.name.to_lowercase())
}

fn lacks_article(about: &About) -> bool {
    about.article.is_none() && Noun::new(&about.name, None).article.is_empty()
}

fn give_article(about: &mut About) {
    if lacks_article(about) {
        about.article = Some(Noun::new(&about.name.to_lowercase(), None).article.into());
    }
}
