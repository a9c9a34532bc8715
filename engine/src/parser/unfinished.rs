//! Commands that fit no rule: asking for what is missing, or saying what is left over.

use super::grammar::{Part, Slot};
use super::pattern::match_pattern;
use super::words::{Role, Token, tokens};
use super::{Command, ParseError, Parser, Rule};
use crate::event::{Fact, fact};
use crate::model::kinds;
use crate::world::World;

/// A command that ends before one of its slots, such as "put coin".
#[derive(Clone)]
pub struct Unfinished {
    typed: String,
    /// The preposition before the slot, such as "in", if that is missing too.
    preposition: Option<String>,
    slot: Slot,
}

impl Unfinished {
    pub fn question(&self, world: &World) -> Fact {
        let start = self.start();
        match self.slot {
            Slot::Monster | Slot::Enemy => fact!(world, AskWhom, start),
            Slot::Exit | Slot::Place => fact!(world, AskWhere, start),
            Slot::Number | Slot::Distance => fact!(world, AskHowMany, start),
            _ => fact!(world, AskWhat, start),
        }
    }

    fn start(&self) -> String {
        self.preposition.as_ref().map_or_else(
            || self.typed.clone(),
            |preposition| format!("{} {preposition}", self.typed),
        )
    }
}

/// How many words are tried as the part of a command that was understood.
const LONGEST_START: usize = 6;

impl Parser<'_> {
    /// The whole line that `reply` makes of an unfinished command, unless it is a new command.
    pub fn finish(&self, unfinished: &Unfinished, reply: &str) -> Option<String> {
        let words = tokens(reply);
        let first = &words.first().filter(|token| token.role == Role::Word)?.word;
        let is_understood = |line: &str| {
            !matches!(self.first_command(line).command, Err(ParseError::NotUnderstood(_)))
        };
        // "on the table" answers "Put coin in what?" with a preposition of its own.
        let with_own_preposition = format!("{} {reply}", unfinished.typed);
        if unfinished.preposition.is_some()
            && words.len() > 1
            && self.first_command(&with_own_preposition).command.is_ok()
        {
            return Some(with_own_preposition);
        }
        let whole = format!("{} {reply}", unfinished.start());
        let is_answer = match self.first_command(reply).command {
            Ok(Command::Meta(meta, _)) if meta.manages_the_game() => false,
            _ if tokens(&unfinished.typed).first().is_some_and(|verb| verb.word == *first) => false,
            _ if unfinished.slot == Slot::Text => true,
            // "map" and "a sword" are names first, although they start with verbs.
            _ if self.scope.knows(first) || first == "a" && words.len() > 1 => {
                is_understood(&whole)
            }
            _ if self.is_verb(first) => false,
            Err(ParseError::NotUnderstood(_)) => true,
            _ => is_understood(&whole),
        };
        is_answer.then_some(whole)
    }

    /// Reads the words as the start of a command. The error is why they cannot be one, if a rule came close.
    pub(super) fn unfinished(
        &self,
        rules: &[&Rule],
        tokens: &[Token],
        line: &str,
    ) -> Result<Unfinished, Option<ParseError>> {
        let mut found = Vec::new();
        let mut error = None;
        let typed = &line[tokens[0].range.start..tokens[tokens.len() - 1].range.end];
        for rule in rules.iter().filter(|rule| matches!(rule.parts.last(), Some(Part::Slot(_)))) {
            for given in 1..rule.parts.len() {
                let (preposition, slot) = match &rule.parts[given - 1..] {
                    [_, Part::Slot(slot), ..] => (None, *slot),
                    [Part::Slot(_), Part::Words(preposition), Part::Slot(slot), ..] => {
                        (preposition.first().cloned(), *slot)
                    }
                    _ => continue,
                };
                let start = Rule {
                    parts: rule.parts[..given].to_vec(),
                    arguments: None,
                    ..(*rule).clone()
                };
                for captures in match_pattern(&start.parts, tokens, line, self.world.model.format) {
                    match self.resolve(&start, &captures, tokens, line) {
                        Ok(command) if self.handles_a_creature(&command) => {}
                        Ok(_) => found.push(Unfinished {
                            typed: typed.into(),
                            preposition: preposition.clone(),
                            slot,
                        }),
                        Err(own) => error = error.or(Some(own)),
                    }
                }
            }
        }
        let best = found.into_iter().min_by_key(|one| {
            (
                matches!(one.slot, Slot::Number | Slot::Distance | Slot::Place),
                one.preposition.is_some(),
            )
        });
        best.ok_or(error)
    }

    /// "give guard" is the start of giving something to the guard, not of giving the guard away.
    fn handles_a_creature(&self, command: &Command) -> bool {
        let Command::Act(actions) = command else { return false };
        actions
            .iter()
            .filter_map(|action| action.item)
            .any(|item| !self.world.is(item, kinds::ITEM))
    }

    pub(super) fn no_form_fits(
        &self,
        rules: &[&Rule],
        tokens: &[Token],
        line: &str,
        error_as_start: Option<ParseError>,
    ) -> ParseError {
        let matched = |rule: &Rule| {
            let same = |(part, token): &(&Part, &Token)| matches!(part, Part::Words(words) if words.contains(&token.word));
            1 + rule.parts.iter().zip(tokens).skip(1).take_while(same).count()
        };
        let complete = rules
            .iter()
            .filter(|rule| matched(rule) == rule.parts.len())
            .map(|rule| rule.parts.len())
            .max();
        let started = || {
            let mut lengths = (2..tokens.len().min(LONGEST_START)).rev();
            lengths.find(|&length| self.unfinished(rules, &tokens[..length], line).is_ok())
        };
        if let Some(extra) = complete.or_else(started).and_then(|length| tokens.get(length)) {
            let understood = line[tokens[0].range.start..extra.range.start].trim();
            return fact!(self.world, ExtraWords, line[extra.range.start..].trim(), understood)
                .into();
        }
        let closest = rules.iter().min_by_key(|rule| {
            (
                usize::MAX - matched(rule),
                rule.slots().any(|slot| matches!(slot, Slot::Number | Slot::Distance)),
                usize::MAX - rule.slots().count().min(1),
            )
        });
        let usage = closest.map(|rule| rule.usage()).unwrap_or_default();
        error_as_start.unwrap_or_else(|| fact!(self.world, Incomplete, usage).into())
    }
}
