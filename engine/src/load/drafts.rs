//! The records of an adventure while it is being loaded.

use super::draft::Draft;
use crate::model::{Coded, Field, Id, Ruleset};

/// All the drafts, in definition order, with an index by id.
pub struct Drafts<'a> {
    pub all: Vec<Draft<'a>>,
    index_by_id: Vec<Option<usize>>,
}

impl<'a> Drafts<'a> {
    pub fn new() -> Self {
        Self { all: Vec::new(), index_by_id: Vec::new() }
    }

    pub fn push(&mut self, draft: Draft<'a>) {
        let index = draft.id.index();
        self.index_by_id.resize(self.index_by_id.len().max(index + 1), None);
        self.index_by_id[index] = Some(self.all.len());
        self.all.push(draft);
    }

    pub fn index_of(&self, id: Id) -> Option<usize> {
        *self.index_by_id.get(id.index())?
    }

    pub fn get(&self, id: Id) -> Option<&Draft<'a>> {
        self.index_of(id).map(|index| &self.all[index])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Draft<'a>> {
        self.index_of(id).map(|index| &mut self.all[index])
    }

    /// The record that a field of `draft` names.
    pub fn follow(&self, draft: &Draft<'_>, field: Field) -> Option<&Draft<'a>> {
        self.get(draft.value(field).id()?)
    }

    pub fn is_tactical(&self, room: &Draft<'_>) -> bool {
        let by_default = || Ruleset::of(self.get(Id::ADVENTURE)?.value(Field::DEFAULT_COMBAT));
        Ruleset::of(room.value(Field::COMBAT)).or_else(by_default) == Some(Ruleset::Tactical)
    }

    /// Finds the cycles formed by a reference field. Each is a list of indices into `all`.
    pub fn cycles(&self, field: Field) -> Vec<Vec<usize>> {
        let mut reached_from = vec![None; self.all.len()];
        let mut cycles = Vec::new();
        let mut path = Vec::new();
        for start in 0..self.all.len() {
            let mut next = Some(start);
            path.clear();
            while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
                reached_from[index] = Some(start);
                path.push(index);
                next = self.all[index].value(field).id().and_then(|id| self.index_of(id));
            }
            if let Some(first) = path.iter().position(|&index| Some(index) == next) {
                cycles.push(path.split_off(first));
            }
        }
        cycles
    }

    /// Describes a cycle as "a → b → a".
    pub fn describe_cycle(&self, cycle: &[usize]) -> String {
        let names = cycle.iter().chain(cycle.first()).map(|&index| self.all[index].name());
        names.collect::<Vec<_>>().join(" → ")
    }
}
