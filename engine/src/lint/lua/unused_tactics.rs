//! Tactics, plans and moves that a script registers and that no monster uses.

use std::collections::BTreeSet;

use super::Scripts;
use crate::diagnostic::suggest::normalize_name;
use crate::diagnostic::{Diagnostic, Problem};
use crate::lint::Lint;
use crate::model::field::Type;
use crate::model::{Field, System, Value};

pub fn check(lint: &Lint<'_>, scripts: &Scripts<'_>) {
    if !lint.is_complete {
        return;
    }
    let mut in_use = None;
    for (system, word, span) in scripts.registrations() {
        let in_use = in_use.get_or_insert_with(|| tactics_in_tables(lint));
        if in_use.contains(&(system, normalize_name(word)))
            || lint.scripts.string_count(word) > count_registrations(lint, word)
        {
            continue;
        }
        let (what, line) = match system {
            System::Move => ("move".into(), format!("moves = [\"{word}\"]")),
            System::Plan => ("plan".into(), format!("plan = \"{word}\"")),
            _ => (
                format!("{} tactic", system.name()),
                format!("{}_code = \"{word}\"", system.name()),
            ),
        };
        let message = format!("nothing uses the {what} `{word}`");
        let help = format!("give a monster {line}, or delete it");
        lint.report(&[], Diagnostic::new(Problem::UnusedTactic, message, help).at(span));
    }
}

/// How many tactics have this name. Each system, such as focus or travel, can have one.
fn count_registrations(lint: &Lint<'_>, name: &str) -> usize {
    let name = normalize_name(name);
    lint.model().tactics.keys().filter(|(_, other)| *other == name).count()
}

fn tactics_in_tables(lint: &Lint<'_>) -> BTreeSet<(System, String)> {
    let mut in_use = BTreeSet::new();
    for &field in Field::BUILT_IN {
        let system = match field.built_in_spec().ty {
            Type::Tactic(system) => system,
            Type::Moves => System::Move,
            _ => continue,
        };
        for value in lint.model().iter().filter_map(|(_, record)| record.written_value(field)) {
            in_use.extend(
                value
                    .members()
                    .chain([value])
                    .filter_map(Value::str)
                    .map(|name| (system, normalize_name(name))),
            );
        }
    }
    in_use
}
