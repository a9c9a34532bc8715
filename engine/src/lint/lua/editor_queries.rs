//! The language server's questions about scripts: what is declared, and what fits at the cursor.

use std::sync::Arc;

use super::inferred::{Inferred, handle_field};
use super::program::{Expression, Program, Role};
use super::{Scripts, parser};
use crate::model::field::Type;
use crate::model::{Directory, Kind, System, kinds};
use crate::source::{Source, Span};

/// The kind of word that is expected at a position in a script.
pub enum Slot {
    Global,
    Member(Inferred),
    /// The name of an event.
    Event,
    Value(Type),
}

impl<'a> Scripts<'a> {
    /// Parses files even if they are unfinished or never loaded.
    pub fn of_files<'s>(
        sources: impl Iterator<Item = &'s Arc<Source>>,
        directory: &'a Directory,
    ) -> Self {
        let mut program = Program::default();
        sources.for_each(|source| parser::parse(&mut program, source, false));
        Self { program, directory }
    }

    /// Each API call whose first argument is a string: the function's name, the string and its
    /// span.
    fn calls_with_string(&self) -> impl Iterator<Item = (&'static str, &str, &Span)> {
        self.author_uses().filter_map(|used| {
            let word = self.program.literal(used.arguments().first())?;
            Some((self.called(used)?.name, word.text.as_str(), &word.span))
        })
    }

    pub fn declarations(&self) -> impl Iterator<Item = (Kind, &str, &Span)> {
        self.calls_with_string().filter_map(|(function, id, span)| {
            Some((Kind::DECLARED.into_iter().find(|kind| kind.name() == function)?, id, span))
        })
    }

    /// The tactics, plans and moves that scripts register.
    pub fn registrations(&self) -> impl Iterator<Item = (System, &str, &Span)> {
        self.calls_with_string().filter_map(|(function, name, span)| {
            let mut systems = System::CODED.into_iter().chain([System::Plan, System::Move]);
            Some((
                systems.find(|system| function.rsplit('.').next() == Some(system.name()))?,
                name,
                span,
            ))
        })
    }

    /// The keys of `world`, and every string that is not known to be prose or part of a
    /// declaration.
    pub fn possible_ids(&self) -> impl Iterator<Item = (&str, &Span)> {
        let of_world = self
            .program
            .uses
            .iter()
            .filter(|used| matches!(self.infer_path(used)[0], Inferred::World));
        let keys = of_world
            .filter_map(|used| used.steps.first())
            .filter_map(|step| Some((step.key.as_deref()?, &step.span)));
        let strings = self.program.literals.iter().enumerate().filter(|&(index, literal)| {
            let call = literal.call.map(|call| &self.program.uses[call]);
            let is_first = call
                .is_some_and(|call| call.arguments().first() == Some(&Expression::Literal(index)));
            let cannot_be_id = call.and_then(|call| self.called(call)).is_some_and(|function| {
                super::declares(function)
                    || is_first
                        && !function
                            .params
                            .first()
                            .is_some_and(|(_, ty)| ty.starts_with("string|varn."))
                        && function.name != "game.find"
            });
            !literal.is_key && !cannot_be_id
        });
        keys.chain(strings.map(|(_, literal)| (literal.text.as_str(), &literal.span)))
    }

    pub fn slot_at(&self, offset: usize) -> Option<Slot> {
        let contains_offset = |span: &Span| span.range().contains(&offset);
        let is_here = |value: &Expression| {
            self.program.literal(Some(value)).is_some_and(|literal| contains_offset(&literal.span))
        };
        self.program.uses.iter().find_map(|used| {
            if used.variable.is_some() && contains_offset(&used.span) {
                return Some(Slot::Global);
            }
            if let Some(step) = used.steps.iter().position(|step| contains_offset(&step.span)) {
                return Some(Slot::Member(self.infer_path(used)[step]));
            }
            if let Role::Write(value) = &used.role
                && is_here(value)
            {
                let owner =
                    self.infer_path(used).into_iter().rev().nth(1)?.kinds(self.directory)?;
                let schema = &self.directory.schema;
                let field = handle_field(schema, owner, used.steps.last()?.key.as_deref()?)?;
                return Some(Slot::Value(schema.spec(field).ty));
            }
            let index = used.arguments().iter().position(is_here)?;
            let function = self.called(used)?;
            match (function.name, index) {
                ("on", 0) => Some(Slot::Event),
                ("game.find", 0) => Some(Slot::Value(Type::Ref(kinds::ANY))),
                _ => function
                    .params
                    .get(index)?
                    .1
                    .starts_with("string|varn.")
                    .then_some(Slot::Value(Type::Ref(kinds::ANY))),
            }
        })
    }
}
