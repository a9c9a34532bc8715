//! Rewrites a script so that each assignment that could outlast a rollback is reported as it runs.
//!
//! `script/memory.rs` says what is done with the reports. Every line keeps its number.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use super::parser;
use super::program::{Assignment, Program};
use crate::script::Instrumenter;
use crate::source::{Source, rewrite_lua};

/// Takes the place of a script that cannot be instrumented, so that loading it fails.
const FAILING_CHUNK: &str = "error 'this script cannot be watched'";

/// An instrumenter for one version of an adventure's files. It rewrites each of them only once.
pub fn instrumenter() -> Instrumenter {
    let done = Mutex::new(BTreeMap::<String, Arc<Source>>::new());
    Arc::new(move |source| {
        let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
        let rewrite = || {
            let text = instrument(source);
            Source::new(&source.path, text.as_deref().unwrap_or(FAILING_CHUNK))
        };
        done.entry(source.path.clone()).or_insert_with(rewrite).clone()
    })
}

/// Returns a chunk that takes `check_write`, `report` and `last_check`, and returns the script as a
/// function.
fn instrument(source: &Arc<Source>) -> Option<String> {
    let mut program = Program::default();
    parser::parse(&mut program, source, false);
    // An assignment that the parser skipped would never be reported, so such a script is refused.
    if program.is_incomplete || !source.lua_tokens().is_valid {
        return None;
    }
    let mut prefix = String::from("varn__");
    while source.text.contains(&prefix) {
        prefix += "_";
    }
    let mut insertions =
        Insertions { program: &program, prefix: &prefix, all: Vec::new(), owners: BTreeSet::new() };
    program.assignments.iter().for_each(|assignment| insertions.add(assignment));

    let parameters = format!("{prefix}table, {prefix}report, {prefix}last_check");
    rewrite_lua(&source.text, &parameters, insertions.in_order())
}

/// The order of insertions that share an offset.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    FunctionStart,
    Statement,
    Bracket,
}

struct Insertions<'a> {
    program: &'a Program,
    prefix: &'a str,
    all: Vec<(usize, Order, String)>,
    /// The functions that own a variable which another function assigns.
    owners: BTreeSet<usize>,
}

impl Insertions<'_> {
    fn add(&mut self, assignment: &Assignment) {
        let Self { program, prefix, .. } = *self;
        let target = &program.uses[assignment.target];
        let variable = target.variable.map(|variable| &program.variables[variable]);
        let mut before = |code| self.all.push((assignment.statement, Order::Statement, code));
        match (target.steps.split_last(), variable) {
            // The path in `function a.b.c()` cannot be wrapped in a call. It is only names, so
            // evaluating it once more beforehand is safe.
            (Some((_, path)), Some(variable)) if assignment.is_function_statement => {
                let keys = path.iter().filter_map(|step| step.key.as_deref());
                let table = keys.fold(variable.name.clone(), |table, key| table + "." + key);
                before(format!(" {prefix}table({table}); "));
            }
            (Some((last, _)), _) => {
                self.all.push((
                    target.span.range().start,
                    Order::Bracket,
                    format!(" {prefix}table("),
                ));
                self.all.push((last.operator_offset, Order::Bracket, ")".into()));
            }
            // Assigning a global changes the table `_ENV`. Assigning `_ENV` itself changes a local
            // of the file.
            (None, Some(variable)) if variable.function.is_none() && variable.name != "_ENV" => {
                before(format!(" {prefix}table(_ENV); "));
            }
            (None, Some(variable)) => {
                let owner = variable.function.unwrap_or(0);
                if owner != target.function {
                    before(format!(
                        " if {prefix}{owner} ~= {prefix}last_check[1] then {prefix}report() end "
                    ));
                    self.owners.insert(owner);
                }
            }
            (None, None) => {}
        }
    }

    /// Also makes each owner save `last_check` on entry. If that has changed by the time one of its
    /// variables is assigned, the variable has outlived a check.
    fn in_order(mut self) -> impl Iterator<Item = (usize, String)> {
        let prefix = self.prefix;
        for &owner in &self.owners {
            let declaration = format!(" local {prefix}{owner} = {prefix}last_check[1]; ");
            self.all.push((self.program.functions[owner].start, Order::FunctionStart, declaration));
        }
        self.all.sort_by_key(|&(offset, order, _)| (offset, order));
        self.all.into_iter().map(|(offset, _, code)| (offset, code))
    }
}
