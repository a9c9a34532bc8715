//! Handlers that keep values in Lua variables, which SAVE, UNDO and reloading do not preserve.

use std::collections::BTreeSet;

use super::Scripts;
use super::program::{Expression, Role, Use};
use crate::diagnostic::{Diagnostic, Problem};
use crate::lint::Lint;

pub fn check(lint: &Lint<'_>, scripts: &Scripts<'_>) {
    let program = &scripts.program;
    let in_play = scripts.runs_in_play();
    let mut reported = BTreeSet::new();
    for used in scripts.author_uses().filter(|used| in_play[used.function]) {
        let Some(changed) = changed_by(scripts, used) else { continue };
        let Some(index) = changed.variable else { continue };
        let variable = &program.variables[index];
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
        if reported.insert(index) {
            lint.report(&[], problem.at(&changed.span));
        }
    }
}

/// If `used` assigns a variable, or changes the table that a variable was declared with, the use of
/// that variable.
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
        // Only one key deep: in `t.a.b = 1`, `t.a` may be a record's handle, whose fields are
        // saved.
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
