//! Parses what the player types into a command.

mod command;
mod exits;
mod grammar;
mod line;
mod nouns;
mod orders;
mod pattern;
mod places;
mod preference;
mod reading;
mod scope;
mod several;
pub mod synonyms;
mod topics;
mod unfinished;
mod unknown;
mod verbs;
mod words;

pub use command::{Command, OwnCommand};
pub use grammar::{Meta, Part, Rule, Slot};
pub use line::Parsed;
pub use topics::{TOPICS, action_of, built_in_rules};
pub use unfinished::Unfinished;
pub use verbs::offers;
pub use words::{ordinal, words_of};

use crate::event::{Arg, Fact, fact};
use crate::model::{Id, Msg};
use crate::world::World;
use scope::Scope;
use words::{completions, tokens};

pub struct Parser<'a> {
    world: &'a World,
    own_rules: &'a [Rule],
    scope: Scope<'a>,
}

/// Why a command cannot be carried out as it stands.
pub enum ParseError {
    /// It was not understood, and these messages say why.
    NotUnderstood(Vec<Fact>),
    /// `phrase` is the key under which the answer is given back to [`Parser::new`].
    Ambiguous { phrase: String, options: Vec<Id> },
    /// The player must be asked for the rest.
    Unfinished(Unfinished),
}

impl ParseError {
    fn suggesting(world: &World, fact: Fact, near: Option<&str>) -> Self {
        let hint = near.map(|word| fact!(world, DidYouMean, word));
        Self::NotUnderstood(std::iter::once(fact).chain(hint).collect())
    }

    fn is(&self, msg: Msg) -> bool {
        matches!(self, Self::NotUnderstood(facts) if facts.first().is_some_and(|fact| fact.msg == msg))
    }

    pub fn is_unknown_thing(&self) -> bool {
        [Msg::NotSeen, Msg::Unimportant, Msg::NotHere].into_iter().any(|msg| self.is(msg))
    }

    /// The player's own words that were not known, which OOPS replaces.
    pub fn unknown_words(&self) -> Option<&str> {
        let Self::NotUnderstood(facts) = self else { return None };
        let fact = facts.first().filter(|fact| {
            matches!(
                fact.msg,
                Msg::UnknownVerb
                    | Msg::AmbiguousVerb
                    | Msg::NotSeen
                    | Msg::NoSuchWay
                    | Msg::NoWayKnown
                    | Msg::Unimportant
                    | Msg::ExtraWords
            )
        })?;
        if let Some(Arg::Plain(words)) = fact.args.first() { words.str() } else { None }
    }
}

impl From<Fact> for ParseError {
    fn from(fact: Fact) -> Self {
        Self::NotUnderstood(vec![fact])
    }
}

impl<'a> Parser<'a> {
    pub fn new(world: &'a World, own_rules: &'a [Rule], chosen: &'a [(String, Id)]) -> Self {
        Self { world, own_rules, scope: Scope::new(world, chosen) }
    }

    /// Those of `options` that a reply to "Which do you mean?" leaves: none if it is no answer.
    pub fn narrow(&self, reply: &str, options: &[Id]) -> Vec<Id> {
        self.scope.narrow(&tokens(reply), options)
    }

    /// The words that pick out a thing in sight.
    pub fn words_for(&self, thing: Id) -> String {
        self.scope.words_for(thing)
    }

    /// The words that could finish the last one on a line: verbs first, and then what is in sight.
    pub fn vocabulary(&self) -> (Vec<String>, Vec<String>) {
        let exits = self.exit_names();
        let names = self.scope.written_names().chain(exits.iter().map(|name| name.as_str()));
        let verbs = self.verbs_to_offer().filter(|verb| verb.len() > 1).map(String::from);
        (verbs.collect(), names.flat_map(completions).collect())
    }
}
