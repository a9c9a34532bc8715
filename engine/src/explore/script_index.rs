//! An index of the scripts: the events that they handle, and the records and words that their code names.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Id, Value, key, kinds};
use crate::parser::{Rule, built_in_rules, words_of};
use crate::rules::{Hook, Verb};
use crate::script::coverage::{self, Trigger};
use crate::script::{Script, string_literals};
use crate::source::Source;
use crate::world::World;

const LONGEST_PHRASE: usize = 6;

/// What one piece of Lua names.
#[derive(Default)]
pub struct Mentions {
    pub records: BTreeSet<Id>,
    pub phrases: BTreeSet<String>,
    pub numbers: BTreeSet<String>,
}

impl Mentions {
    fn read(&mut self, code: &Source, world: &World) {
        for name in code.text.split(|c: char| !c.is_alphanumeric() && c != '_') {
            self.records.extend(world.directory.find(name).filter(|&id| id != Id::PLAYER));
            if name.parse::<u32>().is_ok() {
                self.numbers.insert(name.into());
            }
        }
        for string in string_literals(code) {
            self.records.extend(world.directory.find(&string).filter(|&id| id != Id::PLAYER));
            self.phrases.extend(phrase(&string));
        }
    }

    /// Collects the words in a table that scripts can read, since a password may be kept as a key or a value.
    pub fn read_value(&mut self, value: &Value) {
        self.phrases.extend(value.str().and_then(phrase));
        self.numbers.extend(value.int().map(|number| number.to_string()));
        for (key, inner) in value.table().into_iter().flatten() {
            self.phrases.extend(key.to_value().str().and_then(phrase));
            self.read_value(inner);
        }
    }

    pub fn names(&self, world: &World, id: Id) -> bool {
        self.records.contains(&id) || self.records.contains(&world.original(id))
    }
}

/// A short string as a player would type it, without the classes of a Lua pattern.
fn phrase(string: &str) -> Option<String> {
    let mut plain = String::new();
    let mut letters = string.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '%' | '\\' => {
                if letters.next() == Some('f') {
                    letters.find(|&end| end == ']');
                }
                plain.push(' ');
            }
            '[' => {
                plain.extend(letters.next().filter(|&first| first != '%'));
                letters.find(|&end| end == ']');
            }
            _ => plain.push(letter),
        }
    }
    let words = words_of(&plain);
    // These would split the line in two, or save, restart or quit when they were meant as an answer.
    let is_reserved = |word: &String| {
        ["then", "save", "saves", "restore", "restart", "undo", "quit"].contains(&word.as_str())
    };
    let is_sentence = string.ends_with(['.', '!', '"']) && words.len() > 2;
    let is_usable = (1..=LONGEST_PHRASE).contains(&words.len()) && !words.iter().any(is_reserved);
    (is_usable && !is_sentence).then(|| words.join(" "))
}

/// One handler: what makes it run, and what its code names.
pub struct HandlerInfo {
    trigger: Trigger,
    subject: Option<Id>,
    pub mentions: Mentions,
}

impl HandlerInfo {
    /// One that sees every action is taken to be for those that it names.
    fn is_for(&self, verb: Verb) -> bool {
        match self.trigger {
            Trigger::Event(Hook::Before(own) | Hook::After(own)) => own == verb,
            Trigger::Event(Hook::BeforeAny | Hook::AfterAny) => {
                self.mentions.phrases.contains(&verb.name().replace('_', " "))
            }
            _ => false,
        }
    }
}

/// How likely it is that a script responds to a command.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    /// No handler would run.
    Unhandled,
    /// A handler would run.
    Possible,
    /// A handler would run, and each thing in the command is named somewhere in the scripts.
    Likely,
    /// A handler would run whose own code names each thing in the command.
    Certain,
}

pub struct ScriptIndex {
    handlers: Vec<HandlerInfo>,
    /// Indices into `handlers`, by [`Hook::index`].
    by_event: BTreeMap<usize, Vec<usize>>,
    /// The author's commands, leaving out patterns that differ only in their fixed words.
    pub commands: Vec<Rule>,
    /// For each story verb that a handler is for, a rule for each set of arguments that it takes.
    pub story_rules: Vec<&'static Rule>,
    /// From all of the author's scripts, and the records' `data`.
    pub anywhere: Mentions,
    keys: BTreeSet<Id>,
}

impl ScriptIndex {
    pub fn gather(script: &Script, world: &World) -> Self {
        let mut handlers = Vec::new();
        let mut by_event = BTreeMap::<_, Vec<_>>::new();
        let mut anywhere = Mentions::default();
        script.author_sources().iter().for_each(|chunk| anywhere.read(chunk, world));
        for handler in coverage::registered_handlers(script) {
            let subject = handler.subject.filter(|&subject| subject != Id::PLAYER);
            let mut mentions = Mentions::default();
            handler.code.iter().for_each(|code| mentions.read(code, world));
            mentions.records.extend(subject);
            anywhere.records.extend(subject);
            if let Trigger::Event(hook) = handler.trigger {
                by_event.entry(hook.index()).or_default().push(handlers.len());
            }
            handlers.push(HandlerInfo { trigger: handler.trigger, subject, mentions });
        }
        let ids = world.ids();
        ids.iter().for_each(|&id| anywhere.read_value(world.get(id, key::DATA)));
        let mut commands = script.rules().to_vec();
        commands.retain(|rule| rule.own_number().is_some() && rule.arguments.is_none());
        commands.dedup_by(|a, b| a.own_number() == b.own_number() && a.slots().eq(b.slots()));
        let keys = ids.iter().filter_map(|&id| world.get(id, key::KEY)).collect();
        let mut index =
            Self { handlers, by_event, commands, story_rules: Vec::new(), anywhere, keys };
        for rule in
            built_in_rules().iter().filter(|rule| rule.formats.contains(&world.model.format))
        {
            let Some(verb) = rule.verb().filter(|verb| verb.story().is_some()) else { continue };
            let is_like =
                |other: &&Rule| other.verb() == Some(verb) && other.slots().eq(rule.slots());
            if index.handlers.iter().any(|handler| handler.is_for(verb))
                && !index.story_rules.iter().any(is_like)
            {
                index.story_rules.push(rule);
            }
        }
        index
    }

    pub fn has_handlers(&self) -> bool {
        !self.handlers.is_empty()
    }

    /// The handlers of an event in the player's room that these things take part in.
    pub fn handlers_for(&self, world: &World, hooks: &[Hook], things: &[Id]) -> Vec<&HandlerInfo> {
        let places = hooks.iter().filter_map(|hook| self.by_event.get(&hook.index())).flatten();
        let takes_part = |subject| {
            subject == world.here()
                || things.iter().any(|&id| id == subject || world.original(id) == subject)
        };
        places
            .map(|&at| &self.handlers[at])
            .filter(|handler| handler.subject.is_none_or(takes_part))
            .collect()
    }

    pub fn handlers_for_verb(&self, world: &World, verb: Verb, things: &[Id]) -> Vec<&HandlerInfo> {
        let hooks = [Hook::Before(verb), Hook::After(verb), Hook::BeforeAny, Hook::AfterAny];
        let mut handlers = self.handlers_for(world, &hooks, things);
        handlers.retain(|handler| handler.is_for(verb));
        handlers
    }

    pub fn handlers_for_command(&self, rule: &Rule) -> Vec<&HandlerInfo> {
        let is_its = |handler: &&HandlerInfo| matches!(handler.trigger, Trigger::Command(n) if Some(n) == rule.own_number());
        self.handlers.iter().filter(is_its).collect()
    }

    pub fn handlers_for_own_event(&self, name: &str) -> Vec<&HandlerInfo> {
        let wanted = format!("on {name}");
        self.handlers
            .iter()
            .filter(|handler| matches!(&handler.trigger, Trigger::Named(own) if *own == wanted))
            .collect()
    }

    pub fn relevance(&self, world: &World, handlers: &[&HandlerInfo], things: &[Id]) -> Relevance {
        let names_all = |mentions: &Mentions| things.iter().all(|&id| mentions.names(world, id));
        match handlers {
            [] => Relevance::Unhandled,
            _ if handlers.iter().any(|handler| names_all(&handler.mentions)) => Relevance::Certain,
            _ if names_all(&self.anywhere) => Relevance::Likely,
            _ => Relevance::Possible,
        }
    }

    /// Whether one handler names both, which suggests that it matters if the thing is put there.
    pub fn are_linked(&self, world: &World, thing: Id, place: Id) -> bool {
        let names_both = |named: &Mentions| named.names(world, thing) && named.names(world, place);
        names_both(&self.anywhere)
            && self.handlers.iter().any(|handler| names_both(&handler.mentions))
    }

    /// Whether an item may be needed to get further: a key, a light, or one that a script names.
    pub fn is_needed(&self, world: &World, item: Id) -> bool {
        world.is(item, kinds::ITEM)
            && (self.keys.contains(&item)
                || world.get(item, key::LIGHT)
                || self.anywhere.names(world, item))
    }
}
