//! How a runaway script meets its limits.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use crate::diagnostic::{Diagnostic, Problem};
use crate::limits::{self, Limit};
use crate::script::Script;

/// What one call into the engine costs, in instructions.
pub const CALL: i64 = 50;
const ENDLESS: &str = "look for a loop that never ends";
pub const GROWING: &str = "look for a table or a string that grows without end";

#[derive(Default)]
pub struct Budget {
    spent: Cell<i64>,
    pub depth: Cell<usize>,
    /// Bytes of output.
    said: Cell<usize>,
    began: Cell<Option<Instant>>,
    /// Bytes stored since all that is stored was last weighed. It outlives a command.
    unweighed: Cell<usize>,
    /// Once set, every later instruction fails too, so nothing can catch it and go on.
    breach: RefCell<Option<Diagnostic>>,
}

impl Budget {
    pub fn renew(&self) {
        self.spent.set(0);
        self.depth.set(0);
        self.said.set(0);
        self.began.set(None);
        self.breach.take();
    }

    pub fn left(&self) -> i64 {
        limits::INSTRUCTIONS.most as i64 - self.spent.get()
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
            let help = "look for a loop that never ends, or a pattern that backtracks";
            return Err(self.breach(limits::INSTRUCTIONS, help));
        }
        Ok(())
    }

    /// How many Lua instructions the last command took. Meeting any limit counts as all that it had.
    pub fn work_done(&self) -> i64 {
        let left = if self.host.budget.breach().is_some() { 0 } else { self.host.budget.left() };
        limits::INSTRUCTIONS.most as i64 - left
    }

    /// Pays for text before it is copied out of Lua, where the limit on memory would not see it.
    pub(in crate::script) fn spend_on(&self, text: &mlua::LuaString) -> mlua::Result<()> {
        self.spend(text.as_bytes().len() as i64 / 4)
    }

    /// The engine's one look at a clock. A single instruction can copy or compare megabytes of text,
    /// and Lua gives no way to count that. Any other runaway meets the count long before this.
    pub(super) fn check_time(&self) -> mlua::Result<()> {
        let budget = &self.host.budget;
        let now = Instant::now();
        let began = budget.began.get().unwrap_or(now);
        budget.began.set(Some(began));
        if now - began > Duration::from_secs(limits::SECONDS.most as u64) {
            return Err(self.breach(limits::SECONDS, "look for a loop that works on a huge text"));
        }
        Ok(())
    }

    /// Counts text that is about to be shown.
    pub(in crate::script) fn note_said(&self, bytes: usize) -> mlua::Result<()> {
        let said = &self.host.budget.said;
        said.set(said.get().saturating_add(bytes));
        self.within(limits::OUTPUT, said.get(), ENDLESS)?;
        self.within(limits::OUTPUT_LINES, self.host.log.borrow().events.len(), ENDLESS)
    }

    /// Counts what has just been put into the world.
    pub(in crate::script) fn note_stored(&self, bytes: usize) -> mlua::Result<()> {
        let written = self.world_mut().note_written(bytes);
        self.within(limits::WRITES, written, ENDLESS)?;
        // Weighing costs as much as there is to weigh, so it waits until it could matter.
        let unweighed = &self.host.budget.unweighed;
        unweighed.set(unweighed.get() + bytes);
        if unweighed.get() > limits::STATE.most / 16 {
            let stored = self.world().stored_weight();
            self.within(limits::STATE, stored, GROWING)?;
            unweighed.set(0);
        }
        Ok(())
    }

    pub(in crate::script) fn within(
        &self,
        limit: Limit,
        amount: usize,
        help: &str,
    ) -> mlua::Result<()> {
        if amount > limit.most { Err(self.breach(limit, help)) } else { Ok(()) }
    }

    pub(in crate::script) fn breach(&self, limit: Limit, help: &str) -> mlua::Error {
        let found = ran_past(limit, help).at(&self.caller());
        mlua::Error::external(self.host.budget.breach.borrow_mut().get_or_insert(found).clone())
    }
}

pub fn ran_past(limit: Limit, help: &str) -> Diagnostic {
    Diagnostic::new(Problem::Limit, format!("this script ran past {limit}"), help)
}
