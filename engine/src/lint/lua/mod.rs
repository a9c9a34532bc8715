//! Static analysis of Lua scripts, for the lints, the editor and the instrumenter.

mod editor_queries;
pub mod inferred;
mod instrument;
mod names;
mod parser;
mod program;
mod side_effects;
mod unset_state;
mod unused_tactics;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

pub use editor_queries::Slot;
pub use instrument::instrumenter;
pub use side_effects::SideEffects;

use super::Lint;
use crate::load::Declared;
use crate::model::{Directory, Kind};
use crate::script::api::{self, When};
use crate::source::Span;
use inferred::Inferred;
use program::{Expression, Name, Program, Role, Use};

/// How many assignments such as `local a = b` are followed when inferring a value.
const MAX_ALIAS_DEPTH: usize = 8;

/// Runs the lints about Lua. `globals` is as in [`super::Subject::globals`].
pub fn check(lint: &Lint<'_>, scripts: &Scripts<'_>, globals: &BTreeMap<String, Vec<String>>) {
    names::check(lint, scripts, globals);
    unused_tactics::check(lint, scripts);
    variables::check(lint, scripts);
    unset_state::check(lint, scripts);
}

/// An adventure's parsed scripts, with the record ids needed to infer what their names refer to.
pub struct Scripts<'a> {
    program: Program,
    directory: &'a Directory,
}

impl<'a> Scripts<'a> {
    pub fn read(declared: &Declared, directory: &'a Directory) -> Self {
        let mut program = Program::default();
        for (source, is_library) in &declared.scripts {
            parser::parse(&mut program, source, *is_library);
        }
        Self { program, directory }
    }

    pub fn comments(&self) -> &[Span] {
        &self.program.comments
    }

    fn author_uses(&self) -> impl Iterator<Item = &Use> {
        self.program.uses.iter().filter(|used| self.program.is_author_code(used.function))
    }

    /// The inferred value of each prefix of a use: for `a.b.c`, those of `a`, `a.b` and `a.b.c`.
    fn infer_path(&self, used: &Use) -> Vec<Inferred> {
        self.infer_path_within(used, MAX_ALIAS_DEPTH)
    }

    fn infer_path_within(&self, used: &Use, aliases: usize) -> Vec<Inferred> {
        let mut inferred =
            used.variable.map_or(Inferred::Unknown, |name| self.infer_variable(name, aliases));
        let mut path = vec![inferred];
        for step in &used.steps {
            inferred =
                inferred.member(step.key.as_deref(), self.directory).unwrap_or(Inferred::Unknown);
            path.push(inferred);
        }
        path
    }

    fn infer_target(&self, used: &Use, aliases: usize) -> Inferred {
        self.infer_path_within(used, aliases).pop().unwrap_or(Inferred::Unknown)
    }

    /// Only a built-in global, or a variable that is assigned exactly once, can be inferred.
    fn infer_variable(&self, variable: usize, aliases: usize) -> Inferred {
        let variable = &self.program.variables[variable];
        if variable.assignments == 0 {
            return Inferred::global(&variable.name);
        }
        if variable.assignments > 1 || aliases == 0 {
            return Inferred::Unknown;
        }
        let aliases = aliases - 1;
        match variable.value {
            Expression::Table => Inferred::Table,
            Expression::Use(used) => self.infer_result(&self.program.uses[used], aliases),
            Expression::Parameter(index) => {
                let call = variable.function.and_then(|own| self.program.functions[own].call);
                let Some(call) = call.map(|call| &self.program.uses[call]) else {
                    return Inferred::Unknown;
                };
                match self.infer_target(call, aliases) {
                    Inferred::Api(function) => Inferred::parameter(
                        index,
                        function.name,
                        self.first_string_argument(call),
                        self.directory.schema.format,
                    ),
                    _ => Inferred::Unknown,
                }
            }
            _ => Inferred::Unknown,
        }
    }

    /// The value that a use reads, or that its call returns.
    fn infer_result(&self, used: &Use, aliases: usize) -> Inferred {
        let target = self.infer_target(used, aliases);
        let word = self.first_string_argument(used).unwrap_or_default();
        let is_require = used.variable.is_some()
            && used.variable == self.program.globals.get("require").copied();
        match (&used.role, target) {
            (Role::Read, _) => target,
            (_, Inferred::Api(function)) if declares(function) => {
                self.directory.find(word).map_or(Inferred::Named, Inferred::Record)
            }
            (_, Inferred::Api(function))
                if ["game.find", "game.create"].contains(&function.name) =>
            {
                Inferred::Named
            }
            _ if is_require && word.starts_with("varn.") => Inferred::Library,
            _ => Inferred::Unknown,
        }
    }

    fn first_string_argument(&self, call: &Use) -> Option<&str> {
        self.program.literal(call.arguments().first()).map(|literal| literal.text.as_str())
    }

    /// The function of Varn's API that a use calls, if any.
    fn called(&self, used: &Use) -> Option<&'static api::Function> {
        match (&used.role, self.infer_target(used, MAX_ALIAS_DEPTH)) {
            (Role::Call { .. }, Inferred::Api(function)) => Some(function),
            _ => None,
        }
    }

    /// For each function, whether it can run after loading: it is a handler, or a handler may call
    /// it.
    fn runs_in_play(&self) -> Vec<bool> {
        let Program { functions, uses, .. } = &self.program;
        let registers = |call: Option<usize>| match call
            .map(|call| self.infer_target(&uses[call], MAX_ALIAS_DEPTH))
        {
            Some(Inferred::Api(function)) => function.when == When::Loading,
            inferred => matches!(inferred, Some(Inferred::Library)),
        };
        let mut named = BTreeMap::<Name, Vec<usize>>::new();
        let mut nested = vec![Vec::new(); functions.len()];
        let mut pending = Vec::new();
        for (index, function) in functions.iter().enumerate() {
            function
                .name
                .iter()
                .for_each(|name| named.entry(name.clone()).or_default().push(index));
            function.parent.iter().for_each(|&parent| nested[parent].push(index));
            pending.extend(registers(function.call).then_some(index));
        }
        let mut mentions = vec![BTreeSet::new(); functions.len()];
        for used in self.author_uses().filter(|used| !used.is_write()) {
            let Some(name) = used.name().filter(|name| named.contains_key(name)) else { continue };
            if matches!(used.role, Role::Read) && registers(used.call) {
                pending.extend(named.remove(&name).into_iter().flatten());
            } else {
                mentions[used.function].insert(name);
            }
        }
        let mut in_play = vec![false; functions.len()];
        while let Some(function) = pending.pop() {
            if !std::mem::replace(&mut in_play[function], true) {
                pending.extend(&nested[function]);
                pending.extend(
                    mentions[function].iter().filter_map(|name| named.remove(name)).flatten(),
                );
            }
        }
        in_play
    }
}

/// Whether the function declares a record, as `room` and `weapon` do.
fn declares(function: &api::Function) -> bool {
    Kind::DECLARED
        .iter()
        .any(|&kind| !matches!(kind, Kind::Spell | Kind::Quest) && kind.name() == function.name)
}
