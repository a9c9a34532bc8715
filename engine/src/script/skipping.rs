//! Skips handlers that fail, so that a player who cannot fix the script can play on.

use std::cell::RefCell;

use mlua::Function;

use super::{Handler, Script, dispatch};
use crate::diagnostic::Diagnostic;
use crate::rules::Outcome;

/// The budget is renewed after each handler that exceeds a limit. To bound the total, no more
/// handlers run in a command after this many have.
const MAX_RUNAWAYS: usize = 3;

/// Present while failures are being skipped.
pub(super) type Skipping = RefCell<Option<Skipped>>;

#[derive(Default)]
pub(super) struct Skipped {
    failures: Vec<Diagnostic>,
    /// The handlers that exceeded a limit, which are not run again in this command.
    runaways: Vec<Function>,
}

/// Runs `work`, and returns its result with the errors of the handlers that failed. Each of those
/// is rolled back alone, and counts as having returned nothing.
pub fn collect_failures<T>(script: &Script, work: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
    script.host.skipping.replace(Some(Skipped::default()));
    let done = work();
    (done, script.host.skipping.take().unwrap_or_default().failures)
}

/// Like [`dispatch::enter`], but returns `None` if the handler was skipped. It must be called
/// inside [`Script::with_lua`].
pub(super) fn enter_or_skip<T>(
    script: &Script,
    handler: &Handler,
    run: impl FnOnce() -> mlua::Result<T>,
) -> Outcome<Option<T>> {
    // Taking it turns skipping off for nested handlers, so they fail with the outer one.
    let Some(mut skipped) = script.host.skipping.take() else {
        return dispatch::enter(script, handler, run).map(Some);
    };
    let mut done = None;
    if skipped.runaways.len() < MAX_RUNAWAYS && !skipped.runaways.contains(&handler.function) {
        let mark = script.world().mark();
        let event_count = script.host.log.borrow().events.len();
        match dispatch::enter(script, handler, run) {
            Ok(result) => done = Some(result),
            Err(failure) => {
                script.world_mut().roll_back(mark);
                script.host.log.borrow_mut().events.truncate(event_count);
                skipped.failures.push(failure);
                if script.host.budget.exceeded().is_some() {
                    skipped.runaways.push(handler.function.clone());
                    script.renew_budget();
                }
            }
        }
    }
    script.host.skipping.replace(Some(skipped));
    Ok(done)
}
