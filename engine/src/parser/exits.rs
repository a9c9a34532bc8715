//! Resolves a phrase to an exit.

use super::grammar::Slot;
use super::nouns::Expected;
use super::words::{Token, is_preposition, one_typo_from, significant, words_of};
use super::{ParseError, Parser};
use crate::event::fact;
use crate::model::exit::{DIRECTIONS, direction};
use crate::model::{Id, Text};
use crate::world::{exits, light};

impl Parser<'_> {
    /// An exit by its name, by part of that, or by its door, which is then given too.
    pub(super) fn exit(
        &self,
        phrase: &[Token],
        line: &str,
    ) -> Result<(Text, Option<Id>), ParseError> {
        let words = significant(phrase);
        let is_part = |name: &str| {
            // GO UP is no start of "upper gate".
            let fits = |word: &String, typed: &str| {
                word == typed
                    || word.starts_with(typed) && !(self.scope.is_fuller && is_preposition(typed))
            };
            words.iter().all(|typed| words_of(name).iter().any(|word| fits(word, typed)))
        };
        let known = exits::known(self.world, self.world.here());
        let mut partly = known.into_iter().filter(|exit| is_part(&exit.name));
        let only = partly.next().filter(|_| partly.next().is_none()).map(|exit| exit.name);
        if let Some(name) = self.exit_named(&words).or(only) {
            return Ok((name, None));
        }
        let expected =
            Expected { slot: Slot::Exit, slot_index: 0, verb: None, target: None, all: None };
        let door = match self.scope.things(phrase, line, expected) {
            Err(question @ ParseError::Ambiguous { .. }) => return Err(question),
            named => named.ok().and_then(|things| things.first().map(|named| named.id)),
        };
        let mut exits = exits::all(self.world, self.world.here()).into_iter();
        if let Some(exit) = exits.find(|exit| door.is_some() && exit.door == door) {
            return Ok((exit.name, door));
        }
        let own = self.exit_words();
        let ways = own.iter().map(String::as_str).chain(DIRECTIONS.map(|way| way.0));
        let near = one_typo_from(&words.concat(), ways);
        Err(ParseError::suggesting(self.world, fact!(self.world, NoSuchWay, words.join(" ")), near))
    }

    /// An exit by its direction or its own name.
    pub(super) fn exit_named(&self, words: &[&str]) -> Option<Text> {
        let exits = exits::known(self.world, self.world.here());
        let named = exits.into_iter().map(|exit| exit.name).find(|name| words_of(name) == words);
        named.or_else(|| direction(&words.concat()).map(|name| Text::new(name.into())))
    }

    /// The names of the exits that the player can see.
    pub(super) fn exit_names(&self) -> Vec<Text> {
        let room = self.world.here();
        let exits = if light::is_lit(self.world, room) {
            exits::known(self.world, room)
        } else {
            Vec::new()
        };
        exits.into_iter().map(|exit| exit.name).collect()
    }

    pub(super) fn exit_words(&self) -> Vec<String> {
        self.exit_names().iter().flat_map(|name| words_of(name)).collect()
    }
}
