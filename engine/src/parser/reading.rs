//! Reading one command: trying each of its verb's rules, and finding what fills the gaps.

use std::ops::Range;

use super::fill::{fillings, number, stride, typed_text};
use super::grammar::{Gap, Meaning};
use super::nouns::Want;
use super::words::{Token, significant};
use super::{Command, Parser, Rule, Trouble};
use crate::model::{Ap, Text, Value};
use crate::rules::{Action, Verb};

impl Parser<'_> {
    pub(super) fn command(&self, tokens: &[Token], line: &str) -> Result<Command, Trouble> {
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
        // Of the readings that fail, the one with the most fixed words explains best.
        let mut best: Option<(usize, Trouble)> = None;
        for rule in &rules {
            for filling in fillings(&rule.parts, tokens, line) {
                let trouble = match self.resolve(rule, &filling, tokens, line) {
                    Ok(command) => return Ok(command),
                    Err(trouble) => trouble,
                };
                let fixed = rule.parts.len()
                    - rule.gaps().filter(|&gap| !matches!(gap, Gap::Number | Gap::Stride)).count();
                let rank =
                    if matches!(trouble, Trouble::Ambiguous { .. }) { usize::MAX } else { fixed };
                if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    best = Some((rank, trouble));
                }
            }
        }
        by_exit().ok_or_else(|| match (best, self.unfinished(&rules, tokens, line)) {
            (Some((_, trouble @ Trouble::Ambiguous { .. })), Err(_)) => trouble,
            (_, Ok(unfinished)) => Trouble::Unfinished(unfinished),
            (Some((_, trouble)), _) => trouble,
            (None, Err(trouble)) => self.no_form_fits(&rules, tokens, line, trouble),
        })
    }

    pub(super) fn resolve(
        &self,
        rule: &Rule,
        filling: &[Range<usize>],
        tokens: &[Token],
        line: &str,
    ) -> Result<Command, Trouble> {
        let (verb, word) = match rule.meaning {
            Meaning::Act(verb) => (Some(verb), rule.special.clone()),
            Meaning::ActWith(verb, word) => (Some(verb), Some(Text::new(word.into()))),
            Meaning::Meta(_) => (Some(Verb::Examine), None),
            Meaning::Own(_) => (None, None),
        };
        let mut action = Action { word, ..Action::new(verb.unwrap_or(Verb::Wait)) };
        let mut items = Vec::new();
        let mut values = vec![Value::Nil; filling.len()];
        let mut gaps: Vec<_> = rule.gaps().zip(filling).enumerate().collect();
        // ALL and the contents of a container depend on the target, so that is found first.
        gaps.sort_by_key(|(_, (gap, _))| matches!(gap, Gap::Contents | Gap::Carried | Gap::Theirs));
        for (place, (gap, range)) in gaps {
            let phrase = &tokens[range.clone()];
            values[place] = match gap {
                Gap::Number => number(&phrase[0].word).into(),
                Gap::Stride => {
                    let stride = stride(phrase).unwrap_or_default();
                    action.ap = stride.int().is_none().then(|| Ap::of(&stride));
                    stride
                }
                Gap::Text | Gap::Name => typed_text(tokens, range, line).into(),
                Gap::Exit => {
                    let (name, door) = self.exit(phrase, line)?;
                    // Naming a hidden door finds it.
                    items.extend(door);
                    name.into()
                }
                _ => {
                    let things = self.scope.things(
                        phrase,
                        line,
                        Want { gap, place, verb, target: action.target },
                    )?;
                    let first = things.first().copied();
                    match gap {
                        Gap::Thing | Gap::Monster | Gap::Enemy => action.target = first,
                        _ => items = things,
                    }
                    first.into()
                }
            };
            action.amount = action.amount.or(values[place].int());
            action.word = action.word.or(values[place].text().cloned());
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
