//! Going on past a handler that fails, for a player who cannot mend it.

use std::cell::RefCell;

use mlua::Function;

use super::{Handler, Script, dispatch};
use crate::diagnostic::Diagnostic;
use crate::rules::Outcome;

/// Each handler that meets a limit gets a full allowance. After this many, no more are run in the command.
const MOST_RUNAWAYS: usize = 3;

/// Present while failures are being skipped.
pub type Skipping = RefCell<Option<Skipped>>;

#[derive(Default)]
pub struct Skipped {
    failures: Vec<Diagnostic>,
    runaways: Vec<Function>,
}

/// While `work` runs, a handler that fails is rolled back alone and counts as having returned nothing.
pub fn skipping_failures<T>(script: &Script, work: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
    script.host.skipping.replace(Some(Skipped::default()));
    let done = work();
    (done, script.host.skipping.take().unwrap_or_default().failures)
}

/// As [`dispatch::enter`], but it gives nothing if the handler was skipped. The world must be lent to Lua.
pub(super) fn enter_or_skip<T>(
    script: &Script,
    handler: &Handler,
    run: impl FnOnce() -> mlua::Result<T>,
) -> Outcome<Option<T>> {
    // A handler that another has set off fails together with that one.
    let Some(mut skipped) = script.host.skipping.take() else {
        return dispatch::enter(script, handler, run).map(Some);
    };
    let mut done = None;
    if skipped.runaways.len() < MOST_RUNAWAYS && !skipped.runaways.contains(&handler.function) {
        let mark = script.world().mark();
        let told = script.host.log.borrow().events.len();
        match dispatch::enter(script, handler, run) {
            Ok(result) => done = Some(result),
            Err(failure) => {
                script.world_mut().roll_back(mark);
                script.host.log.borrow_mut().events.truncate(told);
                skipped.failures.push(failure);
                if script.host.budget.breach().is_some() {
                    skipped.runaways.push(handler.function.clone());
                    script.renew_budget();
                }
            }
        }
    }
    script.host.skipping.replace(Some(skipped));
    Ok(done)
}
