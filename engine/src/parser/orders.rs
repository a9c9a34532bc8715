//! Words addressed to someone: GUARD, GO NORTH.

use super::line::Parsed;
use super::scope::Fit;
use super::words::{Role, Token, significant, tokens};
use super::{Command, ParseError, Parser};
use crate::format::Switch;
use crate::model::kinds;
use crate::rules::{Action, Verb};

impl Parser<'_> {
    /// Reads "guard, go north" as "tell guard to go north", so that an author's command for that catches both.
    pub(super) fn addressed<'l>(&self, all: &[Token], line: &'l str) -> Option<Parsed<'l>> {
        let comma = all
            .iter()
            .position(|token| token.role != Role::Word)
            .filter(|_| self.world.model.format.has(Switch::FullerParser))?;
        let (name, said) = all.split_at(comma);
        let said = &said[1..said
            .iter()
            .position(|token| token.role == Role::Terminator)
            .unwrap_or(said.len())
            .max(1)];
        let (first, last) = (said.first()?, said.last()?);
        let (fit, _) =
            self.scope.best_fit(&significant(name), |id| self.world.is(id, kinds::MONSTER))?;
        if !all[comma].word.is_empty()
            || fit > if self.is_verb(&name[0].word) { Fit::Synonym } else { Fit::Words }
        {
            return None;
        }
        let who = &line[name[0].range.start..all[comma].range.start];
        let whole = match &significant(said)[..] {
            ["hello" | "hi" | "greetings"] => format!("talk to {who}"),
            ["tell", "me", "about", topic @ ..]
            | ["what" | "who" | "where", "is" | "are", topic @ ..]
                if !topic.is_empty() =>
            {
                format!("ask {who} about {}", topic.join(" "))
            }
            _ => format!("tell {who} to {}", &line[first.range.start..last.range.end]),
        };
        let next = all[comma + 1 + said.len()..].iter().find(|token| token.role == Role::Word);
        Some(Parsed {
            command: self.command(&tokens(&whole), &whole),
            text: &line[name[0].range.start..last.range.end],
            rest: next.map_or("", |token| &line[token.range.start..]),
        })
    }

    /// An `order` with the actions that its text means. If it means none, the order stands alone.
    pub(super) fn order(&self, order: Action) -> Result<Command, ParseError> {
        let text = order.word.clone().unwrap_or_default();
        let said = tokens(&text);
        // An order to give an order is not read, since each could hold another.
        let is_plain = said.first().is_some_and(|verb| {
            self.rules_of(&verb.word).iter().all(|rule| rule.verb() != Some(Verb::Order))
        });
        // An author's verbs are the player's alone.
        let built_in = Parser::new(self.world, &[], self.scope.chosen);
        Ok(match is_plain.then(|| built_in.command(&said, &text)) {
            Some(Ok(Command::Act(actions))) => Command::Order(order, actions),
            Some(Err(question @ ParseError::Ambiguous { .. })) => return Err(question),
            _ => Command::Act(vec![order]),
        })
    }
}
