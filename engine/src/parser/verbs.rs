//! Finds the rules that start with a command's first word.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::words::{is_common_word, one_typo_from};
use super::{ParseError, Parser, Rule, built_in_rules};
use crate::event::{Arg, fact};
use crate::format::{Format, Switch};
use crate::model::{Feature, Id};
use crate::rules::spells::ability;
use crate::world::World;

static BUILT_IN_BY_VERB: LazyLock<BTreeMap<&str, Vec<&Rule>>> = LazyLock::new(|| {
    let mut by_verb = BTreeMap::<_, Vec<_>>::new();
    for rule in built_in_rules() {
        rule.verbs().iter().for_each(|verb| by_verb.entry(verb.as_str()).or_default().push(rule));
    }
    by_verb
});

/// Whether a word is a built-in verb in format 1.
pub(super) fn is_oldest_verb(word: &str) -> bool {
    BUILT_IN_BY_VERB
        .get(word)
        .is_some_and(|rules| rules.iter().any(|rule| rule.formats.contains(&Format::One)))
}

/// Whether HELP and suggestions should offer the commands for a feature.
pub fn offers(world: &World, feature: Feature) -> bool {
    let summary = &world.model.summary;
    let here = world.features(Id::PLAYER);
    match feature {
        _ if !world.model.format.has(Switch::FullerParser) => true,
        Feature::Spells => {
            world.model.spells.iter().any(|spell| ability::full(world, Id::PLAYER, spell) > 0)
        }
        Feature::Ranges => {
            summary.has(Feature::Monsters) && (summary.has(feature) || here.has_ranges)
        }
        Feature::Battlefield => summary.has(feature) || here.has_battlefield,
        Feature::Score => {
            summary.has(feature) || world.has(Id::PLAYER, crate::model::Field::AWARDS)
        }
        _ => summary.has(feature),
    }
}

impl<'a> Parser<'a> {
    /// An author's rules come first, so that they can replace built-in ones, and then their synonyms.
    pub(super) fn rules_of(&self, verb: &str) -> Vec<&'a Rule> {
        let mut rules: Vec<_> = self
            .own_rules
            .iter()
            .filter(|rule| rule.verbs().iter().any(|own| own == verb))
            .collect();
        rules.sort_by_key(|rule| rule.arguments.is_some());
        let built_in = BUILT_IN_BY_VERB.get(verb).into_iter().flatten().copied();
        rules.extend(built_in.filter(|rule| rule.formats.contains(&self.world.model.format)));
        rules
    }

    /// The verbs that can be shortened. The many that format 2 added cannot, or ATT could be ATTACH.
    fn main_verbs(&self) -> impl Iterator<Item = (&'a str, &'a Rule)> + use<'a> {
        let format = self.world.model.format;
        let own = self.own_rules.iter().filter(|rule| rule.arguments.is_none());
        let built_in = built_in_rules().iter().filter(move |rule| rule.formats.contains(&format));
        own.chain(built_in)
            .flat_map(|rule| rule.verbs().iter().map(move |verb| (verb.as_str(), rule)))
            .filter(move |(verb, rule)| {
                rule.formats.contains(&Format::One)
                    || is_oldest_verb(verb)
                    || rule.verb().is_none() && rule.verbs()[0] == *verb && verb.len() > 4
            })
    }

    /// The verbs that make sense in this adventure, without the rarer synonyms.
    pub(super) fn verbs_to_offer(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let world = self.world;
        let story =
            built_in_rules().iter().filter(move |rule| rule.formats.contains(&world.model.format));
        let story = story.filter_map(|rule| {
            let verb = rule
                .verb()
                .filter(|&verb| verb.story().is_some() && verb != crate::model::Verb::Xyzzy)?;
            rule.verbs().iter().map(String::as_str).find(|word| *word == verb.name())
        });
        self.main_verbs()
            .filter(move |(_, rule)| offers(world, rule.feature))
            .map(|(verb, _)| verb)
            .chain(story)
    }

    pub fn is_verb(&self, word: &str) -> bool {
        !self.rules_of(word).is_empty()
    }

    /// The verb that a word is, or abbreviates. The error lists what it could be.
    pub(super) fn verb(&self, word: &str) -> Result<&'a str, Vec<&'a str>> {
        if let Some(exact) = self
            .rules_of(word)
            .first()
            .and_then(|rule| rule.verbs().iter().find(|verb| *verb == word))
        {
            return Ok(exact);
        }
        let mut longer: Vec<&str> =
            self.main_verbs().map(|(verb, _)| verb).filter(|verb| verb.starts_with(word)).collect();
        if longer.iter().any(|verb| is_oldest_verb(verb)) {
            longer.retain(|verb| {
                is_oldest_verb(verb)
                    || self.rules_of(verb).iter().any(|rule| rule.formats.contains(&Format::One))
            });
        }
        longer.sort_unstable();
        longer.dedup();
        let meaning = |verb: &str| {
            let rules = self.rules_of(verb);
            rules
                .iter()
                .find(|rule| rule.formats.contains(&Format::One))
                .or(rules.first())
                .map(|rule| rule.meaning)
        };
        match longer.as_slice() {
            // "nor" is north, although it also starts northeast.
            [first, rest @ ..]
                if rest
                    .iter()
                    .all(|verb| verb.starts_with(first) || meaning(verb) == meaning(first)) =>
            {
                Ok(first)
            }
            _ => Err(longer),
        }
    }

    pub(super) fn unknown_verb(&self, word: &str, typed: &str, options: Vec<&str>) -> ParseError {
        if options.len() > 1 {
            let verbs = options.into_iter().map(|verb| Arg::Plain(verb.to_uppercase().into()));
            return fact!(self.world, AmbiguousVerb, typed, Arg::Either(verbs.collect())).into();
        }
        let exits = self.exit_words();
        let is_meant = self.world.model.format.has(Switch::FullerParser) && is_common_word(word);
        let known = exits.iter().map(String::as_str);
        let near = one_typo_from(word, self.verbs_to_offer())
            .or_else(|| one_typo_from(word, known))
            .filter(|_| !is_meant);
        ParseError::suggesting(self.world, fact!(self.world, UnknownVerb, typed), near)
    }
}
