//! Parses what the player types into a command.

mod command;
mod exits;
mod grammar;
mod line;
mod nouns;
mod pattern;
mod preference;
mod reading;
mod scope;
mod unfinished;
mod verbs;
mod words;

pub use command::Command;
pub use grammar::{Meta, Part, Rule, Slot, TOPICS, action_of};
pub use unfinished::Unfinished;
pub use words::{ordinal, words_of};

use crate::event::{Fact, fact};
use crate::model::Id;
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

    /// The words that could finish the last one on a line: verbs first, and then what is in sight.
    pub fn vocabulary(&self) -> (Vec<String>, Vec<String>) {
        let exits = self.exit_names();
        let names = self.scope.written_names().chain(exits.iter().map(|name| name.as_str()));
        let verbs = self.verbs().filter(|verb| verb.len() > 1).map(String::from);
        (verbs.collect(), names.flat_map(completions).collect())
    }
}
