//! Reading one command: trying each of its verb's rules, and resolving the words in each slot.

use std::ops::Range;

use super::grammar::{Meaning, Slot};
use super::nouns::Expected;
use super::pattern::{distance, match_pattern, number, typed_text};
use super::several::Named;
use super::words::{Token, significant};
use super::{Command, OwnCommand, ParseError, Parser, Rule};
use crate::format::{Format, Switch};
use crate::model::{Ap, Msg, Slot as Role, Text, Value};
use crate::rules::{Action, Verb};

impl Parser<'_> {
    pub(super) fn command(&self, tokens: &[Token], line: &str) -> Result<Command, ParseError> {
        let typed = &line[tokens[0].range.clone()];
        let verb = self.verb(&tokens[0].word);
        let rules = verb.as_ref().map(|verb| self.rules_of(verb)).unwrap_or_default();
        let words = significant(tokens);
        let walk = |exit| Command::Act(vec![Action { word: Some(exit), ..Action::new(Verb::Go) }]);
        let by_exit = || self.exit_named(&words).map(walk);
        // An exit called "back" or "swim" wins over a verb that is newer than it may be.
        let is_firm =
            |rule: &&Rule| rule.formats.contains(&Format::One) && rule.arguments.is_none();
        let is_exact_verb =
            verb.as_ref().is_ok_and(|verb| *verb == tokens[0].word) && rules.iter().any(is_firm);
        if !is_exact_verb && let Some(walk) = by_exit() {
            return Ok(walk);
        }
        if let Err(options) = verb {
            return Err(self
                .name_alone(tokens, line)
                .unwrap_or_else(|| self.unknown_verb(&tokens[0].word, typed, options)));
        }
        let best = match self.by_rules(&rules, tokens, line) {
            Ok(command) => return Ok(command),
            Err(best) => best,
        };
        by_exit().ok_or_else(|| match (best, self.unfinished(&rules, tokens, line)) {
            (Some(error @ ParseError::Ambiguous { .. }), Err(_)) => error,
            (_, Ok(unfinished)) => ParseError::Unfinished(unfinished),
            (Some(error), _) => error,
            (None, Err(error)) => self.no_form_fits(&rules, tokens, line, error),
        })
    }

    /// The meaning of the first rule that fits. If none does, the error is that of the rule which matched the most
    /// fixed words.
    fn by_rules(
        &self,
        rules: &[&Rule],
        tokens: &[Token],
        line: &str,
    ) -> Result<Command, Option<ParseError>> {
        let format = self.world.model.format;
        let mut best: Option<(usize, ParseError)> = None;
        let mut fallback = None;
        for (place, rule) in rules.iter().enumerate() {
            for captures in match_pattern(&rule.parts, tokens, line, format) {
                let error = match self.resolve(rule, &captures, tokens, line) {
                    Ok(Command::Own(own)) if format.has(Switch::FullerCommands) => {
                        let later: Vec<&Rule> = rules[place..]
                            .iter()
                            .copied()
                            .filter(|other| other.meaning != rule.meaning)
                            .collect();
                        let next = self
                            .by_rules(&later, tokens, line)
                            .map_or_else(|error| error.map(Err), |next| Some(Ok(next)));
                        return Ok(Command::Own(OwnCommand { next: next.map(Box::new), ..own }));
                    }
                    Ok(command) => return Ok(command),
                    Err(error) if error.is(Msg::OnlySoMany) => return Err(Some(error)),
                    Err(error) => error,
                };
                let is_open = |slot: &Slot| !matches!(slot, Slot::Number | Slot::Distance);
                let fixed = rule.parts.len() - rule.slots().filter(is_open).count();
                let rank = match error {
                    ParseError::Ambiguous { .. } => usize::MAX,
                    _ if error.is(Msg::Unimportant)
                        || error.is(Msg::NotHere) && format.has(Switch::FullerParser) =>
                    {
                        2 * fixed + 1
                    }
                    _ => 2 * fixed,
                };
                if error.is(Msg::Unimportant) {
                    fallback = fallback.or_else(|| without_its_object(rule));
                }
                if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    best = Some((rank, error));
                }
            }
        }
        fallback.ok_or(best.map(|(_, error)| error))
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
        let own_list = self.slot_for_a_list(rule);
        let mut listed = Vec::new();
        let mut slots: Vec<_> = rule.slots().zip(captures).enumerate().collect();
        // ALL and the contents of a container depend on the target, so that is found first.
        slots.sort_by_key(|&(index, (slot, _))| {
            matches!(slot, Slot::Contents | Slot::Carried | Slot::Theirs)
                || own_list.is_some_and(|list| list.0 == index)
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
                Slot::Place => self.place(phrase)?.into(),
                Slot::Exit => {
                    let (name, door) = self.exit(phrase, line)?;
                    // Naming a hidden door finds it.
                    items.extend(door.filter(|_| verb != Some(Verb::Push)).map(Named::whole));
                    name.into()
                }
                _ => {
                    let own_all = own_list.filter(|list| list.0 == slot_index).map(|list| list.1);
                    let all = own_all
                        .or(Some(slot).filter(|slot| slot.takes_several() && verb.is_some()));
                    let things = self.scope.things(
                        phrase,
                        line,
                        Expected { slot, slot_index, verb, target: action.target, all },
                    )?;
                    let first = things.first().map(|named| named.id);
                    match slot.role() {
                        _ if own_all.is_some() => listed = things,
                        Some(Role::Target) => action.target = first,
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
            Meaning::Own(number) => Command::Own(self.own_command(
                number,
                rule,
                values,
                own_list.map(|list| (list.0, listed)),
            )),
            Meaning::Act(Verb::Order) => self.order(action)?,
            _ if items.is_empty() => Command::Act(vec![action]),
            _ => Command::Act(
                items
                    .into_iter()
                    .map(|Named { id, quantity }| Action {
                        item: Some(id),
                        quantity,
                        ..action.clone()
                    })
                    .collect(),
            ),
        })
    }

    /// The slot of an author's rule that takes a list, which is the handler's first thing, and what ALL means there.
    fn slot_for_a_list(&self, rule: &Rule) -> Option<(usize, Slot)> {
        rule.own_number().filter(|_| self.world.model.format.has(Switch::FullerCommands))?;
        let slots: Vec<Slot> = rule.slots().collect();
        let order = rule.arguments.clone().unwrap_or_else(|| (0..slots.len()).collect());
        let index = order.into_iter().find(|&index| slots[index].role().is_some())?;
        Some((
            index,
            rule.all.unwrap_or(if slots[index] == Slot::Held {
                Slot::Carried
            } else {
                slots[index]
            }),
        ))
    }

    fn own_command(
        &self,
        number: usize,
        rule: &Rule,
        values: Vec<Value>,
        list: Option<(usize, Vec<Named>)>,
    ) -> OwnCommand {
        let in_order = |values: Vec<Value>| match &rule.arguments {
            Some(order) => order.iter().map(|&index| values[index].clone()).collect(),
            None => values,
        };
        let quantities = list.iter().flat_map(|list| &list.1).map(|named| named.quantity).collect();
        let calls = match list {
            Some((index, things)) => {
                let with = |named: Named| {
                    let mut values = values.clone();
                    values[index] = named.id.into();
                    in_order(values)
                };
                things.into_iter().map(with).collect()
            }
            None => vec![in_order(values)],
        };
        let first =
            self.own_rules.iter().find(|other| other.meaning == rule.meaning).unwrap_or(rule);
        let name = first.verbs().first().cloned().unwrap_or_default();
        OwnCommand { number, name: name.into(), calls, quantities, next: None }
    }
}

/// LISTEN TO THE WIND, where the wind is only a word in the description, is LISTEN.
fn without_its_object(rule: &Rule) -> Option<Command> {
    use Verb::*;
    let action = match rule.meaning {
        Meaning::Act(verb @ (Listen | Smell | Swim | Dig | Jump | Pray | Sleep | Knock)) => {
            Action::new(verb)
        }
        Meaning::ActWith(Climb, way) => {
            Action { word: Some(Text::new(way.into())), ..Action::new(Climb) }
        }
        _ => return None,
    };
    (rule.slots().count() == 1).then(|| Command::Act(vec![action]))
}
