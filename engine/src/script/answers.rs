//! Answers to `odds` and `damage` that the simulator can use again without asking.
//!
//! A handler that never calls the engine has read nothing but its event and Lua's own variables.
//! While the scripts are watched and have changed none of those, the same event gets the same answer.

use std::cell::RefCell;

use super::{Script, memory};
use crate::model::Id;
use crate::rules::{Hook, Modifiers};
use crate::world::Band;

/// Past this many for a question, the oldest is forgotten.
const MOST_ANSWERS: usize = 32;

/// The attacker, the defender, the weapon and the room.
pub type Parties = [Option<Id>; 4];

/// With the distance and its band: all the fields of the event.
type Question = (Parties, i32, Band);

pub struct Answer {
    /// The modifiers before and after the handlers ran.
    pub asked: Modifiers,
    pub answered: Modifiers,
    /// In instructions. It is charged each time, so that a script meets its limit as it would in play.
    pub cost: i64,
}

/// For `odds` and for `damage`.
pub type Answers = [RefCell<Vec<(Question, Answer)>>; 2];

/// Puts a known answer in `numbers`, and gives whether there was one.
pub(super) fn repeat_answer(
    script: &Script,
    hook: Hook,
    question: Question,
    numbers: &mut Modifiers,
) -> bool {
    let answers = script.host.answers[usize::from(hook == Hook::Damage)].borrow();
    let known =
        answers.iter().find(|(known, answer)| *known == question && answer.asked == *numbers);
    let Some((_, answer)) = known else { return false };
    let can_repeat = memory::is_as_loaded(script)
        && answer.cost <= script.host.budget.left()
        && script.spend(answer.cost).is_ok();
    if can_repeat {
        numbers.clone_from(&answer.answered);
    }
    can_repeat
}

pub(super) fn forget_answers(script: &Script) {
    script.host.answers.iter().for_each(|answers| answers.borrow_mut().clear());
}

pub(super) fn keep_answer(script: &Script, hook: Hook, question: Question, answer: Answer) {
    let mut answers = script.host.answers[usize::from(hook == Hook::Damage)].borrow_mut();
    if answers.len() >= MOST_ANSWERS {
        answers.remove(0);
    }
    answers.push((question, answer));
}
