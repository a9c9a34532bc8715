//! Finding where the first command on a line ends.

use super::grammar::Slot;
use super::pattern::match_pattern;
use super::words::{Role, Token, tokens, words_of};
use super::{Command, ParseError, Parser, Rule};
use crate::event::fact;
use crate::format::Format;

/// The first command on a line. Later ones wait, since this one may change what is in sight.
pub struct Parsed<'a> {
    pub command: Result<Command, ParseError>,
    pub text: &'a str,
    pub rest: &'a str,
}

/// The most places that are tried as the end of the first command.
const MOST_ENDS: usize = 8;

impl Parser<'_> {
    /// Tries the longest reading first, so that "salt and pepper" and "Mr. Gray" stay whole.
    pub fn first_command<'l>(&self, line: &'l str) -> Parsed<'l> {
        let all = tokens(line);
        let tokens = &all[all.iter().take_while(|token| token.role != Role::Word).count()..];
        let Some(first) = tokens.first() else {
            return Parsed {
                command: Err(fact!(self.world, SayWhat).into()),
                text: line,
                rest: "",
            };
        };
        if let Some(order) = self.addressed(tokens, line) {
            return order;
        }
        let ends = self.ends(tokens, line);
        let reading = |end_token: usize| {
            let end = tokens.get(end_token).map_or(line.len(), |token| token.range.start);
            let next = tokens[end_token..].iter().find(|token| token.role == Role::Word);
            Parsed {
                command: self.command(&tokens[..end_token], &line[..end]),
                text: line[first.range.start..end].trim(),
                rest: next.map_or("", |token| &line[token.range.start..]),
            }
        };
        let mut longer = ends[1..].iter().rev().map(|&end_token| reading(end_token));
        longer
            .find(|parsed| !matches!(parsed.command, Err(ParseError::NotUnderstood(_))))
            .unwrap_or_else(|| reading(ends[0]))
    }

    /// The places where the first command might end. There is always one.
    fn ends(&self, tokens: &[Token], line: &str) -> Vec<usize> {
        let is_end = |&at: &usize| match tokens.get(at).map(|token| token.role) {
            None | Some(Role::Terminator) => true,
            Some(Role::Conjunction) => tokens
                .get(at + 1)
                .is_none_or(|next| next.role != Role::Word || self.verb(&next.word).is_ok()),
            Some(Role::Word) => false,
        };
        let mut ends: Vec<usize> = (1..=tokens.len()).filter(is_end).take(MOST_ENDS).collect();
        if ends.len() > 1
            && !self.takes_any_words(&tokens[..ends[0]], line)
            && let Some(last) = ends.iter().position(|&at| self.must_end(tokens, at))
        {
            ends.truncate(last + 1);
        }
        ends
    }

    /// Whether a command that starts with these words can end in any others, as SAY can.
    fn takes_any_words(&self, start: &[Token], line: &str) -> bool {
        let format = self.world.model.format;
        let rules = self.verb(&start[0].word).map(|verb| self.rules_of(verb)).unwrap_or_default();
        let has_text =
            |rule: &&&Rule| rule.slots().any(|slot| matches!(slot, Slot::Text | Slot::Name));
        // LOOK has a pattern with text in it from format 2, and most lines that start with LOOK are not that one.
        rules.iter().filter(has_text).any(|rule| {
            rule.formats.contains(&Format::One) && rule.arguments.is_none()
                || !match_pattern(&rule.parts, start, line, format).is_empty()
        })
    }

    /// Whether the first command cannot go on past `at`. Without this, the S of "get sword. s" would be read as
    /// more of the sword's name.
    fn must_end(&self, tokens: &[Token], at: usize) -> bool {
        let [before, mark, next, rest @ ..] = &tokens[at - 1..] else { return true };
        if self.are_neighbours(before, if mark.word.is_empty() { next } else { mark }) {
            return false;
        }
        let starts_a_name = match rest.first().filter(|token| token.role == Role::Word) {
            Some(second) => next.word == "a" || self.are_neighbours(next, second),
            None => self.scope.knows(&next.word),
        };
        mark.role == Role::Terminator || self.is_verb(&next.word) && !starts_a_name
    }

    /// Whether two words follow each other in the name of something here.
    fn are_neighbours(&self, first: &Token, second: &Token) -> bool {
        let exits: Vec<_> = self.exit_names().iter().map(|name| words_of(name)).collect();
        let mut pairs = self.scope.names().chain(&exits).flat_map(|name| name.windows(2));
        pairs.any(|pair| pair[0] == first.word && pair[1] == second.word)
    }
}
