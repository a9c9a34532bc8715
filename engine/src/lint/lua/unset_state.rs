//! Keys of `state` that a script reads and that no script writes.

use std::collections::BTreeSet;

use super::Scripts;
use super::inferred::Inferred;
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::lint::Lint;

pub fn check(lint: &Lint<'_>, scripts: &Scripts<'_>) {
    let mut written = BTreeSet::new();
    let mut reads = Vec::new();
    let mut has_unknown_writes = false;
    for used in scripts
        .program
        .uses
        .iter()
        .filter(|used| matches!(scripts.infer_path(used)[0], Inferred::State))
    {
        let is_author_code = scripts.program.is_author_code(used.function);
        let is_write = used.is_write() && used.steps.len() == 1;
        match used.steps.first().map(|step| (step.key.as_deref(), &step.span)) {
            Some((Some(key), _)) if is_write => _ = written.insert(key),
            Some((Some(key), span)) if is_author_code => reads.push((key, span)),
            Some((Some(_), _)) => {}
            Some((None, _)) => has_unknown_writes |= is_write && is_author_code,
            None => has_unknown_writes = true,
        }
    }
    // If a script computes a key or passes `state` around, any of its strings may be a written key.
    let may_be_computed = |key: &str| {
        let mut parts = scripts
            .program
            .literals
            .iter()
            .filter(|literal| literal.is_fragment && !literal.text.is_empty());
        let mut assigned = scripts
            .author_uses()
            .filter(|used| used.is_write())
            .filter_map(|used| used.steps.last());
        lint.scripts.string_count(key) > 0
            || scripts.directory.find(key).is_some()
            || parts.any(|part| key.starts_with(&part.text) || key.ends_with(&part.text))
            || assigned.any(|step| step.key.as_deref() == Some(key))
    };
    let mut seen = written.clone();
    for (key, span) in reads {
        if seen.insert(key)
            && !key.starts_with("varn_")
            && !(has_unknown_writes && may_be_computed(key))
        {
            let message = format!("nothing writes `state.{key}`, so it is always nil");
            let help = format!("assign state.{key} somewhere, or stop reading it");
            // The typo may be in the write and not in this read, so `--fix` must not apply the
            // guess.
            let guess = Guess::among(key, written.iter().copied())
                .map(|guess| Guess { is_certain: false, ..guess });
            lint.report(
                &[],
                Diagnostic::new(Problem::UnsetState, message, help).with_guess(guess).at(span),
            );
        }
    }
}
