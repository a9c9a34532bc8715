//! The commands that led to a moment. Trails that begin alike share their beginning.

use std::rc::Rc;

use crate::model::Id;

/// Something to type, with what it takes to see it through.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Order {
    pub text: String,
    /// What it names, for answering "Which do you mean?".
    pub things: Vec<Id>,
}

impl Order {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), things: Vec::new() }
    }
}

/// Why a line was typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// For its own sake.
    Deed,
    /// To walk, to fight or to stay fit, which can all be worked out again for another plan.
    Routine,
    Answer,
}

pub struct Step {
    pub order: Order,
    pub purpose: Purpose,
    /// Where it was typed.
    pub room: Id,
}

#[derive(Clone, Default)]
pub struct Trail(Option<Rc<Link>>);

struct Link {
    step: Step,
    length: usize,
    earlier: Trail,
}

impl Trail {
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.length)
    }

    pub fn then(&self, step: Step) -> Self {
        Self(Some(Rc::new(Link { step, length: self.len() + 1, earlier: self.clone() })))
    }

    pub fn steps(&self) -> Vec<&Step> {
        let links = std::iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref());
        let mut steps: Vec<&Step> = links.map(|link| &link.step).collect();
        steps.reverse();
        steps
    }

    pub fn commands(&self) -> Vec<String> {
        self.steps().into_iter().map(|step| step.order.text.clone()).collect()
    }
}

/// In a loop, since recursion down a long trail would exhaust the stack.
impl Drop for Trail {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut link) = next.and_then(Rc::into_inner) {
            next = link.earlier.0.take();
        }
    }
}
