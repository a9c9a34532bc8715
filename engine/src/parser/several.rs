//! Phrases that name several things: lists, ALL, plurals and numbers.

use std::collections::BTreeSet;

use super::ParseError;
use super::grammar::Slot;
use super::nouns::Expected;
use super::preference::unsuitability;
use super::scope::{Fit, Scope, is_hidden};
use super::words::{EXCEPT, Role, Token, count, significant};
use crate::event::{Arg, fact};
use crate::model::{Field, Id, key, kinds};
use crate::rules::Verb;
use crate::world::{light, things};

/// A thing that the player has named.
#[derive(Clone, Copy)]
pub struct Named {
    pub id: Id,
    /// How many of a stack, if not all of it.
    pub quantity: Option<i32>,
}

impl Named {
    pub fn whole(id: Id) -> Self {
        Self { id, quantity: None }
    }
}

impl Scope<'_> {
    /// Reads "coins" or "two coins". Returns `None` if the words are neither.
    pub(super) fn several(
        &self,
        words: &[&str],
        expected: Expected,
    ) -> Option<Result<Vec<Named>, ParseError>> {
        if !self.is_fuller
            || self.matches(words, expected).is_some_and(|(fit, named)| {
                fit <= Fit::Words && !named.iter().all(|&id| things::is_scenery(self.world, id))
            })
        {
            return None;
        }
        let (wanted, name) = match words {
            [first, name @ ..] if !name.is_empty() && count(first).is_some() => {
                (count(first), name)
            }
            _ => (None, words),
        };
        let mut options = match wanted {
            Some(1) => self.matches(name, expected)?.1,
            _ => self.by_plural(name, expected),
        };
        let best = options.iter().map(|&id| unsuitability(self.world, id, expected)).min()?;
        options.retain(|&id| unsuitability(self.world, id, expected) == best);
        if expected.all.is_none() {
            return Some(self.choose(options, &words.join(" "), expected).map(|id| {
                let is_part =
                    |wanted: &i32| (1..self.world.get(id, key::QUANTITY)).contains(wanted);
                vec![Named { id, quantity: wanted.filter(is_part) }]
            }));
        }
        let Some(mut left) = wanted else {
            return Some(Ok(options.into_iter().map(Named::whole).collect()));
        };
        let there_are = options
            .iter()
            .fold(0, |sum: i32, &id| sum.saturating_add(things::number(self.world, id)));
        if there_are < left {
            return Some(Err(
                fact!(self.world, OnlySoMany, Arg::Thing(options[0], there_are)).into()
            ));
        }
        let take = |id| {
            let quantity = things::number(self.world, id).min(left);
            left -= quantity;
            (quantity > 0).then_some(Named { id, quantity: Some(quantity) })
        };
        Some(Ok(options.into_iter().map_while(take).collect()))
    }

    /// The things in plain sight of which these words are the plural.
    fn by_plural(&self, words: &[&str], expected: Expected) -> Vec<Id> {
        let is_there = |id| {
            expected.slot != Slot::Contents
                || expected.target.is_some_and(|target| self.world.carries(target, id))
        };
        let fitting = self
            .candidates
            .iter()
            .filter(|candidate| candidate.has_plural(words))
            .map(|candidate| candidate.id);
        fitting.filter(|&id| !is_hidden(self.world, id) && is_there(id)).collect()
    }

    /// DROP ARROW is one of a stack, but GET ARROW would hardly leave the rest.
    pub(super) fn part_meant(&self, id: Id, expected: Expected) -> Named {
        let is_one = self.is_fuller
            && match expected.verb {
                Some(verb) => expected.slot == Slot::Carried && verb != Verb::Get,
                None => expected.slot == Slot::Held,
            };
        Named { id, quantity: (is_one && self.world.get(id, key::QUANTITY) > 1).then_some(1) }
    }

    /// ALL, then perhaps a name as in "all coins", then perhaps EXCEPT and a list.
    pub(super) fn all(
        &self,
        phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Named>, ParseError> {
        let find =
            |words: [&str; 2]| phrase.iter().position(|token| words.contains(&token.word.as_str()));
        let (wanted, excepted) = phrase.split_at(find(EXCEPT).unwrap_or(phrase.len()));
        let named = wanted.get(find(["all", "everything"]).unwrap_or(0) + 1..).unwrap_or_default();
        let mut words = significant(named);
        words.retain(|word| !["of", "them", "it"].contains(word));
        let singular: Vec<&str> = words
            .iter()
            .map(|word| word.strip_suffix('s').filter(|stem| !stem.is_empty()).unwrap_or(word))
            .collect();
        let fitting = self.candidates.iter().filter(|candidate| {
            words.is_empty()
                || self.fit(candidate, &singular).is_some()
                || candidate.has_plural(&words)
        });
        let mut things: Vec<Id> = fitting.map(|candidate| candidate.id).collect();
        if things.is_empty() && !words.is_empty() {
            return Err(self.not_seen(named, line));
        }
        things.retain(|&id| self.counts_in_all(id, expected));
        if let [_, excepted @ ..] = excepted {
            let has_for = excepted.first().is_some_and(|token| token.word == "for");
            let excepted = self.list(&excepted[usize::from(has_for)..], line, expected)?;
            let excepted = BTreeSet::from_iter(excepted.iter().map(|named| named.id));
            things.retain(|id| !excepted.contains(id));
        }
        match (things.is_empty(), light::is_lit(self.world, self.world.here())) {
            (true, true) => Err(fact!(self.world, NothingMatches).into()),
            (true, false) => Err(fact!(self.world, TooDark).into()),
            (false, _) => Ok(things.into_iter().map(Named::whole).collect()),
        }
    }

    fn counts_in_all(&self, id: Id, expected: Expected) -> bool {
        let world = self.world;
        let all = expected.all.unwrap_or(expected.slot);
        let is_plain = world
            .is(id, if all == Slot::Monster { kinds::MONSTER } else { kinds::ITEM })
            && !is_hidden(world, id)
            && Some(id) != expected.target;
        let can_take = !world.get(id, key::FIXED)
            && world.get(id, key::LISTED)
            && world.get(id, key::GET_ALL)
            && things::guard_against_taking(world, Id::PLAYER, id).is_none();
        let is_loose = |outer| world.is(outer, kinds::THING) && !world.get(outer, key::FIXED);
        is_plain
            && match all {
                Slot::Monster => true,
                Slot::Item | Slot::Thing if expected.all.is_some() => {
                    world.get(id, key::LISTED)
                        && world.holder(id).is_none_or(|holder| holder == Id::PLAYER)
                }
                Slot::Garments => {
                    world.holder(id) == Some(Id::PLAYER)
                        && world.has(id, Field::WEAR)
                        && !world.get(id, key::WORN)
                }
                Slot::Worn => world.holder(id) == Some(Id::PLAYER) && world.get(id, key::WORN),
                Slot::Carried => world.holder(id) == Some(Id::PLAYER) && !world.get(id, key::WORN),
                Slot::Contents => can_take && world.get(id, key::LOCATION) == expected.target,
                _ => can_take && !world.surroundings(id).any(is_loose),
            }
    }

    /// Splits at commas and ANDs, keeping together the longest stretch that is one name.
    pub(super) fn list(
        &self,
        mut phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Named>, ParseError> {
        let mut things = Vec::new();
        let mut listed = BTreeSet::new();
        while let Some(start) = phrase.iter().position(|token| token.role != Role::Conjunction) {
            phrase = &phrase[start..];
            let ends = (1..=phrase.len())
                .filter(|&end| phrase.get(end).is_none_or(|token| token.role == Role::Conjunction));
            let ends: Vec<usize> = ends.take(4).collect();
            let names_one = |&&end: &&usize| self.is_one_name(&phrase[..end], expected);
            let end = *ends.iter().rev().find(names_one).unwrap_or(&ends[0]);
            let named = self.member(&phrase[..end], line, expected)?;
            things.extend(named.into_iter().filter(|thing| listed.insert(thing.id)));
            phrase = &phrase[end..];
        }
        if things.is_empty() { Err(fact!(self.world, NothingMatches).into()) } else { Ok(things) }
    }

    /// "key, key ring" is two things, although one name has all of those words.
    fn is_one_name(&self, phrase: &[Token], expected: Expected) -> bool {
        let words = significant(phrase);
        let repeats = (1..words.len()).any(|at| words[..at].contains(&words[at]));
        self.matches(&words, expected).is_some_and(|(fit, _)| fit <= Fit::Synonym || !repeats)
    }
}
