//! What handlers remember, and where.

use std::collections::BTreeSet;

use super::Scripts;
use super::known::Known;
use super::program::{Expression, Role, Use};
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::lint::Lint;

pub fn check(lint: &Lint<'_>, scripts: &Scripts<'_>) {
    let program = &scripts.program;
    let in_play = scripts.runs_in_play();
    let mut reported = BTreeSet::new();
    for used in scripts.authors_uses().filter(|used| in_play[used.function]) {
        let Some(changed) = changed_by(scripts, used) else { continue };
        let Some(place) = changed.variable else { continue };
        let variable = &program.variables[place];
        let name = &variable.name;
        let is_assigned = used.is_write() && used.steps.is_empty();
        let problem = match variable.function {
            Some(owner) if in_play[owner] => continue,
            None if is_assigned => Diagnostic::new(
                Problem::LuaGlobalWrite,
                format!(
                    "a handler assigns the global `{name}`, which fails once loading has ended"
                ),
                format!("write state.{name} to keep it, or put `local` in front"),
            ),
            _ => Diagnostic::new(
                Problem::LuaLocalWrite,
                format!(
                    "a handler changes `{name}`, which SAVE and UNDO leave out and a reload resets"
                ),
                format!("keep it in state.{name}"),
            ),
        };
        if reported.insert(place) {
            lint.report(&[], problem.at(&changed.span));
        }
    }
    check_state(lint, scripts);
}

/// The use of the variable that this one assigns, or whose own table it alters.
fn changed_by<'a>(scripts: &'a Scripts<'_>, used: &'a Use) -> Option<&'a Use> {
    let is_own_table = |used: &&Use| {
        let variable = used.variable.map(|variable| &scripts.program.variables[variable]);
        variable.is_some_and(|variable| {
            variable.value == Expression::Table && variable.assignments == 1
        })
    };
    let is_table_library =
        used.variable.is_some() && used.variable == scripts.program.globals.get("table").copied();
    let key = used.steps.first().and_then(|step| step.key.as_deref());
    match (&used.role, used.steps.len(), used.arguments().first()) {
        (Role::Write(_), 0, _) => Some(used),
        // What lies deeper may be a handle.
        (Role::Write(_), 1, _) => Some(used).filter(is_own_table),
        (_, 1, Some(&Expression::Use(list)))
            if is_table_library && matches!(key, Some("insert" | "remove")) =>
        {
            Some(&scripts.program.uses[list])
                .filter(|list| list.steps.is_empty())
                .filter(is_own_table)
        }
        _ => None,
    }
}

fn check_state(lint: &Lint<'_>, scripts: &Scripts<'_>) {
    let mut written = BTreeSet::new();
    let mut reads = Vec::new();
    let mut is_open = false;
    for used in
        scripts.program.uses.iter().filter(|used| matches!(scripts.trail(used)[0], Known::State))
    {
        let is_authors = scripts.program.is_authors(used.function);
        let is_write = used.is_write() && used.steps.len() == 1;
        match used.steps.first().map(|step| (step.key.as_deref(), &step.span)) {
            Some((Some(key), _)) if is_write => _ = written.insert(key),
            Some((Some(key), span)) if is_authors => reads.push((key, span)),
            Some((Some(_), _)) => {}
            Some((None, _)) => is_open |= is_write && is_authors,
            None => is_open = true,
        }
    }
    // Where keys are computed, or `state` is handed on, any word in the scripts may become one.
    let may_be_computed = |key: &str| {
        let mut parts = scripts
            .program
            .literals
            .iter()
            .filter(|literal| literal.is_part && !literal.text.is_empty());
        let mut assigned = scripts
            .authors_uses()
            .filter(|used| used.is_write())
            .filter_map(|used| used.steps.last());
        lint.scripts.times_written(key) > 0
            || scripts.directory.find(key).is_some()
            || parts.any(|part| key.starts_with(&part.text) || key.ends_with(&part.text))
            || assigned.any(|step| step.key.as_deref() == Some(key))
    };
    let mut judged = written.clone();
    for (key, span) in reads {
        if judged.insert(key) && !key.starts_with("varn_") && !(is_open && may_be_computed(key)) {
            let message = format!("nothing writes `state.{key}`, so it is always nil");
            let help = format!("assign state.{key} somewhere, or stop reading it");
            // The slip may as well be where it is written.
            let guess = Guess::among(key, written.iter().copied())
                .map(|guess| Guess { is_certain: false, ..guess });
            lint.report(
                &[],
                Diagnostic::new(Problem::UnsetState, message, help).or_perhaps(guess).at(span),
            );
        }
    }
}
