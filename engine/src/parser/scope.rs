//! What the player can name just now, and how well words fit each name.

use std::collections::BTreeSet;

use super::pattern::number;
use super::words::{Token, is_preposition, ordinal, significant, words_of};
use crate::format::Switch;
use crate::model::{Id, key, kinds, plural_of};
use crate::world::{World, battlefield, exits, light, sight, things};

pub struct Scope<'a> {
    pub world: &'a World,
    pub candidates: Vec<Candidate>,
    /// Answers already given to "Which do you mean?", by phrase.
    pub chosen: &'a [(String, Id)],
    /// [`Switch::FullerParser`].
    pub is_fuller: bool,
}

pub struct Candidate {
    pub id: Id,
    /// Its name, then its plural and synonyms.
    names: Vec<Vec<String>>,
    /// From format 2, the words of the plurals of an item's names.
    plurals: Vec<String>,
}

impl Candidate {
    /// Whether the words name several of it, as "boxes" and "red boxes" do.
    pub fn has_plural(&self, words: &[&str]) -> bool {
        let is_singular = |typed: &&str| self.names.iter().flatten().any(|word| word == typed);
        let is_plural = |typed: &&str| self.plurals.iter().any(|word| word == typed);
        !words.iter().all(is_singular)
            && words.iter().all(|typed| is_singular(typed) || is_plural(typed))
    }
}

/// How well a phrase fits a name. Any better fit beats every worse one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Exact,
    Synonym,
    /// Each word typed is a word of one of its names.
    Words,
    Abbreviated,
    /// As in Eamon, where "fire" finds "TrollsFire".
    Ending,
}

/// Whether the player has yet to find it, or what holds it.
pub fn is_hidden(world: &World, id: Id) -> bool {
    std::iter::once(id).chain(world.surroundings(id)).any(|id| things::is_concealed(world, id))
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World, chosen: &'a [(String, Id)]) -> Self {
        let room = world.here();
        let mut ids = sight::monsters_in_sight(world);
        // In the dark, a light that the player has seen can still be found by touch.
        let can_find = |&item: &Id| world.get(item, key::LIGHT) && world.get(item, key::SEEN);
        let is_lit = light::is_lit(world, room);
        ids.extend(
            exits::items_and_doors(world, room).into_iter().filter(|item| is_lit || can_find(item)),
        );
        for holder in std::iter::once(Id::PLAYER).chain(ids.clone()) {
            ids.extend(things::nested(world, holder, |item| things::is_exposed(world, item)));
        }
        let is_fuller = world.model.format.has(Switch::FullerParser);
        let candidate = |id| {
            let name = world.text(id, key::NAME);
            let plural = world
                .is(id, kinds::MONSTER)
                .then(|| plural_of(name, world.get(id, key::PLURAL).map(|text| text.as_str())));
            let synonyms =
                world.get(id, key::SYNONYMS).members().filter_map(|synonym| synonym.str());
            let local_id = battlefield::local_id(world, id);
            let names = std::iter::once(name)
                .chain(plural.as_deref())
                .chain(synonyms)
                .chain(local_id.as_deref());
            let stated = world.get(id, key::PLURAL).map(|text| text.as_str());
            let others = world
                .get(id, key::SYNONYMS)
                .members()
                .filter_map(|synonym| Some(plural_of(synonym.str()?, None)));
            let plurals = (is_fuller && plural.is_none()).then(|| {
                others
                    .chain([plural_of(name, stated)])
                    .flat_map(|plural| words_of(&plural))
                    .collect()
            });
            Candidate {
                id,
                names: names.map(words_of).collect(),
                plurals: plurals.unwrap_or_default(),
            }
        };
        Self { world, candidates: ids.into_iter().map(candidate).collect(), chosen, is_fuller }
    }

    pub fn names(&self) -> impl Iterator<Item = &Vec<String>> {
        self.candidates.iter().flat_map(|candidate| &candidate.names)
    }

    pub fn in_plain_sight(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| !is_hidden(self.world, candidate.id))
    }

    /// The words that name what is in plain sight.
    pub fn known_words(&self) -> impl Iterator<Item = &str> {
        self.in_plain_sight().flat_map(|candidate| {
            candidate.names.iter().flatten().chain(&candidate.plurals).map(String::as_str)
        })
    }

    pub fn knows(&self, word: &str) -> bool {
        self.known_words().any(|known| known == word)
    }

    /// The names and synonyms of what is in plain sight, as the author spelt them.
    pub fn written_names(&self) -> impl Iterator<Item = &str> {
        self.in_plain_sight().flat_map(|candidate| {
            let id = candidate.id;
            let plural =
                self.world.get(id, key::PLURAL).filter(|_| things::number(self.world, id) > 1);
            let own = self.world.get(id, key::NAME).into_iter().chain(plural);
            let synonyms =
                self.world.get(id, key::SYNONYMS).members().filter_map(|name| name.text());
            synonyms.chain(own).map(|name| name.as_str())
        })
    }

    /// Those of `options` that a reply fits best. A number beyond them leaves them all.
    pub fn narrow(&self, reply: &[Token], options: &[Id]) -> Vec<Id> {
        let mut words = significant(reply);
        if words.len() > 1 && words.last() == Some(&"one") {
            words.pop();
        }
        if let [word] = words[..]
            && let Some(place) = ordinal(word)
        {
            return options.get(place..=place).unwrap_or(options).to_vec();
        }
        let options = BTreeSet::from_iter(options);
        match self.best_fit(&words, |id| options.contains(&id)) {
            // One or two letters are more likely a command, such as S or SW.
            Some((fit, things)) if fit < Fit::Abbreviated || words.concat().len() > 2 => {
                self.distinct(things)
            }
            _ => Vec::new(),
        }
    }

    /// One thing for each name, nearest first. The player could not answer a question about two with the same
    /// name.
    pub fn distinct(&self, mut things: Vec<Id>) -> Vec<Id> {
        things.sort_by_key(|&id| self.world.distance(Id::PLAYER, id));
        let mut names = BTreeSet::new();
        things.retain(|&id| names.insert(self.world.get(id, key::NAME).map(|text| text.as_str())));
        things
    }

    pub fn best_fit(
        &self,
        words: &[&str],
        is_within: impl Fn(Id) -> bool,
    ) -> Option<(Fit, Vec<Id>)> {
        let candidates = self.candidates.iter().filter(|candidate| is_within(candidate.id));
        let fits: Vec<_> = candidates
            .filter_map(|candidate| Some((self.fit(candidate, words)?, candidate.id)))
            .collect();
        let best = fits.iter().map(|&(fit, _)| fit).min()?;
        Some((best, fits.into_iter().filter(|&(fit, _)| fit == best).map(|(_, id)| id).collect()))
    }

    pub fn fit(&self, candidate: &Candidate, words: &[&str]) -> Option<Fit> {
        if words.iter().all(|word| ["and", "of", "in", "on", "to", "with"].contains(word)) {
            return None;
        }
        // "trolls fire" and "fireaxe" are the same names as "TrollsFire" and "fire-axe".
        let is_typed = |name: &Vec<String>| {
            name.iter().flat_map(|word| word.bytes()).eq(words.iter().flat_map(|word| word.bytes()))
        };
        if let Some(place) = candidate.names.iter().position(is_typed) {
            return Some(if place == 0 { Fit::Exact } else { Fit::Synonym });
        }
        let is_slight = |word: &&str| {
            is_preposition(word) || is_hidden(self.world, candidate.id) && number(word).is_some()
        };
        if self.is_fuller && words.iter().all(is_slight) {
            return None;
        }
        let each_word = |test: fn(&str, &str) -> bool| {
            words.iter().all(|typed| candidate.names.iter().flatten().any(|word| test(word, typed)))
        };
        let id = self.world.directory.name(candidate.id);
        if each_word(|word, typed| word == typed) {
            Some(Fit::Words)
        } else if is_hidden(self.world, candidate.id)
            || self.is_fuller && words.iter().any(|word| is_preposition(word)) && words.len() > 1
        {
            None
        } else if each_word(|word, typed| word.starts_with(typed)) || words_of(id) == words {
            Some(Fit::Abbreviated)
        } else {
            each_word(|word, typed| word.ends_with(typed) && (typed.len() > 2 || word == typed))
                .then_some(Fit::Ending)
        }
    }
}
