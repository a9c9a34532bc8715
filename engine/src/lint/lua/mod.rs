//! Scripts, read without running their handlers.

mod influence;
mod instrument;
pub mod known;
mod lookup;
mod names;
mod program;
mod reader;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

pub use influence::Influence;
pub use instrument::instrumenter;
pub use lookup::Slot;
pub use names::check as check_names;
pub use variables::check as check_variables;

use crate::load::Declared;
use crate::model::{Directory, Kind};
use crate::script::api::{self, When};
use crate::source::Span;
use known::Known;
use program::{Expression, Name, Program, Role, Use};

/// Aliases of aliases are followed this far.
const MOST_ALIASES: usize = 8;

pub struct Scripts<'a> {
    program: Program,
    directory: &'a Directory,
}

impl<'a> Scripts<'a> {
    pub fn read(declared: &Declared, directory: &'a Directory) -> Self {
        let mut program = Program::default();
        for (source, is_library) in &declared.scripts {
            reader::read(&mut program, source, *is_library);
        }
        Self { program, directory }
    }

    pub fn comments(&self) -> &[Span] {
        &self.program.comments
    }

    fn authors_uses(&self) -> impl Iterator<Item = &Use> {
        self.program.uses.iter().filter(|used| self.program.is_authors(used.function))
    }

    /// What a use's name is, and then each of its steps.
    fn trail(&self, used: &Use) -> Vec<Known> {
        self.trail_within(used, MOST_ALIASES)
    }

    fn trail_within(&self, used: &Use, aliases: usize) -> Vec<Known> {
        let mut known = used.variable.map_or(Known::Unknown, |name| self.variable(name, aliases));
        let mut trail = vec![known];
        for step in &used.steps {
            known = known.member(step.key.as_deref(), self.directory).unwrap_or(Known::Unknown);
            trail.push(known);
        }
        trail
    }

    fn target(&self, used: &Use, aliases: usize) -> Known {
        self.trail_within(used, aliases).pop().unwrap_or(Known::Unknown)
    }

    fn variable(&self, variable: usize, aliases: usize) -> Known {
        let variable = &self.program.variables[variable];
        let (1, Some(aliases)) = (variable.assignments, aliases.checked_sub(1)) else {
            return if variable.assignments == 0 {
                Known::global(&variable.name)
            } else {
                Known::Unknown
            };
        };
        match variable.value {
            Expression::Table => Known::Table,
            Expression::Use(used) => self.result(&self.program.uses[used], aliases),
            Expression::Parameter(place) => {
                let call = variable.function.and_then(|own| self.program.functions[own].call);
                let Some(call) = call.map(|call| &self.program.uses[call]) else {
                    return Known::Unknown;
                };
                match self.target(call, aliases) {
                    Known::Api(function) => {
                        Known::parameter(place, function.name, self.first_word(call))
                    }
                    _ => Known::Unknown,
                }
            }
            _ => Known::Unknown,
        }
    }

    fn result(&self, used: &Use, aliases: usize) -> Known {
        let target = self.target(used, aliases);
        let word = self.first_word(used).unwrap_or_default();
        let is_require = used.variable.is_some()
            && used.variable == self.program.globals.get("require").copied();
        match (&used.role, target) {
            (Role::Read, _) => target,
            (_, Known::Api(function)) if declares(function) => {
                self.directory.find(word).map_or(Known::Named, Known::Record)
            }
            (_, Known::Api(function)) if ["game.find", "game.create"].contains(&function.name) => {
                Known::Named
            }
            _ if is_require && word.starts_with("varn.") => Known::Library,
            _ => Known::Unknown,
        }
    }

    fn first_word(&self, call: &Use) -> Option<&str> {
        self.program.literal(call.arguments().first()).map(|literal| literal.text.as_str())
    }

    /// The function of Varn's that a use calls.
    fn called(&self, used: &Use) -> Option<&'static api::Function> {
        match (&used.role, self.target(used, MOST_ALIASES)) {
            (Role::Call { .. }, Known::Api(function)) => Some(function),
            _ => None,
        }
    }

    /// For each function, whether it is a handler or a handler can reach it.
    fn runs_in_play(&self) -> Vec<bool> {
        let Program { functions, uses, .. } = &self.program;
        let registers =
            |call: Option<usize>| match call.map(|call| self.target(&uses[call], MOST_ALIASES)) {
                Some(Known::Api(function)) => function.when == When::Loading,
                known => matches!(known, Some(Known::Library)),
            };
        let mut named = BTreeMap::<Name, Vec<usize>>::new();
        let mut inner = vec![Vec::new(); functions.len()];
        let mut pending = Vec::new();
        for (place, function) in functions.iter().enumerate() {
            function
                .name
                .iter()
                .for_each(|name| named.entry(name.clone()).or_default().push(place));
            function.parent.iter().for_each(|&parent| inner[parent].push(place));
            pending.extend(registers(function.call).then_some(place));
        }
        let mut mentions = vec![BTreeSet::new(); functions.len()];
        for used in self.authors_uses().filter(|used| !used.is_write()) {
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
                pending.extend(&inner[function]);
                pending.extend(
                    mentions[function].iter().filter_map(|name| named.remove(name)).flatten(),
                );
            }
        }
        in_play
    }
}

fn declares(function: &api::Function) -> bool {
    Kind::DECLARED.iter().any(|kind| kind.name() == function.name)
}
