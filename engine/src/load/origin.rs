//! Where each of a model's values was written, for the linter and the editor.

use super::node::{Declaration, Entry, Node};
use crate::model::{Field, FieldSet, Id};
use crate::source::Span;

/// Where one record and its fields were written.
#[derive(Clone)]
pub struct Origin<'a> {
    pub declaration: &'a Declaration,
    /// The entries of its own fields, then of those that it inherits.
    pub field_entries: Vec<FieldEntry<'a>>,
    /// The fields for which an error has been reported. Other checks skip them.
    pub invalid_fields: FieldSet,
    /// Whether part of the record was lost to an error, so that any default may be wrong.
    pub is_partial: bool,
}

/// The entry in which a field was written.
#[derive(Clone, Copy)]
pub struct FieldEntry<'a> {
    pub field: Field,
    pub entry: &'a Entry,
    /// The record that holds the entry. For an inherited field, that is an ancestor.
    pub owner: &'a Declaration,
}

impl<'a> Origin<'a> {
    pub fn field_entry(&self, field: Field) -> Option<FieldEntry<'a>> {
        self.field_entries.iter().copied().find(|given| given.field == field)
    }

    /// Whether the field is written in this record, and not inherited.
    pub fn owns(&self, field: Field) -> bool {
        self.field_entry(field).is_some_and(|given| std::ptr::eq(given.owner, self.declaration))
    }

    pub fn node(&self, field: Field) -> Option<&'a Node> {
        self.field_entry(field).map(|given| &given.entry.node)
    }

    /// Where the field's value is written, or else the record's own heading.
    pub fn span(&self, field: Field) -> &'a Span {
        self.node(field).and_then(|node| node.span.as_ref()).unwrap_or(&self.declaration.span)
    }
}

/// The origin of each record, by id.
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
