//! Finds the rules that start with a command's first word.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::grammar::built_in_rules;
use super::words::one_typo_from;
use super::{ParseError, Parser, Rule};
use crate::event::{Arg, fact};

static BUILT_IN_BY_VERB: LazyLock<BTreeMap<&str, Vec<&Rule>>> = LazyLock::new(|| {
    let mut by_verb = BTreeMap::<_, Vec<_>>::new();
    for rule in built_in_rules() {
        rule.verbs().iter().for_each(|verb| by_verb.entry(verb.as_str()).or_default().push(rule));
    }
    by_verb
});

impl<'a> Parser<'a> {
    /// An author's rules come first, so that they can replace built-in ones.
    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let format = self.world.model.format;
        let built_in = built_in_rules().iter().filter(move |rule| rule.formats.contains(&format));
        self.own_rules.iter().chain(built_in)
    }

    pub(super) fn rules_of(&self, verb: &str) -> Vec<&'a Rule> {
        let own = self.own_rules.iter().filter(|rule| rule.verbs().iter().any(|own| own == verb));
        let built_in = BUILT_IN_BY_VERB.get(verb).into_iter().flatten().copied();
        own.chain(built_in.filter(|rule| rule.formats.contains(&self.world.model.format))).collect()
    }

    pub(super) fn verbs<'s>(&self) -> impl Iterator<Item = &'s str> + use<'a, 's>
    where
        'a: 's,
    {
        self.rules().flat_map(|rule| rule.verbs().iter().map(String::as_str))
    }

    pub(super) fn is_verb(&self, word: &str) -> bool {
        self.verbs().any(|verb| verb == word)
    }

    /// The verb that a word is, or abbreviates. The error lists what it could be.
    pub(super) fn verb(&self, word: &str) -> Result<&'a str, Vec<&'a str>> {
        if let Some(exact) = self.verbs().find(|verb| *verb == word) {
            return Ok(exact);
        }
        let mut longer: Vec<&str> = self.verbs().filter(|verb| verb.starts_with(word)).collect();
        longer.sort_unstable();
        longer.dedup();
        let meaning = |verb: &str| self.rules_of(verb).first().map(|rule| rule.meaning);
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
        let near = one_typo_from(word, self.verbs().chain(exits.iter().map(String::as_str)));
        ParseError::suggesting(self.world, fact!(self.world, UnknownVerb, typed), near)
    }
}
