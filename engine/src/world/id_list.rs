//! A list of ids that is a slice, and is cheap to change at either end.

use std::ops::Deref;

use crate::model::Id;

/// A list with spare room at its front. GET ALL removes each item from the front and UNDO puts each
/// back, which would shift all the others in a `Vec`.
#[derive(Clone, Default)]
pub struct IdList {
    slots: Vec<Id>,
    /// How many slots at the front are unused.
    start: usize,
}

impl Deref for IdList {
    type Target = [Id];

    #[inline]
    fn deref(&self) -> &[Id] {
        &self.slots[self.start..]
    }
}

impl IdList {
    pub fn copy_from(&mut self, other: &Self) {
        if !self.is_empty() || !other.is_empty() {
            self.slots.clear();
            self.slots.extend_from_slice(other);
            self.start = 0;
        }
    }

    /// Inserts an id, shifting the shorter part of the list.
    pub fn insert(&mut self, index: usize, id: Id) {
        let len = self.len();
        if index < len / 2 {
            if self.start == 0 {
                self.slots.splice(..0, std::iter::repeat_n(id, len));
                self.start = len;
            }
            self.slots.copy_within(self.start..self.start + index, self.start - 1);
            self.start -= 1;
            self.slots[self.start + index] = id;
        } else {
            self.slots.insert(self.start + index, id);
        }
    }

    /// Removes an id, shifting the shorter part of the list.
    pub fn remove(&mut self, index: usize) {
        if index < self.len() / 2 {
            self.slots.copy_within(self.start..self.start + index, self.start + 1);
            self.start += 1;
        } else {
            self.slots.remove(self.start + index);
        }
        if self.start > 2 * self.len() {
            self.slots.drain(..self.start);
            self.start = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Stream;

    #[test]
    fn it_holds_what_a_vec_would_in_bounded_space() {
        let mut dice = Stream::new(1, "test");
        let mut list = IdList::default();
        let mut plain = Vec::new();
        for step in 0..20_000 {
            let chance_to_grow = if step / 500 % 2 == 0 { 70 } else { 25 };
            if plain.is_empty() || dice.percent() <= chance_to_grow {
                let index = dice.index(plain.len() + 1);
                list.insert(index, Id::at(step));
                plain.insert(index, Id::at(step));
            } else {
                let index = dice.index(plain.len());
                list.remove(index);
                plain.remove(index);
            }
            assert_eq!(*list, *plain);
            assert!(list.slots.len() <= 3 * plain.len());
        }
    }
}
