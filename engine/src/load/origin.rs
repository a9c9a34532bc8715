//! Where each of a model's values was written, for the linter and the editor.

use super::node::{Declaration, Entry, Node};
use crate::model::{Field, FieldSet, Id};
use crate::source::Span;

#[derive(Clone)]
pub struct Origin<'a> {
    pub declaration: &'a Declaration,
    /// Its own fields, then those that it inherits.
    pub given: Vec<Given<'a>>,
    /// Fields whose mistake is already reported, so that no other check blames them again.
    pub doubtful: FieldSet,
    /// Part of it is lost, so any default may be wrong.
    pub damaged: bool,
}

#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub field: Field,
    pub entry: &'a Entry,
    /// The record in which it stands.
    pub owner: &'a Declaration,
}

impl<'a> Origin<'a> {
    pub fn given(&self, field: Field) -> Option<Given<'a>> {
        self.given.iter().copied().find(|given| given.field == field)
    }

    /// Whether it is written in this record, and not inherited.
    pub fn owns(&self, field: Field) -> bool {
        self.given(field).is_some_and(|given| std::ptr::eq(given.owner, self.declaration))
    }

    pub fn node(&self, field: Field) -> Option<&'a Node> {
        self.given(field).map(|given| &given.entry.node)
    }

    /// Where the field's value is written, or else the record's own heading.
    pub fn span(&self, field: Field) -> &'a Span {
        self.node(field).and_then(|node| node.span.as_ref()).unwrap_or(&self.declaration.span)
    }
}

pub struct Origins<'a>(Vec<Option<Origin<'a>>>);

impl<'a> Origins<'a> {
    pub(super) fn for_ids(count: usize) -> Self {
        Self(std::iter::repeat_with(|| None).take(count).collect())
    }

    pub(super) fn insert(&mut self, id: Id, origin: Origin<'a>) {
        self.0[id.index()] = Some(origin);
    }

    pub fn of(&self, id: Id) -> Option<&Origin<'a>> {
        self.0.get(id.index())?.as_ref()
    }
}
