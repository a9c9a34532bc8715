//! Checks a room's `exits`, and expands their short forms.

use std::sync::Arc;

use super::convert::Converter;
use super::node::{Entry, Node};
use crate::diagnostic::suggest::{Guess, normalize_name};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::exit::{self, DIRECTIONS, EXIT_FIELDS, WAY_OUT};
use crate::model::field::Type;
use crate::model::{Key, Table, Value};
use crate::source::Span;

/// The name under which an exit is kept: a direction in full, or the author's own words.
pub fn exit_name(written: &str) -> String {
    let own = || written.trim().to_lowercase().replace('_', " ");
    exit::direction(&normalize_name(written)).map_or_else(own, String::from)
}

/// The span of one field of an exit, or of the exit's name if that field is not written.
pub fn exit_span<'a>(exits: Option<&'a Node>, name: &str, field: &str) -> Option<&'a Span> {
    let exit = exits?.entries()?.iter().find(|entry| exit_name(entry.name()) == name)?;
    let parts = exit.node.entries().unwrap_or_default();
    let part = parts.iter().find(|part| normalize_name(part.name()) == normalize_name(field));
    part.and_then(|part| part.node.span.as_ref()).or(exit.key_span.as_ref())
}

impl Converter<'_> {
    pub(super) fn exits(&mut self, node: &Node) -> Option<Value> {
        let Some(entries) = node.entries() else {
            return self.wrong_type("exits", Type::Exits, node);
        };
        let mut exits = Table::new();
        for entry in entries {
            let name = exit_name(entry.name());
            if let Some(problem) = check_name(entry, &name, entries, &exits) {
                self.found.push(problem.at(&entry.key_span));
            } else if let Some(exit) = self.exit(entry) {
                exits.insert(Key::from(name.as_str()), exit);
            }
        }
        Some(Value::Table(Arc::new(exits)))
    }

    fn exit(&mut self, entry: &Entry) -> Option<Value> {
        let Some(parts) = entry.node.entries() else {
            return Some(Value::record([("to", self.destination(entry.name(), &entry.node)?)]));
        };
        let already_found = self.found.len();
        let mut fields = Vec::new();
        for part in parts {
            let Some((name, ty, _)) = exit::exit_field(part.name()) else {
                let names = EXIT_FIELDS.map(|field| field.0);
                let message = format!("an exit has no field `{}`", part.name());
                let problem =
                    Diagnostic::not_one_of(Problem::UnknownField, message, part.name(), names);
                self.found.push(problem.at(&part.key_span));
                continue;
            };
            let value = match name {
                "to" => self.destination(name, &part.node),
                _ => self.convert(name, ty, &part.node),
            };
            fields.push((name, value.unwrap_or_default()));
        }
        let has_purpose =
            fields.iter().any(|(name, _)| !["arrive", "confirm", "one_way"].contains(name));
        if !has_purpose && self.found.len() == already_found {
            let message = format!("the exit `{}` leads nowhere and says nothing", entry.name());
            let help = "add to = \"a_room\", or a message for a way that is blocked";
            return self.fail(Diagnostic::new(Problem::MissingField, message, help), &entry.node);
        }
        Some(Value::record(fields))
    }

    fn destination(&mut self, name: &str, node: &Node) -> Option<Value> {
        match node.as_str() {
            Some(word) if word.eq_ignore_ascii_case(WAY_OUT) => Some(WAY_OUT.into()),
            Some(word) if word.starts_with('@') || word == "exit" && !self.has_record(word) => {
                let message = format!("`{word}` is not a destination");
                let guess = Guess::among(word, [WAY_OUT])
                    .unwrap_or_else(|| Guess::uncertain(word, WAY_OUT));
                self.fail(
                    Diagnostic::new(Problem::UnknownCode, message, "").with_guess(Some(guess)),
                    node,
                )
            }
            _ => self.convert(name, EXIT_FIELDS[0].1, node),
        }
    }
}

/// Reports a duplicate exit, or a misspelt compass direction. Any other words are a valid name.
fn check_name(entry: &Entry, name: &str, written: &[Entry], earlier: &Table) -> Option<Diagnostic> {
    if earlier.contains_key(&Key::from(name)) {
        let message = format!("this room has two exits `{name}`");
        return Some(Diagnostic::new(Problem::DuplicateField, message, "remove one of them"));
    }
    if exit::direction(name).is_some() {
        return None;
    }
    let is_misspelling = |long: &str| {
        let swapped = strsim::levenshtein(name, long) == 2;
        strsim::osa_distance(name, long) == 1 && (swapped || name.len() != long.len())
    };
    let is_word = ["feast", "beast", "least", "yeast", "wrest", "eat", "wet"].contains(&name);
    let (meant, _) = DIRECTIONS[..8].iter().find(|(long, _)| !is_word && is_misspelling(long))?;
    let message = format!("`{name}` is not a direction");
    let is_certain = !written.iter().any(|entry| exit_name(entry.name()) == *meant);
    let guess = Guess { is_certain, ..Guess::certain(entry.name(), meant) };
    Some(Diagnostic::new(Problem::UnknownField, message, "").with_guess(Some(guess)))
}
