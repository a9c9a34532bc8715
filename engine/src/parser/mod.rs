//! From what the player types to a command.

mod grammar;
mod nouns;
mod words;

use std::ops::Range;

pub use grammar::{Meta, Rule, TOPICS, action_of};
pub use nouns::ordinal;
pub use words::words_of;

use crate::event::{Arg, Fact, fact};
use crate::model::exit::direction;
use crate::model::{Field, Id, Text, Value};
use crate::rules::{Action, Verb};
use crate::world::World;
use grammar::{Gap, Meaning, Part, built_in_rules};
use nouns::{Scope, Want};
use words::{Role, Token, one_slip_from, significant, tokens};

pub enum Command {
    /// One action for each thing named. Together they take one turn.
    Act(Vec<Action>),
    Meta(Meta, Value),
    Own(usize, Vec<Value>),
}

pub enum Trouble {
    Unclear(Vec<Fact>),
    Ambiguous { phrase: String, options: Vec<Id> },
}

impl From<Fact> for Trouble {
    fn from(fact: Fact) -> Self {
        Self::Unclear(vec![fact])
    }
}

/// The first command on a line. Later ones wait, since this one may change what is in sight.
pub struct Parsed<'a> {
    pub command: Result<Command, Trouble>,
    pub text: &'a str,
    pub rest: &'a str,
}

pub struct Parser<'a> {
    world: &'a World,
    own_rules: &'a [Rule],
    scope: Scope<'a>,
}

/// A line may be cut in this many places before the search for its first command gives up.
const MOST_CUTS: usize = 8;

impl<'a> Parser<'a> {
    pub fn new(world: &'a World, own_rules: &'a [Rule], chosen: &'a [(String, Id)]) -> Self {
        Self { world, own_rules, scope: Scope::new(world, chosen) }
    }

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
        let is_cut = |&at: &usize| match tokens.get(at).map(|token| token.role) {
            None | Some(Role::Stop) => true,
            Some(Role::Joint) => tokens
                .get(at + 1)
                .is_none_or(|next| next.role != Role::Word || self.verb(&next.word).is_ok()),
            Some(Role::Word) => false,
        };
        let cuts: Vec<usize> = (1..=tokens.len()).filter(is_cut).take(MOST_CUTS).collect();
        let reading = |cut: usize| {
            let end = tokens.get(cut).map_or(line.len(), |token| token.range.start);
            let next = tokens[cut..].iter().find(|token| token.role == Role::Word);
            let command = self.command(&tokens[..cut], &line[..end]);
            Parsed {
                command,
                text: line[first.range.start..end].trim(),
                rest: next.map_or("", |token| &line[token.range.start..]),
            }
        };
        let mut longer = cuts[1..].iter().rev().map(|&cut| reading(cut));
        longer
            .find(|parsed| !matches!(parsed.command, Err(Trouble::Unclear(_))))
            .unwrap_or_else(|| reading(cuts[0]))
    }

    pub fn answer(&self, reply: &str, options: &[Id]) -> Option<Id> {
        self.scope.answer(&tokens(reply), options)
    }

    /// The words that could finish the last one on a line: verbs first, and then what is in sight.
    pub fn vocabulary(&self) -> (Vec<String>, Vec<String>) {
        let exits = self
            .world
            .known_exits(self.world.here())
            .into_iter()
            .flat_map(|exit| words_of(&exit.name));
        let nouns = self.scope.known_words().map(String::from).chain(exits);
        (self.verbs().filter(|verb| verb.len() > 1).map(String::from).collect(), nouns.collect())
    }

    /// An author's rules come first, so that they can replace built-in ones.
    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.own_rules.iter().chain(built_in_rules())
    }

    fn verbs(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rules().flat_map(|rule| rule.verbs().iter().map(String::as_str))
    }

    /// The verb that a word is, or abbreviates. The error lists what it could be.
    fn verb(&self, word: &str) -> Result<&'a str, Vec<&'a str>> {
        let mut longer: Vec<&str> = self.verbs().filter(|verb| verb.starts_with(word)).collect();
        longer.sort_unstable();
        longer.dedup();
        let meaning = |verb: &str| {
            self.rules()
                .find(|rule| rule.verbs().iter().any(|own| own == verb))
                .map(|rule| rule.meaning)
        };
        match longer.as_slice() {
            // "nor" is north, although it also starts northeast.
            [first, rest @ ..]
                if *first == word
                    || rest
                        .iter()
                        .all(|verb| verb.starts_with(first) || meaning(verb) == meaning(first)) =>
            {
                Ok(first)
            }
            _ => Err(longer),
        }
    }

    fn command(&self, tokens: &[Token], line: &str) -> Result<Command, Trouble> {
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
        let rules: Vec<&Rule> =
            self.rules().filter(|rule| rule.verbs().iter().any(|own| own == verb)).collect();
        // Of the readings that fail, the one with the most fixed words explains best.
        let mut best: Option<(usize, Trouble)> = None;
        for rule in &rules {
            let mut fillings = Vec::new();
            fill(&rule.parts[1..], tokens, 1, line, &mut Vec::new(), &mut fillings);
            for filling in fillings {
                let trouble = match self.resolve(rule, &filling, tokens, line) {
                    Ok(command) => return Ok(command),
                    Err(trouble) => trouble,
                };
                let fixed =
                    rule.parts.len() - rule.gaps().filter(|&gap| gap != Gap::Number).count();
                let rank =
                    if matches!(trouble, Trouble::Ambiguous { .. }) { usize::MAX } else { fixed };
                if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    best = Some((rank, trouble));
                }
            }
        }
        by_exit().ok_or_else(|| {
            best.map_or_else(|| self.no_form_fits(&rules, tokens, line), |(_, trouble)| trouble)
        })
    }

    fn unknown_verb(&self, word: &str, typed: &str, options: Vec<&str>) -> Trouble {
        if options.len() > 1 {
            let verbs = options.into_iter().map(|verb| Arg::Plain(verb.to_uppercase().into()));
            return fact!(self.world, AmbiguousVerb, typed, Arg::Either(verbs.collect())).into();
        }
        let hint =
            one_slip_from(word, self.verbs()).map(|verb| fact!(self.world, DidYouMean, verb));
        Trouble::Unclear(
            std::iter::once(fact!(self.world, UnknownVerb, typed)).chain(hint).collect(),
        )
    }

    fn no_form_fits(&self, rules: &[&Rule], tokens: &[Token], line: &str) -> Trouble {
        let matched = |rule: &Rule| {
            let same = |(part, token): &(&Part, &Token)| matches!(part, Part::Words(words) if words.contains(&token.word));
            1 + rule.parts.iter().zip(tokens).skip(1).take_while(same).count()
        };
        let complete = rules
            .iter()
            .filter(|rule| matched(rule) == rule.parts.len())
            .map(|rule| rule.parts.len())
            .max();
        if let Some(extra) = complete.and_then(|length| tokens.get(length)) {
            let understood = line[tokens[0].range.start..extra.range.start].trim();
            return fact!(self.world, ExtraWords, line[extra.range.start..].trim(), understood)
                .into();
        }
        let closest = rules.iter().min_by_key(|rule| {
            (
                usize::MAX - matched(rule),
                rule.gaps().any(|gap| gap == Gap::Number),
                usize::MAX - rule.gaps().count().min(1),
            )
        });
        fact!(self.world, Incomplete, closest.map(|rule| rule.usage()).unwrap_or_default()).into()
    }

    /// An exit by its direction or its own name.
    fn exit_named(&self, words: &[&str]) -> Option<Text> {
        let exits = self.world.known_exits(self.world.here());
        let named = exits.into_iter().map(|exit| exit.name).find(|name| words_of(name) == words);
        named.or_else(|| direction(&words.concat()).map(|name| Text::new(name.into())))
    }

    /// The way that a phrase points: an exit, part of an exit's name, or a door.
    fn exit(&self, phrase: &[Token], line: &str) -> Result<Value, Trouble> {
        let words = significant(phrase);
        let exits = self.world.exits(self.world.here());
        let is_part = |name: &str| {
            words.iter().all(|typed| words_of(name).iter().any(|word| word.starts_with(typed)))
        };
        let mut partly = self
            .world
            .known_exits(self.world.here())
            .into_iter()
            .filter(|exit| is_part(&exit.name));
        let only = partly.next().filter(|_| partly.next().is_none()).map(|exit| exit.name);
        let by_door = || {
            let door = self
                .scope
                .things(phrase, line, Want { gap: Gap::Thing, verb: None, target: None })
                .ok()?;
            exits.into_iter().find(|exit| exit.door == door.first().copied()).map(|exit| exit.name)
        };
        let name = self.exit_named(&words).or(only).or_else(by_door).map(Value::from);
        name.ok_or_else(|| {
            let near = one_slip_from(
                &words.concat(),
                crate::model::exit::DIRECTIONS.iter().map(|way| way.0),
            );
            let hint = near.map(|word| fact!(self.world, DidYouMean, word));
            Trouble::Unclear(
                std::iter::once(fact!(self.world, NoSuchWay, words.join(" ")))
                    .chain(hint)
                    .collect(),
            )
        })
    }

    fn resolve(
        &self,
        rule: &Rule,
        filling: &[Range<usize>],
        tokens: &[Token],
        line: &str,
    ) -> Result<Command, Trouble> {
        let (verb, word) = match rule.meaning {
            Meaning::Act(verb) => (Some(verb), None),
            Meaning::ActWith(verb, word) => (Some(verb), Some(Text::new(word.into()))),
            Meaning::Meta(_) => (Some(Verb::Examine), None),
            Meaning::Own(_) => (None, None),
        };
        let mut action = Action { word, ..Action::new(verb.unwrap_or(Verb::Wait)) };
        let (mut items, mut values) = (Vec::new(), vec![Value::Nil; filling.len()]);
        let mut gaps: Vec<_> = rule.gaps().zip(filling).enumerate().collect();
        // ALL and the contents of a container depend on the target, so that is found first.
        gaps.sort_by_key(|(_, (gap, _))| matches!(gap, Gap::Contents | Gap::Carried));
        for (place, (gap, range)) in gaps {
            let phrase = &tokens[range.clone()];
            values[place] = match gap {
                Gap::Number => number(&phrase[0].word).into(),
                Gap::Text | Gap::Name => typed_text(tokens, range, line).into(),
                Gap::Exit => self.exit(phrase, line)?,
                _ => {
                    let things = self.scope.things(
                        phrase,
                        line,
                        Want { gap, verb, target: action.target },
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

/// Finds the ways to share `tokens[at..]` among `parts`, as one range of tokens for each gap.
fn fill(
    parts: &[Part],
    tokens: &[Token],
    at: usize,
    line: &str,
    so_far: &mut Vec<Range<usize>>,
    all: &mut Vec<Vec<Range<usize>>>,
) {
    const MOST_FILLINGS: usize = 12;
    match parts.split_first() {
        _ if all.len() == MOST_FILLINGS => {}
        None if at == tokens.len() => all.push(so_far.clone()),
        None => {}
        Some((Part::Words(words), rest)) => {
            if tokens.get(at).is_some_and(|token| words.contains(&token.word)) {
                fill(rest, tokens, at + 1, line, so_far, all);
            }
        }
        Some((Part::Gap(gap), rest)) => {
            let first_end = if rest.is_empty() { tokens.len().max(at + 1) } else { at + 1 };
            for end in
                (first_end..=tokens.len()).filter(|&end| suits(*gap, tokens, &(at..end), line))
            {
                so_far.push(at..end);
                fill(rest, tokens, end, line, so_far, all);
                so_far.pop();
            }
        }
    }
}

fn suits(gap: Gap, tokens: &[Token], range: &Range<usize>, line: &str) -> bool {
    let phrase = &tokens[range.clone()];
    let is_word = |token: Option<&Token>| token.is_some_and(|token| token.role == Role::Word);
    match gap {
        Gap::Number => phrase.len() == 1 && number(&phrase[0].word).is_some(),
        // A dot inside a save's name must be refused with it, not taken for the end of the command.
        Gap::Name => {
            let name = typed_text(tokens, range, line);
            name != "."
                && !name.contains(". ")
                && !name.contains([';', ','])
                && phrase.iter().all(|token| token.word != "then")
                && !(name.ends_with('.') && is_word(phrase.first()))
        }
        Gap::Text => phrase.iter().all(|token| token.role != Role::Stop) && is_word(phrase.last()),
        _ => is_word(phrase.first()) && is_word(phrase.last()),
    }
}

fn number(word: &str) -> Option<i32> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(if digits == word { i32::MAX } else { i32::MIN }))
}

/// Everything between the neighbouring words, with its capitals and punctuation.
fn typed_text<'l>(tokens: &[Token], range: &Range<usize>, line: &'l str) -> &'l str {
    let end = tokens.get(range.end).map_or(line.len(), |token| token.range.start);
    line[tokens[range.start - 1].range.end..end].trim().trim_matches(['"', '“', '”']).trim()
}

impl Command {
    /// The things that it names, which IT and THEM then stand for.
    pub fn things(&self) -> Vec<Id> {
        let mut things: Vec<Id> = match self {
            Self::Act(actions) => {
                let items = actions.iter().filter_map(|action| action.item);
                items.chain(actions.first().and_then(|action| action.target)).collect()
            }
            Self::Meta(_, value) => value.id().into_iter().collect(),
            Self::Own(_, values) => values.iter().filter_map(Value::id).collect(),
        };
        things.retain(|&id| id != Id::PLAYER);
        things
    }

    /// Keeps what pronouns stand for in the world, where saves and UNDO reach it.
    pub fn remember(&self, world: &mut World) {
        let things = self.things();
        if let Some(&monster) =
            things.iter().find(|&&id| world.is(id, crate::model::kinds::MONSTER))
        {
            world.set(Id::PLAYER, Field::Him, monster);
        }
        let objects = match self {
            Self::Act(actions) if actions[0].verb == Verb::Attack => {
                &things[things.len().saturating_sub(1)..]
            }
            Self::Act(actions) => &things[..actions.len().min(things.len())],
            _ => &things[..things.len().min(1)],
        };
        if !objects.is_empty() {
            world.set(Id::PLAYER, Field::It, Value::list(objects.iter().map(|&id| id.into())));
        }
    }
}
