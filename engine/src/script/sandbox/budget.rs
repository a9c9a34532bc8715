//! The limits that a runaway script meets. They count work, never time, so a replay meets them too.

use std::cell::{Cell, RefCell};

use crate::diagnostic::{Diagnostic, Problem};
use crate::script::Script;

/// Lua instructions for one command, or for loading.
pub const INSTRUCTIONS: i64 = 20_000_000;
pub const MEMORY: usize = 128 << 20;
/// Handlers and tactics running inside each other.
pub const DEPTH: u32 = 32;
pub const OUTPUT_LINES: usize = 10_000;
pub const TIMERS: usize = 10_000;
pub const QUESTIONS: usize = 8;
/// What one call into the engine costs, in instructions.
pub const CALL: i64 = 50;

#[derive(Default)]
pub struct Budget {
    spent: Cell<i64>,
    pub depth: Cell<u32>,
    /// Once set, every later instruction fails too, so nothing can catch it and go on.
    breach: RefCell<Option<Diagnostic>>,
}

impl Budget {
    pub fn renew(&self) {
        self.spent.set(0);
        self.depth.set(0);
        self.breach.take();
    }

    pub fn left(&self) -> i64 {
        INSTRUCTIONS - self.spent.get()
    }

    pub fn breach(&self) -> Option<Diagnostic> {
        self.breach.borrow().clone()
    }
}

impl Script {
    pub(in crate::script) fn spend(&self, instructions: i64) -> mlua::Result<()> {
        let budget = &self.host.budget;
        budget.spent.set(budget.spent.get().saturating_add(instructions.max(0)));
        if let Some(breach) = budget.breach() {
            return Err(mlua::Error::external(breach));
        }
        if budget.left() < 0 {
            let message = format!("this script ran past the limit of {INSTRUCTIONS} instructions");
            return Err(self
                .breach(message, "look for a loop that never ends, or a pattern that backtracks"));
        }
        Ok(())
    }

    pub(in crate::script) fn breach(&self, message: String, help: &str) -> mlua::Error {
        let found = Diagnostic::new(Problem::Limit, message, help).at(&self.caller());
        mlua::Error::external(self.host.budget.breach.borrow_mut().get_or_insert(found).clone())
    }
}

pub fn out_of_memory() -> (String, &'static str) {
    (
        format!("this script ran past the limit of {} MB of memory", MEMORY >> 20),
        "look for a table or a string that grows without end",
    )
}
