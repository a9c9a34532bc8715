//! Caches the results of `odds` and `damage` handlers, for the simulator.
//!
//! A handler that never calls the engine has read nothing but its event and Lua's own variables.
//! While the scripts are watched and have changed none of those, the same event gets the same
//! answer.

use std::cell::RefCell;

use super::{Script, memory};
use crate::model::Id;
use crate::rules::{Hook, Modifiers};
use crate::world::Band;

/// The size of each cache. The oldest answer is evicted first.
const MAX_ANSWERS: usize = 32;

/// The attacker, the defender, the weapon and the room.
pub type Parties = [Option<Id>; 4];

/// All the fields of the event: the parties, the distance and its band.
type Question = (Parties, i32, Band);

pub struct Answer {
    /// The modifiers before and after the handlers ran.
    pub asked: Modifiers,
    pub answered: Modifiers,
    /// The instructions that the handlers took. They are charged at each reuse, so that a script
    /// reaches its limit as it would in play.
    pub cost: i64,
}

/// One cache for `odds` and one for `damage`.
pub type Answers = [RefCell<Vec<(Question, Answer)>>; 2];

/// Puts a cached answer in `modifiers`, and returns whether there was one.
pub(super) fn reuse(
    script: &Script,
    hook: Hook,
    question: Question,
    modifiers: &mut Modifiers,
) -> bool {
    let answers = script.host.answers[slot(hook)].borrow();
    let known =
        answers.iter().find(|(known, answer)| *known == question && answer.asked == *modifiers);
    let Some((_, answer)) = known else { return false };
    let can_reuse = memory::is_as_loaded(script)
        && answer.cost <= script.host.budget.left()
        && script.spend(answer.cost).is_ok();
    if can_reuse {
        modifiers.clone_from(&answer.answered);
    }
    can_reuse
}

pub(super) fn clear(script: &Script) {
    script.host.answers.iter().for_each(|answers| answers.borrow_mut().clear());
}

pub(super) fn insert(script: &Script, hook: Hook, question: Question, answer: Answer) {
    let mut answers = script.host.answers[slot(hook)].borrow_mut();
    if answers.len() >= MAX_ANSWERS {
        answers.remove(0);
    }
    answers.push((question, answer));
}

/// Returns the index of `odds` or `damage` in an array that has an entry for each.
pub(super) fn slot(hook: Hook) -> usize {
    usize::from(hook == Hook::Damage)
}
