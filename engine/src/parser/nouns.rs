//! Resolves a phrase to the things that it names.

use std::collections::BTreeSet;

use super::ParseError;
use super::grammar::Slot;
use super::preference::unsuitability;
use super::scope::{Fit, Scope, is_hidden};
use super::words::{Role, Token, one_typo_from, ordinal, significant};
use crate::event::fact;
use crate::model::{Field, Id, key, kinds};
use crate::rules::Verb;
use crate::world::{battlefield, light, things};

/// What a phrase is expected to name, going by its place in the rule.
#[derive(Clone, Copy)]
pub struct Expected {
    pub slot: Slot,
    /// Which of its rule's slots it is.
    pub slot_index: usize,
    pub verb: Option<Verb>,
    pub target: Option<Id>,
}

impl Scope<'_> {
    /// One thing, a list, ALL, or ALL EXCEPT a list.
    pub fn things(
        &self,
        phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Id>, ParseError> {
        let takes_several = matches!(expected.slot, Slot::Loose | Slot::Carried | Slot::Contents);
        let words = significant(phrase);
        if let Some(shut) = expected.target.filter(|&target| things::is_shut(self.world, target))
            && expected.slot == Slot::Contents
            && self.world.items(shut).iter().all(|&item| !things::is_exposed(self.world, item))
        {
            return Err(fact!(self.world, IsShut, shut).into());
        }
        let is_all = matches!(words.first(), Some(&("all" | "everything")));
        let things =
            if is_all && self.matches(&words, expected).is_none_or(|(fit, _)| fit > Fit::Synonym) {
                self.all(phrase, line, expected)?
            } else {
                self.list(phrase, line, expected)?
            };
        if !takes_several && (things.len() > 1 || is_all && words.len() == 1) {
            return Err(ParseError::from(fact!(self.world, OneAtATime)));
        }
        for &thing in &things {
            match expected.slot {
                Slot::Held if !self.world.carries(Id::PLAYER, thing) => {
                    return Err(fact!(self.world, NotHeld, thing).into());
                }
                Slot::Item if !self.world.is(thing, kinds::ITEM) => {
                    return Err(fact!(self.world, NotAnItem, thing).into());
                }
                Slot::Monster
                    if !self.world.is(thing, kinds::CREATURE)
                        || thing == Id::PLAYER && expected.verb.is_none() =>
                {
                    return Err(fact!(self.world, NotAnItem, thing).into());
                }
                _ => {}
            }
        }
        Ok(things)
    }

    fn matches(&self, words: &[&str], expected: Expected) -> Option<(Fit, Vec<Id>)> {
        self.best_fit(words, |id| {
            expected.slot != Slot::Contents
                || expected.target.is_some_and(|target| self.world.carries(target, id))
        })
    }

    /// A name or a pronoun.
    fn member(
        &self,
        phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Id>, ParseError> {
        match significant(phrase)[..] {
            [word @ ("it" | "them")] => self.pronoun(Field::IT, word),
            [word @ ("him" | "her")] => self.pronoun(Field::HIM, word),
            _ => Ok(vec![self.one(phrase, line, expected)?]),
        }
    }

    fn one(&self, phrase: &[Token], line: &str, expected: Expected) -> Result<Id, ParseError> {
        let words = significant(phrase);
        let typed = words.join(" ");
        let is_self = ["me", "myself", "self", "yourself"].contains(&typed.as_str())
            || battlefield::local_id(self.world, Id::PLAYER).as_ref() == Some(&typed);
        let is_hands = expected.slot == Slot::Weapon
            && ["hands", "bare hands", "fists", "hand", "fist"].contains(&typed.as_str());
        let best = self.matches(&words, expected);
        if (is_self || is_hands) && best.as_ref().is_none_or(|(fit, _)| *fit > Fit::Synonym) {
            return Ok(Id::PLAYER);
        }
        let Some((_, mut options)) = best else {
            return self.by_ordinal(&words, expected).ok_or_else(|| self.not_seen(phrase, line));
        };
        // The slot's index tells apart the two boxes of "put box in box".
        let key = format!("{} {typed}", expected.slot_index);
        let mut answers = self.chosen.iter().filter(|(phrase, _)| *phrase == key);
        if let Some(&(_, id)) = answers.find(|(_, id)| options.contains(id)) {
            return Ok(id);
        }
        let best = options.iter().map(|&id| unsuitability(self.world, id, expected)).min();
        options.retain(|&id| Some(unsuitability(self.world, id, expected)) == best);
        let options = self.distinct(options);
        match options[..] {
            [only] => Ok(only),
            _ => Err(ParseError::Ambiguous { phrase: key, options }),
        }
    }

    /// ALL, then perhaps a name as in "all coins", then perhaps EXCEPT and a list.
    fn all(&self, phrase: &[Token], line: &str, expected: Expected) -> Result<Vec<Id>, ParseError> {
        let find =
            |words: [&str; 2]| phrase.iter().position(|token| words.contains(&token.word.as_str()));
        let (wanted, excepted) = phrase.split_at(find(["except", "but"]).unwrap_or(phrase.len()));
        let named = wanted.get(find(["all", "everything"]).unwrap_or(0) + 1..).unwrap_or_default();
        let mut words = significant(named);
        words.retain(|word| !["of", "them", "it"].contains(word));
        let singular: Vec<&str> = words
            .iter()
            .map(|word| word.strip_suffix('s').filter(|stem| !stem.is_empty()).unwrap_or(word))
            .collect();
        let fitting = self
            .candidates
            .iter()
            .filter(|candidate| words.is_empty() || self.fit(candidate, &singular).is_some());
        let mut things: Vec<Id> = fitting.map(|candidate| candidate.id).collect();
        if things.is_empty() && !words.is_empty() {
            return Err(self.not_seen(named, line));
        }
        things.retain(|&id| self.counts_in_all(id, expected));
        if let [_, excepted @ ..] = excepted {
            let has_for = excepted.first().is_some_and(|token| token.word == "for");
            let excepted = self.list(&excepted[usize::from(has_for)..], line, expected)?;
            let excepted = BTreeSet::from_iter(excepted);
            things.retain(|id| !excepted.contains(id));
        }
        match (things.is_empty(), light::is_lit(self.world, self.world.here())) {
            (true, true) => Err(fact!(self.world, NothingMatches).into()),
            (true, false) => Err(fact!(self.world, TooDark).into()),
            (false, _) => Ok(things),
        }
    }

    fn counts_in_all(&self, id: Id, expected: Expected) -> bool {
        let world = self.world;
        let is_plain =
            world.is(id, kinds::ITEM) && !is_hidden(world, id) && Some(id) != expected.target;
        let can_take = !world.get(id, key::FIXED)
            && world.get(id, key::LISTED)
            && world.get(id, key::GET_ALL)
            && things::guard_against_taking(world, Id::PLAYER, id).is_none();
        let is_loose = |outer| world.is(outer, kinds::THING) && !world.get(outer, key::FIXED);
        is_plain
            && match expected.slot {
                Slot::Carried => world.holder(id) == Some(Id::PLAYER) && !world.get(id, key::WORN),
                Slot::Contents => can_take && world.get(id, key::LOCATION) == expected.target,
                _ => can_take && !world.surroundings(id).any(is_loose),
            }
    }

    fn pronoun(&self, field: Field, word: &str) -> Result<Vec<Id>, ParseError> {
        let meant = self.world.value(Id::PLAYER, field);
        let things: Vec<Id> =
            meant.members().chain([&meant]).filter_map(|value| value.id()).collect();
        let in_scope: BTreeSet<Id> = self.candidates.iter().map(|candidate| candidate.id).collect();
        match things.iter().find(|id| !in_scope.contains(id)) {
            Some(&gone) => Err(fact!(self.world, NotHere, gone).into()),
            None if things.is_empty() => Err(fact!(self.world, NoPronoun, word).into()),
            None => Ok(things),
        }
    }

    /// Splits at commas and ANDs, keeping together the longest stretch that is one name.
    fn list(
        &self,
        mut phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Id>, ParseError> {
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
            things.extend(named.into_iter().filter(|&thing| listed.insert(thing)));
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

    /// "second goblin" or "goblin 2", counted from the nearest.
    fn by_ordinal(&self, words: &[&str], expected: Expected) -> Option<Id> {
        let (place, name) = match words {
            [first, name @ ..] if ordinal(first).is_some() => (ordinal(first)?, name),
            [name @ .., last] => (ordinal(last)?, name),
            [] => return None,
        };
        let (_, mut options) = self.matches(name, expected)?;
        options.sort_by_key(|&id| self.world.distance(Id::PLAYER, id));
        options.get(place).copied().filter(|_| options.len() > 1)
    }

    fn not_seen(&self, phrase: &[Token], line: &str) -> ParseError {
        let words = significant(phrase);
        let is_unknown = |token: &&Token| {
            words.contains(&token.word.as_str())
                && self.known_words().all(|known| !known.starts_with(&token.word))
        };
        let unknown: Vec<&Token> = phrase.iter().filter(is_unknown).collect();
        let typed = match (&unknown[..], phrase) {
            ([token], _) => &line[token.range.clone()],
            (_, [first, .., last]) => &line[first.range.start..last.range.end],
            _ => phrase.first().map_or("", |token| &line[token.range.clone()]),
        };
        let near = unknown.iter().find_map(|token| one_typo_from(&token.word, self.known_words()));
        let reason = if light::is_lit(self.world, self.world.here()) {
            fact!(self.world, NotSeen, typed)
        } else {
            fact!(self.world, TooDark)
        };
        ParseError::suggesting(self.world, reason, near)
    }
}
