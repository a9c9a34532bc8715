//! The warnings of the rules that an adventure registers with `lint`.

use super::Lint;
use crate::diagnostic::Diagnostic;
use crate::script::Script;
use crate::script::lint_rules::{self, RuleFinding};
use crate::world::World;

/// Reports each rule's findings, and returns the errors of the rules that failed.
pub fn check(lint: &Lint<'_>) -> Vec<Diagnostic> {
    let declared = lint.subject.declared;
    let Some(sources) = lint
        .subject
        .sources
        .filter(|_| !declared.rule_codes.is_empty() && !declared.has_broken_script)
    else {
        return Vec::new();
    };
    // A rule gets a Lua state of its own, so that nothing it keeps can change the game.
    let Ok(script) = Script::load_again(sources, lint.model(), None) else { return Vec::new() };
    let mut world = World::new(lint.subject.model.clone(), 0);
    let mut errors = Vec::new();
    for result in lint_rules::run(&script, &mut world, &lint.valid_records, lint.is_complete) {
        match result {
            Ok(findings) => findings.into_iter().for_each(|finding| report(lint, finding)),
            // With errors in the tables, a rule may only have tripped over one of those.
            Err(error) => errors.extend(lint.is_complete.then_some(error)),
        }
    }
    errors
}

fn report(lint: &Lint<'_>, finding: RuleFinding) {
    let RuleFinding { problem, record, field, rule, message, help } = finding;
    let span = record
        .and_then(|id| field.map_or(lint.span(id, &[]), |field| lint.cell_or_span(id, field)));
    let help = help.unwrap_or_else(|| {
        let code = problem.code();
        let place = rule.as_ref().map(|span| format!(" at {span}")).unwrap_or_default();
        match record {
            Some(_) => format!(
                "this is your rule{place}; if the value is meant, {}",
                super::peers::how_to_allow(code, span)
            ),
            None => {
                format!("this is your rule; to silence it, put {code} = \"allow\" under [lints]")
            }
        }
    });

    lint.report(record.as_slice(), Diagnostic::new(problem, message, help).at(span).at(&rule));
}
