//! The commands that led to a node, as a linked list, so that paths share their common beginning.

use std::rc::Rc;

use crate::model::Id;

/// A line to type.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Input {
    pub text: String,
    /// What it names, for answering "Which do you mean?".
    pub things: Vec<Id>,
}

impl Input {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), things: Vec::new() }
    }
}

/// Why a line was typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// For its own effect.
    Deliberate,
    /// To walk, to fight or to stay fit, which can all be worked out again for another plan.
    Routine,
    Answer,
}

pub struct Step {
    pub input: Input,
    pub purpose: Purpose,
    /// Where it was typed.
    pub room: Id,
}

#[derive(Clone, Default)]
pub struct Path(Option<Rc<Link>>);

struct Link {
    step: Step,
    length: usize,
    earlier: Path,
}

impl Path {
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
        self.steps().into_iter().map(|step| step.input.text.clone()).collect()
    }
}

/// Frees the list in a loop, since recursion down a long one would exhaust the stack.
impl Drop for Path {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut link) = next.and_then(Rc::into_inner) {
            next = link.earlier.0.take();
        }
    }
}
