//! Checks `[routes.NAME]`: fights in a row, for the simulator.

use std::sync::Arc;

use super::convert::Converter;
use super::node::{Entry, Node};
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits;
use crate::model::field::Type;
use crate::model::{CAREFUL_POLICY, System, Table, Value, kinds};
use crate::source::has_extension;

/// The fields of one route, with their meanings.
pub const ROUTE_FIELDS: [(&str, Type, &str); 4] = [
    ("rooms", Type::Refs(kinds::ROOM), "The rooms to fight in, in order."),
    ("transcript", Type::Text, "A transcript to follow, in place of `rooms`."),
    ("win_rate", Type::Interval, "The least and the most of the games that should get through."),
    ("policy", Type::Tactic(System::Policy), "Who plays the player."),
];

impl Converter<'_> {
    pub(super) fn routes(&mut self, node: &Node) -> Option<Value> {
        let Some(entries) = node.entries() else {
            return self.wrong_type("routes", Type::Routes, node);
        };
        let route = |entry: &Entry| Some((entry.key.clone(), self.route(entry)?));
        Some(Value::Table(Arc::new(entries.iter().filter_map(route).collect::<Table>())))
    }

    fn route(&mut self, entry: &Entry) -> Option<Value> {
        let name = entry.name();
        let already_found = self.found.len();
        let Some(parts) = entry.node.entries() else {
            let help = "write [routes.its_name], and under it rooms = [\"hall\", \"crypt\"]";
            let message = "each route needs a heading with its name";
            return self.fail(Diagnostic::new(Problem::WrongType, message, help), &entry.node);
        };
        let mut fields = Vec::new();
        for part in parts {
            let is_it =
                |field: &&(&str, _, _)| normalize_name(field.0) == normalize_name(part.name());
            let Some(&(field, ty, _)) = ROUTE_FIELDS.iter().find(is_it) else {
                let message = format!("a route has no field `{}`", part.name());
                let names = ROUTE_FIELDS.map(|field| field.0);
                let problem =
                    Diagnostic::not_one_of(Problem::UnknownField, message, part.name(), names);
                self.found.push(problem.at(&part.key_span));
                continue;
            };
            fields.push((field, self.route_field(field, ty, &part.node).unwrap_or_default()));
        }
        let has = |wanted| fields.iter().any(|(field, _)| *field == wanted);
        let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let problem = match (has("rooms"), has("transcript")) {
            _ if name.is_empty() || !name.chars().all(is_plain) => Some(Diagnostic::new(
                Problem::BadId,
                format!("`{name}` cannot be a route's name"),
                "use letters, digits, `_` and `-`",
            )),
            (true, true) => Some(Diagnostic::new(
                Problem::FieldConflict,
                format!("the route `{name}` has both `rooms` and a `transcript`"),
                "keep one of them",
            )),
            // A misspelt field may be the missing one.
            (false, false) if self.found.len() == already_found => Some(Diagnostic::new(
                Problem::MissingField,
                format!("the route `{name}` goes nowhere"),
                "add rooms = [\"hall\", \"crypt\"], or transcript = \"tests/win.transcript\"",
            )),
            _ => None,
        };
        self.found.extend(problem.map(|problem| problem.at(&entry.key_span)));
        Some(Value::record(fields))
    }

    fn route_field(&mut self, field: &str, ty: Type, node: &Node) -> Option<Value> {
        if field == "policy" && node.as_str().map(normalize_name).as_deref() == Some(CAREFUL_POLICY)
        {
            return Some(CAREFUL_POLICY.into());
        }
        let value = self.convert(field, ty, node)?;
        let rooms = value.members().count();
        let problem = match field {
            "rooms" if rooms == 0 => Diagnostic::new(
                Problem::MissingField,
                "this route has no rooms",
                "name at least one",
            ),
            "rooms" if rooms > limits::ROUTE.most => {
                let message = format!("`rooms` goes past {}", limits::ROUTE);
                Diagnostic::new(Problem::Limit, message, "split it into several routes")
            }
            // A missing file is only a lint, since a pack leaves the tests out and must still load.
            "transcript" if !value.str().is_some_and(is_transcript_path) => Diagnostic::new(
                Problem::WrongType,
                "`transcript` takes the path of a transcript inside the adventure's folder",
                "write it like transcript = \"tests/win.transcript\"",
            ),
            _ => return Some(value),
        };
        self.fail(problem, node)
    }
}

fn is_transcript_path(path: &str) -> bool {
    has_extension(path, "transcript")
        && !path.contains(['\\', ':'])
        && path.split('/').all(|part| !["", ".", ".."].contains(&part))
}
