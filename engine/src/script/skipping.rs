//! Going on past a handler that fails, for a player who cannot mend it.

use std::cell::RefCell;

use mlua::Function;

use super::{Handler, Script};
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

impl Script {
    /// While `work` runs, a handler that fails is rolled back alone and counts as having returned nothing.
    pub fn skipping_failures<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Diagnostic>) {
        self.host.skipping.replace(Some(Skipped::default()));
        let done = work();
        (done, self.host.skipping.take().unwrap_or_default().failures)
    }

    /// As [`Script::enter`], but it gives nothing if the handler was skipped. The world must be lent to Lua.
    pub(super) fn enter_or_skip<T>(
        &self,
        handler: &Handler,
        run: impl FnOnce() -> mlua::Result<T>,
    ) -> Outcome<Option<T>> {
        // A handler that another has set off fails together with that one.
        let Some(mut skipped) = self.host.skipping.take() else {
            return self.enter(handler, run).map(Some);
        };
        let mut done = None;
        if skipped.runaways.len() < MOST_RUNAWAYS && !skipped.runaways.contains(&handler.function) {
            let mark = self.world().mark();
            let told = self.host.log.borrow().events.len();
            match self.enter(handler, run) {
                Ok(result) => done = Some(result),
                Err(failure) => {
                    self.world_mut().roll_back(mark);
                    self.host.log.borrow_mut().events.truncate(told);
                    skipped.failures.push(failure);
                    if self.host.budget.breach().is_some() {
                        skipped.runaways.push(handler.function.clone());
                        self.renew_budget();
                    }
                }
            }
        }
        self.host.skipping.replace(Some(skipped));
        Ok(done)
    }
}
