//! Reading one command: trying each of its verb's rules, and resolving the words in each slot.

use std::ops::Range;

use super::grammar::{Meaning, Slot};
use super::nouns::Expected;
use super::pattern::{distance, match_pattern, number, typed_text};
use super::words::{Token, significant};
use super::{Command, ParseError, Parser, Rule};
use crate::model::{Ap, Text, Value};
use crate::rules::{Action, Verb};

impl Parser<'_> {
    pub(super) fn command(&self, tokens: &[Token], line: &str) -> Result<Command, ParseError> {
        let typed = &line[tokens[0].range.clone()];
        let verb = self.verb(&tokens[0].word);
        let is_exact_verb = verb.as_ref().is_ok_and(|verb| *verb == tokens[0].word);
        let by_exit = || {
            self.exit_named(&significant(tokens)).map(|exit| {
                Command::Act(vec![Action { word: Some(exit), ..Action::new(Verb::Go) }])
            })
        };
        if !is_exact_verb && let Some(walk) = by_exit() {
            return Ok(walk);
        }
        let verb = verb.map_err(|options| self.unknown_verb(&tokens[0].word, typed, options))?;
        let rules = self.rules_of(verb);
        // If every rule fails, the error reported is that of the rule which matched the most fixed words.
        let mut best: Option<(usize, ParseError)> = None;
        for rule in &rules {
            for captures in match_pattern(&rule.parts, tokens, line) {
                let error = match self.resolve(rule, &captures, tokens, line) {
                    Ok(command) => return Ok(command),
                    Err(error) => error,
                };
                let is_open = |slot: &Slot| !matches!(slot, Slot::Number | Slot::Distance);
                let fixed = rule.parts.len() - rule.slots().filter(is_open).count();
                let rank =
                    if matches!(error, ParseError::Ambiguous { .. }) { usize::MAX } else { fixed };
                if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    best = Some((rank, error));
                }
            }
        }
        by_exit().ok_or_else(|| match (best, self.unfinished(&rules, tokens, line)) {
            (Some((_, error @ ParseError::Ambiguous { .. })), Err(_)) => error,
            (_, Ok(unfinished)) => ParseError::Unfinished(unfinished),
            (Some((_, error)), _) => error,
            (None, Err(error)) => self.no_form_fits(&rules, tokens, line, error),
        })
    }

    pub(super) fn resolve(
        &self,
        rule: &Rule,
        captures: &[Range<usize>],
        tokens: &[Token],
        line: &str,
    ) -> Result<Command, ParseError> {
        let (verb, word) = match rule.meaning {
            Meaning::Act(verb) => (Some(verb), rule.special.clone()),
            Meaning::ActWith(verb, word) => (Some(verb), Some(Text::new(word.into()))),
            Meaning::Meta(_) => (Some(Verb::Examine), None),
            Meaning::Own(_) => (None, None),
        };
        let mut action = Action { word, ..Action::new(verb.unwrap_or(Verb::Wait)) };
        let mut items = Vec::new();
        let mut values = vec![Value::Nil; captures.len()];
        let mut slots: Vec<_> = rule.slots().zip(captures).enumerate().collect();
        // ALL and the contents of a container depend on the target, so that is found first.
        slots.sort_by_key(|(_, (slot, _))| {
            matches!(slot, Slot::Contents | Slot::Carried | Slot::Theirs)
        });
        for (slot_index, (slot, range)) in slots {
            let phrase = &tokens[range.clone()];
            values[slot_index] = match slot {
                Slot::Number => number(&phrase[0].word).into(),
                Slot::Distance => {
                    let distance = distance(phrase).unwrap_or_default();
                    action.ap = distance.int().is_none().then(|| Ap::of(&distance));
                    distance
                }
                Slot::Text | Slot::Name => typed_text(tokens, range, line).into(),
                Slot::Exit => {
                    let (name, door) = self.exit(phrase, line)?;
                    // Naming a hidden door finds it.
                    items.extend(door);
                    name.into()
                }
                _ => {
                    let things = self.scope.things(
                        phrase,
                        line,
                        Expected { slot, slot_index, verb, target: action.target },
                    )?;
                    let first = things.first().copied();
                    match slot {
                        Slot::Thing | Slot::Monster | Slot::Enemy => action.target = first,
                        _ => items = things,
                    }
                    first.into()
                }
            };
            action.amount = action.amount.or(values[slot_index].int());
            action.word = action.word.or(values[slot_index].text().cloned());
        }
        Ok(match rule.meaning {
            Meaning::Meta(meta) => Command::Meta(meta, values.pop().unwrap_or_default()),
            Meaning::Own(number) => Command::Own(number, values),
            _ if items.is_empty() => Command::Act(vec![action]),
            _ => Command::Act(
                items
                    .into_iter()
                    .map(|item| Action { item: Some(item), ..action.clone() })
                    .collect(),
            ),
        })
    }
}
