//! Diagnostics for references to ids that do not exist.

use std::collections::BTreeMap;

use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Directory, Kinds};

/// Each search for a similar id reads every id, so thousands of mistakes among thousands of records
/// would take minutes. After this many searches, more are made only within `MOST_COMPARISONS`.
const ALWAYS_SEARCHED: usize = 20;
const MOST_COMPARISONS: usize = 200_000;

/// Caches the guess for each unknown id.
#[derive(Default)]
pub struct UnknownIds(BTreeMap<(Kinds, String), Option<Guess>>);

impl UnknownIds {
    pub fn report(&mut self, directory: &Directory, kinds: Kinds, word: &str) -> Diagnostic {
        let help =
            format!("declare it, or use the id of {}", directory.schema.describe_kinds(kinds));
        Diagnostic::new(Problem::UnknownId, format!("nothing has the id `{word}`"), help)
            .with_guess(self.guess(directory, kinds, word))
    }

    pub fn guess(&mut self, directory: &Directory, kinds: Kinds, word: &str) -> Option<Guess> {
        let key = (kinds, word.to_owned());
        if self.0.len() >= ALWAYS_SEARCHED.max(MOST_COMPARISONS / directory.len()) {
            return self.0.get(&key)?.clone();
        }
        self.0
            .entry(key)
            .or_insert_with(|| Guess::among_own(word, directory.names_of(kinds)))
            .clone()
    }
}

pub fn unknown_id(directory: &Directory, kinds: Kinds, word: &str) -> Diagnostic {
    UnknownIds::default().report(directory, kinds, word)
}
