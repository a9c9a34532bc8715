//! Commands that fit no rule: asking for what is missing, or saying what is left over.

use super::fill::fillings;
use super::grammar::{Gap, Part};
use super::words::{Role, Token, tokens};
use super::{Command, Parser, Rule, Trouble};
use crate::event::{Fact, fact};
use crate::model::kinds;
use crate::world::World;

/// A command that stops short of a gap, such as "put coin".
#[derive(Clone)]
pub struct Unfinished {
    typed: String,
    /// The word that leads to the gap, such as "in", if that is missing too.
    link: Option<String>,
    gap: Gap,
}

impl Unfinished {
    pub fn question(&self, world: &World) -> Fact {
        let start = self.start();
        match self.gap {
            Gap::Monster | Gap::Enemy => fact!(world, AskWhom, start),
            Gap::Exit => fact!(world, AskWhere, start),
            Gap::Number | Gap::Stride => fact!(world, AskHowMany, start),
            _ => fact!(world, AskWhat, start),
        }
    }

    fn start(&self) -> String {
        self.link
            .as_ref()
            .map_or_else(|| self.typed.clone(), |link| format!("{} {link}", self.typed))
    }
}

/// How many words are tried as the part of a command that was understood.
const LONGEST_START: usize = 6;

impl Parser<'_> {
    /// The whole line that `reply` makes of an unfinished command, unless it is a new command.
    pub fn finish(&self, unfinished: &Unfinished, reply: &str) -> Option<String> {
        let words = tokens(reply);
        let first = &words.first().filter(|token| token.role == Role::Word)?.word;
        let is_understood =
            |line: &str| !matches!(self.first_command(line).command, Err(Trouble::Unclear(_)));
        // "on the table" answers "Put coin in what?" with a link of its own.
        let relinked = format!("{} {reply}", unfinished.typed);
        if unfinished.link.is_some()
            && words.len() > 1
            && self.first_command(&relinked).command.is_ok()
        {
            return Some(relinked);
        }
        let whole = format!("{} {reply}", unfinished.start());
        let is_answer = match self.first_command(reply).command {
            Ok(Command::Meta(meta, _)) if meta.manages_the_game() => false,
            _ if tokens(&unfinished.typed).first().is_some_and(|verb| verb.word == *first) => false,
            _ if unfinished.gap == Gap::Text => true,
            // "map" and "a sword" are names first, although they start with verbs.
            _ if self.scope.knows(first) || first == "a" && words.len() > 1 => {
                is_understood(&whole)
            }
            _ if self.is_verb(first) => false,
            Err(Trouble::Unclear(_)) => true,
            _ => is_understood(&whole),
        };
        is_answer.then_some(whole)
    }

    /// The gap that the words stop short of. The error is what is wrong with them as a start.
    pub(super) fn unfinished(
        &self,
        rules: &[&Rule],
        tokens: &[Token],
        line: &str,
    ) -> Result<Unfinished, Option<Trouble>> {
        let mut found = Vec::new();
        let mut trouble = None;
        let typed = &line[tokens[0].range.start..tokens[tokens.len() - 1].range.end];
        for rule in rules.iter().filter(|rule| matches!(rule.parts.last(), Some(Part::Gap(_)))) {
            for given in 1..rule.parts.len() {
                let (link, gap) = match &rule.parts[given - 1..] {
                    [_, Part::Gap(gap), ..] => (None, *gap),
                    [Part::Gap(_), Part::Words(link), Part::Gap(gap), ..] => {
                        (link.first().cloned(), *gap)
                    }
                    _ => continue,
                };
                let start = Rule { parts: rule.parts[..given].to_vec(), ..(*rule).clone() };
                for filling in fillings(&start.parts, tokens, line) {
                    match self.resolve(&start, &filling, tokens, line) {
                        Ok(command) if self.handles_a_creature(&command) => {}
                        Ok(_) => {
                            found.push(Unfinished { typed: typed.into(), link: link.clone(), gap })
                        }
                        Err(own) => trouble = trouble.or(Some(own)),
                    }
                }
            }
        }
        let best = found
            .into_iter()
            .min_by_key(|one| (matches!(one.gap, Gap::Number | Gap::Stride), one.link.is_some()));
        best.ok_or(trouble)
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
        as_a_start: Option<Trouble>,
    ) -> Trouble {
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
                rule.gaps().any(|gap| matches!(gap, Gap::Number | Gap::Stride)),
                usize::MAX - rule.gaps().count().min(1),
            )
        });
        let usage = closest.map(|rule| rule.usage()).unwrap_or_default();
        as_a_start.unwrap_or_else(|| fact!(self.world, Incomplete, usage).into())
    }
}
