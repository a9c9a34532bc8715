//! Readable ids, made from names. Each also works in Lua as `world.<id>`.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::adventure::{Adventure, Place, Records};

const RESERVED: &str = "player adventure none and break do else elseif end false for function goto \
    if in local nil not or repeat return then true until while";
/// Words that an id neither starts nor ends with.
const STOP_WORDS: &str = "a an the some you youre your are is it its i of in on at to and or with by \
    from as inside standing find yourself now see there this that how what do does can";
const MAX_WORDS: usize = 5;
const MAX_WORD_LENGTH: usize = 24;

#[derive(Default)]
pub struct Ids {
    pub rooms: Records<String>,
    pub artifacts: Records<String>,
    pub monsters: Records<String>,
    pub effects: Records<String>,
    pub hints: Records<String>,
    pub stock_sword: String,
    pub stock_armor: String,
}

impl Ids {
    pub fn of(adventure: &Adventure) -> Self {
        let mut ids = Self::default();
        let mut allocator = IdAllocator::default();
        for (&number, monster) in &adventure.monsters {
            ids.monsters.insert(number, allocator.allocate(slug(&monster.common.name), "monster"));
        }
        let mut readers = BTreeMap::new();
        for (&number, artifact) in &adventure.artifacts {
            let id = allocator.allocate(slug(&artifact.common.name), "item");
            let effects = artifact.effects.iter().chain(&artifact.open_effect);
            readers.extend(effects.map(|effect| (effect, format!("{id}_text"))));
            ids.artifacts.insert(number, id);
        }
        for (&number, room) in &adventure.rooms {
            // Many names end with a list of exits, in brackets.
            let name = room.common.name.split('(').find(|part| !part.is_empty());
            ids.rooms.insert(number, allocator.allocate(slug(name.unwrap_or_default()), "room"));
        }
        for (&number, effect) in &adventure.effects {
            let stem = readers
                .remove(&number)
                .unwrap_or_else(|| first_keywords(&effect.common.description));
            ids.effects.insert(number, allocator.allocate(stem, "effect"));
        }
        for (&number, hint) in &adventure.hints {
            ids.hints.insert(number, allocator.allocate(first_keywords(&hint.common.name), "hint"));
        }
        ids.stock_sword = allocator.allocate("trusty_sword".into(), "item");
        ids.stock_armor = allocator.allocate("leather_armor".into(), "item");
        ids
    }

    pub fn place(&self, place: Place) -> Option<&str> {
        match place {
            Place::Offstage => None,
            Place::Player => Some("player"),
            Place::Room(number) => self.rooms.get(&number).map(String::as_str),
            Place::Monster(number) => self.monsters.get(&number).map(String::as_str),
            Place::Artifact(number) => self.artifacts.get(&number).map(String::as_str),
        }
    }
}

#[derive(Default)]
struct IdAllocator {
    ids: BTreeSet<String>,
    /// For each stem, the kind of record that used it first, and the last number appended to it.
    stems: BTreeMap<String, (&'static str, usize)>,
}

impl IdAllocator {
    fn allocate(&mut self, stem: String, kind: &'static str) -> String {
        let is_another_kinds = self.stems.get(&stem).is_some_and(|&(first, _)| first != kind);
        let stem = match stem.chars().next() {
            None => kind.into(),
            Some('0'..='9') => format!("{kind}_{stem}"),
            _ if is_another_kinds || is_among(RESERVED, &stem) => format!("{stem}_{kind}"),
            _ => stem,
        };
        let (_, count) = self.stems.entry(stem.clone()).or_insert((kind, 0));
        loop {
            *count += 1;
            let id = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if self.ids.insert(id.clone()) {
                return id;
            }
        }
    }
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn words(text: &str) -> Vec<String> {
    let letters = text.nfkd().filter(|&c| !is_combining_mark(c) && !['\'', '’'].contains(&c));
    let plain = letters.collect::<String>().to_lowercase();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.chars().take(MAX_WORD_LENGTH).collect()).collect()
}

/// "You are at the old well." gives `old_well`.
fn slug(name: &str) -> String {
    let mut words = words(name);
    let first = words.iter().position(|word| !is_among(STOP_WORDS, word));
    words.drain(..first.unwrap_or(0));
    words.retain(|word| !is_among("a an the", word));
    words.truncate(MAX_WORDS);
    while words.len() > 1 && words.last().is_some_and(|word| is_among(STOP_WORDS, word)) {
        words.pop();
    }
    words.join("_")
}

/// The first few words of a text that carry meaning.
fn first_keywords(text: &str) -> String {
    let keywords = words(text).into_iter().filter(|word| !is_among(STOP_WORDS, word));
    keywords.take(MAX_WORDS - 1).collect::<Vec<_>>().join("_")
}
