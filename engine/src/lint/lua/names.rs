//! Globals, fields and ids that a script uses and that do not exist.

use std::collections::{BTreeMap, BTreeSet};

use super::Scripts;
use super::inferred::{Inferred, handle_field, handle_fields};
use super::program::{Literal, Role, Step, Use};
use crate::diagnostic::suggest::Guess;
use crate::diagnostic::{Diagnostic, Problem};
use crate::format::how_to_move;
use crate::lint::Lint;
use crate::load::{UnknownIds, check_value};
use crate::model::{Field, Kinds, Schema, Value, kinds};
use crate::script::api::{When, event_fields, format_that_added};

/// Standard Lua globals that the sandbox removes.
const NOT_IN_SANDBOX: [&str; 8] =
    ["io", "os", "debug", "package", "load", "dofile", "loadfile", "collectgarbage"];

/// `globals` are those that exist once loading has ended, each with its members if it is a library.
pub fn check(lint: &Lint<'_>, scripts: &Scripts<'_>, globals: &BTreeMap<String, Vec<String>>) {
    let mut names = Names { lint, scripts, globals, ids: UnknownIds::default() };
    for used in scripts.author_uses() {
        names.check_global(used);
        names.check_steps(used);
        names.check_arguments(used);
    }
}

struct Names<'a> {
    lint: &'a Lint<'a>,
    scripts: &'a Scripts<'a>,
    globals: &'a BTreeMap<String, Vec<String>>,
    ids: UnknownIds,
}

impl Names<'_> {
    fn check_global(&self, used: &Use) {
        let variable = used.variable.map(|variable| &self.scripts.program.variables[variable]);
        let Some(name) =
            variable.filter(|variable| variable.assignments == 0).map(|global| &global.name)
        else {
            return;
        };
        let (message, help, guess, span) = match (self.globals.get(name), used.steps.first()) {
            (None, _) if name == "_ENV" => return,
            (None, _) if NOT_IN_SANDBOX.contains(&name.as_str()) => {
                let help = "do without it: it is left out so that an adventure is safe, and plays the same everywhere";
                (format!("scripts have no `{name}`"), help.into(), None, &used.span)
            }
            (None, _)
                if self.scripts.directory.find(name).is_none()
                    && format_that_added(name).is_some() =>
            {
                let help = format_that_added(name).map(how_to_move).unwrap_or_default();
                (format!("`{name}` belongs to a later format"), help, None, &used.span)
            }
            (None, _) if self.scripts.directory.find(name).is_some() => {
                let guess = Guess::uncertain(name, &format!("world.{name}"));
                (
                    format!("`{name}` is an id, and not a variable"),
                    String::new(),
                    Some(guess),
                    &used.span,
                )
            }
            (None, _) => {
                let source = &self.scripts.program.functions[used.function].source;
                let is_in_same_file = |function: usize| {
                    self.scripts.program.functions[function].source.path == source.path
                };
                let locals = self
                    .scripts
                    .program
                    .variables
                    .iter()
                    .filter(|local| local.function.is_some_and(is_in_same_file));
                let locals: BTreeSet<&str> =
                    locals.take(MAX_LOCALS).map(|local| local.name.as_str()).collect();
                let help = match locals.contains(name.as_str()) {
                    true => {
                        "a `local` is only known below its line, and inside its block: move it up"
                    }
                    false => "put text in quotes, or declare it above with `local`",
                };
                let known = self.globals.keys().map(String::as_str).chain(locals.iter().copied());
                // A local with a similar name may be out of scope here, so `--fix` must not apply
                // it.
                let guess = Guess::among(name, known)
                    .filter(|_| name.len() > 2 && !locals.contains(name.as_str()))
                    .map(|guess| Guess {
                        is_certain: guess.is_certain && self.globals.contains_key(&guess.meant[0]),
                        ..guess
                    });
                (
                    format!("there is no variable or function `{name}`"),
                    help.into(),
                    guess,
                    &used.span,
                )
            }
            (Some(members), Some(Step { key: Some(key), span, .. }))
                if !members.is_empty() && !members.contains(key) && !self.is_assigned(used) =>
            {
                let guess = Guess::among(key, members.iter().map(String::as_str));
                (
                    format!("`{name}` has no `{key}`"),
                    "the Lua reference lists what there is".into(),
                    guess,
                    span,
                )
            }
            _ => return,
        };
        self.lint.report(
            &[],
            Diagnostic::new(Problem::LuaUnknownGlobal, message, help).with_guess(guess).at(span),
        );
    }

    fn is_assigned(&self, member: &Use) -> bool {
        let is_same = |other: &&Use| other.variable == member.variable && other.steps.len() == 1;
        let mut writes =
            self.scripts.author_uses().filter(|other| other.is_write()).filter(is_same);
        writes.any(|other| other.steps[0].key == member.steps[0].key)
    }

    fn check_steps(&mut self, used: &Use) {
        let path = self.scripts.infer_path(used);
        let directory = self.scripts.directory;
        for (&owner, step) in path.iter().zip(&used.steps) {
            let Some(key) =
                step.key.as_deref().filter(|&key| owner.member(Some(key), directory).is_none())
            else {
                continue;
            };
            let problem = match (owner, owner.kinds(directory)) {
                (Inferred::Event(hook), _) if hook.fields().is_empty() => {
                    let message = format!("`{}` has no field `{key}`", hook.name());
                    Diagnostic::new(
                        Problem::LuaUnknownField,
                        message,
                        "that event has no fields at all",
                    )
                }
                (Inferred::Event(hook), _) => {
                    let message = format!("this event has no field `{key}`");
                    Diagnostic::not_one_of(
                        Problem::LuaUnknownField,
                        message,
                        key,
                        event_fields(hook),
                    )
                }
                _ if self.lint.subject.declared.may_declare_field(key) => continue,
                (_, Some(of)) => no_such_field(&directory.schema, of, key),
                (_, None) if self.lint.may_be_in_broken_file(key) => continue,
                (_, None) => self.unknown_id(key),
            };
            self.lint.report(&[], problem.at(&step.span));
        }
        if let (Role::Write(value), [.., owner, _]) = (&used.role, &path[..])
            && let Some(literal) = self.scripts.program.literal(Some(value))
            && let Some(key) = used.steps.last().and_then(|step| step.key.as_deref())
            && let Some(field) =
                owner.kinds(directory).and_then(|of| handle_field(&directory.schema, of, key))
        {
            self.check_assigned_string(field, literal);
        }
    }

    fn check_assigned_string(&self, field: Field, literal: &Literal) {
        let model = self.lint.model();
        let spec = model.schema().spec(field);
        let word = Value::from(literal.text.as_str());
        if let Err(problem) =
            check_value(&model.directory, &model.tactics, (spec.name, spec.ty), &word)
            && !self.lint.may_be_in_broken_file(&literal.text)
        {
            let is_id = problem.problem() == Problem::UnknownId;
            let with_problem = problem.with_problem(if is_id {
                Problem::LuaUnknownId
            } else {
                Problem::LuaBadValue
            });
            self.lint.report(&[], with_problem.at(&literal.span));
        }
    }

    /// Checks the ids that are passed as strings to parameters that take a record.
    fn check_arguments(&mut self, used: &Use) {
        let Some(function) =
            self.scripts.called(used).filter(|function| function.when != When::Loading)
        else {
            return;
        };
        for ((_, ty), argument) in function.params.iter().zip(used.arguments()) {
            if let Some(id) = self
                .scripts
                .program
                .literal(Some(argument))
                .filter(|_| ty.starts_with("string|varn."))
                && self.scripts.directory.find(&id.text).is_none()
                && !self.lint.may_be_in_broken_file(&id.text)
            {
                let problem = self.unknown_id(&id.text);
                self.lint.report(&[], problem.at(&id.span));
            }
        }
    }

    fn unknown_id(&mut self, id: &str) -> Diagnostic {
        self.ids.report(self.scripts.directory, kinds::ANY, id).with_problem(Problem::LuaUnknownId)
    }
}

/// The most locals to search for a suggestion. A file with more is generated, and slow to search.
const MAX_LOCALS: usize = 1000;

fn no_such_field(schema: &Schema, of: Kinds, key: &str) -> Diagnostic {
    let owners = schema.describe_kinds(of);
    let help = "declare it under [fields.KIND], or keep the value under its `data` or in `state`";
    Diagnostic::new(Problem::LuaUnknownField, format!("{owners} has no field `{key}`"), help)
        .with_guess(Guess::among(key, handle_fields(schema, of).map(|(name, _)| name)))
}
