//! What stands where in scripts, for an editor.

use std::sync::Arc;

use super::known::{Known, handle_field};
use super::program::{Expression, Program, Role};
use super::{Scripts, reader};
use crate::model::field::Type;
use crate::model::{Directory, Kind, System, kinds};
use crate::source::{Source, Span};

/// What sort of word belongs at a place in a script.
pub enum Slot {
    Global,
    Member(Known),
    /// The name of an event.
    Event,
    Value(Type),
}

impl<'a> Scripts<'a> {
    /// Reads files whether or not they run, or are finished.
    pub fn of_files<'s>(
        sources: impl Iterator<Item = &'s Arc<Source>>,
        directory: &'a Directory,
    ) -> Self {
        let mut program = Program::default();
        sources.for_each(|source| reader::read(&mut program, source, false));
        Self { program, directory }
    }

    /// Each of Varn's functions that is called with a string first: its name, that string, and where.
    fn calls_with_a_word(&self) -> impl Iterator<Item = (&'static str, &str, &Span)> {
        self.authors_uses().filter_map(|used| {
            let word = self.program.literal(used.arguments().first())?;
            Some((self.called(used)?.name, word.text.as_str(), &word.span))
        })
    }

    pub fn declarations(&self) -> impl Iterator<Item = (Kind, &str, &Span)> {
        self.calls_with_a_word().filter_map(|(function, id, span)| {
            Some((Kind::DECLARED.into_iter().find(|kind| kind.name() == function)?, id, span))
        })
    }

    /// Tactics and moves.
    pub fn registrations(&self) -> impl Iterator<Item = (System, &str, &Span)> {
        self.calls_with_a_word().filter_map(|(function, name, span)| {
            let mut systems = System::CODED.into_iter().chain([System::Plan, System::Move]);
            Some((
                systems.find(|system| function.rsplit('.').next() == Some(system.name()))?,
                name,
                span,
            ))
        })
    }

    /// What may be ids: the keys of `world`, and strings that are not prose or a declaration's own fields.
    pub fn words(&self) -> impl Iterator<Item = (&str, &Span)> {
        let of_world =
            self.program.uses.iter().filter(|used| matches!(self.trail(used)[0], Known::World));
        let keys = of_world
            .filter_map(|used| used.steps.first())
            .filter_map(|step| Some((step.key.as_deref()?, &step.span)));
        let strings = self.program.literals.iter().enumerate().filter(|&(place, literal)| {
            let call = literal.call.map(|call| &self.program.uses[call]);
            let is_first = call
                .is_some_and(|call| call.arguments().first() == Some(&Expression::Literal(place)));
            let is_no_id = call.and_then(|call| self.called(call)).is_some_and(|function| {
                super::declares(function)
                    || is_first
                        && !function
                            .params
                            .first()
                            .is_some_and(|(_, ty)| ty.starts_with("string|varn."))
                        && function.name != "game.find"
            });
            !literal.is_key && !is_no_id
        });
        keys.chain(strings.map(|(_, literal)| (literal.text.as_str(), &literal.span)))
    }

    pub fn slot_at(&self, offset: usize) -> Option<Slot> {
        let holds = |span: &Span| span.range().contains(&offset);
        let is_here = |value: &Expression| {
            self.program.literal(Some(value)).is_some_and(|literal| holds(&literal.span))
        };
        self.program.uses.iter().find_map(|used| {
            if used.variable.is_some() && holds(&used.span) {
                return Some(Slot::Global);
            }
            if let Some(step) = used.steps.iter().position(|step| holds(&step.span)) {
                return Some(Slot::Member(self.trail(used)[step]));
            }
            if let Role::Write(value) = &used.role
                && is_here(value)
            {
                let owner = self.trail(used).into_iter().rev().nth(1)?.kinds(self.directory)?;
                return Some(Slot::Value(
                    handle_field(owner, used.steps.last()?.key.as_deref()?)?.spec().ty,
                ));
            }
            let place = used.arguments().iter().position(is_here)?;
            let function = self.called(used)?;
            match (function.name, place) {
                ("on", 0) => Some(Slot::Event),
                ("game.find", 0) => Some(Slot::Value(Type::Ref(kinds::ANY))),
                _ => function
                    .params
                    .get(place)?
                    .1
                    .starts_with("string|varn.")
                    .then_some(Slot::Value(Type::Ref(kinds::ANY))),
            }
        })
    }
}
