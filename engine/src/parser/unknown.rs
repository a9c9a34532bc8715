//! What to say of a phrase that names nothing here.

use std::collections::HashMap;

use super::pattern::match_pattern;
use super::scope::{Fit, Scope};
use super::words::{
    EXCEPT, Token, is_common_word, is_preposition, one_typo_from, significant, tokens, words_of,
};
use super::{ParseError, Parser};
use crate::event::fact;
use crate::model::{Id, key, kinds, plural_of};
use crate::world::{exits, light};

/// These are there in any room.
const EVERYWHERE: [&str; 3] = ["floor", "ground", "air"];

impl Scope<'_> {
    pub(super) fn not_seen(&self, phrase: &[Token], line: &str) -> ParseError {
        let words = significant(phrase);
        if let Some(reason) = self.is_fuller.then(|| self.other_reason(phrase, line)).flatten() {
            return reason;
        }
        let is_unknown = |token: &&Token| {
            words.contains(&token.word.as_str())
                && self.known_words().all(|known| !known.starts_with(&token.word))
                && !(self.is_fuller && self.is_in_prose(&[&token.word]))
        };
        let unknown: Vec<&Token> = phrase.iter().filter(is_unknown).collect();
        let typed = match (&unknown[..], phrase) {
            ([token], _) => &line[token.range.clone()],
            (_, [first, .., last]) => &line[first.range.start..last.range.end],
            _ => phrase.first().map_or("", |token| &line[token.range.clone()]),
        };
        let slips = unknown.iter().filter(|token| !self.is_fuller || !is_common_word(&token.word));
        let near =
            slips.into_iter().find_map(|token| one_typo_from(&token.word, self.known_words()));
        let reason = match light::is_lit(self.world, self.world.here()) {
            true => fact!(self.world, NotSeen, typed),
            false => fact!(self.world, TooDark),
        };
        ParseError::suggesting(self.world, reason, near)
    }

    /// A better reason than that the player sees no such thing.
    fn other_reason(&self, phrase: &[Token], line: &str) -> Option<ParseError> {
        let words = significant(phrase);
        let typed =
            |tokens: &[Token]| Some(&line[tokens.first()?.range.start..tokens.last()?.range.end]);
        let names_something =
            |tokens: &[Token]| self.best_fit(&significant(tokens), |_| true).is_some();
        let stray =
            phrase.iter().position(|token| is_preposition(&token.word) && token.word != "of");
        if let Some(stray) = stray {
            let (name, rest) = phrase.split_at(stray);
            let understood = line[..rest[0].range.start].trim();
            return Some(match name.is_empty() || names_something(name) {
                true => fact!(self.world, ExtraWords, typed(rest)?, understood).into(),
                false => self.not_seen(name, line),
            });
        }
        if self.is_in_prose(&words) {
            return Some(fact!(self.world, Unimportant, typed(phrase)?).into());
        }
        let absent =
            self.seen_elsewhere(&words).filter(|_| light::is_lit(self.world, self.world.here()))?;
        Some(fact!(self.world, NotHere, absent).into())
    }

    /// Whether the phrase's last word, which says what it is, is in a text that the player has been shown here.
    pub(super) fn is_in_prose(&self, words: &[&str]) -> bool {
        let world = self.world;
        let Some(&noun) = words.last().filter(|noun| !self.knows(noun) && !is_preposition(noun))
        else {
            return false;
        };
        let room = world.here();
        let texts: Vec<_> = match light::is_lit(world, room) {
            true => {
                let things = self.in_plain_sight().filter(|it| world.get(it.id, key::SEEN));
                let described = things.filter_map(|it| world.get(it.id, key::DESCRIPTION));
                let own =
                    world.get(Id::PLAYER, key::ROOM_TEXT).or(world.get(room, key::DESCRIPTION));
                let exits = exits::known(world, room).into_iter().map(|exit| exit.name);
                own.into_iter()
                    .chain(world.get(room, key::NAME))
                    .chain(described)
                    .cloned()
                    .chain(exits)
                    .collect()
            }
            false => world.get(room, key::DARK_DESCRIPTION).cloned().into_iter().collect(),
        };
        let plural = plural_of(noun, None);
        let is_it = |word: &String| {
            word.chars().next() == noun.chars().next()
                && (*word == noun || *word == plural || plural_of(word, None) == noun)
        };
        EVERYWHERE.contains(&noun) || texts.iter().any(|text| words_of(text).iter().any(is_it))
    }

    /// A thing that the player has seen, whose whole name this is, and that is not here.
    pub(super) fn seen_elsewhere(&self, words: &[&str]) -> Option<Id> {
        let world = self.world;
        let by_name = world.model.summary.things_by_name.get_or_init(|| {
            let mut by_name = HashMap::<_, Vec<_>>::new();
            for id in world.model.declared(kinds::MONSTER | kinds::ITEM) {
                let name = world.model.get(id, key::NAME).map(|name| words_of(name).concat());
                by_name.entry(name.unwrap_or_default()).or_default().push(id);
            }
            by_name
        });
        let is_absent =
            |&&id: &&Id| world.get(id, key::SEEN) && self.candidates.iter().all(|it| it.id != id);
        by_name.get(&words.concat())?.iter().find(is_absent).copied()
    }
}

impl Parser<'_> {
    /// For a command that was refused because some words name nothing here: its action, and those words.
    pub fn unknown_thing(&self, line: &str) -> Option<(String, String)> {
        let tokens = &tokens(line);
        let rules = self.rules_of(self.verb(&tokens.first()?.word).ok()?);
        let readings = rules.iter().flat_map(|rule| {
            let matches = match_pattern(&rule.parts, tokens, line, self.world.model.format);
            matches.into_iter().map(move |captures| (rule, captures))
        });
        let unknown = readings.filter_map(|(rule, captures)| {
            self.resolve(rule, &captures, tokens, line)
                .err()
                .filter(ParseError::is_unknown_thing)?;
            let slots = rule.slots().zip(&captures).filter(|(slot, _)| slot.role().is_some());
            let is_except = |token: &Token| EXCEPT.contains(&token.word.as_str());
            let mut phrases = slots.filter_map(|(_, range)| {
                tokens[range.clone()].rsplit(is_except).next().map(significant)
            });
            let words = phrases.find(|words| self.scope.best_fit(words, |_| true).is_none())?;
            let action =
                rule.verb().map(|verb| verb.name().into()).or(rule.verbs().first().cloned())?;
            Some((action, words))
        });
        // LOOK AT THE SKY is about "sky", and not about "at sky".
        unknown
            .min_by_key(|(_, words)| words.len())
            .map(|(action, words)| (action, words.join(" ")))
    }

    /// The reply to a line that is only the name of something here.
    pub(super) fn name_alone(&self, tokens: &[Token], line: &str) -> Option<ParseError> {
        let is_in_sight = |id| !super::scope::is_hidden(self.world, id);
        let (fit, _) = self
            .scope
            .best_fit(&significant(tokens), is_in_sight)
            .filter(|_| self.scope.is_fuller)?;
        let name = &line[tokens.first()?.range.start..tokens.last()?.range.end];
        (fit <= Fit::Words).then(|| fact!(self.world, NeedsVerb, name).into())
    }
}
