//! Resolves a phrase to the things that it names.

use std::collections::BTreeSet;

use super::ParseError;
use super::grammar::Slot;
use super::preference::unsuitability;
use super::scope::{Fit, Scope};
use super::several::Named;
use super::words::{Token, ordinal, significant, words_of};
use crate::event::fact;
use crate::model::{Field, Id, head_of, key, kinds};
use crate::rules::Verb;
use crate::world::{battlefield, things};

/// What a phrase is expected to name, going by its place in the rule.
#[derive(Clone, Copy)]
pub struct Expected {
    pub slot: Slot,
    /// Which of its rule's slots it is.
    pub slot_index: usize,
    pub verb: Option<Verb>,
    pub target: Option<Id>,
    /// If it takes several things, the slot that says what ALL means.
    pub all: Option<Slot>,
}

impl Scope<'_> {
    /// One thing, a list, ALL, or ALL EXCEPT a list.
    pub fn things(
        &self,
        phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Named>, ParseError> {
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
        if expected.all.is_none() && (things.len() > 1 || is_all && words.len() == 1) {
            return Err(ParseError::from(fact!(self.world, OneAtATime)));
        }
        for &Named { id: thing, .. } in &things {
            match expected.slot {
                Slot::Held if !self.world.carries(Id::PLAYER, thing) => {
                    return Err(fact!(self.world, NotHeld, thing).into());
                }
                Slot::Item | Slot::Garments | Slot::Worn if !self.world.is(thing, kinds::ITEM) => {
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

    pub(super) fn matches(&self, words: &[&str], expected: Expected) -> Option<(Fit, Vec<Id>)> {
        self.best_fit(words, |id| {
            expected.slot != Slot::Contents
                || expected.target.is_some_and(|target| self.world.carries(target, id))
        })
    }

    /// A name, a plural or a pronoun.
    pub(super) fn member(
        &self,
        phrase: &[Token],
        line: &str,
        expected: Expected,
    ) -> Result<Vec<Named>, ParseError> {
        let words = significant(phrase);
        let things = match words[..] {
            [word @ "them"] if self.world.has(Id::PLAYER, Field::THEM) => {
                self.pronoun(Field::THEM, word)?
            }
            [word @ "it"] if self.is_fuller => {
                vec![self.choose(self.pronoun(Field::IT, word)?, word, expected)?]
            }
            [word @ ("it" | "them")] => self.pronoun(Field::IT, word)?,
            [word @ ("him" | "her")] => self.pronoun(Field::HIM, word)?,
            _ => {
                return match self.several(&words, expected) {
                    Some(several) => several,
                    None => Ok(vec![self.part_meant(self.one(phrase, line, expected)?, expected)]),
                };
            }
        };
        Ok(things.into_iter().map(Named::whole).collect())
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
        let Some((fit, options)) = best else {
            return self.by_ordinal(&words, expected).ok_or_else(|| self.not_seen(phrase, line));
        };
        if self.is_fuller {
            // A guess must not take the place of what the player has seen or read.
            let is_head = |&id: &Id| {
                words.last().is_some_and(|last| {
                    words_of(head_of(self.world.text(id, key::NAME))) == [*last]
                })
            };
            let is_guess = fit > Fit::Words || fit == Fit::Words && !options.iter().any(is_head);
            if fit > Fit::Words && self.is_in_prose(&words)
                || is_guess && self.seen_elsewhere(&words).is_some()
            {
                return Err(self.not_seen(phrase, line));
            }
            // Scenery gives way to a real thing of that sort.
            let real = self.best_fit(&words, |id| !things::is_scenery(self.world, id));
            if let Some((_, real)) = real.filter(|(fit, real)| {
                *fit <= Fit::Words && (expected.slot != Slot::Thing || real.iter().any(is_head))
            }) && options.iter().all(|&id| things::is_scenery(self.world, id))
            {
                return self.choose(real, &typed, expected);
            }
        }
        self.choose(options, &typed, expected)
    }

    /// The one that suits the command best, or the question that will tell.
    pub(super) fn choose(
        &self,
        mut options: Vec<Id>,
        typed: &str,
        expected: Expected,
    ) -> Result<Id, ParseError> {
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

    /// "second goblin" or "goblin 2", counted from the nearest.
    fn by_ordinal(&self, words: &[&str], expected: Expected) -> Option<Id> {
        let (place, name) = match words {
            [first, name @ ..] if ordinal(first).is_some() => (ordinal(first)?, name),
            [name @ .., last] => (ordinal(last)?, name),
            [] => return None,
        };
        let options = self.in_counting_order(self.matches(name, expected)?.1);
        options.get(place).copied().filter(|_| options.len() > 1)
    }

    fn in_counting_order(&self, mut options: Vec<Id>) -> Vec<Id> {
        // From format 2, monsters keep the numbers that the text gives them.
        if !self.is_fuller || options.iter().any(|&id| !self.world.is(id, kinds::MONSTER)) {
            options.sort_by_key(|&id| self.world.distance(Id::PLAYER, id));
        }
        options
    }

    /// A thing's name and, for a monster that shares it, its number. Of like items any will do.
    pub fn words_for(&self, thing: Id) -> String {
        let mut words = words_of(self.world.text(thing, key::NAME));
        if words.is_empty() {
            words = words_of(self.world.directory.name(thing));
        }
        let name: Vec<&str> = words.iter().map(String::as_str).collect();
        let alike = self.best_fit(&name, |_| self.world.is(thing, kinds::MONSTER));
        let alike = self.in_counting_order(alike.map(|(_, alike)| alike).unwrap_or_default());
        match alike.iter().position(|&other| other == thing).filter(|_| alike.len() > 1) {
            Some(place) => format!("{} {}", name.join(" "), place + 1),
            None => name.join(" "),
        }
    }
}
