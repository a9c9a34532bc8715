//! Checks a room's `exits`, and spells out their short forms.

use std::sync::Arc;

use super::convert::Converter;
use super::node::{Entry, Node};
use crate::diagnostic::suggest::{self, squash};
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::exit::{self, DIRECTIONS, EXIT_FIELDS, WAY_OUT};
use crate::model::field::Type;
use crate::model::{Key, Table, Value};

/// The name under which an exit is kept: a direction in full, or the author's own words.
pub fn exit_name(written: &str) -> String {
    let own = || written.trim().to_lowercase().replace('_', " ");
    exit::direction(&squash(written)).map_or_else(own, String::from)
}

impl Converter<'_> {
    pub(super) fn exits(&mut self, node: &Node) -> Option<Value> {
        let Some(entries) = node.entries() else {
            return self.wrong_type("exits", Type::Exits, node);
        };
        let mut exits = Table::new();
        for entry in entries {
            let name = exit_name(entry.name());
            if let Some(problem) = check_name(&name, &exits) {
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
            let Some(&(name, ty, _)) =
                EXIT_FIELDS.iter().find(|field| field.0 == squash(part.name()))
            else {
                let help = suggest::or_list(part.name(), EXIT_FIELDS.map(|field| field.0));
                let message = format!("an exit has no field `{}`", part.name());
                self.found
                    .push(Diagnostic::new(Problem::UnknownField, message, help).at(&part.key_span));
                continue;
            };
            let value = match name {
                "to" => self.destination(name, &part.node),
                _ => self.convert(name, ty, &part.node),
            };
            fields.push((name, value.unwrap_or_default()));
        }
        let has_purpose = fields.iter().any(|(name, _)| !["arrive", "confirm"].contains(name));
        if !has_purpose && self.found.len() == already_found {
            let message = format!("the exit `{}` leads nowhere and says nothing", entry.name());
            let help = "add to = \"a_room\", or a message for a way that is blocked";
            return self.fail(Diagnostic::new(Problem::MissingField, message, help), &entry.node);
        }
        Some(Value::record(fields))
    }

    fn destination(&mut self, name: &str, node: &Node) -> Option<Value> {
        match node.word() {
            Some(word) if word.eq_ignore_ascii_case(WAY_OUT) => Some(WAY_OUT.into()),
            Some(word) if word.starts_with('@') || word == "exit" && !self.knows(word) => {
                let message = format!("`{word}` is not a destination");
                let help = suggest::did_you_mean(WAY_OUT);
                self.fail(Diagnostic::new(Problem::UnknownCode, message, help), node)
            }
            _ => self.convert(name, EXIT_FIELDS[0].1, node),
        }
    }
}

/// Any words make a named exit, except a compass point with two letters swapped or one left out.
fn check_name(name: &str, earlier: &Table) -> Option<Diagnostic> {
    if earlier.contains_key(&Key::from(name)) {
        let message = format!("this room has two exits `{name}`");
        return Some(Diagnostic::new(Problem::DuplicateField, message, "remove one of them"));
    }
    let is_slip = |long: &str| {
        let swapped = strsim::levenshtein(name, long) == 2;
        strsim::osa_distance(name, long) == 1 && (swapped || name.len() != long.len())
    };
    let is_word = ["feast", "beast", "least", "yeast", "wrest", "eat", "wet"].contains(&name);
    let (meant, _) = DIRECTIONS[..8].iter().find(|(long, _)| !is_word && is_slip(long))?;
    let message = format!("`{name}` is not a direction");
    Some(Diagnostic::new(Problem::UnknownField, message, suggest::did_you_mean(meant)))
}
